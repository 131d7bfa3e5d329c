//! The typefaces and icon sets of synthetic apps.

use std::sync::LazyLock;

use ttf_parser::Face;

use super::Random;
use super::words::Script;
use crate::glyphs::Font;

macro_rules! subset {
    ($name:literal) => {{
        static FACE: LazyLock<Face> = LazyLock::new(|| {
            let file = include_bytes!(concat!("../../fonts/subsets/", $name, ".ttf"));
            Face::parse(file, 0).expect("the built-in fonts are valid")
        });
        Font::Subset(&FACE)
    }};
}

/// A plain font and a strong one.
pub(super) fn typeface(script: Script, is_ios: bool, dice: &Random) -> [Font; 2] {
    let (bold, light) = (subset!("Roboto-Bold"), subset!("Roboto-Light"));
    let roboto = dice.weighted(&[
        (5, [Font::Regular, Font::Medium]),
        (3, [Font::Regular, bold]),
        (1, [light, Font::Regular]),
    ]);
    match script {
        Script::Latin => dice.weighted(&[
            (if is_ios { 4 } else { 45 }, roboto),
            (if is_ios { 50 } else { 10 }, [subset!("Inter-Regular"), subset!("Inter-SemiBold")]),
            (8, [subset!("OpenSans-Regular"), subset!("OpenSans-Bold")]),
            (7, [subset!("Poppins-Regular"), subset!("Poppins-SemiBold")]),
            (6, [subset!("Montserrat-Regular"), subset!("Montserrat-Bold")]),
            (6, [subset!("Nunito-Regular"), subset!("Nunito-ExtraBold")]),
            (5, [subset!("NotoSerif-Regular"), subset!("NotoSerif-Bold")]),
            (4, [subset!("RobotoCondensed-Regular"), subset!("RobotoCondensed-Bold")]),
            (2, [subset!("RobotoMono-Regular"); 2]),
            (2, [subset!("Roboto-Italic"), bold]),
            (1, [light, subset!("Pacifico-Regular")]),
        ]),
        Script::Cyrillic | Script::Greek => roboto,
        Script::Chinese => [subset!("NotoSansSC"); 2],
        Script::Japanese => [subset!("NotoSansJP"); 2],
        Script::Hangul => [subset!("NotoSansKR"); 2],
        Script::Arabic => [subset!("NotoSansArabic"); 2],
        Script::Hebrew => [subset!("NotoSansHebrew"); 2],
        Script::Devanagari => [subset!("NotoSansDevanagari"); 2],
        Script::Thai => [subset!("NotoSansThai"); 2],
    }
}

/// For logos.
pub(super) fn display(dice: &Random) -> Font {
    if dice.chance(0.25) { subset!("Pacifico-Regular") } else { typeface(Script::Latin, false, dice)[1] }
}

/// Its icons are numbered from U+E000, the same common ones first in every set. None of them
/// looks like a switch, a radio button or a check box.
#[derive(Clone, Copy)]
pub(super) struct IconSet {
    pub font: Font,
    pub count: usize,
    /// Evens out the margins that the sets leave around their icons.
    pub scale: f32,
}

pub(super) fn icon_set(is_ios: bool, dice: &Random) -> IconSet {
    let (font, count, scale) = dice.weighted(&[
        (if is_ios { 1 } else { 6 }, (subset!("MaterialIcons-Filled"), 550, 1.0)),
        (if is_ios { 1 } else { 4 }, (subset!("MaterialIcons-Outlined"), 550, 1.0)),
        (2, (subset!("MaterialIcons-Round"), 300, 1.0)),
        (3, (subset!("Lucide"), 430, 0.95)),
        (4, (subset!("BootstrapIcons"), 608, 0.85)),
    ]);
    IconSet { font, count, scale }
}
