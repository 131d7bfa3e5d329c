//! YOLO, laid out as Ultralytics lays it out.

use serde_json::Value;

use super::{Draft, Image, Part};
use crate::Error;

pub(super) fn write(parts: &[Part], draft: &Draft) -> Result<(), Error> {
    let mut manifest = String::new();
    for Part { name, images } in parts {
        manifest += &format!("{name}: images/{name}\n");
        for image in images {
            draft.write(&format!("labels/{name}/{}.txt", image.stem), lines(image))?;
        }
    }
    manifest += "names:\n";
    for (number, class) in draft.classes.iter().enumerate() {
        // A JSON string is a YAML string too, and is never taken for a number or for `no`.
        manifest += &format!("  {number}: {}\n", Value::from(class.name()));
    }
    draft.write("data.yaml", manifest)
}

fn lines(image: &Image) -> String {
    let (across, down) = (f64::from(image.size.width), f64::from(image.size.height));
    let line = |&(class, [x0, y0, x1, y1], _): &(usize, [f64; 4], _)| {
        let (x, y) = (x0.midpoint(x1) / across, y0.midpoint(y1) / down);
        format!("{class} {x:.6} {y:.6} {:.6} {:.6}\n", (x1 - x0) / across, (y1 - y0) / down)
    };
    image.boxes.iter().map(line).collect()
}
