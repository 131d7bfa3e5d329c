//! The training images: the data set's own, collages of those, and synthetic ones, some as a camera would see them.

use std::ops::Range;

use dataset::{Sample, Variation, photographed};
use detector::{LONG_SIDE, PADDING, REFERENCE_INPUT};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;
use screen::{Class, Frame, Label, Rect, Size};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::batches::Draws;
use crate::cutout::Cutout;

/// Down to what a tall phone of today shrinks to.
const ZOOM: Range<f32> = 0.68..1.28;
const MADE_UP_ZOOM: Range<f32> = 0.85..1.2;
/// With how often each is drawn: phones of three ages, a tablet, and one on its side.
const SYNTHETIC_SIZES: [(Size, u8); 5] = [
    (Size::new(480, 800), 6),
    (Size::new(450, 800), 4),
    (Size::new(378, 840), 7),
    (Size::new(560, 800), 1),
    (Size::new(800, 420), 1),
];
const PASTED_ELEMENTS: usize = 8;
const PASTE_ATTEMPTS: usize = 3;
/// Photographs for synthetic screens are cut from at most this many of the set's images.
const PHOTOS_FROM: usize = 2500;
const PHOTO_SIDES: Range<f32> = 48.0..400.0;

/// Shares, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Mix {
    pub made_up: f64,
    /// Of the set's own screens.
    pub pasted: f64,
    pub photographed: f64,
}

impl Mix {
    pub(crate) fn has_states(self, samples: &[Sample]) -> bool {
        self.made_up > 0.0 || samples.iter().any(Sample::has_states)
    }
}

type Labelled = (Frame, Vec<Label>);

pub(crate) struct Screens<'a> {
    samples: &'a [Sample],
    draws: Draws,
    mix: Mix,
    photos: Vec<Frame>,
}

impl<'a> Screens<'a> {
    /// For a model that has `classes`.
    pub(crate) fn new(samples: &'a [Sample], classes: &[Class], mix: Mix, seed: u64) -> Result<Self, Error> {
        let mut photos = Vec::new();
        if mix.made_up > 0.0 {
            if let Some(class) = Class::STANDARD.iter().find(|class| !classes.contains(class)) {
                return Err(Error::NotForMadeUp(class.to_string()));
            }
            let some = samples.par_iter().step_by(samples.len().div_ceil(PHOTOS_FROM));
            photos = some.map(photos_in).collect::<Result<Vec<_>, _>>()?.concat();
        }
        Ok(Self { samples, draws: Draws::new(samples, seed), mix, photos })
    }

    /// As large as the network's input. It depends only on the seed and `number`.
    pub(crate) fn get(&self, number: u64) -> Result<Labelled, Error> {
        let (index, mut rng) = self.draws.get(number);
        let mut screen;
        if rng.random_bool(self.mix.made_up) {
            screen = self.made_up(&mut rng);
        } else {
            screen = self.own(index, &mut rng)?;
            if rng.random_bool(self.mix.pasted) {
                let other = self.own(self.draws.any(&mut rng), &mut rng)?;
                if rng.random() {
                    splice(&mut screen, other, &mut rng)
                } else {
                    paste(&mut screen, other, &mut rng)
                }
            }
        }
        Ok(if rng.random_bool(self.mix.photographed) { photographed(screen, &mut rng) } else { screen })
    }

    fn own(&self, index: usize, rng: &mut impl Rng) -> Result<Labelled, Error> {
        let (sample, frame) = (&self.samples[index], self.samples[index].frame()?);
        let variation = Variation::new(frame.size(), REFERENCE_INPUT, ZOOM, rng).recoloured(rng);
        Ok((variation.frame(&frame, PADDING), sample.varied_labels(&variation)))
    }

    fn made_up(&self, rng: &mut impl Rng) -> Labelled {
        let (size, _) =
            *SYNTHETIC_SIZES.choose_weighted(rng, |(_, weight)| *weight).expect("there are sizes");
        let (frame, labels) = mockup::random_screen_with(size, &self.photos, rng);
        let variation = Variation::new(size, REFERENCE_INPUT, MADE_UP_ZOOM, rng).recoloured(rng);
        let mut frame = variation.frame(&frame, PADDING);
        // Drawn edges are cleaner than any that a video has passed.
        if rng.random_bool(0.6) {
            let jpeg = frame.to_jpeg(REFERENCE_INPUT, rng.random_range(45..95));
            frame = Frame::decode(&jpeg).expect("our own JPEG can be read");
        }
        (frame, variation.moved(&labels, size))
    }
}

/// Takes the rows below some line from `other`, at a line that cuts little.
fn splice((frame, labels): &mut Labelled, (other, others): Labelled, rng: &mut impl Rng) {
    let cuts = |y: &u32| {
        let is_cut = |label: &&Label| (label.bounds.y0..label.bounds.y1).contains(&(*y as f32));
        labels.iter().chain(&others).filter(is_cut).count()
    };
    let Size { width, height } = frame.size();
    let line = (0..12).map(|_| rng.random_range(height / 5..height * 4 / 5)).min_by_key(cuts).unwrap_or(0);
    frame.rows_mut().zip(other.rows()).skip(line as usize).for_each(|(to, from)| to.copy_from_slice(from));
    let within = |labels: Vec<Label>, part: Rect| {
        labels.into_iter().filter_map(move |label| {
            let bounds = label.bounds.intersection(&part);
            (bounds.area() > 0.35 * label.bounds.area()).then_some(Label { bounds, ..label })
        })
    };
    let [above, below] = [(0, line), (line, height)]
        .map(|(top, bottom)| Rect::new(0.0, top as f32, width as f32, bottom as f32));
    *labels = within(std::mem::take(labels), above).chain(within(others, below)).collect();
}

/// Text is left out, since there is plenty.
fn paste((frame, labels): &mut Labelled, (other, others): Labelled, rng: &mut impl Rng) {
    let mut elements = Vec::from_iter(others.iter().filter(|label| label.class != Class::TEXT));
    elements.shuffle(rng);
    let cutouts = elements.iter().filter_map(|element| Cutout::new(&other, &element.bounds, &others));
    for cutout in cutouts.take(PASTED_ELEMENTS) {
        let mut attempts = (0..PASTE_ATTEMPTS).map(|_| cutout.paste(frame, labels, rng));
        let pasted = attempts.find(|pasted| !pasted.is_empty());
        labels.extend(pasted.unwrap_or_default());
    }
}

/// The Images that hold no other element, and have no flat ground as a logo has.
fn photos_in(sample: &Sample) -> Result<Vec<Frame>, Error> {
    let frame = sample.frame()?;
    let frame = frame.resized(frame.size().fitted(Size::new(LONG_SIDE, LONG_SIDE)));
    let labels = sample.labels(frame.size());
    let is_bare = |image: &&Label| {
        let overlaps = labels.iter().filter(|label| label.bounds.intersection(&image.bounds).area() > 0.0);
        let fits =
            [image.bounds.width(), image.bounds.height()].iter().all(|side| PHOTO_SIDES.contains(side));
        image.class == Class::IMAGE && fits && overlaps.count() == 1
    };
    let is_varied = |picture: &Frame| {
        let (pixels, mut counts) = (picture.rgb().as_chunks::<3>().0, vec![0; 32 * 32 * 32]);
        let bin = |pixel: &[u8; 3]| pixel.iter().fold(0, |bin, &value| 32 * bin + usize::from(value / 8));
        pixels.iter().for_each(|pixel| counts[bin(pixel)] += 1);
        counts.iter().all(|&count| count < pixels.len() / 7)
    };
    Ok(labels
        .iter()
        .filter(is_bare)
        .map(|image| frame.cropped(&image.bounds.grown(-2.0)))
        .filter(is_varied)
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    /// Squares down one side, whose colour tells their class.
    fn screen(class: Class, colour: [u8; 3], x: f32) -> Labelled {
        let mut frame = Frame::filled(REFERENCE_INPUT, [255; 3]);
        let squares =
            (0..8u8).map(|row| 20.0 + 75.0 * f32::from(row)).map(|y| Rect::new(x, y, x + 30.0, y + 30.0));
        squares.clone().for_each(|square| frame.fill(&square, colour));
        (frame, squares.map(|square| Label::new(class.clone(), square)).collect())
    }

    #[test]
    fn a_collage_has_a_label_for_what_it_shows_of_each_screen() {
        const COLOURS: [[u8; 3]; 2] = [[200, 0, 0], [0, 0, 200]];
        for (seed, join) in (0..8).zip([splice as fn(&mut _, _, &mut ChaCha8Rng), paste].into_iter().cycle())
        {
            let mut collage = screen(Class::ICON, COLOURS[0], 20.0);
            join(
                &mut collage,
                screen(Class::SWITCH, COLOURS[1], 300.0),
                &mut ChaCha8Rng::seed_from_u64(seed),
            );
            let (frame, labels) = collage;
            for (class, colour) in [Class::ICON, Class::SWITCH].into_iter().zip(COLOURS) {
                let count = |frame: &Frame| frame.rgb().chunks(3).filter(|pixel| *pixel == colour).count();
                let own = labels.iter().filter(|label| label.class == class);
                let labelled: usize = own.map(|label| count(&frame.cropped(&label.bounds.grown(1.0)))).sum();
                assert!(labelled > 0 && labelled == count(&frame), "{seed}: {class}");
            }
        }
    }
}
