//! A frame as the parts that the app drew, without the phone's own bars and keyboard.

use perception::{Kind, Layer, Layers, Screen, is_masked};
use screen::{Class, Element, Rect, Size};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::words::has_word;

/// In fractions of the height.
pub(crate) const STATUS_BAR: f32 = 0.035;
pub(crate) const TITLE_BAR: f32 = 0.14;
pub(crate) const TAB_BAR: f32 = 0.84;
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
    #[serde(skip)]
    pub is_greyed: bool,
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
    pub fn of(screen: &Screen) -> Result<Self, Error> {
        let mut parts = vec![];
        for region in screen.regions().iter().filter(|region| region.kind == Kind::Text && !region.is_detail)
        {
            let text = screen.text(&region.lines)?;
            if text.is_some() || region.class.is_some() {
                let (wraps, is_greyed) = (region.lines.len() > 1, screen.is_greyed(region));
                parts.push(Part {
                    class: Class::TEXT,
                    bounds: region.ink,
                    text: text.unwrap_or_default(),
                    wraps,
                    on: None,
                    is_greyed,
                });
            }
        }
        for Element { class, bounds, on, .. } in
            screen.elements().iter().filter(|element| element.class != Class::TEXT)
        {
            let has_dots = *class == Class::TEXT_FIELD
                && is_masked(screen.frame(), &bounds.grown(-0.2 * bounds.height()));
            let text = if has_dots { DOTS.into() } else { String::new() };
            parts.push(Part {
                class: class.clone(),
                bounds: *bounds,
                text,
                wraps: false,
                on: *on,
                is_greyed: false,
            });
        }
        parts.retain(|part| {
            matches!(screen.layer_at(part.bounds.centre()), Layer::Page | Layer::Dialog | Layer::Menu)
        });
        parts.sort_by(|a, b| a.bounds.centre().y.total_cmp(&b.bounds.centre().y));
        let Layers { dialog, keyboard, .. } = *screen.layers();
        let floor = keyboard.map_or(screen.whole().y1, |keyboard| keyboard.y0);
        Ok(Self { size: screen.frame().size(), panel: dialog, floor, parts, is_blank: screen.is_empty() })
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
