//! What each tool writes is read whole, from its folder and from its main file.

use super::*;

const BUTTON: &str = "Button [10, 20, 50, 100]";
const CATEGORY: &str = r#"{"id": 1, "name": "button", "supercategory": ""}"#;

/// In `expected`, `#` stands for the one button. Each set is also tried as Windows would save it.
#[track_caller]
fn reads(files: Files, main: Option<&str>, classes: &[&str], expected: &[&str]) {
    let from_windows = |(name, text): &(&'static str, String)| match text.as_str() {
        IMAGE | TURNED_IMAGE => (*name, text.clone()),
        _ => (*name, format!("\u{feff}{}", text.replace('\n', "\r\n"))),
    };
    let expected: Vec<_> = expected.iter().map(|line| line.replace('#', BUTTON)).collect();
    for folder in [folder_with(&files), folder_with(&files.iter().map(from_windows).collect())] {
        for source in [folder.path().into()].into_iter().chain(main.map(|main| folder.path().join(main))) {
            let (set, problems) = Dataset::import(&source).unwrap();
            assert!(problems.is_empty(), "{problems:?}");
            assert_eq!(described(&set, folder.path()), expected);
            assert_eq!(Vec::from_iter(set.classes.iter().map(|class| class.name())), classes);
            let for_training =
                Vec::from_iter(expected.iter().filter(|line| !line.starts_with("test")).cloned());
            assert_eq!(described(&Dataset::open(&source).unwrap(), folder.path()), for_training);
        }
    }
}

fn line(class: usize) -> String {
    format!("{class} {YOLO_BOX}\n")
}

fn one_coco(categories: &str, file_name: &str) -> String {
    coco(categories, &coco_image(file_name, SIZE), &[&coco_box(COCO_BOX)])
}

#[test]
fn ultralytics() {
    let files = files![
        "data.yaml" => "path: set\ntrain: images/train\nval: val.txt\ntest:\nnames:\n  0: Slider\n  1: BUTTON\n",
        "set/images/train/a.1.PNG" => IMAGE, "set/labels/train/a.1.TXT" => line(1).repeat(2),
        "set/images/train/empty.png" => IMAGE, "set/labels/train/empty.txt" => "",
        "set/images/train/none.png" => IMAGE,
        "set/val.txt" => "./images/val/b.jpg\n\n",
        "set/images/val/b.jpg" => TURNED_IMAGE, "set/labels/val/b.txt" => line(1),
    ];
    let expected = [
        "train set/images/train/a.1.PNG #",
        "train set/images/train/empty.png",
        "train set/images/train/none.png",
        "val set/images/val/b.jpg #",
    ];
    reads(files, Some("data.yaml"), &["Slider", "Button"], &expected);
}

#[test]
fn roboflow() {
    let yolo = files![
        "data.yaml" => "train: ../train/images\nval: ../valid/images\ntest: ../test/images\n\nnc: 1\nnames: ['button']\n\nroboflow:\n  version: 1\n",
        "train/images/a.jpg" => IMAGE, "train/labels/a.txt" => line(0),
        "valid/images/b.jpg" => IMAGE, "valid/labels/b.txt" => line(0),
        "test/images/c.jpg" => IMAGE, "test/labels/c.txt" => line(0),
    ];
    let expected = ["train train/images/a.jpg #", "val valid/images/b.jpg #", "test test/images/c.jpg #"];
    reads(yolo, Some("data.yaml"), &["Button"], &expected);

    let categories = r#"{"id": 0, "name": "ui", "supercategory": "none"}, {"id": 1, "name": "button", "supercategory": "ui"}"#;
    let (json, head) = (one_coco(categories, "a.jpg"), "<source><database>roboflow.com</database></source>");
    let xml = voc(head, SIZE, &[("button", ["11", "21", "51", "101"])]);
    let images = files!["train/a.jpg" => IMAGE, "valid/a.jpg" => IMAGE, "test/a.jpg" => IMAGE];
    for labels in [
        files!["train/_annotations.coco.json" => &json, "valid/_annotations.coco.json" => &json, "test/_annotations.coco.json" => &json],
        files!["train/a.xml" => &xml, "valid/a.xml" => &xml, "test/a.xml" => &xml],
    ] {
        let expected = ["train train/a.jpg #", "val valid/a.jpg #", "test test/a.jpg #"];
        reads([labels, images.clone()].concat(), None, &["Button"], &expected);
    }
}

#[test]
fn cvat() {
    let darknet = files![
        "obj.data" => "classes = 2\ntrain = data/train.txt\nvalid = data/valid.txt\nnames = data/obj.names\nbackup = backup/\n",
        "obj.names" => "check_box\nbutton\n",
        "train.txt" => "data/obj_train_data/a.PNG\n", "valid.txt" => "data/obj_valid_data/a.PNG\n",
        "obj_train_data/a.PNG" => IMAGE, "obj_train_data/a.txt" => line(1),
        "obj_valid_data/a.PNG" => IMAGE, "obj_valid_data/a.txt" => "",
    ];
    let expected = ["train obj_train_data/a.PNG #", "val obj_valid_data/a.PNG"];
    reads(darknet, Some("obj.data"), &["Check Box", "Button"], &expected);

    let images = files!["images/Train/a.png" => IMAGE, "images/Validation/a.png" => IMAGE];
    let expected = ["train images/Train/a.png #", "val images/Validation/a.png #"];
    let ultralytics = files![
        "data.yaml" => "Train: Train.txt\nValidation: Validation.txt\nnames:\n  0: button\npath: .\n",
        "Train.txt" => "data/images/Train/a.png\n", "Validation.txt" => "data/images/Validation/a.png\n",
        "labels/Train/a.txt" => line(0), "labels/Validation/a.txt" => line(0),
    ];
    reads([ultralytics, images.clone()].concat(), Some("data.yaml"), &["Button"], &expected);
    let json = one_coco(CATEGORY, "a.png");
    let coco =
        files!["annotations/instances_Train.json" => &json, "annotations/instances_Validation.json" => &json];
    reads([coco, images].concat(), None, &["Button"], &expected);

    let xml = |name| {
        voc(&format!("<filename>{name}</filename>"), SIZE, &[("button", ["10.0", "20.0", "50.0", "100.0"])])
    };
    let voc = files![
        "labelmap.txt" => "# label:color_rgb:parts:actions\nbackground:0,0,0::\nRadioButton:1,2,3::\nbutton:4,5,6::\n",
        "ImageSets/Main/Train.txt" => "app/a\n", "ImageSets/Main/Validation.txt" => "b c\n",
        "ImageSets/Main/button_Train.txt" => "app/a  1\n",
        "Annotations/app/a.xml" => xml("app/a.png"), "JPEGImages/app/a.png" => IMAGE,
        "Annotations/b c.xml" => xml("b c.png"), "JPEGImages/b c.png" => IMAGE,
    ];
    let expected = ["train JPEGImages/app/a.png #", "val JPEGImages/b c.png #"];
    reads(voc, Some("Annotations/b c.xml"), &["Radio Button", "Button"], &expected);
}

#[test]
fn label_studio() {
    let (image, expected) = (files!["images/1f-a.png" => IMAGE], ["train images/1f-a.png #"]);
    let yolo = files![
        "classes.txt" => "Icon\nButton\n",
        "notes.json" => r#"{"categories": [{"id": 0, "name": "Icon"}, {"id": "5", "name": "Button"}], "info": {}}"#,
        "labels/1f-a.txt" => line(5),
    ];
    reads([yolo, image.clone()].concat(), Some("classes.txt"), &["Icon", "Button"], &expected);
    for file_name in
        [r"images\1/1f-a.png", r"..\..\label-studio\media\upload\4\1f-a.png", "/data/upload/4/1f-a.png"]
    {
        let coco = files!["result.json" => one_coco(CATEGORY, file_name)];
        reads([coco, image.clone()].concat(), Some("result.json"), &["Button"], &expected);
    }
    let head = "<folder>images</folder><filename>1f-a</filename><owner><name>Label Studio</name></owner>";
    let voc = files!["Annotations/1f-a.xml" => voc(head, SIZE, &[("Button", VOC_BOX)])];
    reads([voc, image].concat(), Some("Annotations"), &["Button"], &expected);
}

#[test]
fn label_img() {
    let beside =
        files!["images/classes.txt" => "button\n", "images/a.JPG" => IMAGE, "images/a.txt" => line(0)];
    reads(beside, Some("images/classes.txt"), &["Button"], &["train images/a.JPG #"]);
    let apart =
        files!["labels/classes.txt" => "button\n", "images/a.png" => IMAGE, "labels/a.txt" => line(0)];
    reads(apart, Some("labels/classes.txt"), &["Button"], &["train images/a.png #"]);
    let two_lists = files![
        "train/classes.txt" => "button\nknob\n", "train/a.png" => IMAGE, "train/a.txt" => line(0),
        "val/classes.txt" => "Knob\nbutton\n", "val/a.png" => IMAGE, "val/a.txt" => line(1),
    ];
    reads(two_lists, None, &["Button", "knob"], &["train train/a.png #", "val val/a.png #"]);

    let xml = voc(r"<filename>b.png</filename><path>C:\shots\b.png</path>", SIZE, &[("button", VOC_BOX)]);
    let renamed =
        files!["a.XML" => xml, "a.jpg" => TURNED_IMAGE, "b.png" => IMAGE, "classes.txt" => "button\n"];
    reads(renamed, Some("a.XML"), &["Button"], &["train a.jpg #"]);
}

#[test]
fn boxes_in_pixels_are_clipped_and_follow_the_stated_size() {
    let cases = [
        (SIZE, r#"["10", "20.0", 4e1, 80]"#, "[10, 20, 50, 100]"),
        (SIZE, "[-3, 150, 106, 52]", "[0, 150, 100, 200]"),
        (Size::new(200, 400), "[20, 40, 80, 160]", "[10, 20, 50, 100]"),
        (Size::new(0, 0), COCO_BOX, "[10, 20, 50, 100]"),
    ];
    for (stated, bbox, corners) in cases {
        let json = coco(CATEGORY, &coco_image("a.png", stated), &[&coco_box(bbox)]);
        let files = files!["mine.json" => json, "a.PNG" => IMAGE];
        reads(files, Some("mine.json"), &["Button"], &[&format!("train a.PNG Button {corners}")]);
    }
}

#[test]
fn only_a_set_with_no_splits_is_scored_whole() {
    let json = one_coco(CATEGORY, "a.png");
    for (name, scored) in [("result.json", 1), ("instances_val.json", 1), ("instances_train.json", 0)] {
        let folder = folder_with(&files![name => &json, "a.png" => IMAGE]);
        assert_eq!(Dataset::open_val(folder.path()).unwrap().len(), scored, "{name}");
    }
}
