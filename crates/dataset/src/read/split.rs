//! Which part of a set a folder's or a file's name stands for.

use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    Train,
    Val,
    Test,
}

impl Split {
    /// Takes `Validation` and `train2017` too.
    pub(super) fn named(name: &str) -> Option<Self> {
        match name.to_lowercase().trim_end_matches(|letter: char| letter.is_ascii_digit()) {
            "train" | "training" => Some(Self::Train),
            "val" | "valid" | "validation" => Some(Self::Val),
            "test" | "testing" => Some(Self::Test),
            _ => None,
        }
    }

    /// By the folders between `root` and `file`. Those above a set say nothing of it.
    pub(super) fn of(file: &Path, root: &Path) -> Option<Self> {
        file.strip_prefix(root).ok()?.parent()?.iter().find_map(|folder| Self::named(folder.to_str()?))
    }
}
