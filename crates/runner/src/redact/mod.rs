//! Keeps secrets out of all that is kept: texts and pictures.

mod field;
mod repeats;

use std::ops::Range;
use std::sync::Arc;

use flow::{Session, Variables, variable_value};
use parking_lot::RwLock;
use perception::{Perception, TextLine, is_masked};
use screen::{Frame, Rect};

use self::field::Field;
use self::repeats::repeats;
use crate::typing_result::typed_into;

pub use self::repeats::Strictness;

pub const HIDDEN: &str = "•••";
const BLANK: [u8; 3] = [0x80; 3];

/// Copies share their secrets, since an app may show in one test what was typed in another. No `Debug`, on purpose.
#[derive(Clone, Default)]
pub struct Redactor(Arc<RwLock<Secrets>>);

#[derive(Default)]
struct Secrets {
    values: Vec<String>,
    fields: Vec<Field>,
}

impl Redactor {
    pub fn hide(&self, value: &str) {
        let values = &mut self.0.write().values;
        values.extend(
            value.split(['\n', '\t']).map(str::trim).filter(|line| !line.is_empty()).map(String::from),
        );
        values.sort();
        values.dedup();
    }

    /// Takes in the values that `other` knows now.
    pub fn include(&self, other: &Self) {
        let values = other.0.read().values.clone();
        values.iter().for_each(|value| self.hide(value));
    }

    pub fn hide_secrets_of(&self, session: &Session, variables: &Variables) {
        let values = session
            .secrets()
            .into_iter()
            .filter_map(|name| variable_value(name, variables, session, session));
        values.for_each(|value| self.hide(value));
    }

    /// Remembers the field that a secret went into, by what changed above the keyboard.
    pub(crate) fn hide_field(
        &self,
        before: &Frame,
        after: &Arc<Frame>,
        keyboard: Option<Rect>,
        perception: &Perception,
    ) {
        let (screen, changed) = (perception.screen(after.clone()).ok(), typed_into(before, after, keyboard));
        let has_secret = |text: String| self.text(&text, Strictness::Possible) != text;
        let shows_it = |band: &&Rect| {
            is_masked(after, band)
                || screen.as_ref().is_some_and(|screen| screen.read(band).is_ok_and(has_secret))
        };
        let certain: Vec<_> = changed.iter().filter(shows_it).copied().collect();
        let fields = &mut self.0.write().fields;
        for band in if certain.is_empty() { changed } else { certain } {
            if !fields.iter().filter_map(|field| field.find(after)).any(|known| known.iou(&band) > 0.9) {
                fields.push(Field::new(after, band));
            }
        }
    }

    /// Whether `text` holds a secret.
    pub fn is_in(&self, text: &str) -> bool {
        self.text(text, Strictness::Whole) != text
    }

    pub fn is_empty(&self) -> bool {
        self.0.read().values.is_empty()
    }

    /// Whether the text model can read every secret, and so find it on a screen.
    pub fn is_readable_by(&self, perception: &Perception) -> bool {
        self.0.read().values.iter().all(|value| perception.unreadable(value).is_none())
    }

    pub fn text(&self, text: &str, strictness: Strictness) -> String {
        let mut spans = repeats(text, &self.0.read().values, strictness);
        spans.sort_by_key(|span| span.start);
        let (mut kept, mut end) = (String::new(), None);
        for span in spans {
            if end < Some(span.start) {
                kept.extend([&text[end.unwrap_or(0)..span.start], HIDDEN]);
            }
            end = end.max(Some(span.end));
        }
        kept + &text[end.unwrap_or(0)..]
    }

    /// Blanks the fields, any text that may repeat a secret, and with them the keyboard.
    pub fn picture(&self, frame: &Arc<Frame>, keyboard: Option<Rect>, perception: &Perception) -> Arc<Frame> {
        self.blanked(frame, keyboard, perception, Strictness::Possible)
    }

    /// Blanks less than `picture`, since recorded targets need the text that is not secret.
    pub(crate) fn picture_for_targets(
        &self,
        frame: &Arc<Frame>,
        keyboard: Option<Rect>,
        perception: &Perception,
    ) -> Arc<Frame> {
        self.blanked(frame, keyboard, perception, Strictness::Likely)
    }

    fn blanked(
        &self,
        frame: &Arc<Frame>,
        keyboard: Option<Rect>,
        perception: &Perception,
        strictness: Strictness,
    ) -> Arc<Frame> {
        if self.is_empty() {
            return frame.clone();
        }
        let width = frame.size().width as f32;
        // Wider than the text, so as not to tell its length.
        let whole_field = |band: Rect| Rect::new(band.x0, band.y0, band.x1.max(0.75 * width), band.y1);
        let mut places = self.repeats_in(frame, perception, strictness);
        places.extend(self.0.read().fields.iter().filter_map(|field| field.find(frame)).map(whole_field));
        let mut blanked = Frame::clone(frame);
        places.iter().for_each(|place| blanked.fill(&place.grown(0.01 * width), BLANK));
        keyboard.iter().filter(|_| !places.is_empty()).for_each(|keyboard| blanked.fill(keyboard, BLANK));
        Arc::new(blanked)
    }

    /// The lines that hold a secret or a piece of one.
    pub fn repeats_in(
        &self,
        frame: &Arc<Frame>,
        perception: &Perception,
        strictness: Strictness,
    ) -> Vec<Rect> {
        if self.is_empty() {
            return vec![];
        }
        let Ok(passages) = perception.screen(frame.clone()).and_then(|screen| screen.passages()) else {
            return vec![frame.size().rect()];
        };
        let is_any_text = strictness == Strictness::Possible && !self.is_readable_by(perception);
        let mut lines = vec![];
        for passage in passages {
            let text = Vec::from_iter(passage.iter().map(TextLine::text)).join("\n");
            let (spans, mut start) = (repeats(&text, &self.0.read().values, strictness), 0);
            for line in &passage {
                let end = start + line.text().len();
                let is_on_it = |span: &Range<usize>| span.start <= end && span.end > start;
                lines.extend((is_any_text || spans.iter().any(is_on_it)).then_some(line.bounds));
                start = end + 1;
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::Strictness::{Likely, Possible, Whole};
    use super::*;

    #[test]
    fn a_secret_is_hidden_however_it_is_shown_and_other_words_stay() {
        for (secret, strictness, text, kept) in [
            ("4242424242424242", Whole, "it says “4242 4242-4242 4242”", "it says “•••”"),
            ("4242424242424242", Likely, "Card 4242 4242 42…", "Card •••…"),
            ("DE89 3704 0044", Whole, "iban=de8937040044&x", "iban=•••&x"),
            ("Geheim-7731!", Whole, "Geheim-7731! GEHEIM\n7731", "••• •••"),
            ("live-9fQ27xZ", Likely, "Key: Iive-9fO27xZ", "Key: •••"),
            ("Straße9", Whole, "STRASSE9", "•••"),
            ("$%&*", Whole, "a $%&* b", "a ••• b"),
            ("Geheim-7731", Possible, "it says “Geheim”", "it says “•••”"),
            ("Password1", Likely, "Password\nLogin", "Password\nLogin"),
            ("password123", Whole, "Type the secret ${password}", "Type the secret ${password}"),
            ("test", Likely, "a late start, a TEST", "a late start, a •••"),
            ("a", Possible, "Pay a friend", "Pay ••• friend"),
        ] {
            let redactor = Redactor::default();
            redactor.clone().hide(secret);
            assert_eq!(redactor.text(text, strictness), kept);
        }
    }
}
