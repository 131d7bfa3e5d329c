//! A phone's raw replies for a bug report, with personal data removed.

use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;
use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

use crate::shell::Reply;

/// As much of a picture as its header takes.
const HEADER_BYTES: usize = 16;
/// The package names that Tapsight's logic depends on, which are kept.
const KNOWN_PACKAGES: &str = r"^((android|java|dalvik)\.|com\.android\.adbkeyboard$)|\.android\.(systemui|permissioncontroller|packageinstaller|intentresolver)$";
/// Each pattern's first group stays, and the rest of its match goes.
const PERSONAL: [(&str, &str); 3] = [
    // Any attribute of a view, but for those that say where it is and what can be done with it.
    (r#"(\s(?:text|content-desc|hint|resource-id|tooltip-text|pane-title|error)=")[^"]+"#, "${1}…"),
    // An input device, which may be someone's headphones.
    (r#"(name: +").*""#, "${1}…\""),
    // The title of a window, unless that is an activity, or the system's.
    (r"(Window\{\w+ u\d+ )(?:(InputMethod|NotificationShade|StatusBar|[\w.]+/[\w.$]+)\}|.*\})", "${1}${2}}"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    pub command: String,
    pub out: String,
    pub errors: String,
    pub succeeded: bool,
    /// The length of a picture, of which `out` has only the header.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture_bytes: Option<usize>,
}

#[derive(Clone, Default)]
pub(crate) struct Transcript(Arc<Mutex<Vec<Exchange>>>);

impl Transcript {
    pub(crate) fn note(&self, command: &str, reply: &Reply) {
        let is_picture = command.starts_with("screencap");
        let out = match is_picture {
            true => reply.out[..reply.out.len().min(HEADER_BYTES)].escape_ascii().to_string(),
            false => String::from_utf8_lossy(&reply.out).into(),
        };
        self.0.lock().push(Exchange {
            command: command.into(),
            out,
            errors: String::from_utf8_lossy(&reply.errors).into(),
            succeeded: reply.succeeded,
            picture_bytes: is_picture.then_some(reply.out.len()),
        });
    }

    /// The first reply to each command.
    pub(crate) fn anonymous(&self) -> Vec<Exchange> {
        let (mut kept, mut names) = (Vec::<Exchange>::new(), Pseudonyms::default());
        for exchange in self.0.lock().iter() {
            if kept.iter().all(|earlier| earlier.command != exchange.command) {
                let (out, errors) = (names.hide(&exchange.out), names.hide(&exchange.errors));
                kept.push(Exchange { out, errors, ..exchange.clone() });
            }
        }
        kept
    }
}

/// The packages seen so far. Each keeps its number, so that replies still agree with each other.
#[derive(Default)]
struct Pseudonyms(Vec<String>);

impl Pseudonyms {
    fn hide(&mut self, text: &str) -> String {
        static PACKAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b([A-Za-z]\w*(?:\.\w+)+)(/[\w.$]+)?"));
        static KNOWN: LazyLock<Regex> = LazyLock::new(|| pattern(KNOWN_PACKAGES));
        let without = |text: String, (personal, rest): &(&str, &str)| {
            pattern(personal).replace_all(&text, *rest).into_owned()
        };
        let text = PERSONAL.iter().fold(text.to_owned(), without);
        let renamed = PACKAGE.replace_all(&text, |found: &Captures| {
            if KNOWN.is_match(&found[1]) {
                return found[0].to_owned();
            }
            let number = self.0.iter().position(|seen| *seen == found[1]).unwrap_or_else(|| {
                self.0.push(found[1].into());
                self.0.len() - 1
            });
            format!("app.number{number}{}", found.get(2).map_or("", |_| "/.Main"))
        });
        renamed.into()
    }
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are fixed, and tested")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_titles_and_names_go_and_the_shape_stays() {
        let mut names = Pseudonyms::default();
        for (reply, kept) in [
            (
                "mFocusedApp=ActivityRecord{2e u0 com.dating/.Chat$Ada t3}\ncom.dating/com.dating.Home",
                "mFocusedApp=ActivityRecord{2e u0 app.number0/.Main t3}\napp.number0/.Main",
            ),
            ("mCurrentFocus=Window{7c u0 Call {Ada} Byron}", "mCurrentFocus=Window{7c u0 }"),
            ("Window #0 Window{a4 u0 InputMethod}:", "Window #0 Window{a4 u0 InputMethod}:"),
            ("Window{7c u0 com.android.systemui/.Shade}", "Window{7c u0 com.android.systemui/.Shade}"),
            (
                r#"<node text="Ada &#10;+44" hint="" package="com.bank" class="android.view.View" bounds="[0,0][9,9]"/>"#,
                r#"<node text="…" hint="" package="app.number1" class="android.view.View" bounds="[0,0][9,9]"/>"#,
            ),
            ("  name:     \"Ada's \"buds\"\"", "  name:     \"…\""),
            ("1704067200.001001", "1704067200.001001"),
        ] {
            assert_eq!(names.hide(reply), kept);
        }
    }
}
