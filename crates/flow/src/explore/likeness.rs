//! Whether two frames show the same screen.

use super::Structure;
use super::words::gist;

impl Structure {
    pub fn is_same_screen(&self, other: &Self) -> bool {
        self.likeness(other) >= 0.0
    }

    /// From 0 up, they are the same screen.
    pub(super) fn likeness(&self, other: &Self) -> f32 {
        let title = |structure: &Self| structure.title().map(|title| gist(&title.text));
        if title(self) == title(other) { 1.0 } else { -1.0 }
    }
}

/// From this likeness up, a second sight of a screen tells nothing new.
pub(super) const PLAIN: f32 = 0.25;
