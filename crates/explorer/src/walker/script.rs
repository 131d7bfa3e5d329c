//! What the walker does, as the steps of an ordinary test.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use device::{Key, Setup};
use flow::file::{self, quoted};
use flow::{
    Action, Direction, Editor, FINDING_FILE, FLOW_FILE, Selector, Session, SetupStep, Share, Text, Touch,
    Variables, WORKSPACE_FILE, target, write_in,
};
use locator::{Purpose, describe};
use screen::{Class, Frame, Point};

use super::Walker;
use crate::Error;
use crate::map::{Interaction, Saved};
use crate::values::Value;

/// Hidden, so that a half-written test is never run by another.
const DRAFT: &str = ".draft";
/// Holds a copy of a first test from outside the workspace.
const SETUP: &str = "setup";
const MAX_FOLDER_CHARS: usize = 56;

#[derive(Default)]
pub(super) struct Script {
    pub lines: Vec<Line>,
    /// Each interaction with its lines.
    pub interactions: Vec<(Interaction, Range<usize>)>,
    /// The control that a replay will last have scrolled to, on each screen that is scrolled.
    pub scrolls: HashMap<usize, usize>,
    /// The number of lines, and `scrolls`, before the current interaction.
    begun: (usize, HashMap<usize, usize>),
}

/// One step. Its target is described only if the script is kept.
pub(super) enum Line {
    Touch(Touch, Arc<Frame>, Point),
    /// From a place, by a distance.
    Swipe(Share, Share, Duration),
    /// Taps the text at this position, whatever it says on replay.
    TapTextAt(Share),
    /// On a page that was scrolled before, the direction is only likely, and the step may turn round.
    ScrollTo {
        frame: Arc<Frame>,
        at: Point,
        direction: Direction,
        either_way: bool,
    },
    Type(Value),
    Key(Key),
    Check(String),
}

impl Script {
    pub(super) fn begin(&mut self) {
        self.begun = (self.lines.len(), self.scrolls.clone());
    }

    pub(super) fn end(&mut self, interaction: Interaction) {
        self.interactions.push((interaction, self.begun.0..self.lines.len()));
    }

    /// Leaves the current interaction out.
    pub(super) fn undo(&mut self) {
        self.lines.truncate(self.begun.0);
        self.scrolls = std::mem::take(&mut self.begun.1);
    }
}

/// A test in a hidden folder, which is deleted on drop unless it is kept.
pub(super) struct Draft {
    editor: Editor,
    /// How many steps come before the script's lines.
    pub opening: usize,
    steps: Vec<String>,
    variables: BTreeMap<String, String>,
}

impl Walker<'_> {
    /// The interaction `earlier` has turned out to lead elsewhere, since its page came late.
    pub(super) fn revise_script(&mut self, earlier: Option<Interaction>) -> Result<(), Error> {
        let Some(script) = &mut self.script else { return Ok(()) };
        let last = script.interactions.pop_if(|(last, _)| Some(*last) == earlier);
        // A touch that seemed to do nothing is not in the script, which therefore cannot go on.
        if last.is_none() && earlier.is_some() {
            return self.keep_walk();
        }
        while script.lines.pop_if(|line| matches!(line, Line::Check(_))).is_some() {}
        self.check_screen();
        if let (Some(script), Some((_, lines)), Some(revised)) =
            (&mut self.script, last, self.map.before(self.map.now()))
        {
            script.interactions.push((revised, lines.start..script.lines.len()));
        }
        Ok(())
    }

    /// `script` as a test in `parent`.
    pub(super) fn draft(&self, script: &Script, parent: &Path) -> Result<Draft, Error> {
        let folder = parent.join(DRAFT);
        std::fs::remove_dir_all(&folder).ok();
        let editor = Editor::create(&folder, "")?;
        let mut draft = Draft { editor, opening: 0, steps: vec![], variables: BTreeMap::new() };
        for setup in &self.launch.setups {
            draft.steps.extend(match setup {
                Setup::ClearData { app } => Some(format!("- clear_data: {}\n", quoted(app))),
                Setup::Launch { app, .. } => {
                    file::write_step(&Action::Setup(SetupStep::launch(Text::literal(app))))
                }
                _ => None,
            });
        }
        if let Some(first) = self.config.first {
            let path = draft.path_to(first, self.config.folder)?;
            draft.steps.push(format!("- run: {}\n", quoted(&path)));
            let given = first.unset(0..first.step_count(), &Variables::default()).into_iter();
            let open = given.filter(|(_, is_secret)| !is_secret).map(|(name, _)| name);
            let value = |name: String| Some((self.config.values.get(&name)?.to_owned(), name));
            let plain = open.filter_map(value).filter(|(text, _)| !self.driver.redactor.is_in(text));
            draft.variables.extend(plain.map(|(text, name)| (name, text)));
        }
        draft.opening = draft.steps.len();
        let mut scrolled_to = None;
        for line in &script.lines {
            let mut selector = |frame: &Arc<Frame>, at: &Point| {
                draft.editor.keep(
                    &describe(&self.driver.perception.screen(frame.clone())?, *at, Purpose::Check)?,
                    frame,
                    None,
                )
            };
            let action = match line {
                Line::Swipe(from, by, duration) => {
                    Action::Swipe { from: Selector::place(*from), by: *by, duration: *duration }
                }
                Line::Touch(touch, frame, at) => {
                    Action::Touch(*touch, scrolled_to.take().map_or_else(|| selector(frame, at), Ok)?)
                }
                Line::ScrollTo { frame, at, direction, either_way } => Action::scroll_to(
                    scrolled_to.insert(selector(frame, at)?).clone(),
                    *direction,
                    *either_way,
                ),
                Line::Type(Value { text, name, is_secret }) => {
                    draft.variables.extend(name.clone().filter(|_| !is_secret).zip(Some(text.clone())));
                    let text = name.as_deref().map_or(Text::literal(text), Text::variable);
                    Action::Type { text, into: None, secret: *is_secret }
                }
                Line::TapTextAt(place) => Action::Touch(
                    Touch::Tap,
                    Selector { class: Some(Class::TEXT), ..Selector::place(*place) },
                ),
                Line::Key(key) => Action::Key(*key),
                Line::Check(text) => Action::AssertVisible(Selector::saying(Text::literal(text))),
            };
            draft.steps.extend(file::write_step(&action));
        }
        draft.write("", "")?;
        Ok(draft)
    }

    /// Deletes the tests of an earlier exploration, but for those that someone has edited.
    pub(super) fn drop_outdated(&mut self) {
        for saved in std::mem::take(&mut self.map.outdated) {
            self.delete(&saved);
        }
    }

    /// Unless someone has edited it.
    pub(super) fn delete(&self, Saved { folder, checksum, .. }: &Saved) {
        let folder = self.config.folder.join(folder);
        let is_as_written = |file: &&str| {
            std::fs::read(folder.join(file)).is_ok_and(|source| crc32fast::hash(&source) == *checksum)
        };
        if [FLOW_FILE, FINDING_FILE].iter().any(is_as_written) {
            std::fs::remove_dir_all(&folder).ok();
        }
    }
}

impl Draft {
    pub(super) fn session(&self) -> &Session {
        self.editor.session()
    }

    pub(super) fn cut(&mut self, end: usize) {
        self.steps.truncate(end);
    }

    /// Moves the draft to the folder `to`, with its steps in `file`. Returns that file's checksum.
    pub(super) fn keep_in(mut self, to: &Path, file: &str, name: &str, tag: &str) -> Result<u32, Error> {
        self.write(name, tag)?;
        let from = self.session().folder();
        self.editor.tidy(from);
        let moved =
            std::fs::rename(from.join(FLOW_FILE), from.join(file)).and_then(|()| std::fs::rename(from, to));
        moved.map_err(|cause| {
            Error::Explore(format!("cannot make {}: {cause}. Check that it may be written", to.display()))
        })?;
        Ok(crc32fast::hash(self.session().source.as_bytes()))
    }

    /// Moves the draft to a new folder with this name.
    pub(super) fn keep(self, file: &str, name: String, tag: &str) -> Result<Saved, Error> {
        let small = name.to_lowercase();
        let words: Vec<_> =
            small.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String = words.join("-").chars().take(MAX_FOLDER_CHARS).collect();
        let (stem, parent) = (stem.trim_end_matches('-'), self.session().folder().with_file_name(""));
        let mut names =
            std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}-{number}")));
        let folder = names.find(|name| !parent.join(name).exists()).unwrap_or_default();
        let checksum = self.keep_in(&parent.join(&folder), file, &name, tag)?;
        Ok(Saved { name, folder, checksum })
    }

    fn write(&mut self, name: &str, tag: &str) -> Result<(), Error> {
        let mut source = format!("version: {}\n", file::VERSION);
        if !name.is_empty() {
            source += &format!("name: {}\ntags: [{tag}]\n", quoted(name));
        }
        if !self.variables.is_empty() {
            source += "variables:\n";
            source.extend(
                self.variables.iter().map(|(name, value)| format!("  {}: {}\n", quoted(name), quoted(value))),
            );
        }
        source += "steps:\n";
        source.extend(self.steps.iter().flat_map(|step| step.lines()).map(|line| format!("  {line}\n")));
        write_in(&self.session().file, source.as_bytes())?;
        Ok(self.editor.refresh().map(drop)?)
    }

    /// The path by which a `run` step names `first`. A test from outside the workspace is copied in.
    fn path_to(&self, first: &Session, explored: &Path) -> Result<String, Error> {
        let own = self.session();
        let is_shared =
            own.workspace.join(WORKSPACE_FILE).is_file() && first.folder.starts_with(&own.workspace);
        let folder = match is_shared {
            true => first.folder.clone(),
            false => {
                let unread = |cause| flow::Error::Read { path: explored.into(), cause };
                copy(first, &first.workspace, &explored.canonicalize().map_err(unread)?.join(SETUP))?
            }
        };
        let file = first.file.file_name().filter(|&name| name != FLOW_FILE);
        let whole = file.map_or(folder.clone(), |name| folder.join(name));
        let shared = own.folder.iter().zip(&whole).take_while(|(a, b)| a == b).count();
        let (up, down) = (own.folder.iter().skip(shared).map(|_| "..".into()), whole.iter().skip(shared));
        Ok(Vec::from_iter(up.chain(down.map(|part| part.to_string_lossy()))).join("/"))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        std::fs::remove_dir_all(self.session().folder()).ok();
    }
}

/// Copies a test and all that it runs from under `from` to under `to`. Returns the copy's folder.
fn copy(session: &Session, from: &Path, to: &Path) -> Result<PathBuf, Error> {
    let folder = to.join(session.folder.strip_prefix(from).unwrap_or(Path::new("")));
    for (name, recorded) in &session.targets {
        let ([picture, details, _], (png, json)) = (target::paths(&folder, name), recorded.to_files());
        write_in(&picture, png)?;
        write_in(&details, json.as_bytes())?;
    }
    session.children.values().try_for_each(|child| copy(child, from, to).map(drop))?;
    write_in(&folder.join(session.file.file_name().unwrap_or_default()), session.source.as_bytes())?;
    Ok(folder)
}
