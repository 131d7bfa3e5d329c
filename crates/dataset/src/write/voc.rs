//! Pascal VOC, laid out as CVAT lays it out, with edges counted from 0.

use screen::{Class, Size};

use super::{Draft, Image, Part, rounded};
use crate::Error;

pub(super) fn write(parts: &[Part], draft: &Draft) -> Result<(), Error> {
    for Part { name, images } in parts {
        for image in images {
            draft.write(&format!("Annotations/{}.xml", image.stem), annotation(image, &draft.classes))?;
        }
        let stems: String = images.iter().map(|image| format!("{}\n", image.stem)).collect();
        draft.write(&format!("ImageSets/Main/{name}.txt"), stems)?;
    }
    let names: String = draft.classes.iter().map(|class| format!("{class}:::\n")).collect();
    draft.write("labelmap.txt", format!("background:::\n{names}"))
}

fn annotation(image: &Image, classes: &[Class]) -> String {
    let (name, Size { width, height }) = (escaped(&image.file_name), image.size);
    let objects: String =
        image.boxes.iter().map(|&(class, corners, _)| object(&classes[class], corners)).collect();
    format!(
        "<annotation>
  <folder>JPEGImages</folder>
  <filename>{name}</filename>
  <size><width>{width}</width><height>{height}</height><depth>3</depth></size>
  <segmented>0</segmented>
{objects}</annotation>
"
    )
}

fn object(class: &Class, corners: [f64; 4]) -> String {
    let (name, [x0, y0, x1, y1]) = (escaped(class.name()), corners.map(rounded));
    format!(
        "  <object>
    <name>{name}</name>
    <pose>Unspecified</pose><truncated>0</truncated><difficult>0</difficult>
    <bndbox><xmin>{x0}</xmin><ymin>{y0}</ymin><xmax>{x1}</xmax><ymax>{y1}</ymax></bndbox>
  </object>
"
    )
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
