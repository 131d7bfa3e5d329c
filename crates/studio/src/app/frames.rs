//! How frames get from the mirror to Review, and in and out of the workspace.

use std::path::PathBuf;
use std::sync::Arc;

use runner::MissedDetection;
use screen::{Frame, Rect};

use super::App;
use super::state::State;
use crate::review::{Reason, Spot};
use crate::{AppError, Error, TransferSummary};

impl App {
    pub fn flag(&self) -> Result<(), Error> {
        let (picture, mut spots) = self.mirror.uncertain().ok_or(AppError::NothingShown)?;
        spots.push(Spot::whole(Reason::Flagged));
        let keyboard =
            self.mirror.device()?.phone.keys.and_then(|keys| keys.keyboard(picture.geometry).ok()?);
        self.review.keep(&self.redacted(picture.frame, keyboard).0, spots)
    }

    pub fn import_labels(&self, source: PathBuf) -> Result<TransferSummary, Error> {
        self.job.run(|| self.review.import(&source, &self.job))
    }

    /// In the background, since no touch should wait for it or fail for it.
    pub(super) fn keep(self: &Arc<Self>, frame: Arc<Frame>, spots: Vec<Spot>) {
        if !spots.is_empty() {
            let app = self.clone();
            std::thread::spawn(move || {
                // With all of its text blanked, it would only mislead a retraining.
                if let (frame, true) = app.redacted(frame, None) {
                    app.review.keep(&frame, spots).ok();
                }
            });
        }
    }

    /// Blanks every secret that this window has seen. Also returns whether they could be told from other text.
    fn redacted(&self, frame: Arc<Frame>, keyboard: Option<Rect>) -> (Arc<Frame>, bool) {
        let typed = self.unrecorded.redactor();
        self.with_session(|open| open.iter().for_each(|open| open.hide_secrets_in(&typed)));
        let secrets = &self.redactor;
        if typed.is_empty() && secrets.is_empty() {
            return (frame, true);
        }
        let perception = self.change(State::perception);
        let frame = typed.picture(&secrets.picture(&frame, keyboard, &perception), keyboard, &perception);
        (frame, typed.is_readable_by(&perception) && secrets.is_readable_by(&perception))
    }

    pub(super) fn keep_missed(
        self: &Arc<Self>,
        MissedDetection { frame, spots }: MissedDetection,
        uncertain: Vec<Spot>,
    ) {
        self.keep(frame, spots.into_iter().map(Spot::from).chain(uncertain).collect());
    }
}
