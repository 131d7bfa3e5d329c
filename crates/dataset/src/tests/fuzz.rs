//! Each kind of file, damaged at random.

use super::*;

#[test]
fn fuzz_whatever_is_read_lies_on_its_image() {
    let yolo = files!["data.yaml" => "path: .\ntrain: [images]\nnc: 2\nnames: {0: Text, 1: Icon}\n",
        "images/a.png" => IMAGE, "labels/a.txt" => format!("1 {YOLO_BOX}\n0 0.1 0.1 0.1 0.1\n")];
    let coco = coco(r#"{"id": 1, "name": "Text"}"#, &coco_image("a.png", SIZE), &[&coco_box(COCO_BOX)]);
    let coco = files!["set.json" => coco, "a.png" => IMAGE];
    let voc =
        files!["a.xml" => voc("<filename>a.png</filename>", SIZE, &[("Text", VOC_BOX)]), "a.png" => IMAGE];
    for files in [yolo, coco, voc] {
        for (name, text) in files.iter().filter(|(_, text)| text != IMAGE) {
            let folder = folder_with(&files);
            assert_eq!(Dataset::open(folder.path()).unwrap().train.len(), 1, "{name}");
            mangle::bytes(500, &[text], |bytes| {
                put(&folder.path().join(name), bytes);
                let Ok(set) = Dataset::open(folder.path()) else { return };
                for label in set.train.iter().flat_map(|sample| sample.labels(SIZE)) {
                    let shown = label.bounds.intersection(&SIZE.rect().grown(0.01));
                    assert!(shown == label.bounds && shown.area() > 0.0, "{label:?}");
                }
            });
        }
    }
}
