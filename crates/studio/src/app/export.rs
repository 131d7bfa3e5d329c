//! The open test in another tool's language.

use std::path::PathBuf;

use export::Format;

use super::App;
use crate::{Error, save_export};

impl App {
    /// Returns what each step loses, and whether the export can run to its end.
    pub fn export(&self, format: Format, path: PathBuf) -> Result<(Vec<(String, String)>, bool), Error> {
        let session = self.with_idle(|open| Ok(open.editor.session().reopened()?))?;
        let export = export::export(&session, format);
        save_export(&session, &export.text, &path)?;
        let losses = export.losses.into_iter().map(|loss| (loss.step, loss.what));
        Ok((losses.collect(), export.is_complete))
    }
}
