//! Teaching a rig what a cable would do: the keyboard, and gestures.

use device::Picture;
use perception::{KeyLine, Perception};
use rig::{KeyRow, Page, PageName, Rig};
use screen::{Scaling, Shares};

use super::draft::RigDraft;
use crate::{Error, RigError};

impl RigDraft {
    pub(super) fn read_page(
        &self,
        rig: &mut Rig,
        name: PageName,
        perception: &Perception,
    ) -> Result<(), Error> {
        let frame = self.picture()?.frame;
        let shares_from_screen = Scaling::new(Shares::WHOLE, frame.size().rect());
        let row = |KeyLine { keys, first, last }| {
            let [first, last] = [first, last].map(|at| shares_from_screen.point(at));
            KeyRow { keys: on_page(name, &keys), first, last }
        };
        let rows: Vec<_> = perception.keyboard(&frame)?.into_iter().map(row).collect();
        if rows.is_empty() {
            return Err(RigError::NoKeyboardSeen.into());
        }
        rig.keyboard.pages.insert(name, Page::new(&frame, rows));
        Ok(())
    }

    /// The page must be on the screen, since it is known again by how it looks now.
    pub(super) fn set_page(&self, rig: &mut Rig, name: PageName, rows: Vec<KeyRow>) -> Result<(), Error> {
        match rows.is_empty() {
            true => rig.keyboard.pages.remove(&name),
            false => rig.keyboard.pages.insert(name, Page::new(&self.picture()?.frame, rows)),
        };
        Ok(())
    }

    pub(super) fn teach(&mut self, rig: &mut Rig, name: Option<String>) {
        let strokes = self.rig.hardware.gesture_log(name.is_some());
        let taught = std::mem::replace(&mut self.teaching, name).filter(|_| !strokes.is_empty());
        rig.gestures.extend(taught.map(|name| (name, strokes)));
    }

    fn picture(&self) -> Result<Picture, Error> {
        Ok(self.rig.hardware.phone().frames.feed().borrow().current()?)
    }
}

/// The same key has another name on each page, and the page tells a letter's case better than its shape does.
fn on_page(page: PageName, keys: &str) -> String {
    match (page, keys) {
        (PageName::Symbols, "shift") => "more".into(),
        (PageName::More, "shift") => "symbols".into(),
        (PageName::Symbols | PageName::More, "symbols") => "letters".into(),
        (PageName::Small, _) => keys.replace('0', "o").replace(['1', '|'], "l").to_lowercase(),
        (PageName::Capitals, _) if keys.contains(' ') => {
            keys.replace('0', "O").replace(['1', '|'], "I").to_uppercase()
        }
        _ => keys.into(),
    }
}
