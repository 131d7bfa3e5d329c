//! All that is known of a kept frame: `frames/ID.json`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use dataset::Sample;
use screen::{Class, Label, Rect, Scaling, Size};
use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use super::messages::{Annotation, LabelStatus, QueueEntry, Reason, Spot, Stage};

const MAX_ANNOTATIONS: usize = 2000;
const MAX_SPOTS: usize = 100;
pub(super) const MAX_CLASS_CHARS: usize = 60;
const EXTENSIONS: [&str; 3] = ["png", "jpg", "webp"];

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct FrameRecord {
    /// The picture's extension. Its name is the record's.
    pub extension: String,
    pub size: Size,
    pub spots: Vec<Spot>,
    pub seen: u32,
    pub annotations: Vec<Annotation>,
    pub complete: bool,
    pub revision: u32,
    /// When it was kept or its labels last changed, in seconds since 1970.
    pub changed: u32,
    /// An imported frame has none, and is never merged with another.
    pub fingerprint: Option<Fingerprint>,
}

pub(super) fn is_fit(class: &Class) -> bool {
    (1..=MAX_CLASS_CHARS).contains(&class.name().trim().chars().count())
        && !class.name().contains(char::is_control)
}

impl FrameRecord {
    pub(super) fn new(extension: &str, size: Size) -> Self {
        Self {
            extension: extension.into(),
            size,
            spots: vec![],
            seen: 0,
            annotations: vec![],
            complete: false,
            revision: 0,
            changed: crate::stored::now(),
            fingerprint: None,
        }
    }

    /// Why it cannot be used, if so.
    pub(super) fn check(&self) -> Result<(), String> {
        let room = self.size.rect().grown(1.0);
        let is_on_frame = |bounds: &Rect| bounds.area() > 0.0 && bounds.intersection(&room) == *bounds;
        let mut boxes = self.annotations.iter().map(|each| each.bounds).chain(self.places());
        if !EXTENSIONS.contains(&self.extension.as_str()) {
            Err(format!("`extension` is none of {}", EXTENSIONS.join(", ")))
        } else if self.annotations.len() > MAX_ANNOTATIONS || self.spots.len() > MAX_SPOTS {
            Err(format!("it is over the limit of {MAX_ANNOTATIONS} boxes and {MAX_SPOTS} spots"))
        } else if let Some(bounds) = boxes.find(|bounds| !is_on_frame(bounds)) {
            Err(format!("the box {:?} is empty, or is not on the frame", bounds.corners()))
        } else if let Some(Annotation { class, .. }) =
            self.annotations.iter().find(|each| !is_fit(&each.class))
        {
            Err(format!("the class {:?} is not one line of 1 to {MAX_CLASS_CHARS} characters", class.name()))
        } else {
            Ok(())
        }
    }

    /// Counts another sighting of this screen.
    pub(super) fn add_sighting(&mut self, spots: Vec<Spot>) {
        let is_same = |a: &Spot, b: &Spot| {
            a.reason == b.reason && a.bounds.zip(b.bounds).is_none_or(|(a, b)| a.iou(&b) > 0.3)
        };
        for spot in spots {
            let bounds = spot.bounds.map(|bounds| bounds.intersection(&self.size.rect()));
            if bounds.is_none_or(|bounds| bounds.area() >= 1.0)
                && !self.spots.iter().any(|known| is_same(known, &spot))
            {
                self.spots.push(Spot { bounds, ..spot });
            }
        }
        self.spots.sort_by_key(|spot| spot.reason);
        self.spots.truncate(MAX_SPOTS);
        self.seen = self.seen.saturating_add(1);
    }

    fn places(&self) -> impl Iterator<Item = Rect> {
        self.spots.iter().filter_map(|spot| spot.bounds)
    }

    pub(super) fn stage(&self) -> Stage {
        match self.complete {
            true => Stage::Complete,
            false if self.annotations.is_empty() => Stage::Waiting,
            false => Stage::Partial,
        }
    }

    /// How useful correcting it is likely to be. Many weak signs never outweigh one missed click.
    pub(super) fn usefulness(&self) -> u32 {
        let weight = |spots: &[Spot]| {
            let each = match spots[0].reason {
                Reason::Flagged => 1000,
                Reason::Click => 200,
                Reason::Replay => 150,
                Reason::Hierarchy => 20,
                Reason::Flicker => 4,
                Reason::Unsure => 1,
                Reason::Imported => 0,
            };
            each * spots.len().min(4) as u32
        };
        self.spots.chunk_by(|a, b| a.reason == b.reason).map(weight).sum::<u32>() + self.seen.min(10)
    }

    pub(super) fn entry(&self, id: &str) -> QueueEntry {
        let reasons = BTreeSet::from_iter(self.spots.iter().map(|spot| spot.reason));
        QueueEntry {
            id: id.into(),
            reasons: reasons.into_iter().collect(),
            seen: self.seen,
            stage: self.stage(),
        }
    }

    /// The frame as a training sample, if it has any labels.
    pub(super) fn sample(&self, picture: PathBuf) -> Option<Sample> {
        let fractions = |wanted: fn(&&Annotation) -> bool| {
            let scaling = Scaling::new(Rect::new(0.0, 0.0, 1.0, 1.0), self.size.rect());
            let fraction = |each: &Annotation| Label { bounds: scaling.rect(&each.bounds), ..each.label() };
            self.annotations.iter().filter(wanted).map(fraction).collect()
        };
        let labels = fractions(|each| each.is_label());
        match self.stage() {
            Stage::Waiting => None,
            Stage::Partial => Some(Sample::partial(
                picture,
                labels,
                fractions(|each| each.standing == LabelStatus::Rejected),
            )),
            Stage::Complete => Some(Sample::new(picture, labels)),
        }
    }
}
