//! `tapsight labels`, and the other commands on what it writes.

use std::fs;
use std::path::Path;

use screen::{Frame, Size};
use serde_json::{Value, json};
use tapsight_tests::python;
use tempfile::TempDir;

use crate::command_line::tapsight;

fn data_set() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let image = Frame::filled(Size::new(100, 200), [200; 3]).to_png();
    let files: [(&str, &[u8]); 6] = [
        ("data.yaml", b"train: images/train\nval: images/val\nnames: [radio_button, BUTTON]\n"),
        ("images/train/a.png", &image),
        ("labels/train/a.txt", b"0 0.3 0.3 0.4 0.4\n1 0.5 0.9 1 0.1\n"),
        ("images/train/empty.png", &image),
        ("images/val/b.png", &image),
        ("labels/val/b.txt", b"1 0.5 0.5 0.2 0.2\n"),
    ];
    for (name, bytes) in files {
        let path = folder.path().join("set").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn inventory(problems: Value) -> Value {
    json!({
        "images": { "train": 2, "val": 1, "test": 0 },
        "classes": [
            { "class": "Radio Button", "labels": { "train": 1, "val": 0, "test": 0 } },
            { "class": "Button", "labels": { "train": 1, "val": 1, "test": 0 } },
        ],
        "problems": problems,
    })
}

#[test]
fn pycocotools_reads_and_scores_the_coco_export() {
    let folder = data_set();
    assert_eq!(tapsight(folder.path(), "labels convert set --to coco --out out").status, 0);
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("reference/read_coco.py");
    let ran = python()
        .arg(script)
        .arg(folder.path().join("out/annotations/instances_train.json"))
        .output()
        .unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let expected = json!({
        "images": [["a.png", 100, 200], ["empty.png", 100, 200]],
        "boxes": [
            ["a.png", "Radio Button", [10.0, 20.0, 40.0, 80.0], 3200.0],
            ["a.png", "Button", [0.0, 170.0, 100.0, 20.0], 2000.0],
        ],
        "map": 1.0,
    });
    assert_eq!(serde_json::from_slice::<Value>(&ran.stdout).unwrap(), expected);
}

#[test]
fn a_set_is_the_same_after_each_form_in_turn() {
    let folder = data_set();
    for (source, form) in [("set", "voc"), ("voc", "coco"), ("coco", "yolo")] {
        let convert = format!("labels convert {source} --to {form} --out {form}");
        for command in [&convert, &format!("labels check {form}")] {
            let ran = tapsight(folder.path(), command);
            assert_eq!((ran.status, ran.lines), (0, vec![inventory(json!([]))]), "{command}: {}", ran.errors);
        }
        let again = tapsight(folder.path(), &convert);
        assert!(again.status == 2 && again.errors.contains("is not empty"), "{}", again.errors);
    }
    for (inside, source) in [("voc/Annotations", "."), ("coco/annotations", "instances_val.json")] {
        let ran = tapsight(&folder.path().join(inside), &format!("labels check {source}"));
        assert!(ran.status == 0 && ran.lines[0]["images"]["val"] == 1, "{inside}: {}", ran.errors);
    }
    let labels = fs::read_to_string(folder.path().join("yolo/labels/train/a.txt")).unwrap();
    assert_eq!(labels, "0 0.300000 0.300000 0.400000 0.400000\n1 0.500000 0.900000 1.000000 0.100000\n");
}

#[test]
fn a_bad_line_fails_a_check_and_is_left_out_of_a_conversion() {
    let folder = data_set();
    fs::write(folder.path().join("set/labels/val/b.txt"), "1 0.5 0.5 0.2 0.2\n7 0.5 0.5 0.2 0.2\n").unwrap();
    let (file, message) = ("set/labels/val/b.txt", "there is no class 7. Use 0 to 1, or add it to `names`");
    let expected = inventory(json!([{ "file": file, "line": 2, "message": message }]));
    for (command, status) in [("labels check set", 1), ("labels convert set --to voc --out out", 0)] {
        let ran = tapsight(folder.path(), command);
        assert_eq!((ran.status, ran.lines), (status, vec![expected.clone()]));
        assert_eq!(ran.errors, format!("warning: {file}, line 2: {message}\n"));
    }
    assert_eq!(tapsight(folder.path(), "labels check out").status, 0);
}

#[test]
fn train_and_eval_take_the_other_forms() {
    let folder = data_set();
    for form in ["coco", "voc"] {
        assert_eq!(
            tapsight(folder.path(), &format!("labels convert set --to {form} --out {form}")).status,
            0
        );
        let ran = tapsight(folder.path(), &format!("eval {form}"));
        assert!(ran.status == 0 && ran.lines[0]["images"] == 1, "{form}: {}", ran.errors);
    }
    let ran = tapsight(folder.path(), "train voc --out model --images 8");
    assert_eq!(ran.status, 0, "{}", ran.errors);
}
