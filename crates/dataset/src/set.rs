//! Images and their labels, whatever form they came in.

use std::path::{Path, PathBuf};

use screen::{Class, Frame, ImageError, Label, Rect, Scaling, Size};

use crate::header::Header;
use crate::{Error, Variation};

/// The whole image, in fractional coordinates.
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
    /// Where only a part of the image was reviewed, the boxes that were found to be false.
    rejected: Option<Vec<Label>>,
}

impl Sample {
    /// The boxes are in fractions of the image's width and height, after EXIF rotation.
    pub fn new(image: PathBuf, fractions: Vec<Label>) -> Self {
        Self { image, fractions, rejected: None }
    }

    /// A partly reviewed image: `fractions` are right, `rejected` are false, and the rest is unknown.
    pub fn partial(image: PathBuf, fractions: Vec<Label>, rejected: Vec<Label>) -> Self {
        Self { image, fractions, rejected: Some(rejected) }
    }

    /// With each class spelled as `known` has it.
    pub fn with_classes_of(mut self, known: &[Class]) -> Self {
        let own = self.fractions.iter_mut().filter(|label| !known.contains(&label.class));
        own.for_each(|label| label.class = crate::class_named(label.class.name(), known));
        self
    }

    pub fn is_complete(&self) -> bool {
        self.rejected.is_none()
    }

    pub fn image(&self) -> &Path {
        &self.image
    }

    pub fn frame(&self) -> Result<Frame, ImageError> {
        Frame::open(&self.image)
    }

    /// The image as it is stored, the extension that suits it, and its size.
    pub fn file(&self) -> Result<(Vec<u8>, &'static str, Size), Error> {
        let Header { size, extension, .. } = Header::read(&self.image)?;
        let bytes = std::fs::read(&self.image)
            .map_err(|cause| Error::Unreadable { path: self.image.clone(), cause })?;
        Ok((bytes, extension, size))
    }

    /// Whether it is known what is in `bounds`, on the image at `size`.
    pub fn was_reviewed(&self, bounds: &Rect, size: Size) -> bool {
        let bounds = Scaling::new(WHOLE, size.rect()).rect(bounds);
        let is_there = |label: &Label| label.bounds.iou(&bounds) >= 0.5;
        self.rejected.as_ref().is_none_or(|rejected| rejected.iter().chain(&self.fractions).any(is_there))
    }

    /// The labels in pixels of the image, when that has `size`.
    pub fn labels(&self, size: Size) -> Vec<Label> {
        let pixels_from_fractions = Scaling::new(size.rect(), WHOLE);
        let scaled =
            |label: &Label| Label { bounds: pixels_from_fractions.rect(&label.bounds), ..label.clone() };
        self.fractions.iter().map(scaled).collect()
    }

    /// The labels on the canvas of `variation`.
    pub fn varied_labels(&self, variation: &Variation) -> Vec<Label> {
        variation.labels(&self.fractions)
    }

    /// The reviewed boxes on the canvas of `variation`, or `None` if the whole image was reviewed.
    pub fn varied_reviewed(&self, variation: &Variation) -> Option<Vec<Rect>> {
        let labels = variation.labels(&[&self.fractions[..], self.rejected.as_ref()?].concat());
        Some(labels.iter().map(|label| label.bounds).collect())
    }

    pub fn has_states(&self) -> bool {
        self.fractions.iter().any(|label| label.on.is_some())
    }

    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.fractions.iter().map(|label| &label.class)
    }
}
