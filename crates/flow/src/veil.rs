//! Keeps secrets out of all that is kept: texts and pictures.

use std::sync::Arc;

use locator::Locator;
use screen::{Frame, Rect};

use crate::glance::Glance;

const HIDDEN: &str = "•••";
const BLANK: [u8; 3] = [0x80; 3];
/// The correlation from which a strip of pixels is the field again.
const ALIKE: f32 = 0.8;

/// Has no `Debug`, since it holds secrets.
#[derive(Clone, Default)]
pub(crate) struct Veil {
    /// The longest first, as one may hold another.
    values: Vec<String>,
    /// What typing a secret drew, and where.
    fields: Vec<(Rect, Frame)>,
}

impl Veil {
    pub(crate) fn hide(&mut self, value: &str) {
        let lines = value.split(['\n', '\t']).map(str::trim).filter(|line| !line.is_empty());
        self.values.extend(lines.map(String::from));
        self.values.sort_by(|a, b| (b.len(), b).cmp(&(a.len(), a)));
        self.values.dedup();
    }

    /// Remembers the field that a secret went into, by what changed above the keyboard.
    pub(crate) fn hide_field(
        &mut self,
        before: &Frame,
        after: &Arc<Frame>,
        keyboard: Option<Rect>,
        locator: &Locator,
    ) {
        let (view, changed) = (locator.view(after.clone()), typed_into(before, after, keyboard));
        let shows_it =
            |band: &&Rect| view.is_masked(band) || view.read(band).is_ok_and(|text| self.is_in(&text));
        let certain: Vec<_> = changed.iter().filter(shows_it).copied().collect();
        let bands = if certain.is_empty() { changed } else { certain };
        self.fields.extend(bands.into_iter().map(|band| (band, after.cropped(&band))));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub(crate) fn text(&self, text: &str) -> String {
        self.values.iter().fold(text.into(), |text, value| text.replace(value, HIDDEN))
    }

    /// Blanks the fields, wherever they have scrolled to, any text that repeats a secret, and with them the keyboard.
    pub(crate) fn picture(
        &self,
        frame: &Arc<Frame>,
        keyboard: Option<Rect>,
        locator: &Locator,
    ) -> Arc<Frame> {
        if self.is_empty() {
            return frame.clone();
        }
        let texts = locator.view(frame.clone()).texts().unwrap_or_default();
        let repeats = texts.into_iter().filter(|(_, text)| self.is_in(text)).map(|(bounds, _)| bounds);
        let fields = self.fields.iter().filter_map(|(band, pixels)| find_again(band, pixels, frame));
        // Wider than the text, so as not to tell its length.
        let whole_field =
            |band: Rect| Rect::new(band.x0, band.y0, band.x1.max(0.75 * frame.size().width as f32), band.y1);
        let places: Vec<_> = fields
            .map(whole_field)
            .chain(repeats)
            .map(|place| place.grown(0.01 * frame.size().width as f32))
            .collect();
        let mut veiled = Frame::clone(frame);
        places
            .iter()
            .chain(keyboard.iter().filter(|_| !places.is_empty()))
            .for_each(|place| veiled.fill(place, BLANK));
        Arc::new(veiled)
    }

    /// Whether `read` holds a secret, allowing for the slips of reading.
    fn is_in(&self, read: &str) -> bool {
        let letters = |text: &str| {
            text.to_lowercase().chars().filter(|letter| !letter.is_whitespace()).collect::<Vec<_>>()
        };
        let read = letters(read);
        self.values.iter().map(|value| letters(value)).any(|value| {
            let near = |part: &[char]| strsim::generic_damerau_levenshtein(part, &value) <= value.len() / 5;
            near(&read) || read.windows(value.len()).any(near)
        })
    }
}

/// The bands that differ, apart from the keyboard.
pub(crate) fn typed_into(before: &Frame, after: &Frame, keyboard: Option<Rect>) -> Vec<Rect> {
    let floor = keyboard.map_or(f32::MAX, |keyboard| keyboard.y0);
    let above = Glance::at(before).changes(&Glance::at(after)).into_iter().filter(|band| band.y0 < floor);
    above.map(|band| Rect::new(band.x0, band.y0, band.x1, band.y1.min(floor))).collect()
}

/// By correlation, which also finds it dimmed behind a dialog.
fn find_again(band: &Rect, pixels: &Frame, frame: &Frame) -> Option<Rect> {
    let green = |frame: &Frame| {
        frame.rgb().iter().skip(1).step_by(3).map(|&value| f32::from(value)).collect::<Vec<_>>()
    };
    let column = frame.cropped(&Rect::new(band.x0, 0.0, band.x1, frame.size().height as f32));
    let (width, mut wanted, column) = (column.size().width, green(pixels), green(&column));
    let mean = wanted.iter().sum::<f32>() / wanted.len() as f32;
    wanted.iter_mut().for_each(|value| *value -= mean);
    let spread = wanted.iter().map(|value| value * value).sum::<f32>();
    let correlation = |part: &[f32]| {
        let mean = part.iter().sum::<f32>() / part.len() as f32;
        let add = |(shared, own): (f32, f32), (value, wanted): (&f32, &f32)| {
            (shared + (value - mean) * wanted, own + (value - mean).powi(2))
        };
        let (shared, own) = part.iter().zip(&wanted).fold((0.0, 0.0), add);
        shared / (own * spread).sqrt().max(1.0)
    };
    let scores = column.windows(wanted.len()).step_by(width as usize).map(correlation).enumerate();
    let (top, _) = scores
        .filter(|&(_, score)| score > ALIKE && width == pixels.size().width)
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Rect::new(band.x0, top as f32, band.x1, top as f32 + band.height()))
}
