//! Standard output, for a person or for a script.

use std::io::Write;

#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub json: bool,
}

impl Output {
    pub(crate) fn print(
        self,
        record: &impl serde::Serialize,
        text: impl FnOnce() -> String,
    ) -> anyhow::Result<()> {
        let line = if self.json { serde_json::to_string(record)? } else { text() };
        Ok(writeln!(std::io::stdout(), "{line}")?)
    }
}
