//! Changes a test on disk. Each change is saved at once, and only if the result opens.

mod blocks;
mod drafts;
mod looks;

use std::collections::BTreeSet;
use std::path::Path;

use self::blocks::Blocks;
use crate::Selector;
use crate::context::{DEFAULT_TIMEOUT, StepContext};
use crate::step::{Action, Step};
use crate::{Error, FLOW_FILE, Session, file};

const MAX_UNDO: usize = 200;
const IN_BRACKETS: &str = "the steps are written within [ ], and saving would drop that form. Put each on a line that starts with `- `";

pub struct Editor {
    session: Session,
    undo: Vec<String>,
    redo: Vec<String>,
    /// The looks that this editor created or removed steps for, and so may delete.
    known_looks: BTreeSet<String>,
    /// How many steps stay after those that are appended.
    steps_after: usize,
}

/// One of the flow's top steps, for showing.
pub struct Listed<'a> {
    pub sentence: String,
    /// Its YAML, with the comments above it.
    pub source: String,
    /// The name of its target's look.
    pub look: Option<&'a str>,
    pub has_target: bool,
}

pub fn write_in(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    // If this fails, so does the writing, with a message.
    path.parent().inspect(|folder| _ = std::fs::create_dir_all(folder));
    Ok(screen::replace_file(path, bytes)?)
}

impl Editor {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let session = Session::open(path)?;
        Ok(Self { session, undo: vec![], redo: vec![], known_looks: BTreeSet::new(), steps_after: 0 })
    }

    /// Starts a test with no steps. `schema` is where editors find the JSON Schema, from the folder.
    pub fn create(folder: &Path, schema: &str) -> Result<Self, Error> {
        if crate::flow_in(folder).is_some() {
            return Err(Error::Edit("there is a test of that name. Choose another".into()));
        }
        let text = format!("# yaml-language-server: $schema={schema}\nversion: {}\nsteps:\n", file::VERSION);
        write_in(&folder.join(FLOW_FILE), text.as_bytes())?;
        Self::open(folder)
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn list(&self) -> Vec<Listed<'_>> {
        let blocks = Blocks::of(&self.session);
        let listed = self.session.flow.steps.iter().enumerate().map(|(index, step)| {
            let look = step.action.selectors().into_iter().find_map(|selector| selector.look.as_deref());
            Listed {
                sentence: step.to_string(),
                source: blocks.as_ref().and_then(|blocks| blocks.plain(index)).unwrap_or_default(),
                look,
                has_target: !self.session.layout.selectors[index].is_empty(),
            }
        });
        listed.collect()
    }

    /// Whether there is something to undo, and to redo.
    pub fn history(&self) -> [bool; 2] {
        [!self.undo.is_empty(), !self.redo.is_empty()]
    }

    /// Takes in what another program has saved, and says whether there was anything.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        let source = file::read(&self.session.file)?;
        let is_new = source != self.session.source;
        if is_new {
            self.session = Session::with_source(&self.session.file, source)?;
            (self.undo, self.redo) = (vec![], vec![]);
        }
        Ok(is_new)
    }

    pub fn splice(&mut self, range: std::ops::Range<usize>, source: &str) -> Result<(), Error> {
        self.change_blocks(|blocks| {
            blocks.steps.get(range.clone())?;
            blocks.steps.splice(range, [blocks.fitted(&file::with_line_feeds(source))]).for_each(drop);
            Some(())
        })
    }

    /// Gives a step three times as long to wait, and at least the usual time.
    pub fn wait_longer(&mut self, index: usize) -> Result<(), Error> {
        let by_hand = || {
            Error::Edit("this step's time cannot be changed from here. Edit it, and raise `timeout`".into())
        };
        let step = self.session.flow.steps.get(index).ok_or_else(by_hand)?;
        let now = StepContext::top(&self.session).step(step).timeout_of(step);
        let seconds = (3 * now).clamp(DEFAULT_TIMEOUT, file::MAX_TIMEOUT).as_secs();
        let source = Blocks::of(&self.session).and_then(|blocks| blocks.plain(index)).ok_or_else(by_hand)?;
        let own = regex::Regex::new(r"(?m)^([- ] timeout:[ \t]*)[^#\n]*[^#\s]").map_err(|_| by_hand())?;
        let longer = match own.is_match(&source) {
            true => own.replace(&source, format!("${{1}}{seconds}s")).into(),
            false => format!("{source}\n  timeout: {seconds}s"),
        };
        file::flow(&longer).map_err(|_| by_hand())?;
        self.splice(index..index + 1, &longer)
    }

    pub fn reorder(&mut self, from: usize, to: usize) -> Result<(), Error> {
        self.change_blocks(|blocks| {
            blocks.steps.get(from.max(to))?;
            let step = blocks.steps.remove(from);
            blocks.steps.insert(to, step);
            Some(())
        })
    }

    pub fn undo(&mut self) -> Result<(), Error> {
        self.unchanged_on_disk()?;
        let Some(earlier) = self.undo.last().cloned() else { return Ok(()) };
        let later = self.save(earlier)?;
        self.undo.pop();
        self.redo.push(later);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Error> {
        self.unchanged_on_disk()?;
        let Some(later) = self.redo.last().cloned() else { return Ok(()) };
        let earlier = self.save(later)?;
        self.redo.pop();
        self.undo.push(earlier);
        Ok(())
    }

    /// Makes `append` go on after the first `steps`, or else at the end.
    pub fn set_cursor(&mut self, steps: Option<usize>) {
        self.steps_after = steps.map_or(0, |steps| self.session.step_count().saturating_sub(steps));
    }

    pub fn before_cursor(&self) -> &[Step] {
        &self.session.flow.steps[..self.session.step_count().saturating_sub(self.steps_after)]
    }

    /// Adds a step at the cursor of the file as it is on disk now, replacing the `replaced` steps before it.
    pub fn append(&mut self, action: &Action, replaced: usize) -> Result<(), Error> {
        let replaced = if self.refresh()? { 0 } else { replaced };
        let cursor = self.before_cursor().len();
        self.splice(cursor.saturating_sub(replaced)..cursor, &file::write_step(action).unwrap_or_default())
    }

    /// Replaces the whole file, if it still says what it `was`.
    pub fn rewrite(&mut self, was: &str, source: &str) -> Result<(), Error> {
        self.refresh()?;
        if self.session.source != was {
            return Err(Error::Edit(
                "another program has changed the test. Copy your text, cancel, and edit it again".into(),
            ));
        }
        let source = source.replace("\r\n", "\n");
        self.commit(if was.contains("\r\n") { source.replace('\n', "\r\n") } else { source })
    }

    /// Leaves only these steps, and what they need of the header.
    pub fn keep_only(&mut self, range: std::ops::Range<usize>) -> Result<(), Error> {
        self.change_blocks(|blocks| {
            blocks.steps = blocks.steps.get(range)?.to_vec();
            Some(())
        })?;
        let of_the_whole = regex::Regex::new(r"(?m)^(name|tags|before|after):.*\n([ \t-].*\n|\r?\n)*")
            .expect("the pattern is valid");
        self.commit(of_the_whole.replace_all(&self.session.source, "").into())
    }

    /// Changes one target of a step, and no other character.
    pub fn replace_selector(&mut self, step: usize, selector: usize, to: &Selector) -> Result<(), Error> {
        self.unchanged_on_disk()?;
        let place = self
            .session
            .layout
            .selectors
            .get(step)
            .and_then(|selectors| selectors.get(selector))
            .filter(|place| !place.is_empty());
        let place = place.cloned().ok_or(Error::Edit(
            "this step has no target of its own. Edit it, or the test that it runs".into(),
        ))?;
        let mut source = self.session.source.clone();
        if source[place.clone()].lines().rev().skip(1).any(|line| line.contains('#')) {
            return Err(Error::Edit(
                "a comment inside this target would be dropped. Edit the step to move it out first".into(),
            ));
        }
        source.replace_range(place, &file::write_selector(to));
        self.commit(source)
    }

    fn change_blocks(&mut self, change: impl FnOnce(&mut Blocks) -> Option<()>) -> Result<(), Error> {
        self.unchanged_on_disk()?;
        let mut blocks = Blocks::of(&self.session).ok_or(Error::Edit(IN_BRACKETS.into()))?;
        change(&mut blocks).ok_or(Error::Edit("that step is no longer there. Try again".into()))?;
        let joined = blocks.joined();
        // A file that is only a list needs `[]` when its last step is deleted.
        let is_empty = joined.lines().all(|line| {
            line.trim_start_matches(['\u{feff}', ' ']).chars().next().is_none_or(|first| first == '#')
        });
        self.commit(if is_empty { joined + "steps:\n" } else { joined })
    }

    fn unchanged_on_disk(&mut self) -> Result<(), Error> {
        match self.refresh()? {
            true => Err(Error::Edit(
                "another program changed the test, so it was read again. Look at it, and try again".into(),
            )),
            false => Ok(()),
        }
    }

    fn commit(&mut self, source: String) -> Result<(), Error> {
        if source != self.session.source {
            let earlier = self.save(source)?;
            self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO - 1));
            self.undo.push(earlier);
            self.redo.clear();
        }
        Ok(())
    }

    /// Returns the text that was replaced.
    fn save(&mut self, source: String) -> Result<String, Error> {
        file::within_limit(&self.session.file, source.len())?;
        let next = self.session.edited(source)?;
        // Check again just before writing.
        self.unchanged_on_disk()?;
        screen::replace_file(&next.file, next.source.as_bytes())?;
        let earlier = std::mem::replace(&mut self.session, next);
        self.known_looks
            .extend(earlier.targets.into_keys().filter(|name| !self.session.targets.contains_key(name)));
        Ok(earlier.source)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.tidy(&self.session.folder);
    }
}
