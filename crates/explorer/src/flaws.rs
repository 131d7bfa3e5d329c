//! What a tester would flag by looking at one screen.

use std::sync::LazyLock;

use perception::Style;
use regex::Regex;
use screen::{Class, Scaling, Shares};
use serde::{Deserialize, Serialize};

use crate::structure::Part;
use crate::words::shortened;
use crate::{FindingKind, Structure};

/// WCAG asks for 4.5. Thin strokes read paler than they are, so only what is far below is flagged.
const MIN_CONTRAST: f32 = 2.3;
/// A screen with no text this strong may be dimmed, or seen by a camera.
const STRONG_CONTRAST: f32 = 7.0;

/// In fractions of the height. What is lower may only shine through the phone's own bar.
const SYSTEM_BAR: f32 = 0.9;

/// A placeholder that was never filled in, a value that went wrong, or the key of a missing translation.
static RAW: LazyLock<Regex> = LazyLock::new(|| {
    let placeholder = r"\{\{.+\}\}|\{\w+\}|(^|\s)%(\d\$)?[sd@](\s|$)|(?i:lorem ipsum)";
    let value = r"\[object Object\]|\b(undefined|NaN)\b|^null$|^Invalid Date$";
    let key = r"^[a-z]+(\.[a-z]+)+(_[a-z]+)+$|^[a-z]+(_[a-z]+){2,}$|^[A-Z]{2,}(_[A-Z]{2,})+$";
    Regex::new(&[placeholder, value, key].join("|")).expect("the pattern is fixed")
});

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Flaw {
    pub kind: FindingKind,
    pub text: String,
    /// Its corners, in fractions of the screen.
    pub area: [f32; 4],
}

impl Structure {
    /// At most one of each kind, since the rest mostly have the same cause.
    pub fn flaws(&self) -> Vec<Flaw> {
        let flaw = |kind, part: &Part| Flaw {
            kind,
            text: shortened(&part.text),
            area: Scaling::new(Shares::WHOLE, self.size.rect()).rect(&part.bounds).corners(),
        };
        let raw = self.parts.iter().find(|part| RAW.is_match(&part.text));
        // A disabled button and a field's hint are pale by design, and a picture has no one colour.
        let is_free = |text: &&Part| {
            text.bounds.y1 < SYSTEM_BAR * self.height()
                && !self.parts.iter().any(|part| !part.is(&Class::TEXT) && part.holds(text))
        };
        let is_lit =
            self.texts().filter_map(|text| text.style).any(|style| contrast(&style) >= STRONG_CONTRAST);
        let faint = self.texts().filter(is_free).find(|text| is_lit && is_faint(text));
        let all = [(FindingKind::RawText, raw), (FindingKind::FaintText, faint)];
        all.into_iter().filter_map(|(kind, part)| Some(flaw(kind, part?))).collect()
    }
}

/// Dark on dark may lie under a scrim, and one grey word may be a disabled control.
fn is_faint(text: &Part) -> bool {
    text.style.is_some_and(|style| {
        let is_dark =
            [style.ink, style.paper].iter().all(|colour| colour.0.iter().all(|&channel| channel < 160));
        let may_be_disabled = style.ink.chroma() < 40.0 && !text.text.contains(' ');
        contrast(&style) < MIN_CONTRAST && !is_dark && !may_be_disabled
    })
}

fn contrast(style: &Style) -> f32 {
    style.ink.contrast_ratio(style.paper)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placeholders_and_keys_are_raw_but_addresses_and_amounts_are_not() {
        for text in ["Hello, {{name}}", "%1$s left", "Total: NaN", "cart.empty_title", "ERROR_TITLE", "null"]
        {
            assert!(RAW.is_match(text), "{text}");
        }
        for text in ["www.example.com", "ada_l@example.com", "20%discount", "Nancy", "my_photo.png", "USB"] {
            assert!(!RAW.is_match(text), "{text}");
        }
    }
}
