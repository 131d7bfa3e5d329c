//! The way in: a locator, and its view of one frame.

use std::sync::{Arc, OnceLock};

use detector::{DEFAULT_MIN_SCORE, Detector};
use screen::{Class, Element, Frame, Point, Rect};

use crate::layout::coincide;
use crate::patch::Kind;
use crate::pixels::{Grey, is_masked};
use crate::scene::Scene;
use crate::things::FAINTEST;
use crate::{Candidate, Control, Echo, Error, KeyLine, Reader, Scope, Search, Target, TextLine};
use crate::{describe, find, keys, passage, typed};

pub struct Locator {
    detector: Arc<Detector>,
    reader: Option<Reader>,
}

impl Locator {
    /// Without a reader, targets are described and found by their looks alone.
    pub fn new(detector: Arc<Detector>, reader: Option<Reader>) -> Self {
        Self { detector, reader }
    }

    pub fn reads(&self) -> bool {
        self.reader.is_some()
    }

    /// The first character of `text` that the text model cannot read. Without a model, that is any.
    pub fn unreadable(&self, text: &str) -> Option<char> {
        self.reader.as_ref().map_or(text.chars().next(), |reader| reader.unreadable(text))
    }

    pub fn tells_state(&self) -> bool {
        self.detector.tells_state()
    }

    pub fn view(&self, frame: Arc<Frame>) -> View<'_> {
        View { locator: self, frame, scene: OnceLock::new() }
    }
}

/// A text as a whole, however many lines it wraps over.
pub struct Paragraph {
    pub ink: Rect,
    pub lines: usize,
    /// Nothing without a reader, or if it is not legible.
    pub text: Option<String>,
}

/// One frame. The detector runs once, at the first question that needs it.
pub struct View<'a> {
    locator: &'a Locator,
    frame: Arc<Frame>,
    scene: OnceLock<Scene<'a>>,
}

impl<'a> View<'a> {
    pub fn frame(&self) -> &Arc<Frame> {
        &self.frame
    }

    /// Those that the window shows.
    pub fn elements(&self) -> Result<&[Element], Error> {
        let all = &self.scene()?.elements;
        Ok(&all[..all.partition_point(|element| element.score >= DEFAULT_MIN_SCORE)])
    }

    /// With those that are too faint for the window, best first.
    pub fn all_elements(&self) -> Result<&[Element], Error> {
        Ok(&self.scene()?.elements)
    }

    /// Those that the detector found or that can be read, from the top. Words on pictures are left out.
    pub fn paragraphs(&self) -> Result<Vec<Paragraph>, Error> {
        let (scene, mut paragraphs) = (self.scene()?, vec![]);
        for thing in scene.things.iter().filter(|thing| thing.kind == Kind::Text && !thing.is_detail) {
            let text = scene.text(&thing.lines)?;
            if text.is_some() || thing.class.is_some() {
                paragraphs.push(Paragraph { ink: thing.ink, lines: thing.lines.len(), text });
            }
        }
        Ok(paragraphs)
    }

    /// The dialog, drawer or sheet that dims all else.
    pub fn panel(&self) -> Result<Option<Rect>, Error> {
        Ok(self.scene()?.panel())
    }

    /// Whether the window would show a box for what is in `bounds`.
    pub fn is_boxed(&self, bounds: &Rect) -> Result<bool, Error> {
        Ok(self.elements()?.iter().any(|element| coincide(&element.bounds, bounds)))
    }

    /// What a touch `at` this point means.
    pub fn describe(&self, at: Point) -> Result<Target, Error> {
        let size = self.frame.size();
        if !size.rect().contains(at) {
            return Err(Error::OffScreen(at.x, at.y, size.width, size.height));
        }
        describe::target(self.scene()?, at)
    }

    /// `Absent` from here means only that there is nothing to touch. To know that it is gone, use `rule_out`.
    pub fn find(&self, target: &Target) -> Result<Search, Error> {
        find::target(self.scene()?, target)
    }

    /// As `find`, but `Absent` only if no doubt is left. That takes reading the whole screen.
    pub fn rule_out(&self, target: &Target, scope: Scope) -> Result<Search, Error> {
        find::rule_out(self.scene()?, target, scope)
    }

    /// Whether there is no more than a title, as on an empty list, or on one that has yet to come.
    pub fn is_bare(&self) -> Result<bool, Error> {
        Ok(find::is_bare(self.scene()?))
    }

    /// Whether motion in `area` is that of a video or a clock, and so no sign of loading.
    pub fn is_content(&self, area: &Rect) -> Result<bool, Error> {
        find::is_content(self.scene()?, area)
    }

    /// Finds the element of this class that is `at` this point, whatever it shows.
    pub fn find_at(&self, class: &Class, at: Point) -> Result<Search, Error> {
        let is_it = |element: &&Element| element.class == *class && element.bounds.contains(at);
        let candidate = |&Element { bounds, score, .. }: &Element| Candidate { bounds, point: at, score };
        let found = self.elements()?.iter().find(is_it).map(candidate);
        if self.panel()?.is_some_and(|panel| !panel.contains(at)) {
            // The detector seldom boxes what is dimmed, so its silence proves nothing there.
            let spot = Candidate { bounds: Rect::around(at, 1.0, 1.0), point: at, score: 0.0 };
            return Ok(Search::Dimmed(found.unwrap_or(spot)));
        }
        Ok(found.map_or(Search::Absent(vec![]), |candidate| Search::Found { candidate, familiar: true }))
    }

    /// Finds the place of a value, whatever it says now.
    pub fn find_slot(&self, target: &Target) -> Result<Search, Error> {
        find::slot(self.scene()?, target)
    }

    /// Finds a control in either state. `target` is the control, or the text of its row.
    pub fn find_control(&self, target: &Target) -> Result<Control, Error> {
        find::control(self.scene()?, target)
    }

    /// The text in `bounds`, with a space between its lines.
    pub fn read(&self, bounds: &Rect) -> Result<String, Error> {
        self.scene()?.read_all_in(bounds)
    }

    /// Every line of text, from the top.
    pub fn texts(&self) -> Result<Vec<(Rect, String)>, Error> {
        if !self.locator.reads() {
            return Err(Error::NoTextModel);
        }
        let (scene, mut texts) = (self.scene()?, vec![]);
        for line in scene.things.iter().flat_map(|thing| &thing.lines) {
            texts.extend(scene.text(&[*line])?.map(|text| (*line, text)));
        }
        Ok(texts)
    }

    /// The lines that may be read one after another: paragraphs, and rows. A line is in one or more.
    /// Even doubtful readings are given, and without a text model the lines are empty.
    pub fn passages(&self) -> Result<Vec<Vec<TextLine>>, Error> {
        Ok(passage::passages(&passage::lines(self.scene()?, &self.frame.size().rect())?))
    }

    /// What the rows that `changed` show of a text that was `typed`.
    pub fn echo(&self, typed: &str, changed: &[Rect]) -> Result<Echo, Error> {
        typed::echo(self.scene()?, typed, changed)
    }

    /// Is highest for a picture that is upright: the letters that can be read, or else how sure the detector is.
    pub fn legibility(&self) -> Result<f32, Error> {
        const LINES_READ: usize = 8;
        let (scene, mut letters) = (self.scene()?, 0);
        for line in scene.lines().filter(|line| line.width() > 2.0 * line.height()).take(LINES_READ) {
            letters += scene.text(&[*line])?.map_or(0, |text| text.chars().count());
        }
        Ok(letters as f32 + scene.elements.iter().map(|element| element.score.powi(4)).sum::<f32>())
    }

    /// The keyboard that is up, for a user to check.
    pub fn keyboard(&self) -> Result<Vec<KeyLine>, Error> {
        keys::propose(&Grey::of(&self.frame), self.locator.reader.as_ref().ok_or(Error::NoTextModel)?)
    }

    /// Whether `bounds` shows the dots of a password.
    pub fn is_masked(&self, bounds: &Rect) -> bool {
        let grey = Grey::of(&self.frame.cropped(&bounds.grown(2.0)));
        is_masked(&grey, &grey.whole())
    }

    fn scene(&self) -> Result<&Scene<'a>, Error> {
        if let Some(scene) = self.scene.get() {
            return Ok(scene);
        }
        let elements = self.locator.detector.detect(&self.frame, FAINTEST)?;
        Ok(self.scene.get_or_init(|| Scene::new(self.frame.clone(), elements, self.locator.reader.as_ref())))
    }
}
