//! The way in: the models, and the screens that they have read last.

use std::collections::VecDeque;
use std::sync::Arc;

use detector::Detector;
use parking_lot::Mutex;
use screen::Frame;

use crate::regions::MIN_FAINT_SCORE;
use crate::{Error, Grey, KeyLine, Reader, Screen, Script, keys};

/// A step reads its screen several times, and once more with secrets blanked.
const MAX_REMEMBERED: usize = 3;

pub struct Perception {
    detector: Arc<Detector>,
    reader: Option<Arc<Reader>>,
    recent: Mutex<VecDeque<Screen>>,
}

impl Perception {
    /// Without a reader, a screen has all but its words.
    pub fn new(detector: Arc<Detector>, reader: Option<Reader>) -> Self {
        Self { detector, reader: reader.map(Arc::new), recent: Mutex::default() }
    }

    pub fn screen(&self, frame: Arc<Frame>) -> Result<Screen, Error> {
        if let Some(known) = self.recent.lock().iter().find(|known| *known.frame() == frame) {
            return Ok(known.clone());
        }
        let elements = self.detector.detect(&frame, MIN_FAINT_SCORE)?;
        let screen = Screen::new(frame, elements, self.detector.clone(), self.reader.clone())?;
        let mut recent = self.recent.lock();
        recent.truncate(MAX_REMEMBERED - 1);
        recent.push_front(screen.clone());
        Ok(screen)
    }

    pub fn detector(&self) -> &Detector {
        &self.detector
    }

    pub fn reads(&self) -> bool {
        self.reader.is_some()
    }

    /// The first character of `text` that no installed text model can read. Without one, that is any.
    pub fn unreadable(&self, text: &str) -> Option<char> {
        self.reader.as_ref().map_or(text.chars().next(), |reader| reader.unreadable(text))
    }

    /// Fails unless the text model for the script of `text` is installed and whole.
    pub fn check_script(&self, text: &str) -> Result<(), Error> {
        self.reader()?.recogniser(Script::of(text)).map(drop)
    }

    /// The keyboard that is up, for a user to check.
    pub fn keyboard(&self, frame: &Frame) -> Result<Vec<KeyLine>, Error> {
        keys::propose(&Grey::of(frame), self.reader()?)
    }

    fn reader(&self) -> Result<&Reader, Error> {
        self.reader.as_deref().ok_or(Error::NoTextModel)
    }
}
