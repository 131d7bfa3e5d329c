use std::sync::Arc;

use detector::{DEFAULT_MIN_SCORE, Detector};
use screen::{Frame, Point, Rect};

use crate::{Candidate, Error, Look, Reader, Search, Target};

pub struct Locator {
    detector: Arc<Detector>,
    reader: Option<Reader>,
}

impl Locator {
    pub fn new(detector: Arc<Detector>, reader: Option<Reader>) -> Self {
        Self { detector, reader }
    }

    pub fn reads(&self) -> bool {
        self.reader.is_some()
    }

    pub fn view(&self, frame: Arc<Frame>) -> View<'_> {
        View { locator: self, frame }
    }
}

pub struct View<'a> {
    locator: &'a Locator,
    frame: Arc<Frame>,
}

impl View<'_> {
    pub fn describe(&self, at: Point) -> Result<Target, Error> {
        let elements = self.locator.detector.detect(&self.frame, DEFAULT_MIN_SCORE)?;
        let hit = elements.into_iter().find(|element| element.bounds.contains(at));
        let bounds = hit.as_ref().map_or(Rect::around(at, 48.0, 48.0), |hit| hit.bounds);
        let (picture, screen) = (self.frame.cropped(&bounds), self.frame.size());
        let look = Look { picture, bounds, point: at, screen, missed: hit.is_none() };
        Ok(Target { class: hit.map(|hit| hit.class), look: Some(look), ..Target::default() })
    }

    pub fn find(&self, target: &Target) -> Result<Search, Error> {
        let look = target.look.as_ref().ok_or(Error::NoTextModel)?;
        let candidate = Candidate { bounds: look.bounds, point: look.point, score: 1.0 };
        let same = self.frame.cropped(&look.bounds) == look.picture;
        Ok(if same { Search::Found { candidate, familiar: true } } else { Search::Absent(vec![]) })
    }

    pub fn find_slot(&self, target: &Target) -> Result<Search, Error> {
        self.find(target)
    }

    pub fn read(&self, _bounds: &Rect) -> Result<String, Error> {
        Err(Error::NoTextModel)
    }

    pub fn texts(&self) -> Result<Vec<(Rect, String)>, Error> {
        Ok(vec![])
    }

    pub fn is_masked(&self, _bounds: &Rect) -> bool {
        false
    }
}
