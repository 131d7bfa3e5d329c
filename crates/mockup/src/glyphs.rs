//! Text and icons as outlines, so that their boxes are exact.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

#[derive(Clone, Copy)]
pub(crate) enum Font {
    Regular,
    Medium,
    Icons,
    /// Has few letters, and borrows the others from `Regular`.
    Subset(&'static Face<'static>),
}

static FACES: LazyLock<[Face<'static>; 3]> = LazyLock::new(|| {
    let files: [&[u8]; 3] = [
        include_bytes!("../fonts/Roboto-Regular.ttf"),
        include_bytes!("../fonts/Roboto-Medium.ttf"),
        include_bytes!("../fonts/MaterialIcons-Regular.ttf"),
    ];
    files.map(|file| Face::parse(file, 0).expect("the built-in fonts are valid"))
});

/// Code points in Material Icons.
pub(crate) mod icon {
    pub(crate) const ADD: char = '\u{e145}';
    pub(crate) const BACK: char = '\u{e5c4}';
    pub(crate) const BACKSPACE: char = '\u{e14a}';
    pub(crate) const BATTERY: char = '\u{e1a4}';
    pub(crate) const BELL: char = '\u{e7f4}';
    pub(crate) const CART: char = '\u{e8cc}';
    pub(crate) const CHECK: char = '\u{e5ca}';
    pub(crate) const CHEVRON: char = '\u{e5cc}';
    pub(crate) const DONE: char = '\u{e86c}';
    pub(crate) const ENTER: char = '\u{e31b}';
    pub(crate) const HEART: char = '\u{e87d}';
    pub(crate) const HEART_OUTLINE: char = '\u{e87e}';
    pub(crate) const HELP: char = '\u{e887}';
    pub(crate) const LEAF: char = '\u{ea35}';
    pub(crate) const PERSON: char = '\u{e7fd}';
    pub(crate) const RECEIPT: char = '\u{e8b0}';
    pub(crate) const REMOVE: char = '\u{e15b}';
    pub(crate) const SEARCH: char = '\u{e8b6}';
    pub(crate) const SETTINGS: char = '\u{e8b8}';
    pub(crate) const SHIFT: char = '\u{e5d8}';
    pub(crate) const SIGN_OUT: char = '\u{e879}';
    pub(crate) const STORE: char = '\u{e8d1}';
    pub(crate) const SUN: char = '\u{e430}';
    pub(crate) const WATER: char = '\u{e91c}';
    pub(crate) const WIFI: char = '\u{e63e}';
}

impl Font {
    /// The outline of one line that starts on the baseline at the origin, and its width.
    pub(crate) fn outline(self, text: &str, size: f32) -> (Option<Path>, f32) {
        let mut pen = Pen { path: PathBuilder::new(), x: 0.0, scale: 0.0 };
        for letter in text.chars() {
            let (face, glyph) = self.glyph(letter);
            pen.scale = size / f32::from(face.units_per_em());
            face.outline_glyph(glyph, &mut pen);
            pen.x += f32::from(face.glyph_hor_advance(glyph).unwrap_or_default()) * pen.scale;
        }
        (pen.path.finish(), pen.x)
    }

    pub(crate) fn width(self, text: &str, size: f32) -> f32 {
        let advance = |(face, glyph): (&Face, _)| {
            f32::from(face.glyph_hor_advance(glyph).unwrap_or_default())
                * (size / f32::from(face.units_per_em()))
        };
        text.chars().map(|letter| advance(self.glyph(letter))).sum()
    }

    fn glyph(self, letter: char) -> (&'static Face<'static>, GlyphId) {
        let face = match self {
            Self::Regular => &FACES[0],
            Self::Medium => &FACES[1],
            Self::Icons => &FACES[2],
            Self::Subset(face) => face,
        };
        match face.glyph_index(letter) {
            None if matches!(self, Self::Subset(_)) => Self::Regular.glyph(letter),
            glyph => (face, glyph.unwrap_or_default()),
        }
    }
}

/// Takes a font's units, with y up, to the canvas', with y down.
struct Pen {
    path: PathBuilder,
    x: f32,
    scale: f32,
}

impl Pen {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.x + x * self.scale, -y * self.scale)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.move_to(to.0, to.1);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.line_to(to.0, to.1);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (via, to) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(via.0, via.1, to.0, to.1);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let first = self.place(x1, y1);
        let second = self.place(x2, y2);
        let to = self.place(x, y);
        self.path.cubic_to(first.0, first.1, second.0, second.1, to.0, to.1);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
