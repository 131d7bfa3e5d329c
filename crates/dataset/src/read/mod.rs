//! Opens a set in any form.

mod class_list;
mod coco;
mod darknet;
mod json;
mod pixels;
mod recognise;
mod split;
mod ultralytics;
mod voc;
mod yolo;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use screen::Label;

use self::split::Split;
use crate::classes::Classes;
use crate::files::read_text;
use crate::{Dataset, Error, Fault, Problem, Sample};

impl Dataset {
    /// The `train` and `val` of a set, from its folder or its main file. The first problem is an error.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Ok(Reader::strict(path)?.finish().0)
    }

    /// What a model is scored on: `val`, or all of a set that has no splits.
    pub fn open_val(path: &Path) -> Result<Vec<Sample>, Error> {
        let Reader { set, unsplit, .. } = Reader::strict(path)?;
        Ok(if set.train.is_empty() && set.val.is_empty() { unsplit } else { set.val })
    }

    /// All of a set that can be used, and all that cannot.
    pub fn import(path: &Path) -> Result<(Self, Vec<Problem>), Error> {
        let mut reader = Reader::default();
        recognise::read(path, &mut reader)?;
        Ok(reader.finish())
    }
}

/// Gathers what the reader of each form finds.
#[derive(Default)]
struct Reader {
    /// Training reads the images itself, and has no use for `test`.
    for_training: bool,
    classes: Classes,
    set: Dataset,
    unsplit: Vec<Sample>,
    problems: Vec<Problem>,
}

impl Reader {
    fn strict(path: &Path) -> Result<Self, Error> {
        let mut reader = Self { for_training: true, ..Self::default() };
        let outcome = recognise::read(path, &mut reader);
        if reader.problems.is_empty() {
            outcome.map(|()| reader)
        } else {
            Err(reader.problems.remove(0).into())
        }
    }

    fn wants(&self, split: Option<Split>) -> bool {
        !(self.for_training && split == Some(Split::Test))
    }

    fn add(&mut self, split: Option<Split>, image: PathBuf, mut fractions: Vec<Label>) {
        let mut seen = HashSet::new();
        fractions
            .retain(|label| seen.insert((label.class.clone(), label.bounds.corners().map(f32::to_bits))));
        let samples = match split {
            Some(Split::Train) => &mut self.set.train,
            Some(Split::Val) => &mut self.set.val,
            Some(Split::Test) => &mut self.set.test,
            None => &mut self.unsplit,
        };
        samples.push(Sample::new(image, fractions));
    }

    fn report(&mut self, file: &Path, line: Option<usize>, fault: Fault) {
        self.problems.push(Problem { file: file.into(), line, fault });
    }

    /// Reports what a line failed to give.
    fn keep<T>(&mut self, file: &Path, line: usize, outcome: Result<T, Fault>) -> Option<T> {
        outcome.map_err(|fault| self.report(file, Some(line), fault)).ok()
    }

    /// The labels of one image. Without them, the rest of the set is still of use.
    fn label_text(&mut self, file: &Path) -> Result<Option<String>, Error> {
        match read_text(file) {
            Err(Error::Unreadable { cause, .. }) if !self.for_training => {
                self.report(file, None, Fault::Unreadable(cause));
                Ok(None)
            }
            text => text.map(Some),
        }
    }

    fn finish(mut self) -> (Dataset, Vec<Problem>) {
        self.set.train.append(&mut self.unsplit);
        (Dataset { classes: self.classes.list, ..self.set }, self.problems)
    }
}
