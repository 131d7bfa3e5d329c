//! Reads lines of text, by the text model of their script.

mod backbone;
mod fetch;
mod network;
mod onnx;
pub(crate) mod phrase;
mod reading;
mod recogniser;
mod scripts;
pub(crate) mod typography;
pub mod words;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use screen::Rect;

pub use self::fetch::fetch_text_model;
pub(crate) use self::reading::{Letter, Reading};
use self::recogniser::Recogniser;
pub use self::scripts::{SCRIPTS, Script};
use crate::{Error, Grey};

/// A reading with this confidence is not tried in other scripts.
const CERTAIN: f32 = 0.99;

/// The installed text models. Those of other scripts are loaded when they are first needed.
pub struct Reader {
    folder: PathBuf,
    installed: Vec<&'static Script>,
    loaded: Mutex<HashMap<&'static str, Arc<Recogniser>>>,
}

impl Reader {
    /// Where the models are kept: `TAPSIGHT_OCR`, or else among the user's application data.
    pub fn folder() -> PathBuf {
        let usual = || dirs::data_local_dir().unwrap_or_default().join("tapsight").join("text-model");
        std::env::var_os("TAPSIGHT_OCR").filter(|name| !name.is_empty()).map_or_else(usual, PathBuf::from)
    }

    pub fn open(folder: &Path) -> Result<Self, Error> {
        let installed = SCRIPTS.iter().filter(|script| script.is_in(folder)).collect();
        let reader = Self { folder: folder.into(), installed, loaded: Mutex::default() };
        reader.recogniser(Script::USUAL).map(|_| reader)
    }

    /// Whether the model for `script` is in `folder`, and works.
    pub fn has(folder: &Path, script: &'static Script) -> bool {
        Recogniser::open(&script.folder_in(folder), script).is_ok()
    }

    pub(crate) fn recogniser(&self, script: &'static Script) -> Result<Arc<Recogniser>, Error> {
        if let Some(known) = self.loaded.lock().get(script.name) {
            return Ok(known.clone());
        }
        if !script.is_in(&self.folder) {
            return Err(if script == Script::USUAL {
                Error::NoTextModel
            } else {
                Error::NoScript(script.name)
            });
        }
        // Not under the lock: while it waits for the pool, this thread may take up another line, and come here again.
        let opened = Arc::new(Recogniser::open(&script.folder_in(&self.folder), script)?);
        Ok(self.loaded.lock().entry(script.name).or_insert(opened).clone())
    }

    /// Loads the models that `line` may need, so that threads which read side by side do not each load their own.
    pub(crate) fn load(&self, script: Option<&'static Script>) {
        let needed = self.installed.iter().filter(|own| script.is_none_or(|script| script == **own));
        // A damaged one is reported by the line that needs it.
        needed.for_each(|own| _ = self.recogniser(own));
    }

    /// The first character of `text` that would never be read.
    pub(crate) fn unreadable(&self, text: &str) -> Option<char> {
        let script = Script::of(text);
        self.recogniser(script).map_or_else(|_| script.first_letter(text), |model| model.unreadable(text))
    }

    /// The one line of text whose ink fills `ink`. With no `script`, the surest of the installed models reads it.
    pub(crate) fn line(
        &self,
        grey: &Grey,
        ink: &Rect,
        script: Option<&'static Script>,
    ) -> Result<Reading, Error> {
        let mut best = self.recogniser(script.unwrap_or(Script::USUAL))?.line(grey, ink)?;
        for other in self.installed.iter().filter(|other| script.is_none() && **other != Script::USUAL) {
            if best.confidence < CERTAIN {
                let reading = self.recogniser(other)?.line(grey, ink)?;
                if reading.confidence > best.confidence && Script::of(&reading.text) == *other {
                    best = reading;
                }
            }
        }
        Ok(best)
    }
}
