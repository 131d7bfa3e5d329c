//! Colours that go together.

use std::f32::consts::TAU;

use super::Random;
use crate::theme::Colour;

pub(super) const WHITE: Colour = 0xFFFFFF;
pub(super) const BLACK: Colour = 0x000000;

#[derive(Clone, Copy)]
pub(super) struct Colours {
    pub paper: Colour,
    pub ink: Colour,
    pub muted: Colour,
    pub line: Colour,
    pub accent: Colour,
    /// How far the ink, the muted ink and the lines have faded into the paper.
    fades: [f32; 3],
}

impl Colours {
    pub(super) fn random(dice: &Random) -> Self {
        let accent = if dice.chance(0.1) { 0x202020 } else { vivid(dice) };
        let paper = dice.weighted(&[
            (38, WHITE),
            (20, mixed(WHITE, 0x70707C, dice.between(0.04, 0.16))),
            (13, mixed(WHITE, accent, dice.between(0.02, 0.16))),
            (5, BLACK),
            (12, mixed(BLACK, WHITE, dice.between(0.05, 0.22))),
            (8, mixed(0x101010, accent, dice.between(0.05, 0.35))),
            (8, mixed(vivid(dice), BLACK, dice.between(0.0, 0.4))),
        ]);
        let fades = [dice.between(0.0, 0.28), dice.between(0.3, 0.62), dice.between(0.82, 0.94)];
        Self { paper, ink: paper, muted: paper, line: paper, accent, fades }.on(paper)
    }

    /// The same scheme for another surface.
    pub(super) fn on(self, paper: Colour) -> Self {
        let (strong, room) = (legible(paper), contrast(legible(paper), paper).powi(2));
        let [ink, muted] = [0, 1].map(|at| mixed(strong, paper, self.fades[at] * room));
        let accents = [self.accent, mixed(self.accent, strong, 0.45)];
        let accent = accents.into_iter().find(|&accent| contrast(accent, paper) > 0.27).unwrap_or(strong);
        Self { paper, ink, muted, line: mixed(strong, paper, self.fades[2]), accent, ..self }
    }

    pub(super) fn disabled(self) -> Self {
        let [ink, muted, accent] =
            [(self.ink, 0.55), (self.muted, 0.35), (mixed(self.accent, self.muted, 0.6), 0.45)]
                .map(|(colour, fade)| mixed(colour, self.paper, fade));
        Self { ink, muted, accent, ..self }
    }

    pub(super) fn is_dark(self) -> bool {
        legible(self.paper) == WHITE
    }

    /// The paper with a share of ink in it.
    pub(super) fn tint(self, share: f32) -> Colour {
        mixed(self.paper, self.ink, share)
    }

    pub(super) fn tonal(self) -> Colour {
        mixed(self.paper, self.accent, 0.22)
    }

    /// For cards, bars and dialogs.
    pub(super) fn raised(self) -> Colour {
        if self.is_dark() { self.tint(0.11) } else { WHITE }
    }
}

pub(super) fn vivid(dice: &Random) -> Colour {
    if dice.chance(0.35) {
        return dice.pick(&[
            0x007AFF, 0x1A73E8, 0x2196F3, 0x3B5998, 0x009688, 0x34C759, 0x6750A4, 0xE53935, 0xFF9500,
        ]);
    }
    let hue = dice.between(0.0, TAU);
    let middle = dice.between(90.0, 160.0);
    let swing = dice.between(60.0, 135.0);
    let channel = |third: f32| (middle + swing * (hue + third * TAU / 3.0).cos()) as u8;
    Colour::from_be_bytes([0, channel(0.0), channel(1.0), channel(2.0)])
}

/// The colour that is `share` of the way from one to the other.
pub(super) fn mixed(from: Colour, to: Colour, share: f32) -> Colour {
    let [from, to] = [from, to].map(|colour| colour.to_be_bytes().map(f32::from));
    Colour::from_be_bytes(std::array::from_fn(|at| (from[at] + share * (to[at] - from[at])) as u8))
}

pub(super) fn legible(paper: Colour) -> Colour {
    if brightness(paper) > 0.66 { BLACK } else { WHITE }
}

pub(super) fn contrast(one: Colour, other: Colour) -> f32 {
    (brightness(one) - brightness(other)).abs()
}

fn brightness(colour: Colour) -> f32 {
    let [_, red, green, blue] = colour.to_be_bytes().map(f32::from);
    (0.3 * red + 0.59 * green + 0.11 * blue) / 255.0
}
