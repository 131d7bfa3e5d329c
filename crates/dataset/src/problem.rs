//! A part of a set that cannot be used, while the rest can.

use std::path::PathBuf;

use screen::{ImageError, ImageFault, Size};
use serde::{Serialize, Serializer};
use serde_json::json;

#[derive(Debug, thiserror::Error)]
#[error("{}{}: {fault}", file.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct Problem {
    pub file: PathBuf,
    /// From 1. There is none where the whole file is at fault.
    pub line: Option<usize>,
    pub fault: Fault,
}

impl Serialize for Problem {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        json!({ "file": self.file.to_string_lossy(), "line": self.line, "message": self.fault.to_string() })
            .serialize(serializer)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot be read: {0}. Check the path, and that text files are saved as UTF-8")]
    Unreadable(std::io::Error),
    #[error("this is not Pascal VOC: {0}. Export the file again, or move it out of the set")]
    NotVoc(String),
    #[error("{0:?} is not a number. Write numbers like 0.25, with spaces between")]
    NotANumber(String),
    #[error(
        "found {0} numbers. Write five: class, x, y, width and height. A polygon has a class and three or more pairs of x and y"
    )]
    NotFiveNumbers(usize),
    #[error("`{name}` is missing or is not {expected}. Fix it, or delete the entry")]
    Field { name: &'static str, expected: &'static str },
    #[error("the id {0} is used twice. Give each entry its own")]
    RepeatedId(String),
    #[error("nothing under `{list}` has the id {id}. Add it there, or delete the annotation")]
    UnknownId { list: &'static str, id: String },
    #[error("there is no class {number}. Use 0 to {last}, or add it to `{list}`")]
    UnknownClass { number: f32, last: usize, list: String },
    #[error("a value is outside 0 to 1. Divide pixels by the image's width and height")]
    NotFractions,
    #[error("the box lies within the first pixel. Write pixels, not fractions of the image")]
    NotPixels,
    #[error("the box has no area. Give it a width and a height, or delete the line")]
    NoArea,
    #[error("most of the box is outside the image of {}x{}. Move it in, or delete it", .0.width, .0.height)]
    Outside(Size),
    #[error("the box is rotated. Draw it upright")]
    RotatedBox,
    #[error("this marks a crowd, not one element. Draw a box for each, or set `iscrowd` to 0")]
    Crowd,
    #[error(
        "the image {0:?} was not found, so its boxes are left out. Export with images, or copy it into the set"
    )]
    NoImage(String),
    #[error("no PNG, JPEG or WebP image goes with these boxes. Add the image, or delete the file")]
    Orphan,
    #[error("{0:?} is not under Annotations. Add it, or delete the line")]
    NoXml(String),
    #[error("no classes.txt goes with these boxes. Copy the one that they were drawn with into this folder")]
    NoClassList,
    #[error("`{0}` is not a split, so its images are left out. Rename it to `train`, `val` or `test`")]
    UnknownSplit(String),
    #[error("{} holds no labelled image. For images/a.png, put the boxes in labels/a.txt", .0.display())]
    Unlabelled(PathBuf),
    #[error(transparent)]
    Image(ImageFault),
    #[error("its boxes are left out, because of {0}")]
    NamedImage(ImageError),
    #[error("the boxes were drawn on {}x{}, but {} is {}x{}, so they are left out. Restore the image that was labelled, or fix the size", stated.width, stated.height, image.display(), actual.width, actual.height)]
    OtherShape { image: PathBuf, stated: Size, actual: Size },
    #[error("{} is turned by its EXIF tag, and the size here is from before the turn. Tools differ on whether the boxes are too, so they are left out. If the tool showed it upright, export as YOLO; if on its side, remove the tag", .0.display())]
    SizeBeforeRotation(PathBuf),
}
