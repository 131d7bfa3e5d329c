//! How frames get from the mirror to Review, and in and out of the workspace.

use std::path::PathBuf;
use std::sync::Arc;

use dataset::Form;
use flow::MissedDetection;
use screen::{Frame, Rect};

use super::{App, Shared};
use crate::review::{Reason, Spot};
use crate::{Error, Job, Review, TransferSummary, blocking};

impl App {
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
            (self.mirror.uncertain().ok_or(Error::NothingShown)?, self.shared.clone());
        let phone = self.mirror.device().ok_or(Error::NothingShown)?.phone;
        spots.push(Spot::whole(Reason::Flagged));
        blocking(move || {
            let keyboard = phone.controls.and_then(|controls| controls.keyboard(picture.geometry).ok()?);
            let (frame, _) = shared.redacted(picture.frame, keyboard);
            shared.review.keep(&frame, spots)
        })
        .await
    }

    pub async fn import_labels(&self, source: PathBuf) -> Result<TransferSummary, Error> {
        let shared = self.shared.clone();
        blocking(move || shared.job.run(|| shared.review.import(&source, &shared.job))).await
    }

    pub async fn export_labels(&self, form: Form, folder: PathBuf) -> Result<TransferSummary, Error> {
        self.review(move |review| review.export(form, &folder)).await
    }
}

impl Shared {
    /// In the background, since no touch should wait for it or fail for it.
    pub(super) fn keep(self: &Arc<Self>, frame: Arc<Frame>, spots: Vec<Spot>) {
        if !spots.is_empty() {
            let shared = self.clone();
            std::thread::spawn(move || {
                // With all of its text blanked, it would only mislead a retraining.
                if let (frame, true) = shared.redacted(frame, None) {
                    shared.review.keep(&frame, spots).ok();
                }
            });
        }
    }

    /// Without any secret that this window has known. Also says whether those could be told from other text.
    fn redacted(&self, frame: Arc<Frame>, keyboard: Option<Rect>) -> (Arc<Frame>, bool) {
        let typed = self.unrecorded.redactor();
        let (secrets, locator) = self.change(|state| {
            state.open_session.iter().for_each(|open_session| open_session.hide_secrets_in(&typed));
            let is_needed = !typed.is_empty() || !state.redactor.is_empty();
            (state.redactor.clone(), is_needed.then(|| state.locator()))
        });
        let Some(locator) = locator else { return (frame, true) };
        let frame = typed.picture(&secrets.picture(&frame, keyboard, &locator), keyboard, &locator);
        (frame, typed.is_readable_by(&locator) && secrets.is_readable_by(&locator))
    }

    pub(super) fn keep_missed(
        self: &Arc<Self>,
        MissedDetection { frame, spots }: MissedDetection,
        uncertain: Vec<Spot>,
    ) {
        self.keep(frame, spots.into_iter().map(Spot::from).chain(uncertain).collect());
    }
}
