//! The screens that fine-tuning sees: the user's, and made-up ones. Each depends only on its number.

use std::borrow::Cow;
use std::sync::OnceLock;

use candle_core::Tensor;
use dataset::{Sample, Variation};
use detector::{LONG_SIDE, PADDING, input_size};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use screen::{Class, Frame, Label, ModelInput, Rect, Size};

use super::knob;
use crate::Error;
use crate::batches::{Draws, in_input, targets};
use crate::loss::Target;

/// So many frames stay decoded, at about a megabyte each.
const CACHED: usize = 400;
const CACHED_ROOM: Size = Size::new(LONG_SIDE * 3 / 2, LONG_SIDE * 3 / 2);
const DRAWN_SIZE: Size = Size::new(540, 932);
const MADE_UP_SIZE: Size = Size::new(352, 608);

/// A made-up screen with its labels, of a series that fine-tuning never sees.
pub fn unrehearsed_screen(number: u64) -> (Frame, Vec<Label>) {
    mockup::random_screen(DRAWN_SIZE, &mut ChaCha8Rng::seed_from_u64(u64::MAX - number))
}

pub(super) struct Lesson {
    pub input: Tensor,
    pub targets: Vec<Target>,
    /// Where the frame is not complete, the only boxes of which anything is known.
    pub reviewed: Option<Vec<Rect<ModelInput>>>,
}

pub(super) struct Lessons<'a> {
    samples: &'a [Sample],
    classes: &'a [Class],
    draws: Draws,
    cache: Vec<OnceLock<Frame>>,
}

impl<'a> Lessons<'a> {
    pub(super) fn new(samples: &'a [Sample], classes: &'a [Class]) -> Self {
        Self {
            samples,
            classes,
            draws: Draws::new(samples, knob("seed", 0.0) as u64),
            cache: vec![OnceLock::new(); CACHED],
        }
    }

    pub(super) fn own(&self, number: u64) -> Result<Lesson, Error> {
        let (index, mut rng) = self.draws.get(number);
        let (sample, frame) = (&self.samples[index], self.frame(index)?);
        let canvas = input_size(frame.size());
        let zoom = knob("zoom", 0.2) as f32;
        let mut variation = Variation::new(frame.size(), canvas, 1.0 - zoom..1.0 + zoom, &mut rng);
        if rng.random_bool(knob("colour", 0.3)) {
            variation = variation.recoloured(&mut rng);
        }
        Ok(Lesson {
            input: detector::batch(&[&variation.frame(&frame, PADDING)], canvas)?,
            targets: targets(0, &sample.varied_labels(&variation), self.classes),
            reviewed: sample.varied_reviewed(&variation).map(|boxes| boxes.iter().map(in_input).collect()),
        })
    }

    pub(super) fn made_up(&self, number: u64) -> Result<Tensor, Error> {
        let mut rng = self.draws.rng(u64::MAX - number);
        let (frame, _) = mockup::random_screen(DRAWN_SIZE, &mut rng);
        let variation = Variation::new(frame.size(), MADE_UP_SIZE, 0.85..1.2, &mut rng);
        Ok(detector::batch(&[&variation.frame(&frame, PADDING)], MADE_UP_SIZE)?)
    }

    fn frame(&self, index: usize) -> Result<Cow<'_, Frame>, Error> {
        let Some(slot) = self.cache.get(index) else { return Ok(Cow::Owned(self.samples[index].frame()?)) };
        if let Some(frame) = slot.get() {
            return Ok(Cow::Borrowed(frame));
        }
        let frame = self.samples[index].frame()?;
        Ok(Cow::Borrowed(slot.get_or_init(|| frame.resized(frame.size().fitted(CACHED_ROOM)))))
    }
}
