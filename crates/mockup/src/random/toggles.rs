//! Switches, radio buttons and check boxes. Their shape tells their state, whatever the colours.

use screen::{Class, Point};

use super::colours::{BLACK, WHITE, contrast, legible, mixed};
use super::look::Platform;
use super::{Designer, inset, shadow};
use crate::canvas::Style;
use crate::shapes::{Area, square};

const TICK: [[f32; 2]; 3] = [[0.24, 0.52], [0.42, 0.7], [0.77, 0.32]];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Switch,
    Radio,
    Check,
}

/// The make of all the controls in one list.
#[derive(Clone, Copy)]
pub(super) struct Toggle {
    pub kind: Kind,
    platform: Platform,
    variant: usize,
    scale: f32,
}

impl Toggle {
    pub(super) fn size(self) -> [f32; 2] {
        let size = match (self.kind, self.platform) {
            (Kind::Switch, Platform::Holo) => [84.0, 24.0],
            (Kind::Switch, Platform::Material2) => [37.0, 20.0],
            (Kind::Switch, _) if self.variant == 5 => [44.0, 24.0],
            (Kind::Switch, _) => [51.0, 31.0],
            (_, Platform::Holo) => [17.0; 2],
            (_, Platform::Ios) => [22.0; 2],
            _ => [19.0; 2],
        };
        size.map(|side| side * self.scale)
    }
}

impl Designer<'_> {
    pub(super) fn any_toggle(&self, kind: Kind) -> Toggle {
        let borrowed = self.dice.pick(&[Platform::Material2, Platform::Material3, Platform::Ios]);
        let platform = if self.dice.chance(0.8) { self.look.platform } else { borrowed };
        Toggle { kind, platform, variant: self.dice.count(0, 5), scale: self.dice.between(0.82, 1.15) }
    }

    pub(super) fn toggle(&mut self, toggle: Toggle, at: [f32; 2], on: bool) {
        let [width, height] = toggle.size();
        let area = Area::around(at.into(), width, height);
        let (class, draw): (_, fn(&mut Self, Toggle, Area, bool)) = match toggle.kind {
            Kind::Switch => (Class::SWITCH, Self::switch),
            Kind::Radio => (Class::RADIO_BUTTON, Self::radio_button),
            Kind::Check => (Class::CHECK_BOX, Self::check_box),
        };
        draw(self, toggle, area, on);
        self.ui.control(class, area, "", on);
    }

    fn switch(&mut self, Toggle { platform, variant, .. }: Toggle, area: Area, on: bool) {
        let (colours, side, Point { x, y, .. }) = (self.colours, area.height(), area.centre());
        let way = if on { 1.0 } else { -1.0 };
        let thumb = square(x + way * (area.width() - side) / 2.0, y, side);
        match platform {
            Platform::Holo => {
                let thumb =
                    Area::around(Point::new(x + way * area.width() / 4.0, y), area.width() / 2.0, side);
                let face = if on { colours.accent } else { colours.tint(0.42) };
                self.ui.fill(area, 1.0, colours.tint(0.17));
                self.ui.fill(thumb.grown(-1.0), 1.0, face);
                let style = Style::new(0.55 * side, legible(face)).centred();
                self.text(if on { "ON" } else { "OFF" }, thumb.centre().into(), style);
            }
            Platform::Material2 => {
                let idle =
                    if colours.is_dark() { 0xBDBDBD } else { [0xECECEC, 0xFAFAFA, 0x8A8A8A][variant % 3] };
                let track = if on { mixed(colours.paper, colours.accent, 0.5) } else { colours.tint(0.33) };
                self.ui.fill(inset(area, 0.08 * side, 0.15 * side), side, track);
                shadow(&mut self.ui, thumb.grown(-0.7), side);
                self.ui.fill(thumb, side, if on || variant == 5 { colours.accent } else { idle });
            }
            Platform::Material3 => {
                let (track, knob) = if on {
                    (colours.accent, mixed(legible(colours.accent), colours.accent, 0.08))
                } else {
                    (colours.tint(0.12), colours.muted)
                };
                self.ui.fill(area, side, track);
                if !on {
                    self.ui.outline(area, side, side / 16.0, knob);
                }
                self.ui.fill(thumb.grown(-side * if on || variant == 0 { 0.125 } else { 0.25 }), side, knob);
                let sign = thumb.grown(-0.23 * side);
                if on && variant < 3 {
                    self.stroke(sign, &TICK, side / 18.0, track);
                } else if variant == 0 {
                    self.stroke(
                        sign.grown(-0.13 * side),
                        &[[0.0, 0.0], [1.0, 1.0], [0.5, 0.5], [1.0, 0.0], [0.0, 1.0]],
                        side / 18.0,
                        track,
                    );
                }
            }
            Platform::Ios => {
                let lit = if variant < 2 || contrast(colours.accent, WHITE) < 0.15 {
                    0x34C759
                } else {
                    colours.accent
                };
                self.ui.fill(area, side, if on { lit } else { colours.tint([0.12, 0.2, 0.4][variant % 3]) });
                if !on && variant == 3 {
                    self.ui.fill(area.grown(-1.5), side, colours.paper);
                }
                let knob = thumb.grown(-side * if variant == 5 { 0.13 } else { 0.065 });
                shadow(&mut self.ui, knob, side);
                self.ui.fill(knob, side, WHITE);
            }
        }
    }

    fn radio_button(&mut self, Toggle { platform, variant, .. }: Toggle, area: Area, on: bool) {
        let (colours, side) = (self.colours, area.height());
        let is_thin = matches!(platform, Platform::Holo | Platform::Ios) || variant == 4;
        let ring =
            if on && platform != Platform::Holo && variant != 3 { colours.accent } else { colours.muted };
        if on && variant == 5 {
            return self.ui.outline(area, side, 0.3 * side, colours.accent);
        }
        if platform == Platform::Holo {
            self.ui.fill(area, side, colours.tint(0.06));
        }
        self.ui.outline(area, side, side * if is_thin { 0.06 } else { 0.1 }, ring);
        if on {
            self.ui.fill(area.grown(-side * if variant == 4 { 0.17 } else { 0.25 }), side, colours.accent);
        }
    }

    /// An empty ring is a radio button, so only a ticked box is ever round.
    fn check_box(&mut self, Toggle { platform, variant, .. }: Toggle, area: Area, on: bool) {
        let (colours, side) = (self.colours, area.height());
        let is_round = on && (variant == 0 || platform == Platform::Ios && variant < 5);
        let radius = side
            * if is_round {
                0.5
            } else if platform == Platform::Holo {
                0.0
            } else {
                [0.1, 0.1, 0.22][variant % 3]
            };
        let is_hollow = platform == Platform::Holo || variant == 4;
        if on && !is_hollow {
            self.ui.fill(area, radius, colours.accent);
            let ink = if colours.paper == BLACK { BLACK } else { legible(colours.accent) };
            return self.stroke(area, &TICK, 0.11 * side, ink);
        }
        let edge = if on && platform != Platform::Holo { colours.accent } else { colours.muted };
        self.ui.outline(
            area,
            radius,
            side * if is_hollow || platform == Platform::Ios { 0.065 } else { 0.11 },
            edge,
        );
        if on && platform == Platform::Holo && !is_round {
            self.stroke(area, &[[0.22, 0.45], [0.45, 0.72], [0.98, 0.06]], 0.16 * side, colours.accent);
        } else if on {
            self.stroke(area, &TICK, 0.1 * side, colours.accent);
        }
    }
}
