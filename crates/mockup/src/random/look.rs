//! What all parts of one synthetic app have in common.

use super::Random;
use super::fonts::{self, IconSet};
use super::words::Script;
use crate::glyphs::Font;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Platform {
    Holo,
    Material2,
    Material3,
    Ios,
}

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub platform: Platform,
    pub script: Script,
    pub plain: Font,
    pub strong: Font,
    pub icons: IconSet,
    pub text_size: f32,
    /// Of buttons and fields.
    pub radius: f32,
    pub card_radius: f32,
    pub margin: f32,
    /// It has no shadows.
    pub is_flat: bool,
    /// Its buttons and tabs are in capitals.
    pub is_upper_case: bool,
}

impl Look {
    pub(super) fn random(dice: &Random) -> Self {
        use Platform::*;
        let platform = dice.weighted(&[(2, Holo), (7, Material2), (6, Material3), (5, Ios)]);
        let (script, is_old) = (Script::random(dice), matches!(platform, Holo | Material2));
        let [plain, strong] = fonts::typeface(script, platform == Ios, dice);
        Self {
            platform,
            script,
            plain,
            strong,
            icons: fonts::icon_set(platform == Ios, dice),
            text_size: if dice.chance(0.15) { dice.between(11.5, 14.0) } else { dice.between(14.0, 18.0) },
            radius: dice.pick(if is_old {
                &[0.0, 2.0, 2.0, 4.0, 5.0, 30.0]
            } else {
                &[4.0, 8.0, 10.0, 14.0, 30.0, 30.0]
            }),
            card_radius: if is_old { dice.between(0.0, 5.0) } else { dice.between(6.0, 20.0) },
            margin: dice.pick(&[10.0, 14.0, 16.0, 16.0, 16.0, 20.0, 24.0]),
            is_flat: dice.chance(if is_old { 0.3 } else { 0.8 }),
            is_upper_case: dice.chance(if is_old { 0.65 } else { 0.08 }),
        }
    }

    pub(super) fn is_ios(self) -> bool {
        self.platform == Platform::Ios
    }
}
