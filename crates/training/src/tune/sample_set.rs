//! The screens that fine-tuning sees: the user's, and synthetic ones. Each depends only on its number.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use candle_core::Tensor;
use dataset::{Sample, Variation};
use detector::{DEFAULT_MIN_SCORE, Detector, LONG_SIDE, PADDING, input_size};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use screen::{Class, Frame, Label, ModelInput, Rect, Size};

use crate::batches::{Draws, in_input, targets};
use crate::cutout::Cutout;
use crate::loss::Target;
use crate::{Error, Mistake, mistakes};

/// This many frames stay decoded, at about a megabyte each.
const CACHED: usize = 400;
const CACHED_ROOM: Size = Size::new(LONG_SIDE * 3 / 2, LONG_SIDE * 3 / 2);
/// Cutouts come from at most this many frames.
const CUT_FROM: usize = 40;
const PASTE_ATTEMPTS: usize = 12;
const ZOOM: Range<f32> = 0.8..1.2;
const RECOLOURED_SHARE: f64 = 0.3;
const DRAWN_SIZE: Size = Size::new(540, 932);
const MADE_UP_SIZE: Size = Size::new(352, 608);

/// A synthetic screen with its labels, of a series that fine-tuning never sees.
pub fn unrehearsed_screen(number: u64) -> (Frame, Vec<Label>) {
    mockup::random_screen(DRAWN_SIZE, &mut ChaCha8Rng::seed_from_u64(u64::MAX - number))
}

pub(super) struct TrainingSample {
    pub input: Tensor,
    pub targets: Vec<Target>,
    /// Where the frame is not complete, the only boxes of which anything is known.
    pub reviewed: Option<Vec<Rect<ModelInput>>>,
}

pub(super) struct SampleSet<'a> {
    samples: &'a [Sample],
    classes: Vec<Class>,
    cutouts: Vec<Cutout>,
    draws: Draws,
    cache: Vec<OnceLock<Frame>>,
}

impl<'a> SampleSet<'a> {
    pub(super) fn new(samples: &'a [Sample], base: &Detector) -> Result<Self, Error> {
        let (draws, cache) = (Draws::new(samples, 0), vec![OnceLock::new(); CACHED]);
        let mut sample_set =
            Self { samples, classes: base.classes().to_vec(), cutouts: vec![], draws, cache };
        for index in (0..samples.len()).step_by(samples.len().div_ceil(CUT_FROM)) {
            let frame = sample_set.frame(index)?;
            let frame = frame.resized(frame.size().fitted(Size::new(LONG_SIDE, LONG_SIDE)));
            let labels = samples[index].labels(frame.size());
            let wrong = mistakes(&base.detect(&frame, DEFAULT_MIN_SCORE)?, &labels);
            let missed = wrong.iter().filter(|mistake| !matches!(mistake, Mistake::Extra(_)));
            sample_set
                .cutouts
                .extend(missed.filter_map(|mistake| Cutout::new(&frame, &mistake.label().bounds, &labels)));
        }
        Ok(sample_set)
    }

    pub(super) fn own(&self, number: u64) -> Result<TrainingSample, Error> {
        let (index, mut rng) = self.draws.get(number);
        let (sample, frame) = (&self.samples[index], self.frame(index)?);
        let canvas = input_size(frame.size());
        let mut variation = Variation::new(frame.size(), canvas, ZOOM, &mut rng);
        if rng.random_bool(RECOLOURED_SHARE) {
            variation = variation.recoloured(&mut rng);
        }
        let (mut frame, mut labels) = (variation.frame(&frame, PADDING), sample.varied_labels(&variation));
        let mut reviewed = sample.varied_reviewed(&variation);
        for _ in 0..PASTE_ATTEMPTS {
            let pasted = self
                .cutouts
                .choose(&mut rng)
                .map(|cutout| cutout.paste(&mut frame, &labels, &mut rng))
                .unwrap_or_default();
            reviewed.iter_mut().for_each(|reviewed| reviewed.extend(pasted.iter().map(|label| label.bounds)));
            labels.extend(pasted);
        }
        Ok(TrainingSample {
            input: detector::batch(&[&frame], canvas)?,
            targets: targets(0, &labels, &self.classes),
            reviewed: reviewed.map(|boxes| boxes.iter().map(in_input).collect()),
        })
    }

    pub(super) fn made_up(&self, number: u64) -> Result<Tensor, Error> {
        let mut rng = self.draws.rng(u64::MAX - number);
        let (frame, _) = mockup::random_screen(DRAWN_SIZE, &mut rng);
        let variation = Variation::new(frame.size(), MADE_UP_SIZE, ZOOM, &mut rng);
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
