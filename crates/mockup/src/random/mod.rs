//! Screens of synthetic apps, each with its own colours, words and layout.
//!
//! The labels follow the real training screens: every box is tight around its ink, a paragraph is
//! one text, and a button needs a face, or else an icon with a caption.

mod banners;
mod bars;
mod body;
mod buttons;
mod colours;
mod content;
mod dice;
mod fields;
mod fonts;
mod grids;
mod icons;
mod keys;
mod lists;
mod look;
mod overlays;
mod page;
mod photo;
mod pictures;
mod social;
mod system;
mod toggles;
mod words;
mod writing;

use colours::Colours;
use dice::Random;
use look::Look;
use rand::Rng;
use screen::{Frame, Label, Size};
use tiny_skia::Stroke;

use crate::canvas::Canvas;
use crate::paint::Ink;
use crate::shapes::{Area, rounded};
use crate::theme::{Colour, Palette, Theme};

/// In dp. It bounds the work for a screen of any shape.
const MAX_SIDE: f32 = 1400.0;

/// A screen that no app has, with exact labels.
pub fn random_screen(size: Size, rng: &mut impl Rng) -> (Frame, Vec<Label>) {
    random_screen_with(size, &[], rng)
}

/// The same, with crops of `pictures` in most of the places where an app shows a photo.
pub fn random_screen_with(size: Size, pictures: &[Frame], rng: &mut impl Rng) -> (Frame, Vec<Label>) {
    draw(size, pictures, &Random::new(rng.random()))
}

fn draw(size: Size, pictures: &[Frame], dice: &Random) -> (Frame, Vec<Label>) {
    let colours = Colours::random(dice);
    let palette = Palette { background: colours.paper, ..Theme::Light.palette() };
    let ui = Canvas::with_density(size, palette, density(size, dice));
    let mut designer = Designer { column: ui.whole, ui, look: Look::random(dice), colours, pictures, dice };
    designer.screen();
    (designer.ui.paint(), designer.ui.widgets.into_iter().map(|widget| widget.label).collect())
}

fn density(size: Size, dice: &Random) -> f32 {
    let [short, long] = [size.width.min(size.height), size.width.max(size.height)].map(|side| side as f32);
    let is_tablet = dice.chance(if short / long > 0.65 {
        0.85
    } else if short / long > 0.55 {
        0.07
    } else {
        0.0
    });
    let short_dp = if is_tablet { dice.between(500.0, 800.0) } else { dice.between(320.0, 450.0) };
    (short / short_dp).max(long / MAX_SIDE)
}

struct Designer<'a> {
    ui: Canvas,
    look: Look,
    /// Those that suit the surface being drawn on.
    colours: Colours,
    /// What rows fill. They stop soon after its bottom.
    column: Area,
    pictures: &'a [Frame],
    dice: &'a Random,
}

impl Designer<'_> {
    /// Takes the next `height` of the column, between its margins.
    fn row(&mut self, height: f32) -> Area {
        self.ui.y += height;
        Area::new(
            self.column.x0 + self.look.margin,
            self.ui.y - height,
            self.column.x1 - self.look.margin,
            self.ui.y,
        )
    }

    fn has_room(&self) -> bool {
        self.ui.y < self.column.y1 - 20.0
    }

    /// Draws at least once, and at most `most` times.
    fn repeat(&mut self, most: usize, mut draw: impl FnMut(&mut Self, usize)) {
        for index in 0..self.dice.count(most.div_ceil(3), most) {
            if index == 0 || self.has_room() {
                draw(self, index);
            }
        }
    }

    /// Draws from the top of another column, in colours that suit `paper`.
    fn within(&mut self, column: Area, paper: Colour, draw: impl FnOnce(&mut Self)) {
        let outer = (self.column, self.colours);
        (self.column, self.colours, self.ui.y) = (column, self.colours.on(paper), column.y0);
        draw(self);
        (self.column, self.colours) = outer;
    }

    /// An opaque surface over all so far.
    fn layer(&mut self, area: Area, radius: f32, paper: Colour) {
        self.ui.cover(area);
        self.ui.fill(area, radius, paper);
    }

    /// A surface as tall as what is drawn on it.
    fn card(&mut self, column: Area, radius: f32, paper: Colour, draw: impl FnOnce(&mut Self)) {
        let (depth, below) = (self.ui.depth(), std::mem::take(&mut self.ui.widgets));
        self.within(column, paper, draw);
        let card = Area::new(column.x0, column.y0, column.x1, self.ui.y);
        let above = std::mem::replace(&mut self.ui.widgets, below);
        self.ui.cover(card);
        self.ui.widgets.extend(above);
        let (is_flat, line) = (self.look.is_flat, self.colours.line);
        let is_unseen = colours::contrast(paper, self.colours.paper) < 0.02;
        self.ui.beneath(depth, |ui| {
            if !is_flat {
                shadow(ui, card, radius);
            } else if is_unseen {
                ui.outline(card.grown(1.0), radius + 1.0, 1.0, line);
            }
            ui.fill(card, radius, paper);
        });
    }
}

fn shadow(ui: &mut Canvas, area: Area, radius: f32) {
    for reach in [0.8, 2.0] {
        let fallen = Area::new(area.x0, area.y0 + reach / 2.0, area.x1, area.y1 + reach / 2.0);
        // Only the rim will show, and blending all the rest is slow.
        let rim = Stroke { width: 2.0 * reach, ..Stroke::default() };
        ui.ink(rounded(fallen, radius).and_then(|edge| edge.stroke(&rim, 1.0)), Ink::Flat(0, 16));
    }
}

/// `area` cut into `count` equal parts, from left to right.
fn cells(area: Area, count: usize) -> impl Iterator<Item = Area> {
    let edge = move |index: usize| area.x0 + area.width() * index as f32 / count as f32;
    (0..count).map(move |index| Area::new(edge(index), area.y0, edge(index + 1), area.y1))
}

fn inset(area: Area, across: f32, down: f32) -> Area {
    Area::new(area.x0 + across, area.y0 + down, area.x1 - across, area.y1 - down)
}

/// A line along the bottom of `area`.
fn underline(area: Area, width: f32) -> Area {
    Area::new(area.x0, area.y1 - width, area.x1, area.y1)
}
