//! Images and their labels, whatever form they came in.

use std::path::{Path, PathBuf};

use screen::{Class, Frame, ImageError, Label, Rect, Scaling, Size};

/// An image, in fractions of itself.
pub(crate) const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

#[derive(Debug, Default)]
pub struct Dataset {
    pub classes: Vec<Class>,
    pub train: Vec<Sample>,
    pub val: Vec<Sample>,
    pub test: Vec<Sample>,
}

/// An image on disk and its labels.
#[derive(Clone, Debug)]
pub struct Sample {
    image: PathBuf,
    fractions: Vec<Label>,
}

impl Sample {
    /// The boxes are in fractions of the image's width and height, after EXIF rotation.
    pub fn new(image: PathBuf, fractions: Vec<Label>) -> Self {
        Self { image, fractions }
    }

    pub fn image(&self) -> &Path {
        &self.image
    }

    pub fn frame(&self) -> Result<Frame, ImageError> {
        Frame::open(&self.image)
    }

    /// The labels in pixels of the image, when that has `size`.
    pub fn labels(&self, size: Size) -> Vec<Label> {
        let pixels_from_fractions = Scaling::new(size.rect(), WHOLE);
        let scaled =
            |label: &Label| Label { bounds: pixels_from_fractions.rect(&label.bounds), ..label.clone() };
        self.fractions.iter().map(scaled).collect()
    }

    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.fractions.iter().map(|label| &label.class)
    }
}
