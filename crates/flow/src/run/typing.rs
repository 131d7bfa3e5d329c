//! Typing, and what becomes of the text on the screen.

use super::check::typing_error;
use super::watch::Sight;
use super::{Halt, Run};
use crate::veil::typed_into;

impl Run<'_, '_> {
    pub(super) fn type_text(&mut self, text: &str, secret: bool) -> Result<(), Halt> {
        let before = self.watch.settle()?;
        let typed = self.control(false, |controls| {
            Ok(controls.type_text(text).map_err(|error| typing_error(error, secret))?)
        });
        // Also where typing broke off, with a part of the secret on the screen.
        if let Some(after) = self.watch.newest.clone().filter(|_| secret) {
            self.veil.hide(text);
            self.veil.hide_field(
                &before.picture.frame,
                &after.picture.frame,
                self.keyboard(&after),
                self.runner.locator,
            );
        }
        typed?;
        if secret { Ok(()) } else { self.proofread(text, &before) }
    }

    /// A stylus can miss a key, so what it typed is read, where it can be.
    fn proofread(&mut self, text: &str, before: &Sight) -> Result<(), Halt> {
        let by_touch = self.runner.phone.controls.as_ref().is_some_and(|controls| controls.types_by_touch());
        if !by_touch || !self.runner.locator.reads() || text.contains('\n') {
            return Ok(());
        }
        let after = self.watch.settle()?;
        let bands = typed_into(&before.picture.frame, &after.picture.frame, self.keyboard(&after));
        match self.runner.locator.view(after.picture.frame).misspelling(text, &bands)? {
            Some(said) => Err(Halt::Failed(format!(
                "the field says “{said}”. Check the rig's keyboard and calibration"
            ))),
            None => Ok(()),
        }
    }
}
