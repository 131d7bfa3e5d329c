//! How frames get from the mirror to Review, and in and out of the workspace.

use std::path::PathBuf;
use std::sync::Arc;

use dataset::Form;
use flow::Oversight;
use screen::Frame;

use super::{Desk, Shared};
use crate::review::{Reason, Spot};
use crate::{Error, Exchanged, Job, Review, blocking};

impl Desk {
    /// Does slow `work` on the workspace's frames.
    pub async fn review<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Review) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let shared = self.shared.clone();
        blocking(move || work(&shared.review)).await
    }

    pub fn job(&self) -> &Job {
        &self.shared.job
    }

    /// Keeps the picture that is shown for review.
    pub async fn flag(&self) -> Result<(), Error> {
        let ((picture, mut spots), shared) =
            (self.mirror.doubts().ok_or(Error::NothingShown)?, self.shared.clone());
        let phone = self.mirror.device().ok_or(Error::NothingShown)?.phone;
        spots.push(Spot::whole(Reason::Flagged));
        blocking(move || {
            let frame = shared.change(|state| match &mut state.sheet {
                Some(sheet) => sheet.record(&phone, |recorder, editor| {
                    Ok(recorder.without_secrets(editor.session(), &picture))
                }),
                None => Ok(picture.frame.clone()),
            })?;
            shared.review.keep(&frame, spots)
        })
        .await
    }

    pub async fn import_labels(&self, source: PathBuf) -> Result<Exchanged, Error> {
        let shared = self.shared.clone();
        blocking(move || shared.job.run(|| shared.review.import(&source, &shared.job))).await
    }

    pub async fn export_labels(&self, form: Form, folder: PathBuf) -> Result<Exchanged, Error> {
        self.review(move |review| review.export(form, &folder)).await
    }
}

impl Shared {
    /// In the background, since no touch should wait for it or fail for it.
    pub(super) fn keep(self: &Arc<Self>, frame: Arc<Frame>, spots: Vec<Spot>) {
        if !spots.is_empty() {
            let shared = self.clone();
            std::thread::spawn(move || shared.review.keep(&frame, spots));
        }
    }

    pub(super) fn keep_overlooked(
        self: &Arc<Self>,
        Oversight { frame, spots }: Oversight,
        doubts: Vec<Spot>,
    ) {
        self.keep(frame, spots.into_iter().map(Spot::from).chain(doubts).collect());
    }
}
