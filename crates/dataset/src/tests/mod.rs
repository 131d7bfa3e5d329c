//! Tiny sets, written as each tool writes them.

mod forms;
mod fuzz;
mod problems;
mod writing;

use std::fs;
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder};
use screen::{Frame, Size};
use tempfile::TempDir;

use crate::{Dataset, Sample};

/// Of every image, as it is shown.
const SIZE: Size = Size::new(100, 200);
/// The box from 10,20 to 50,100 in each form.
const YOLO_BOX: &str = "0.3 0.3 0.4 0.4";
const COCO_BOX: &str = "[10, 20, 40, 80]";
const VOC_BOX: [&str; 4] = ["10", "20", "50", "100"];

/// What stands for an image's bytes among a set's files.
const IMAGE: &str = "an image";
const TURNED_IMAGE: &str = "an image that is stored on its side";

type Files = Vec<(&'static str, String)>;

macro_rules! files {
    ($($name:expr => $text:expr),* $(,)?) => { vec![$(($name, String::from($text))),*] };
}
use files;

fn folder_with(files: &Files) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let bytes = match text.as_str() {
            IMAGE => Frame::filled(SIZE, [200; 3]).to_png(),
            TURNED_IMAGE => turned_jpeg(),
            text => text.into(),
        };
        put(&folder.path().join(name), bytes);
    }
    folder
}

fn put(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn turned_jpeg() -> Vec<u8> {
    const QUARTER_TURN: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let (stored, mut bytes) = (Frame::filled(SIZE.turned(), [200; 3]), Vec::new());
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(QUARTER_TURN.into()).unwrap();
    encoder.write_image(stored.rgb(), SIZE.height, SIZE.width, ExtendedColorType::Rgb8).unwrap();
    bytes
}

/// Has the category on line 2, the image on line 3, and an annotation a line from 5 on.
fn coco(categories: &str, image: &str, annotations: &[&str]) -> String {
    let annotations = annotations.join(",\n");
    format!(
        "{{\n\"categories\": [{categories}],\n\"images\": [{image}],\n\"annotations\": [\n{annotations}]}}"
    )
}

fn coco_image(file_name: &str, Size { width, height }: Size) -> String {
    format!(r#"{{"id": 0, "file_name": {file_name:?}, "width": {width}, "height": {height}}}"#)
}

fn coco_box(bbox: &str) -> String {
    format!(r#"{{"id": 0, "image_id": 0, "category_id": 1, "bbox": {bbox}, "iscrowd": 0}}"#)
}

/// Has the head on line 2, the size on line 3, and an object a line from 4 on.
fn voc(head: &str, Size { width, height }: Size, objects: &[(&str, [&str; 4])]) -> String {
    let object = |(name, [x0, y0, x1, y1]): &(&str, [&str; 4])| {
        let edges = format!("<xmin>{x0}</xmin><xmax>{x1}</xmax><ymin>{y0}</ymin><ymax>{y1}</ymax>");
        format!("<object><name>{name}</name><bndbox>{edges}</bndbox></object>\n")
    };
    let size = format!("<size><width>{width}</width><height>{height}</height></size>");
    format!("<annotation>\n{head}\n{size}\n{}</annotation>", String::from_iter(objects.iter().map(object)))
}

/// A line an image: its split, its path in `folder`, and its labels in pixels.
fn described(set: &Dataset, folder: &Path) -> Vec<String> {
    let describe = |split: &str, sample: &Sample| {
        let mut line = format!("{split} {}", sample.image().strip_prefix(folder).unwrap().display());
        for label in sample.labels(sample.frame().unwrap().size()) {
            line += &format!(" {} {:.1?}", label.class, label.bounds.corners()).replace(".0", "");
        }
        line.replace('\\', "/")
    };
    let splits = [("train", &set.train), ("val", &set.val), ("test", &set.test)];
    splits.iter().flat_map(|(split, samples)| samples.iter().map(|sample| describe(split, sample))).collect()
}
