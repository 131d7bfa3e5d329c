//! Preparing apps for a test, and what the phone reports about them.

use std::path::PathBuf;

use screen::Rect;

use crate::Error;

/// Leaves room for quoting within the 4 KB that old phones take as a command.
const MAX_LINK_BYTES: usize = 2000;

/// As a permission: all that the app asks for.
pub const ALL_PERMISSIONS: &str = "all";

/// `Launch` restarts the app if `restart` is set. A permission is `CAMERA` or its full name. `apk` may be a folder of split APKs.
#[derive(Clone, Debug, PartialEq)]
pub enum Setup {
    Launch { app: String, arguments: Vec<(String, Argument)>, restart: bool },
    Stop { app: String },
    ClearData { app: String },
    Permit { app: String, permission: String, granted: bool },
    OpenLink { url: String },
    Install { apk: PathBuf },
    Change(Setting),
}

/// What an app is launched with. It reads each by its type.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument<Text = String> {
    Text(Text),
    Flag(bool),
    Integer(i64),
    Decimal(f64),
}

/// It lasts until it is changed again. `None` gives it back to the phone's sensors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    /// In quarter turns.
    Rotation(Option<u8>),
    /// Latitude and longitude.
    Location(Option<[f64; 2]>),
    DarkTheme(bool),
    AirplaneMode(bool),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    Android,
    Ios,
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
    /// Starts `app` afresh.
    pub fn launch(app: impl Into<String>) -> Self {
        Self::Launch { app: app.into(), arguments: vec![], restart: true }
    }

    pub fn app(&self) -> Option<&str> {
        match self {
            Self::Launch { app, .. }
            | Self::Stop { app }
            | Self::ClearData { app }
            | Self::Permit { app, .. } => Some(app),
            Self::OpenLink { .. } | Self::Install { .. } | Self::Change(_) => None,
        }
    }

    /// Refuses a malformed name of an app, permission or link.
    pub fn check_form(&self, platform: Platform) -> Result<(), Error> {
        match (self.app(), platform) {
            (Some(app), Platform::Android) if !is_name(app) || !app.contains('.') => {
                return Err(Error::BadApp(app.into()));
            }
            (Some(app), Platform::Ios) if !is_bundle(app) => return Err(Error::BadBundle(app.into())),
            _ => {}
        }
        match self {
            Self::Permit { permission, .. } if !is_name(permission) => {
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

fn is_bundle(name: &str) -> bool {
    name.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        && name.contains('.')
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || ".-".contains(letter))
}

/// What iOS calls a permission, which may be given by that name or by Android's.
pub fn ios_permission(name: &str) -> Option<&'static str> {
    const SERVICES: [(&str, &[&str]); 12] = [
        (ALL_PERMISSIONS, &[]),
        ("calendar", &["READ_CALENDAR", "WRITE_CALENDAR"]),
        ("camera", &[]),
        ("contacts", &["READ_CONTACTS", "WRITE_CONTACTS"]),
        ("location", &["ACCESS_FINE_LOCATION", "ACCESS_COARSE_LOCATION"]),
        ("location-always", &["ACCESS_BACKGROUND_LOCATION"]),
        ("media-library", &["READ_MEDIA_AUDIO"]),
        ("microphone", &["RECORD_AUDIO"]),
        ("motion", &["ACTIVITY_RECOGNITION"]),
        ("notifications", &["POST_NOTIFICATIONS"]),
        ("photos", &["READ_MEDIA_IMAGES", "READ_MEDIA_VIDEO"]),
        ("reminders", &[]),
    ];
    let name = name.trim_start_matches("android.permission.");
    let found =
        SERVICES.iter().find(|(own, others)| own.eq_ignore_ascii_case(name) || others.contains(&name));
    found.map(|(service, _)| *service)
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
        let launch = |app: &str| Setup::launch(app).check_form(Platform::Android);
        assert_eq!(launch("com.Example_2.app"), Ok(()));
        for app in ["", "Fernway", "a..b", "a.1b", "-n.a", "a.b c", "a.b;true", "a.b/.Main", "é.a"] {
            assert_eq!(launch(app), Err(Error::BadApp(app.into())));
        }
        let on_ios = |app: &str| Setup::launch(app).check_form(Platform::Ios).is_ok();
        assert_eq!(["com.my-shop.2go", "-a.b", "a_b.c", "Shop"].map(on_ios), [true, false, false, false]);
        let open = |url: &str| Setup::OpenLink { url: url.into() }.check_form(Platform::Android);
        assert_eq!(open("my-app://a?b='c d'&e=é"), Ok(()));
        for url in ["", "example.com", "/a:b", "a:b\nc", &"a:".repeat(MAX_LINK_BYTES)] {
            assert_eq!(open(url), Err(Error::BadLink));
        }
    }
}
