//! Labelled sets into a workspace's frames, and out again.

use std::path::Path;

use dataset::{Dataset, Form, Sample};
use screen::Label;

use super::Review;
use super::messages::{Annotation, LabelStatus, Reason, Spot, Stage, TransferSummary};
use super::record::FrameRecord;
use super::store::FrameStore;
use crate::job::Job;
use crate::{Error, ReviewError, WorkspaceError};

impl Review {
    /// Its frames count as complete. What came in before a Cancel stays.
    pub(crate) fn import(&self, source: &Path, job: &Job) -> Result<TransferSummary, Error> {
        let (set, problems) = Dataset::import(source)?;
        let mut done = TransferSummary {
            problems: problems.iter().map(ToString::to_string).collect(),
            ..TransferSummary::default()
        };
        let (samples, known) = ([set.train, set.val, set.test].concat(), self.classes(&self.store()));
        for (index, sample) in samples.iter().enumerate().take_while(|_| !job.is_cancelled()) {
            job.advance(index as f32 / samples.len() as f32, None);
            let sample = sample.clone().with_classes_of(&known);
            let taken = import_sample(&mut self.store.lock(), &sample);
            match taken {
                Ok(true) => done.frames += 1,
                Ok(false) => done.left_out += 1,
                Err(error @ (Error::Write(_) | Error::Workspace(WorkspaceError::Folder { .. }))) => {
                    return Err(error);
                }
                Err(error) => done.problems.push(format!("{}: {error}", sample.image().display())),
            }
        }
        Ok(done)
    }

    /// Only complete frames, since other tools take all that has no box for background.
    pub fn export(&self, form: Form, folder: &Path) -> Result<TransferSummary, Error> {
        let store = self.store();
        let train: Vec<_> = store.samples().into_iter().filter(Sample::is_complete).collect();
        let (frames, problems) = (train.len(), store.problems());
        let left_out = store.records().filter(|(_, record)| record.stage() == Stage::Partial).count();
        let set = Dataset { classes: self.classes(&store), train, ..Dataset::default() };
        drop(store);
        if frames == 0 {
            return Err(ReviewError::NoCompleteFrames.into());
        }
        set.export(form, folder)?;
        Ok(TransferSummary { frames, left_out, problems })
    }
}

/// Never replaces labels that are here.
fn import_sample(store: &mut FrameStore, sample: &Sample) -> Result<bool, Error> {
    let (picture, extension, size) = sample.file()?;
    let (id, record) = store.look_up(&picture)?;
    let mut record = record.unwrap_or_else(|| FrameRecord::new(extension, size));
    if record.stage() != Stage::Waiting {
        return Ok(false);
    }
    let annotation = |Label { class, bounds, .. }| Annotation {
        class,
        bounds: bounds.intersection(&size.rect()),
        standing: LabelStatus::Accepted,
    };
    record.annotations = sample.labels(size).into_iter().map(annotation).collect();
    (record.complete, record.revision) = (true, record.revision + 1);
    record.add_sighting(vec![Spot::whole(Reason::Imported)]);
    store.add(&id, &picture, &record).map(|()| true)
}
