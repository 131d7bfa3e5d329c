//! Screens of made-up apps, each with its own colours, words and layout.

mod bars;
mod content;
mod controls;
mod photo;
mod words;

use rand::Rng;
use screen::{Class, Frame, Label, Size};

use crate::app::{Action, status_bar};
use crate::canvas::{Area, Canvas, Style};
use crate::glyphs::ICONS;
use crate::paint::Ink;
use crate::shapes::{rounded, square};
use crate::theme::{Colour, Palette, Theme};

/// Nothing on these screens is ever touched.
const NO_ACTION: Action = Action::Submit;

/// A screen that no app has, with exact labels.
pub fn random_screen(size: Size, rng: &mut impl Rng) -> (Frame, Vec<Label>) {
    random_screen_with(size, &[], rng)
}

/// The same, with crops of `pictures` in most of the places where an app shows a photo.
pub fn random_screen_with(size: Size, _pictures: &[Frame], rng: &mut impl Rng) -> (Frame, Vec<Label>) {
    let is_over_photo = rng.random_bool(0.15);
    let ui = Canvas::new(size, palette(is_over_photo || rng.random_bool(0.22), rng));
    let radius = [0.0, 2.0, 2.0, 4.0, 8.0, 30.0][rng.random_range(0..6)];
    let mut designer = Designer { ui, text_size: rng.random_range(13.0..19.0), radius, rng };
    designer.page(is_over_photo);
    (designer.ui.paint(), designer.ui.widgets.into_iter().map(|widget| widget.label).collect())
}

struct Designer<'a, R> {
    ui: Canvas,
    text_size: f32,
    radius: f32,
    rng: &'a mut R,
}

impl<R: Rng> Designer<'_, R> {
    fn page(&mut self, is_over_photo: bool) {
        let (whole, Palette { background, accent, .. }) = (self.ui.whole, self.ui.palette);
        if is_over_photo {
            self.ui.ink(rounded(whole, 0.0), Ink::Picture(photo::photo(whole, self.rng)));
            self.ui.ink(rounded(whole, 0.0), Ink::Flat(background, self.rng.random_range(20..170)));
        } else if self.chance(0.1) {
            self.ui.shade(rounded(whole, 0.0), [background, mixed(background, accent, 0.5)]);
        }
        let (has_title, has_tabs) = (self.chance(0.7), self.chance(0.25));
        let top = if has_title { bars::TITLE_BOTTOM } else { self.between(24.0, 140.0) };
        let bottom = whole.y1 - if has_tabs { bars::TAB_BAR } else { 0.0 };
        (self.ui.visible, self.ui.y) = (Area::new(0.0, top, whole.x1, bottom), top);
        let spacing = if self.chance(0.3) { 110.0 } else { 16.0 };
        while self.ui.y < bottom - 30.0 {
            self.section();
            self.ui.y += self.between(0.0, spacing);
        }
        self.ui.visible = whole;
        self.bars(has_title, has_tabs);
        status_bar(&mut self.ui);
        match self.rng.random_range(0..20) {
            0 | 1 => self.dialog(),
            2 | 3 => self.drawer(),
            4 | 5 => self.floating_button(),
            _ => {}
        }
    }

    fn section(&mut self) {
        match self.rng.random_range(0..15) {
            0..=2 => self.list(self.ui.whole.x1),
            3 => self.tiles(),
            4 => self.picture(),
            5 | 6 => self.prose(),
            7 | 8 => self.buttons(),
            9 => self.fields(),
            10..=12 => self.toggles(),
            13 => self.tabs(),
            _ => self.dots(),
        }
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        self.rng.random_range(least..most)
    }

    fn style(&mut self, scale: f32, colour: Colour) -> Style {
        let style = Style::new(scale * self.text_size, colour);
        if self.chance(0.3) { style.medium() } else { style }
    }

    /// As many words as fit in `room`, and at most `most`.
    fn say(&mut self, most: usize, room: f32, [x, y]: [f32; 2], style: Style) {
        let mut text = words::phrase(most, self.rng);
        while style.font.width(&text, style.size) > room && text.pop().is_some() {}
        self.ui.text(&text, x, y, style);
    }

    fn glyph(&mut self) -> char {
        ICONS[self.rng.random_range(0..ICONS.len())]
    }

    fn icon(&mut self, [x, y]: [f32; 2], side: f32, colour: Colour) {
        let glyph = self.glyph();
        self.ui.icon(glyph, "", square(x, y, side), colour);
    }

    fn photo(&mut self, area: Area, radius: f32) {
        self.ui.ink(rounded(area, radius), Ink::Picture(photo::photo(area, self.rng)));
        self.ui.label(Class::IMAGE, area, "");
    }
}

fn palette(is_dark: bool, rng: &mut impl Rng) -> Palette {
    let (paper, ink) = if is_dark { (0x101010, 0xFFFFFF) } else { (0xFFFFFF, 0x141414) };
    let accent = mixed(photo::vivid(rng), ink, rng.random_range(0.0..0.3));
    let tint = if rng.random_bool(0.5) { photo::vivid(rng) } else { 0x808080 };
    let background = mixed(paper, tint, rng.random::<f32>().powi(3) * if is_dark { 0.9 } else { 0.3 });
    Palette {
        background,
        raised: mixed(background, if is_dark { ink } else { paper }, if is_dark { 0.1 } else { 1.0 }),
        ink: mixed(ink, background, rng.random_range(0.0..0.3)),
        muted: mixed(ink, background, rng.random_range(0.35..0.65)),
        line: mixed(background, ink, rng.random_range(0.0..0.2)),
        accent,
        on_accent: 0xFFFFFF,
        slant: if rng.random_bool(0.04) { 0.15 } else { 0.0 },
        ..Theme::Light.palette()
    }
}

/// The colour that is `share` of the way from one to the other.
fn mixed(from: Colour, to: Colour, share: f32) -> Colour {
    let [from, to] = [from, to].map(|colour| colour.to_be_bytes().map(f32::from));
    Colour::from_be_bytes(std::array::from_fn(|at| (from[at] + share * (to[at] - from[at])) as u8))
}
