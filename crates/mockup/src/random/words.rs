//! Text that looks like language.

use std::sync::LazyLock;

use super::Random;
use crate::glyphs::Font;

static ENGLISH: LazyLock<Vec<&str>> = LazyLock::new(|| {
    "the to and of your you a in for with on is or we by all my new no up it OK I go at from this more \
     settings account sign log home search next skip cancel done save edit share help about privacy \
     policy terms email password name phone profile notifications messages friends photos music video \
     today order cart free get started continue create add delete view open close location language \
     favorites history popular news offers payment follow reply like comments allow enable show use \
     will can when app data time list filter sort price buy now apply yes back Wi-Fi FAQ daily weekly"
        .split(' ')
        .collect()
});
const ONSETS: [&str; 24] = [
    "", "", "b", "c", "d", "f", "g", "h", "j", "l", "m", "n", "p", "r", "s", "t", "v", "w", "y", "th", "st",
    "ch", "pr", "qu",
];
const RHYMES: [&str; 20] = [
    "a", "e", "i", "o", "u", "ou", "er", "in", "an", "ing", "ed", "es", "all", "it", "ay", "ix", "ok", "ion",
    "as", "é",
];
/// Where the four forms of a letter that joins on both sides start: alone, final, initial, medial.
const ARABIC: [u32; 16] = [
    0xFE8F, 0xFE95, 0xFE9D, 0xFEA1, 0xFEB1, 0xFEB5, 0xFEB9, 0xFEC1, 0xFEC9, 0xFED1, 0xFED5, 0xFED9, 0xFEDD,
    0xFEE1, 0xFEE5, 0xFEF1,
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Script {
    Latin,
    Cyrillic,
    Greek,
    Chinese,
    Japanese,
    Hangul,
    Arabic,
    Hebrew,
    Devanagari,
    Thai,
}

impl Script {
    pub(super) fn random(dice: &Random) -> Self {
        use Script::*;
        let others =
            [Cyrillic, Cyrillic, Greek, Chinese, Chinese, Japanese, Hangul, Arabic, Hebrew, Devanagari, Thai];
        if dice.chance(0.78) { Latin } else { dice.pick(&others) }
    }

    pub(super) fn word(self, font: Font, dice: &Random) -> String {
        let letters = |first: char, last: char, most: usize| {
            let letter = || char::from_u32(dice.count(first as usize, last as usize) as u32);
            // A subset has only some of a large script's letters.
            let is_there =
                |letter: &char| !matches!(font, Font::Subset(face) if face.glyph_index(*letter).is_none());
            let found = std::iter::repeat_with(letter).flatten().filter(is_there);
            found.take(dice.count(most.div_ceil(4), most)).collect::<String>()
        };
        let syllables = |first: char, last: char, marks: &[&str]| {
            String::from_iter((0..dice.count(2, 4)).map(|_| letters(first, last, 1) + dice.pick(marks)))
        };
        match self {
            Self::Latin if dice.chance(0.6) => dice.pick(&ENGLISH).into(),
            Self::Latin => {
                (0..dice.count(1, 3)).flat_map(|_| [dice.pick(&ONSETS), dice.pick(&RHYMES)]).collect()
            }
            Self::Cyrillic => syllables('б', 'ш', &["а", "о", "е", "и", "ы", "я", ""]),
            Self::Greek => syllables('β', 'ω', &["α", "ο", "ε", "ι", ""]),
            Self::Chinese => letters('\u{4e00}', '\u{9fa5}', 4),
            Self::Japanese if dice.chance(0.35) => letters('\u{4e00}', '\u{9fa5}', 2),
            Self::Japanese => letters('あ', 'ー', 5),
            Self::Hangul => letters('가', '힣', 4),
            Self::Hebrew => letters('\u{5d0}', '\u{5ea}', 7),
            Self::Devanagari => {
                syllables('क', 'ह', &["", "", "\u{93e}", "\u{940}", "\u{947}", "\u{941}", "\u{94b}"])
            }
            Self::Thai => syllables('ก', 'ฮ', &["", "า", "\u{e34}", "\u{e35}", "\u{e31}", "\u{e38}", "เ"]),
            Self::Arabic => arabic(dice),
        }
    }

    pub(super) fn has_spaces(self) -> bool {
        !matches!(self, Self::Chinese | Self::Japanese | Self::Thai)
    }
}

/// In the order of drawing, so the last letter comes first.
fn arabic(dice: &Random) -> String {
    let form = |form: u32| dice.pick(&ARABIC) + form;
    let mut letters = vec![dice.pick(&[form(1), 0xFE8E, 0xFEAE, 0xFE94, 0xFEEE])];
    letters.extend((0..dice.count(0, 3)).map(|_| form(3)));
    letters.push(form(2));
    letters.extend(dice.chance(0.4).then_some(0xFE8D));
    letters.into_iter().filter_map(char::from_u32).collect()
}

/// A count, a price, a time or the like.
pub(super) fn figure(dice: &Random) -> String {
    let digit = dice.count(1, 9);
    let small = dice.count(10, 59);
    let large = dice.count(10, 999);
    match dice.count(0, 9) {
        0 | 1 => digit.to_string(),
        2 => small.to_string(),
        3 => large.to_string(),
        4 => format!("{}{large}.{small}", dice.pick(&["$", "$", "€", "£", "-$"])),
        5 => format!("{digit}:{small}{}", dice.pick(&["", " PM", " am"])),
        6 => format!("{digit}.{}{}", small % 10, dice.pick(&["", "K", "M", " km", " MB"])),
        7 => format!("{small}{}", dice.pick(&["%", "°", " min", "m", "+"])),
        8 => format!("{digit}{}", dice.pick(&["h", "d", " days ago", "/10"])),
        _ => format!("{} {}", dice.pick(&["Jan", "Apr", "May", "Sep", "Dec"]), small / 2),
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
