//! COCO, laid out as CVAT lays it out. Ids count from 1, since pycocotools takes 0 for "no match".

use serde_json::{Value, json};

use super::{Draft, Image, Part, rounded};
use crate::Error;

pub(super) fn write(parts: &[Part], draft: &Draft) -> Result<(), Error> {
    let categories = list(
        (1..).zip(&draft.classes).map(|(id, name)| json!({ "id": id, "name": name, "supercategory": "" })),
    );
    for Part { name, images } in parts {
        let boxes =
            (1..).zip(images).flat_map(|(id, image)| image.boxes.iter().map(move |label| (id, label)));
        let annotations =
            list((1..).zip(boxes).map(|(id, (image_id, label))| annotation(id, image_id, label)));
        let images = list((1..).zip(images).map(|(id, Image { file_name, size, .. })| {
            json!({ "id": id, "file_name": file_name, "width": size.width, "height": size.height })
        }));
        let lists =
            format!("\"categories\": {categories},\n\"images\": {images},\n\"annotations\": {annotations}");
        draft.write(
            &format!("annotations/instances_{name}.json"),
            format!("{{\"info\": {{}}, \"licenses\": [],\n{lists}}}\n"),
        )?;
    }
    Ok(())
}

fn annotation(id: usize, image_id: usize, &(class, corners, on): &(usize, [f64; 4], Option<bool>)) -> Value {
    let [x0, y0, x1, y1] = corners.map(rounded);
    let (width, height) = (rounded(x1 - x0), rounded(y1 - y0));
    let mut entry = json!({
        "id": id,
        "image_id": image_id,
        "category_id": class + 1,
        "bbox": [x0, y0, width, height],
        "area": rounded(width * height),
        "iscrowd": 0,
        "segmentation": [],
    });
    if let Some(on) = on {
        entry["attributes"] = json!({ "on": on });
    }
    entry
}

/// An entry a line, so that a line's number names one.
fn list(entries: impl Iterator<Item = Value>) -> String {
    format!("[\n{}\n]", Vec::from_iter(entries.map(|entry| entry.to_string())).join(",\n"))
}
