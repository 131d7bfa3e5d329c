//! How a step names its target.

use std::fmt;

use screen::Class;

use crate::text::Text;

/// Identifies a target, either by `at` and an optional `class`, or by any of the other fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selector {
    pub text: Option<Text>,
    pub class: Option<Class>,
    pub near: Option<Text>,
    /// A key of `Session::targets`.
    pub look: Option<String>,
    pub at: Option<Share>,
}

/// A point as fractions of the screen's width and height.
pub type Share = [f32; 2];

impl Selector {
    pub fn place(at: Share) -> Self {
        Self { at: Some(at), ..Self::default() }
    }

    /// The position to touch, if the selector names nothing else.
    pub fn bare_place(&self) -> Option<Share> {
        self.at.filter(|_| self.class.is_none())
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (&self.text, self.class.as_ref().map(|class| class.name()), self.at) {
            (_, None, Some([x, y])) => write!(formatter, "the point {:.0}%, {:.0}%", x * 100.0, y * 100.0),
            (Some(text), ..) => write!(formatter, "“{text}”"),
            (_, Some("Others"), _) => write!(formatter, "the field"),
            (_, Some(class), _) => write!(formatter, "the {}", class.to_lowercase()),
            _ if self.look.is_some() => write!(formatter, "the spot"),
            _ => write!(formatter, "the text"),
        }?;
        if let (Some(_), Some([x, y])) = (&self.class, self.at) {
            write!(formatter, " at {:.0}%, {:.0}%", x * 100.0, y * 100.0)?;
        }
        self.near.as_ref().map_or(Ok(()), |near| write!(formatter, " near “{near}”"))
    }
}
