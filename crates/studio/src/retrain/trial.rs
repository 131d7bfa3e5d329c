//! Evaluates one model on the held-out frames, on synthetic screens and on the recorded tests.

use std::collections::BTreeMap;
use std::sync::Arc;

use dataset::Sample;
use detector::{DEFAULT_MIN_SCORE, Detector};
use flow::Session;
use screen::{Class, Element, Frame, Label, Size};
use training::Mistake;

use crate::{Error, load_perception};

const SYNTHETIC_SCREENS: u64 = 24;

pub(super) struct Trial {
    pub classes: Vec<Class>,
    pub frames: Vec<Tried>,
    pub elsewhere: Vec<Tried>,
    pub sessions: Vec<SearchResult>,
}

pub(super) struct SearchResult {
    pub session: String,
    /// Whether each is found, by its name.
    pub looks: BTreeMap<String, bool>,
}

pub(super) struct Tried {
    pub name: String,
    pub size: Size,
    pub labels: Vec<Label>,
    pub elements: Vec<Element>,
    pub mistakes: Vec<Mistake>,
}

impl Trial {
    /// Stops early, with an incomplete result, when `goes_on` returns false.
    pub(super) fn run(
        detector: Arc<Detector>,
        samples: &[Sample],
        sessions: &[(String, Session)],
        mut goes_on: impl FnMut() -> bool,
    ) -> Result<Self, Error> {
        let tried = |name: String, frame: Frame, labels: Vec<Label>| {
            let elements = detector.detect(&frame, DEFAULT_MIN_SCORE)?;
            let mistakes = training::mistakes(&elements, &labels);
            Ok::<_, Error>(Tried { name, size: frame.size(), labels, elements, mistakes })
        };
        let own = |sample: &Sample| {
            let (frame, name) = (sample.frame()?, sample.image().file_stem().unwrap_or_default());
            let (size, labels) = (frame.size(), sample.labels(frame.size()));
            let mut tried = tried(name.to_string_lossy().into(), frame, labels)?;
            tried.mistakes.retain(|mistake| sample.was_reviewed(&mistake.label().bounds, size));
            Ok::<_, Error>(tried)
        };
        let synthetic = (0..SYNTHETIC_SCREENS).map(training::unrehearsed_screen);
        let elsewhere =
            synthetic.map(|(frame, labels)| tried(String::new(), frame, labels)).collect::<Result<_, _>>()?;
        let frames = samples.iter().take_while(|_| goes_on()).map(own).collect::<Result<_, _>>()?;
        let perception = std::cell::LazyCell::new(|| load_perception(detector.clone()).0);
        let sought = |(name, session): &(String, Session)| {
            let found = session.found_again(&perception).take_while(|_| goes_on());
            SearchResult {
                session: name.clone(),
                looks: found.map(|(look, found)| (look.to_owned(), found)).collect(),
            }
        };
        let sessions = sessions.iter().map(sought).collect();
        Ok(Self { classes: detector.classes().to_vec(), frames, elsewhere, sessions })
    }
}
