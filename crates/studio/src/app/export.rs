//! The open session in another tool's language.

use std::path::PathBuf;

use flow::Format;

use super::App;
use crate::{Error, blocking, save_export};

impl App {
    /// Gives each step that loses something, and what; and whether the export runs to its end.
    pub async fn export(
        &self,
        format: Format,
        path: PathBuf,
    ) -> Result<(Vec<(String, String)>, bool), Error> {
        let shared = self.shared.clone();
        blocking(move || {
            let session =
                shared.change(|state| Ok::<_, Error>(state.idle()?.editor.session().reopened()?))?;
            let export = flow::export(&session, format);
            save_export(&session, &export.text, &path)?;
            let losses = export.losses.into_iter().map(|loss| (loss.step, loss.what));
            Ok::<_, Error>((losses.collect(), export.is_complete))
        })
        .await
    }
}
