//! Labelled sets into a workspace's frames, and out again.

use std::path::Path;

use dataset::{Dataset, Form, Sample};
use screen::Label;

use super::Review;
use super::card::Card;
use super::messages::{Annotation, Exchanged, Reason, Spot, Stage, Standing};
use super::shelf::Shelf;
use crate::Error;
use crate::job::Job;

impl Review {
    /// Its frames count as complete. What came in before a Cancel stays.
    pub(crate) fn import(&self, source: &Path, job: &Job) -> Result<Exchanged, Error> {
        let (set, problems) = Dataset::import(source)?;
        let mut done = Exchanged {
            problems: problems.iter().map(ToString::to_string).collect(),
            ..Exchanged::default()
        };
        let (samples, known) = ([set.train, set.val, set.test].concat(), self.classes(&self.shelf()));
        for (index, sample) in samples.iter().enumerate().take_while(|_| !job.is_cancelled()) {
            job.advance(index as f32 / samples.len() as f32, None);
            let sample = sample.clone().with_classes_of(&known);
            let taken = take_in(&mut self.unread_shelf(), &sample);
            match taken {
                Ok(true) => done.frames += 1,
                Ok(false) => done.left_out += 1,
                Err(error @ (Error::Write(_) | Error::Folder { .. })) => return Err(error),
                Err(error) => done.problems.push(format!("{}: {error}", sample.image().display())),
            }
        }
        Ok(done)
    }

    /// Only complete frames, since other tools take all that has no box for background.
    pub(crate) fn export(&self, form: Form, folder: &Path) -> Result<Exchanged, Error> {
        let shelf = self.shelf();
        let train: Vec<_> = shelf.samples().into_iter().filter(Sample::is_complete).collect();
        let (frames, problems) = (train.len(), shelf.problems());
        let left_out = shelf.cards().filter(|(_, card)| card.stage() == Stage::Partial).count();
        let set = Dataset { classes: self.classes(&shelf), train, ..Dataset::default() };
        drop(shelf);
        if frames == 0 {
            return Err(Error::NoCompleteFrames);
        }
        set.export(form, folder)?;
        Ok(Exchanged { frames, left_out, problems })
    }
}

/// Never replaces labels that are here.
fn take_in(shelf: &mut Shelf, sample: &Sample) -> Result<bool, Error> {
    let (picture, extension, size) = sample.file()?;
    let (id, card) = shelf.look_up(&picture)?;
    let mut card = card.unwrap_or_else(|| Card::new(extension, size));
    if card.stage() != Stage::Waiting {
        return Ok(false);
    }
    let annotation = |Label { class, bounds, .. }| Annotation {
        class,
        bounds: bounds.intersection(&size.rect()),
        standing: Standing::Accepted,
    };
    card.annotations = sample.labels(size).into_iter().map(annotation).collect();
    (card.complete, card.revision) = (true, card.revision + 1);
    card.meet(vec![Spot::whole(Reason::Imported)]);
    shelf.add(&id, &picture, &card).map(|()| true)
}
