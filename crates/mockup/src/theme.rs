//! Colours.

/// As `0xRRGGBB`.
pub(crate) type Colour = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Theme {
    #[default]
    Light,
    Dark,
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
            },
        }
    }
}
