//! A frame as the parts that the app drew, without the phone's own bars and keyboard.

use perception::layout::{gaps, holds};
use perception::{Group, GroupKind, Kind, Layer, Region, Screen, Style, is_masked};
use screen::{Class, Element, Rect, Size};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::controls::Cue;
use crate::words::has_word;

/// In fractions of the height.
pub(crate) const STATUS_BAR: f32 = 0.035;
pub(crate) const TITLE_BAR: f32 = 0.14;
pub(crate) const TAB_BAR: f32 = 0.84;
/// In fractions of the width: where the way back is.
const CORNER: f32 = 0.16;
/// A page's heading starts above this.
const HEADING: f32 = 0.25;
const MIN_TABS: usize = 2;
const MAX_NAME_WORDS: usize = 5;
/// Text that is more colourful looks like a link.
const LINK_CHROMA: f32 = 80.0;
/// What a masked field is taken to say.
const DOTS: &str = "•••";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Structure {
    pub(crate) size: Size,
    /// The dialog, drawer, sheet or menu in front. All parts are on it.
    pub(crate) panel: Option<Rect>,
    /// The top of the keyboard, or else the bottom of the screen.
    pub(crate) floor: f32,
    /// From the top.
    pub(crate) parts: Vec<Part>,
    /// Whether the area between the bars is a single colour.
    pub(crate) is_blank: bool,
    #[serde(skip)]
    pub(crate) carousels: Vec<Rect>,
    #[serde(skip)]
    pub(crate) handle: Option<Rect>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Part {
    pub class: Class,
    #[serde(rename = "box")]
    pub bounds: Rect,
    /// Empty where it has none, or none that can be read.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wraps: bool,
    #[serde(skip)]
    pub on: Option<bool>,
    #[serde(skip)]
    pub is_greyed: bool,
    /// Whether it is the chosen one of several tabs.
    #[serde(skip)]
    pub is_selected: bool,
    /// An icon's name, and those that cannot be ruled out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub icon: Option<String>,
    #[serde(skip)]
    pub may_be: Vec<String>,
    #[serde(skip)]
    pub cue: Cue,
    /// Of a text.
    #[serde(skip)]
    pub style: Option<Style>,
}

impl Part {
    pub(crate) fn new(class: Class, bounds: Rect) -> Self {
        Self {
            class,
            bounds,
            text: String::new(),
            wraps: false,
            on: None,
            is_greyed: false,
            is_selected: false,
            icon: None,
            may_be: vec![],
            cue: Cue::None,
            style: None,
        }
    }

    fn of_text(screen: &Screen, region: &Region, text: String) -> Self {
        let style = screen.style(&region.head());
        let is_level = |line: &&Rect| line.y0 < region.ink.centre().y && region.ink.centre().y < line.y1;
        let may_be_tab = screen.line_boxes().filter(is_level).count() >= MIN_TABS;
        let is_first_in =
            |group: &&&Group| screen.line_boxes().find(|line| group.has(line)) == Some(&region.head());
        let cue = match screen.groups_of(&region.ink).first().filter(is_first_in).map(|group| group.kind) {
            Some(GroupKind::Cell) => Cue::Cell,
            Some(GroupKind::Row) => Cue::Item,
            _ if style.is_underlined || style.ink.chroma() > LINK_CHROMA => Cue::Link,
            _ => Cue::None,
        };
        Self {
            wraps: region.lines.len() > 1,
            is_greyed: screen.is_greyed(region),
            is_selected: may_be_tab && screen.is_selected(region) == Some(true),
            style: Some(style),
            cue,
            text,
            ..Self::new(Class::TEXT, region.ink)
        }
    }

    fn of_element(screen: &Screen, Element { class, bounds, on, icon, .. }: &Element) -> Self {
        let has_dots =
            *class == Class::TEXT_FIELD && is_masked(screen.frame(), &bounds.grown(-0.2 * bounds.height()));
        let text = if has_dots { DOTS.into() } else { String::new() };
        let held =
            screen.regions().iter().filter(|region| region.kind == Kind::Glyph && holds(bounds, &region.ink));
        let names = Vec::from_iter(held.filter(|_| *class != Class::TEXT_FIELD).map(|glyph| &glyph.icon));
        let is_glyph = bounds.width() < 1.5 * bounds.height();
        Self {
            text,
            on: *on,
            icon: icon
                .clone()
                .or_else(|| names.iter().filter(|_| is_glyph).find_map(|name| name.sure.clone())),
            may_be: names.iter().flat_map(|name| name.possible.iter().chain(&name.sure)).cloned().collect(),
            ..Self::new(class.clone(), *bounds)
        }
    }

    pub(crate) fn is_icon(&self, name: &str) -> bool {
        self.icon.as_deref() == Some(name)
    }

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
        let texts = screen.regions().iter().filter(|region| region.kind == Kind::Text && !region.is_detail);
        screen.read_lines(&Vec::from_iter(texts.clone().flat_map(|region| region.lines.clone())))?;
        for region in texts {
            let text = screen.text(&region.lines)?;
            if text.is_some() || region.class.is_some() {
                parts.push(Part::of_text(screen, region, text.unwrap_or_default()));
            }
        }
        let boxed = screen.elements().iter().filter(|element| element.class != Class::TEXT);
        parts.extend(boxed.map(|element| Part::of_element(screen, element)));
        let is_missed = |region: &&Region| {
            region.kind == Kind::Glyph && region.icon.sure.is_some() && !screen.is_boxed(&region.ink)
        };
        parts.extend(screen.regions().iter().filter(is_missed).map(|glyph| Part {
            icon: glyph.icon.sure.clone(),
            may_be: glyph.icon.possible.clone(),
            ..Part::new(Class::ICON, glyph.ink)
        }));
        let panel = screen.layers().overlay();
        let is_in_front = |bounds: &Rect| match screen.layer_at(bounds.centre()) {
            Layer::Page => panel.is_none(),
            layer => matches!(layer, Layer::Dialog | Layer::Menu),
        };
        let handle = screen.sheet_handle().filter(is_in_front);
        // Its dash would pass for the icon `remove`.
        let is_the_handle = |part: &Part| {
            part.text.is_empty()
                && handle.is_some_and(|dash| holds(&dash.grown(dash.width() / 2.0), &part.bounds))
        };
        parts.retain(|part| is_in_front(&part.bounds) && !is_the_handle(part));
        parts.sort_by(|a, b| a.bounds.centre().y.total_cmp(&b.bounds.centre().y));
        Ok(Self {
            size: screen.frame().size(),
            panel,
            floor: screen.layers().keyboard.map_or(screen.whole().y1, |keyboard| keyboard.y0),
            parts,
            is_blank: screen.is_empty(),
            carousels: screen.carousels().into_iter().filter(is_in_front).collect(),
            handle,
        })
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
                tallest(free.filter(|text| {
                    text.bounds.y1 < TITLE_BAR * self.height()
                        && !text.wraps
                        && !is_a_tab(text)
                        && !self.labels_the_way_back(text)
                }))
            }
        }
    }

    pub(crate) fn is_top_left(&self, glyph: &Part) -> bool {
        glyph.bounds.x1 < CORNER * self.width() && glyph.bounds.y1 < TITLE_BAR * self.height()
    }

    /// Whether `text` follows a back arrow as closely as in "‹ Back". A title stands further off.
    pub(crate) fn labels_the_way_back(&self, text: &Part) -> bool {
        self.parts.iter().any(|arrow| {
            let (across, down) = gaps(&arrow.bounds, &text.bounds);
            arrow.is_icon("back")
                && self.is_top_left(arrow)
                && down == 0.0
                && across < 0.7 * text.bounds.height()
        })
    }

    /// The large words under the title bar. They name the page where that bar is the same on all.
    pub(crate) fn heading(&self) -> Option<&Part> {
        let mut heights =
            Vec::from_iter(self.texts().filter(|text| !text.wraps).map(|text| text.bounds.height()));
        heights.sort_by(f32::total_cmp);
        let (usual, title) = (*heights.get(heights.len() / 2)?, self.title());
        let is_heading = |text: &&Part| {
            !text.wraps
                && text.bounds.y0 < HEADING * self.height()
                && text.bounds.height() > 1.15 * usual
                && title.is_none_or(|title| text.bounds.y0 > title.bounds.y1)
        };
        tallest(self.texts().filter(is_heading))
    }

    /// Candidate names for the screen, best first.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let tab = self.texts().find(|text| text.is_selected && text.bounds.y0 > TAB_BAR * self.height());
        let largest = tallest(self.texts().filter(|text| !text.wraps));
        // A sentence at the top is a notice.
        let is_a_name = |text: &&Part| text.text.split(' ').count() <= MAX_NAME_WORDS;
        self.title()
            .into_iter()
            .chain(tab)
            .chain(self.heading())
            .chain(largest)
            .filter(is_a_name)
            .chain(self.texts())
            .map(|text| text.text.as_str())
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
