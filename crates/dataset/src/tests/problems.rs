//! What cannot be used is named with its file and line, and the rest is kept.

use super::*;
use crate::files::MAX_MEGABYTES;

const CATEGORY: &str = r#"{"id": 1, "name": "Button"}"#;
const MANIFEST: &str = "train: images\nnames: [Button]\n";

/// `expected` has the start of each problem, and `kept` counts the labels that are left.
#[track_caller]
fn reports(files: Files, kept: usize, expected: &[&str]) -> TempDir {
    let folder = folder_with(&files);
    let (set, problems) = Dataset::import(folder.path()).unwrap();
    let root = format!("{}/", folder.path().display());
    let told: Vec<_> = problems.iter().map(|problem| problem.to_string().replace(&root, "")).collect();
    assert!(
        told.len() == expected.len()
            && told.iter().zip(expected).all(|(told, start)| told.starts_with(start)),
        "{told:#?}"
    );
    assert_eq!(set.train.iter().flat_map(Sample::classes).count(), kept);
    folder
}

#[track_caller]
fn refuses(files: Files, kept: usize, expected: &[&str]) {
    let folder = reports(files, kept, expected);
    let error = Dataset::open(folder.path()).unwrap_err().to_string();
    assert!(error.replace(&format!("{}/", folder.path().display()), "").starts_with(expected[0]), "{error}");
}

#[test]
fn yolo_lines() {
    let lines =
        format!("1 {YOLO_BOX}\n\n0 {YOLO_BOX}\n0 30 60 40 80\n0 0,3\n0 0.3\n0 0.3 0.3 0 0.1\n0 nan 0 1 1");
    let expected = [
        "labels/a.txt, line 1: there is no class 1. Use 0 to 0, or add it to `names`",
        "labels/a.txt, line 4: a value is outside 0 to 1",
        "labels/a.txt, line 5: \"0,3\" is not a number",
        "labels/a.txt, line 6: found 2 numbers",
        "labels/a.txt, line 7: the box has no area",
        "labels/a.txt, line 8: a value is outside 0 to 1",
    ];
    refuses(files!["data.yaml" => MANIFEST, "images/a.png" => IMAGE, "labels/a.txt" => lines], 1, &expected);
}

#[test]
fn polygons_and_rotated_boxes_become_their_bounds_whatever_ends_their_lines() {
    let rows = ["0 0.1 0.3 0.3 0.1 0.5 0.3 0.3 0.5", "0 0.6 0.6 1.2 0.7 0.7 0.9", "0 0.5 0.95 1 0.1"];
    for end in ["\n", "\r\n", "\r"] {
        let manifest = MANIFEST.replace('\n', end);
        let folder = folder_with(
            &files!["data.yaml" => manifest, "images/a.png" => IMAGE, "labels/a.txt" => rows.join(end)],
        );
        assert_eq!(
            described(&Dataset::open(folder.path()).unwrap(), folder.path()),
            [
                "train images/a.png Button [10, 20, 50, 100] Button [60, 120, 100, 180] Button [0, 180, 100, 200]"
            ]
        );
    }
    let (manifest, row) = (format!("{MANIFEST}kpt_shape: [2, 2]"), format!("0 {YOLO_BOX} 0.9 0.9 0.8 0.8"));
    let folder =
        folder_with(&files!["data.yaml" => manifest, "images/a.png" => IMAGE, "labels/a.txt" => row]);
    let set = Dataset::open(folder.path()).unwrap();
    assert_eq!(described(&set, folder.path()), ["train images/a.png Button [10, 20, 50, 100]"]);
    let pixels =
        files!["data.yaml" => MANIFEST, "images/a.png" => IMAGE, "labels/a.txt" => "0 1 2 30 2 30 40"];
    refuses(pixels, 0, &["labels/a.txt, line 1: a value is outside 0 to 1"]);
}

#[test]
fn yolo_files() {
    let line = format!("0 {YOLO_BOX}");
    let listed = files!["data.yaml" => "train: t.txt\nnames: [Button]", "t.txt" => "\ngone.png"];
    refuses(listed, 0, &["t.txt, line 2: the image \"gone.png\" was not found"]);
    let unlabelled = files!["data.yaml" => MANIFEST, "images/a.png" => IMAGE];
    refuses(unlabelled, 0, &["data.yaml: images holds no labelled image"]);
    let no_images = files!["classes.txt" => "Button", "labels/a.txt" => &line];
    refuses(no_images, 0, &["labels/a.txt: no PNG, JPEG or WebP image goes with"]);
    let no_list = files!["train/classes.txt" => "Button", "val/a.png" => IMAGE, "val/a.txt" => &line];
    refuses(no_list, 0, &["val/a.txt: no classes.txt goes with"]);
}

#[test]
fn what_training_has_no_use_for_stops_only_an_import() {
    let line = format!("0 {YOLO_BOX}");
    let files = files![
        "data.yaml" => format!("{MANIFEST}test: gone\nspare: spare.txt\n"),
        "images/a.png" => IMAGE, "labels/a.txt" => &line, "images/b.png" => "text", "labels/c.txt" => &line,
    ];
    let expected = [
        "data.yaml: `spare` is not a split",
        "images/b.png: this is not a PNG",
        "labels/c.txt: no PNG, JPEG or WebP image",
        "gone: cannot be read",
    ];
    assert_eq!(Dataset::open(reports(files, 1, &expected).path()).unwrap().train.len(), 2);
}

#[test]
fn coco_annotations() {
    let good = coco_box(COCO_BOX);
    let cases = [
        (coco_box("[10, 20, 40]"), "`bbox` is missing or is not four numbers"),
        (coco_box("[10, 20, -5, 80]"), "the box has no area"),
        (coco_box("[90, 20, 40, 80]"), "most of the box is outside the image of 100x200"),
        (coco_box("[0, 0, 1e300, 1e300]"), "most of the box is outside"),
        (coco_box("[0.1, 0.1, 0.4, 0.4]"), "the box lies within the first pixel"),
        (good.replace("\"image_id\": 0", "\"image_id\": 7"), "nothing under `images` has the id 7"),
        (good.replace("\"category_id\": 1", "\"category_id\": 2"), "nothing under `categories` has the id 2"),
        (good.replace("\"iscrowd\": 0", "\"iscrowd\": 1"), "this marks a crowd"),
        (good.replace("\"iscrowd\": 0", "\"attributes\": {\"rotation\": 30.0}"), "the box is rotated"),
        ("null".into(), "`image_id` is missing"),
    ];
    for (bad, cause) in cases {
        let json = coco(CATEGORY, &coco_image("a.png", SIZE), &[&good, &bad]);
        refuses(
            files!["result.json" => json, "a.png" => IMAGE],
            1,
            &[&format!("result.json, line 6: {cause}")],
        );
    }
}

#[test]
fn coco_images() {
    let cases = [
        (coco_image("gone.png", SIZE), 0, "the image \"gone.png\" was not found"),
        (coco_image("../outside.png", SIZE), 0, "the image \"../outside.png\" was not found"),
        (
            coco_image("result.json", SIZE),
            0,
            "its boxes are left out, because of set/result.json: this is not a PNG",
        ),
        (coco_image("a.png", SIZE.turned()), 0, "the boxes were drawn on 200x100, but set/a.png is 100x200"),
        (coco_image("turned.jpg", SIZE.turned()), 0, "set/turned.jpg is turned by its EXIF tag"),
        (format!("{0}, {0}", coco_image("a.png", SIZE)), 1, "the id 0 is used twice"),
    ];
    for (image, kept, cause) in cases {
        let files = files![
            "set/result.json" => coco(CATEGORY, &image, &[&coco_box(COCO_BOX)]),
            "set/a.png" => IMAGE, "set/turned.jpg" => TURNED_IMAGE, "outside.png" => IMAGE,
        ];
        refuses(files, kept, &[&format!("set/result.json, line 3: {cause}")]);
    }
}

#[test]
fn voc_files_and_objects() {
    let objects =
        [("", VOC_BOX), ("Button", VOC_BOX), ("Button", ["10,5", "20", "50", "100"]), ("Icon", VOC_BOX)];
    let rotation = "<attributes><attribute><name>rotation</name><value>30.0</value></attribute></attributes>";
    let files = files![
        "a.xml" => voc("", SIZE, &objects).replace("Icon</name>", &format!("Icon</name>{rotation}")), "a.png" => IMAGE,
        "b.xml" => voc("<filename>b.png</filename>", SIZE, &[]),
        "c.xml" => voc("", SIZE.turned(), &[("Button", VOC_BOX)]), "c.jpg" => TURNED_IMAGE,
        "d.xml" => "<annotation>\n<object></annotation>",
        "e.xml" => "<hierarchy/>",
        "ImageSets/Main/val.txt" => "gone",
    ];
    let expected = [
        "ImageSets/Main/val.txt, line 1: \"gone.xml\" is not under Annotations",
        "a.xml, line 4: `name` is missing",
        "a.xml, line 6: `xmin` is missing or is not a number",
        "a.xml, line 7: the box is rotated",
        "b.xml, line 2: the image \"b.png\" was not found",
        "c.xml, line 3: c.jpg is turned by its EXIF tag",
        "d.xml, line 2: this is not Pascal VOC",
        "e.xml, line 1: this is not Pascal VOC",
    ];
    refuses(files, 1, &expected);
}

#[test]
fn a_set_that_cannot_be_read_at_all_says_why() {
    let cases = [
        (files!["a.png" => IMAGE], "found no labels in"),
        (files!["data.yaml" => MANIFEST, "obj.data" => ""], "Name the file that you mean"),
        (files!["a.xml" => voc("", SIZE, &[]), "result.json" => "{}"], "Name the file that you mean"),
        (files!["data.yaml" => "train: images"], "`train`, `val` and `names`"),
        (files!["data.yaml" => "names: [a, a]"], "repeats a name"),
        (files!["obj.data" => "names = data/obj.names"], "\"data/obj.names\" was not found"),
        (files!["classes.txt" => "\n"], "no class is named"),
        (files!["result.json" => "{\n\"images\": ["], "at line 2"),
        (files!["result.json" => "[]"], "there is no list of `categories`"),
    ];
    for (files, cause) in cases {
        let error = Dataset::import(folder_with(&files).path()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let error = || Dataset::import(folder.path()).unwrap_err().to_string();
    fs::File::create(folder.path().join("result.json"))
        .unwrap()
        .set_len(MAX_MEGABYTES * 1_000_000 + 1)
        .unwrap();
    assert!(error().contains("over the limit of 200 MB"), "{}", error());
    fs::create_dir_all(folder.path().join("d/".repeat(33))).unwrap();
    assert!(error().contains("32 deep"), "{}", error());
}
