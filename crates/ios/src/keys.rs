//! Typing, the few keys that an iPhone has, and what its user does in place of Back.

use std::time::Duration;

use device::{Geometry, Key, Keys, Keystroke, keystrokes};
use screen::Rect;
use serde::Deserialize;
use serde_json::json;

use crate::agent::Agent;
use crate::hierarchy::Frame;
use crate::{Error, Iphone};

const SWIPE_TIME: Duration = Duration::from_millis(300);
/// Return is not among them, since it may send a form.
const CLOSING_KEYS: [&str; 3] = ["Done", "Hide keyboard", "Dismiss"];
const DECLINING_BUTTONS: [&str; 4] = ["Cancel", "Close", "Not Now", "Dismiss"];

enum Press {
    Back,
    Type(&'static str),
    Button(&'static str),
}

#[derive(Deserialize)]
struct Element {
    #[serde(rename = "ELEMENT")]
    id: String,
}

impl Press {
    fn of(key: Key) -> Result<Self, Error> {
        Ok(match key {
            Key::Back => Self::Back,
            Key::Enter => Self::Type("\n"),
            Key::Tab => Self::Type("\t"),
            Key::Backspace => Self::Type("\u{8}"),
            Key::Home => Self::Button("home"),
            Key::VolumeUp => Self::Button("volumeUp"),
            Key::VolumeDown => Self::Button("volumeDown"),
            _ => {
                return Err(Error::Cannot(
                    "an iPhone has no such key. Put the step under `if: { platform: android }`",
                ));
            }
        })
    }
}

impl Keys for Iphone {
    fn press(&self, key: Key) -> Result<(), device::Error> {
        Ok(match Press::of(key)? {
            Press::Back => self.agent.go_back(),
            Press::Type(text) => self.agent.type_text(text),
            Press::Button(name) => self.agent.send("/wda/pressButton", json!({ "name": name })),
        }?)
    }

    fn check_key(&self, key: Key) -> Result<(), device::Error> {
        Ok(Press::of(key).map(drop)?)
    }

    /// In one request, so that an outage cannot come between two of its parts.
    fn type_text(&self, text: &str) -> Result<(), device::Error> {
        let plain = keystrokes(text)?.into_iter().map(|stroke| match stroke {
            Keystroke::Text(run) => run,
            Keystroke::Key(Key::Tab) => "\t",
            Keystroke::Key(_) => "\n",
        });
        Ok(self.agent.type_text(&String::from_iter(plain))?)
    }

    fn check_text(&self, text: &str) -> Result<(), device::Error> {
        keystrokes(text).map(drop)
    }

    fn clear_text(&self) -> Result<(), device::Error> {
        let Element { id } = self.agent.get("/element/active").map_err(Error::without_focus)?;
        Ok(self.agent.send(&format!("/element/{id}/clear"), json!({}))?)
    }

    fn keyboard(&self, geometry: Geometry) -> Result<Option<Rect>, device::Error> {
        let Some(frame) = self.agent.keyboard()? else { return Ok(None) };
        Ok(Some(frame.in_pixels(self.agent.scale(geometry)?)))
    }
}

impl Error {
    /// WebDriverAgent's own message may quote the text, which may be a secret.
    fn without_focus(self) -> Self {
        match self.is("no such element") || self.is("invalid element state") {
            true => Self::Cannot("no field has the focus. Tap one first, or name it by `into`"),
            false => self,
        }
    }
}

impl Agent {
    fn type_text(&self, text: &str) -> Result<(), Error> {
        self.send("/wda/keys", json!({ "value": [text] })).map_err(Error::without_focus)
    }

    /// With a keyboard plugged in, the one on the screen is there, but below the edge.
    pub(crate) fn keyboard(&self) -> Result<Option<Frame>, Error> {
        let query = json!({ "using": "class name", "value": "XCUIElementTypeKeyboard" });
        let found: Vec<Element> = self.post("/elements", query).map_err(Error::before_any_input)?;
        let Some(Element { id }) = found.first() else { return Ok(None) };
        match self.get::<Frame>(&format!("/element/{id}/rect")) {
            Err(error) if error.is("stale element reference") => Ok(None),
            frame => {
                let (frame, window) = (frame?, self.window()?);
                Ok((frame.y < window.height).then_some(frame))
            }
        }
    }

    /// As on Android, it takes away what is on top: an alert, the keyboard, or else the page.
    fn go_back(&self) -> Result<(), Error> {
        match self.get::<Vec<String>>("/wda/alert/buttons") {
            Ok(buttons) => self.decline(&buttons),
            Err(error) if !error.is("no such alert") => Err(error),
            Err(_) if self.keyboard()?.is_some() => self.close_keyboard(),
            Err(_) => self.swipe([0.0, 0.5], [0.7, 0.5], SWIPE_TIME),
        }
    }

    fn decline(&self, buttons: &[String]) -> Result<(), Error> {
        let declines = |name: &&String| DECLINING_BUTTONS.iter().any(|word| name.eq_ignore_ascii_case(word));
        let name = buttons.iter().find(declines);
        let name =
            name.ok_or(Error::Cannot("an alert is open, and has no Cancel. Tap one of its buttons"))?;
        self.send("/alert/dismiss", json!({ "name": name }))
    }

    fn close_keyboard(&self) -> Result<(), Error> {
        match self.send("/wda/keyboard/dismiss", json!({ "keyNames": CLOSING_KEYS })) {
            Err(Error::Refused { .. }) => {}
            closed => return closed,
        }
        // Many pages put it away when they are dragged. The margin has no control to drag by mistake.
        self.swipe([0.98, 0.3], [0.98, 0.25], SWIPE_TIME)?;
        std::thread::sleep(2 * SWIPE_TIME);
        // After an outage Back would be pressed again, and might leave the page.
        match self.keyboard().map_err(|_| Error::NoAnswer("as its keyboard was closed".into()))? {
            None => Ok(()),
            Some(_) => Err(Error::Cannot(
                "this keyboard has no key that closes it. Tap beside the field, under `if: { platform: ios }`",
            )),
        }
    }
}
