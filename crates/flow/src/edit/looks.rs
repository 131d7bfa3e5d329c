//! Keeps a described target in a test's folder.

use std::path::Path;

use screen::Frame;

use super::{Editor, write_in};
use crate::Error;
use crate::Selector;
use crate::target::{self, MARK, RecordedTarget, ViewSelector, line_width, small_jpeg};

const MAX_NAME_CHARS: usize = 32;

impl Editor {
    /// Saves the look of `target`, which was recorded on `frame`, and returns a selector for it.
    pub fn keep(
        &mut self,
        target: &locator::Selector,
        frame: &Frame,
        view_selector: Option<ViewSelector>,
    ) -> Result<Selector, Error> {
        let look =
            target.look.clone().ok_or(Error::Edit("nothing could be described there. Try again".into()))?;
        let (folder, bounds) = (self.session.folder.clone(), look.bounds());
        if folder.join(target::FOLDER).is_symlink() {
            self.session.inside(target::FOLDER.as_ref()).map_err(Error::Edit)?;
        }
        let name = free_name(target, &folder);
        let [picture, details, screen] = target::paths(&folder, &name);
        let (mut marked, width) = (frame.clone(), line_width(frame));
        marked.outline(&bounds.grown(width), width, MARK);
        let recorded = RecordedTarget::new(&look, view_selector);
        let (png, json) = recorded.to_files();
        write_in(&screen, &small_jpeg(&marked))?;
        write_in(&details, json.as_bytes())?;
        write_in(&picture, png)?;
        self.known_looks.insert(name.clone());
        Ok(target::written(target, &name))
    }

    /// Deletes the looks that no step uses any more. Undo cannot restore them, so call this last.
    pub fn tidy(&self, folder: &Path) {
        let file = folder.join(self.session.file.file_name().unwrap_or_default());
        // By the text on disk, so that a look in a comment or in a colleague's change stays.
        let Ok(source) = crate::file::read(&file) else { return };
        let words: std::collections::HashSet<_> =
            source.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter)).collect();
        for name in
            self.known_looks.iter().filter(|name| !name.contains(' ') && !words.contains(name.as_str()))
        {
            target::paths(folder, name).iter().for_each(|file| _ = std::fs::remove_file(file));
        }
    }
}

/// In ASCII, and with a number, which also keeps it from being one of Windows' device names.
fn free_name(target: &locator::Selector, session: &Path) -> String {
    let class = target.class.as_ref().map_or("spot", |class| class.name());
    let near = target.near().and_then(|near| near.text.as_deref());
    let words =
        [target.text.as_deref().or(target.icon.as_deref()).unwrap_or(class), near.unwrap_or_default()]
            .join(" ")
            .to_lowercase();
    let words: Vec<_> =
        words.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(MAX_NAME_CHARS).collect();
    let stem = if stem.starts_with(char::is_alphabetic) { stem } else { format!("text-{stem}") };
    let mut names = (1..).map(|number| format!("{}-{number}", stem.trim_end_matches('-')));
    names.find(|name| !target::paths(session, name).iter().any(|file| file.exists())).unwrap_or_default()
}
