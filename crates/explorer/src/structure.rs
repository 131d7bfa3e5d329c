//! A frame as the parts that the app drew, without the phone's own bars and keyboard.

use locator::{Paragraph, View};
use screen::{Class, Element, Frame, Rect, Size};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::words::has_word;

/// In fractions of the height.
pub(crate) const STATUS_BAR: f32 = 0.035;
pub(crate) const TITLE_BAR: f32 = 0.14;
pub(crate) const TAB_BAR: f32 = 0.84;
const NAVIGATION_BAR: f32 = 0.93;
/// What a masked field is taken to say.
const DOTS: &str = "•••";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Structure {
    pub(crate) size: Size,
    /// The dialog, drawer or sheet in front. All parts are on it.
    pub(crate) panel: Option<Rect>,
    /// The top of the keyboard, or else the bottom of the screen.
    pub(crate) floor: f32,
    /// From the top.
    pub(crate) parts: Vec<Part>,
    /// Whether the area between the bars is a single colour.
    pub(crate) is_blank: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Part {
    pub class: Class,
    #[serde(rename = "box")]
    pub bounds: Rect,
    /// Empty where it has none, or none that can be read.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    #[serde(skip)]
    pub wraps: bool,
    #[serde(skip)]
    pub on: Option<bool>,
    /// Of a text: the widest range of one colour channel in it.
    #[serde(skip)]
    pub contrast: u8,
}

impl Part {
    pub(crate) fn is(&self, class: &Class) -> bool {
        self.class == *class
    }

    pub(crate) fn holds(&self, other: &Self) -> bool {
        self.bounds.intersection(&other.bounds).area() > 0.7 * other.bounds.area()
    }
}

impl Structure {
    pub fn of(view: &View) -> Result<Self, Error> {
        let (size, panel) = (view.frame().size(), view.panel()?);
        let text = |Paragraph { ink, lines, text }| Part {
            class: Class::TEXT,
            bounds: ink,
            text: text.unwrap_or_default(),
            wraps: lines > 1,
            on: None,
            contrast: contrast(&view.frame().cropped(&ink)),
        };
        let drawn = |Element { class, bounds, on, .. }: &Element| {
            let is_masked =
                *class == Class::TEXT_FIELD && view.is_masked(&bounds.grown(-0.2 * bounds.height()));
            let text = if is_masked { DOTS.into() } else { String::new() };
            Part { class: class.clone(), bounds: *bounds, text, wraps: false, on: *on, contrast: 0 }
        };
        let elements = view.elements()?.iter().filter(|element| element.class != Class::TEXT);
        let mut parts: Vec<_> = view.paragraphs()?.into_iter().map(text).chain(elements.map(drawn)).collect();
        parts.sort_by(|a, b| a.bounds.centre().y.total_cmp(&b.bounds.centre().y));

        let height = size.height as f32;
        let floor = keyboard(&parts, size).unwrap_or(height);
        let bottom = navigation_bar(&parts, size).unwrap_or(height).min(floor);
        parts.retain(|part| {
            let centre = part.bounds.centre();
            (STATUS_BAR * height..bottom).contains(&centre.y)
                && panel.is_none_or(|panel| panel.contains(centre))
        });
        Ok(Self { size, panel, floor, parts, is_blank: is_blank(view.frame()) })
    }

    pub(crate) fn width(&self) -> f32 {
        self.size.width as f32
    }

    pub(crate) fn height(&self) -> f32 {
        self.size.height as f32
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &Part> + Clone {
        self.parts.iter().filter(|part| part.is(&Class::TEXT) && has_word(&part.text))
    }

    /// The words in its title bar, or the first on its panel.
    pub(crate) fn title(&self) -> Option<&Part> {
        let is_in_a_control = |text: &Part| {
            self.parts
                .iter()
                .any(|part| (part.is(&Class::BUTTON) || part.is(&Class::TEXT_FIELD)) && part.holds(text))
        };
        let mut free = self.texts().filter(|text| !is_in_a_control(text));
        match self.panel {
            Some(_) => free.next(),
            None => {
                let is_a_tab = |text: &Part| {
                    let is_level = |other: &&Part| {
                        (other.bounds.centre().y - text.bounds.centre().y).abs() < text.bounds.height()
                    };
                    self.texts().filter(is_level).count() >= 3
                };
                tallest(free.filter(|text| text.bounds.y1 < TITLE_BAR * self.height() && !is_a_tab(text)))
            }
        }
    }

    /// Candidate names for the screen, best first.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let largest = tallest(self.texts().filter(|text| !text.wraps));
        self.title().into_iter().chain(largest).chain(self.texts()).map(|text| text.text.as_str())
    }

    /// Whether `text` is greyed out, as on a control that is disabled or lies under a dialog's shade.
    pub(crate) fn is_greyed(&self, text: &Part) -> bool {
        self.texts().any(|other| other.contrast / 2 > text.contrast)
    }

    /// A page that ends well above the bottom has no more to show.
    pub(crate) fn may_scroll(&self) -> bool {
        let low = Rect::new(0.0, 0.72 * self.height(), self.width(), 0.9 * self.height());
        self.parts.iter().any(|part| part.bounds.intersection(&low).area() > 0.0)
    }
}

/// The tallest text, or the first of several about equally tall.
fn tallest<'a>(texts: impl Iterator<Item = &'a Part>) -> Option<&'a Part> {
    texts.reduce(|best, next| if next.bounds.height() > 1.3 * best.bounds.height() { next } else { best })
}

/// The keyboard's top edge, found from a row of ten keys and the suggestion strip above it.
fn keyboard(parts: &[Part], size: Size) -> Option<f32> {
    let (width, height) = (size.width as f32, size.height as f32);
    let keys = parts.iter().filter(|key| key.bounds.width() < 0.11 * width && key.bounds.y0 > 0.45 * height);
    let begins_a_row = |first: &&Part| {
        let row = keys
            .clone()
            .filter(|key| (key.bounds.centre().y - first.bounds.centre().y).abs() < 0.02 * height);
        let tenths = row.map(|key| (10.0 * key.bounds.centre().x / width) as u8);
        std::collections::BTreeSet::from_iter(tenths).len() >= 9
    };
    keys.clone().find(begins_a_row).map(|key| key.bounds.centre().y - 0.1 * height)
}

/// The navigation bar's top edge, found from Android's three buttons.
fn navigation_bar(parts: &[Part], size: Size) -> Option<f32> {
    let top = NAVIGATION_BAR * size.height as f32;
    let low = parts.iter().filter(|part| part.bounds.centre().y > top);
    let has = |across: &std::ops::Range<f32>| {
        low.clone().any(|part| across.contains(&(part.bounds.centre().x / size.width as f32)))
    };
    let buttons = [0.19..0.32, 0.47..0.53, 0.68..0.81].iter().filter(|across| has(across)).count();
    let has_words = low.clone().any(|part| has_word(&part.text));
    (buttons == 3 && !has_words).then_some(top)
}

fn contrast(picture: &Frame) -> u8 {
    let range = |channel: usize| {
        let values = picture.rgb().iter().skip(channel).step_by(3);
        Some(values.clone().max()? - values.min()?)
    };
    (0..3).filter_map(range).max().unwrap_or_default()
}

fn is_blank(frame: &Frame) -> bool {
    const NOISE: u8 = 12;
    let Rect { x1, y1, .. } = frame.size().rect::<screen::Screen>();
    let body = frame.cropped(&Rect::new(0.03 * x1, TITLE_BAR * y1, 0.97 * x1, 0.88 * y1));
    let cells = body.resized(Size::new(48, 96));
    let first = &cells.rgb()[..3];
    cells.rgb().iter().zip(first.iter().cycle()).all(|(value, first)| value.abs_diff(*first) <= NOISE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_are_disabled_or_shaded_are_greyed_and_coloured_ones_are_not() {
        let text = |paper: [u8; 3], ink: [u8; 3]| {
            let mut picture = Frame::filled(Size::new(40, 10), paper);
            picture.fill(&Rect::new(5.0, 2.0, 9.0, 8.0), ink);
            let (bounds, contrast) = (picture.size().rect(), contrast(&picture));
            Part { class: Class::TEXT, bounds, text: "Save".into(), wraps: false, on: None, contrast }
        };
        let white = [255; 3];
        let page = Structure {
            size: Size::new(90, 160),
            panel: None,
            floor: 160.0,
            parts: vec![text(white, [20; 3])],
            is_blank: false,
        };
        for (paper, ink, is_greyed) in [
            ([33, 150, 243], white, false),
            (white, [102; 3], false),
            ([224; 3], [150; 3], true),
            ([8; 3], [100; 3], true),
        ] {
            assert_eq!(page.is_greyed(&text(paper, ink)), is_greyed, "{ink:?} on {paper:?}");
        }
    }
}
