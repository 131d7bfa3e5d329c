//! Preparing apps for a test, and what the phone reports about them.

use std::path::PathBuf;

use screen::Rect;

use crate::Error;

/// Leaves room for quoting within the 4 KB that old phones take as a command.
const MAX_LINK_BYTES: usize = 2000;

/// `Launch` restarts the app. A permission is `CAMERA` or its full name. `apk` may be a folder of split APKs.
#[derive(Clone, Debug, PartialEq)]
pub enum Setup {
    Launch { app: String },
    Stop { app: String },
    ClearData { app: String },
    Grant { app: String, permission: String },
    OpenLink { url: String },
    Install { apk: PathBuf },
}

#[derive(Clone, Debug, PartialEq)]
pub enum AppFailure {
    Crashed { reason: String },
    NotResponding,
}

/// A time on the phone's own clock. It is not valid on another phone.
#[derive(Clone, Debug)]
pub struct LogMark(pub u64);

/// A view, as the phone's accessibility tree has it. What the phone does not give is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// In pixels of the picture.
    pub bounds: Rect,
    pub id: String,
    /// Always empty in a password field.
    pub text: String,
    pub description: String,
    pub class: String,
    pub clickable: bool,
    pub focused: bool,
    pub password: bool,
}

impl Setup {
    pub fn app(&self) -> Option<&str> {
        match self {
            Self::Launch { app } | Self::Stop { app } | Self::ClearData { app } | Self::Grant { app, .. } => {
                Some(app)
            }
            Self::OpenLink { .. } | Self::Install { .. } => None,
        }
    }

    /// Refuses a malformed package name, permission or link.
    pub fn check_form(&self) -> Result<(), Error> {
        if let Some(app) = self.app().filter(|app| !is_name(app) || !app.contains('.')) {
            return Err(Error::BadApp(app.into()));
        }
        match self {
            Self::Grant { permission, .. } if !is_name(permission) => {
                Err(Error::BadPermission(permission.clone()))
            }
            Self::OpenLink { url } if !is_link(url) => Err(Error::BadLink),
            _ => Ok(()),
        }
    }
}

/// Words joined by dots, each starting with a letter.
fn is_name(name: &str) -> bool {
    let is_word = |word: &str| {
        word.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    };
    name.len() <= 255 && name.split('.').all(is_word)
}

fn is_link(url: &str) -> bool {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && scheme.chars().all(|letter| letter.is_ascii_alphanumeric() || "+-._".contains(letter))
    };
    // Quoting makes four bytes of an apostrophe.
    url.len() + url.matches('\'').count() * 3 <= MAX_LINK_BYTES
        && !url.contains(char::is_control)
        && url.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_links_must_have_their_form() {
        let launch = |app: &str| Setup::Launch { app: app.into() }.check_form();
        assert_eq!(launch("com.Example_2.app"), Ok(()));
        for app in ["", "Fernway", "a..b", "a.1b", "-n.a", "a.b c", "a.b;true", "a.b/.Main", "é.a"] {
            assert_eq!(launch(app), Err(Error::BadApp(app.into())));
        }
        let open = |url: &str| Setup::OpenLink { url: url.into() }.check_form();
        assert_eq!(open("my-app://a?b='c d'&e=é"), Ok(()));
        for url in ["", "example.com", "/a:b", "a:b\nc", &"a:".repeat(MAX_LINK_BYTES)] {
            assert_eq!(open(url), Err(Error::BadLink));
        }
    }
}
