//! Colours.

/// As `0xRRGGBB`.
pub(crate) type Colour = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Theme {
    #[default]
    Light,
    Dark,
    /// With controls of its own, many of which the shipped model gets wrong.
    Game,
}

#[derive(Clone, Copy)]
pub(crate) struct Palette {
    pub background: Colour,
    /// Bars, dialogs and the keyboard.
    pub raised: Colour,
    pub key: Colour,
    pub ink: Colour,
    pub muted: Colour,
    pub line: Colour,
    pub accent: Colour,
    pub on_accent: Colour,
    pub alert: Colour,
    /// How far letters lean, as a share of their height.
    pub slant: f32,
    pub is_game: bool,
}

impl Theme {
    pub(crate) fn palette(self) -> Palette {
        match self {
            Self::Light => Palette {
                background: 0xFFFFFF,
                raised: 0xEEF2EE,
                key: 0xFFFFFF,
                ink: 0x1A1F1B,
                muted: 0x5F6B62,
                line: 0xD5DCD6,
                accent: 0x1F7A4D,
                on_accent: 0xFFFFFF,
                alert: 0xBA1A1A,
                slant: 0.0,
                is_game: false,
            },
            Self::Dark => Palette {
                background: 0x121613,
                raised: 0x222924,
                key: 0x3A433C,
                ink: 0xE6EBE6,
                muted: 0xA2AEA5,
                line: 0x39423B,
                accent: 0x6FD39B,
                on_accent: 0x06301B,
                alert: 0xFFB4AB,
                ..Self::Light.palette()
            },
            Self::Game => Palette {
                background: 0x172452,
                raised: 0x2B1A55,
                key: 0x4A3A85,
                ink: 0xFFF3D0,
                muted: 0xCDBFF0,
                line: 0x8A6B3A,
                accent: 0xFFD65C,
                on_accent: 0xFFF3D0,
                alert: 0xFF9AA5,
                slant: 0.22,
                is_game: true,
            },
        }
    }
}
