//! Saves the screen, and compares it with an approved picture.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use flow::target::small_jpeg;
use flow::{APPROVED_FOLDER, Area, Session};
use locator::Search;
use perception::layout::padded;
use screen::{Frame, Rect};

use super::search::{bounds, place};
use super::{CANDIDATE_MARK, Run, StepError};
use crate::Snapshot;
use crate::watcher::QUIET;

/// In any channel. Dithering and the smoothing of edges stay below it.
const MIN_DIFFERENCE: u8 = 24;

impl Run<'_, '_> {
    pub(super) fn screenshot(&mut self, name: &str) -> Result<(), StepError> {
        let snapshot = self.settle()?;
        self.save(name, &self.without_secrets(&snapshot)).map(drop)
    }

    pub(super) fn assert_screenshot(
        &mut self,
        name: &str,
        ignore: &[Area],
        tolerance: f32,
        session: &Session,
        timeout: Duration,
    ) -> Result<(), StepError> {
        let file = Path::new(APPROVED_FOLDER).join(format!("{name}.png"));
        let approved = session.inside(&file).ok().map(|file| Frame::open(&file)).transpose();
        let approved = approved.or_else(|error| {
            if self.runner.approves { Ok(None) } else { Err(StepError::Failed(error.to_string())) }
        })?;
        let deadline = self.watcher.now() + timeout;
        let (snapshot, frame, why) = loop {
            let snapshot = self.watcher.settle_for(2 * QUIET)?;
            let frame = self.without_secrets(&snapshot);
            let Some(approved) = &approved else {
                break (snapshot, frame, "it has no approved picture yet".into());
            };
            let is_late = self.watcher.now() >= deadline;
            if approved.size() == frame.size() {
                let (share, picture) =
                    difference(approved, &frame, &self.ignored(ignore, &snapshot, session)?);
                if share <= tolerance {
                    self.show(&snapshot, vec![]);
                    return Ok(());
                } else if is_late {
                    self.notes.comparisons =
                        vec![("Approved", small_jpeg(approved)), ("Difference", small_jpeg(&picture))];
                    break (
                        snapshot,
                        frame,
                        format!("{:.2}% of the pixels differ", (100.0 * share).max(0.01)),
                    );
                }
            } else if is_late {
                let [then, now] =
                    [approved.size(), frame.size()].map(|size| format!("{}x{}", size.width, size.height));
                break (snapshot, frame, format!("the screen is {now}, and the approved picture {then}"));
            }
            self.watcher.wait_for_change(
                &snapshot,
                deadline.saturating_duration_since(self.watcher.now()).min(4 * QUIET),
            )?;
        };
        self.show(&snapshot, vec![]);
        if !self.runner.approves {
            let saved = self.save(name, &frame)?;
            return Err(StepError::missed(format!(
                "{why}. If the screen is right, run with --approve, or copy {} to {}",
                saved.display(),
                file.display()
            )));
        }
        if session.folder.join(APPROVED_FOLDER).is_symlink() {
            session.inside(APPROVED_FOLDER.as_ref()).map_err(StepError::Failed)?;
        }
        self.notes.unverified = Some("this screen is now the approved one");
        Ok(flow::write_in(&session.folder.join(file), &frame.to_png())?)
    }

    /// The phone's own bars are always among them, since its clock moves on.
    fn ignored(
        &self,
        areas: &[Area],
        snapshot: &Snapshot,
        session: &Session,
    ) -> Result<Vec<Rect>, StepError> {
        let screen = self.driver.screen(snapshot)?;
        let (whole, app) = (screen.whole(), screen.layers().app);
        let mut all = vec![Rect::new(0.0, 0.0, whole.x1, app.y0), Rect::new(0.0, app.y1, whole.x1, whole.y1)];
        for area in areas {
            match area {
                Area::Between(from, to) => {
                    let [from, to] = [from, to].map(|at| Rect::around(place(*at, snapshot), 2.0, 2.0));
                    all.push(from.union(&to));
                }
                Area::Of(selector) => {
                    let target = self.resolve(selector, session)?;
                    if let search @ (Search::Found { .. } | Search::Ambiguous(_)) =
                        self.locator(snapshot, &target)?.find(&target)?
                    {
                        // What it said when it was approved may have been longer.
                        all.extend(
                            bounds(search.candidates())
                                .iter()
                                .map(|own| padded(own, 1.5 * own.height().min(0.05 * whole.x1), 4.0)),
                        );
                    }
                }
            }
        }
        Ok(all)
    }

    fn without_secrets(&self, snapshot: &Snapshot) -> Arc<Frame> {
        self.driver.redacted(&snapshot.picture.frame, self.driver.keyboard(&snapshot.picture))
    }

    fn save(&self, name: &str, frame: &Frame) -> Result<PathBuf, StepError> {
        let file = self.runner.screenshots.join(format!("{name}.png"));
        Ok(flow::write_in(&file, &frame.to_png()).map(|()| file)?)
    }
}

/// The share of the compared pixels that differ, and a faded picture in which they stand out.
fn difference(approved: &Frame, actual: &Frame, ignored: &[Rect]) -> (f32, Frame) {
    let mut mask = Frame::filled(actual.size(), [0; 3]);
    ignored.iter().for_each(|area| mask.fill(area, [1; 3]));
    let [approved, pixels, mask] = [approved, actual, &mask].map(|frame| frame.rgb().as_chunks::<3>().0);
    let (mut compared, mut differing, mut picture) = (0, 0, vec![]);
    for ((then, now), is_ignored) in approved.iter().zip(pixels).zip(mask.iter().map(|pixel| pixel[0] > 0)) {
        let differs =
            !is_ignored && then.iter().zip(now).any(|(then, now)| then.abs_diff(*now) >= MIN_DIFFERENCE);
        (compared, differing) = (compared + u32::from(!is_ignored), differing + u32::from(differs));
        picture.extend(if differs {
            CANDIDATE_MARK
        } else {
            now.map(|level| level / 4 + if is_ignored { 100 } else { 190 })
        });
    }
    // With nothing compared, nothing is known to be the same.
    (if compared == 0 { 1.0 } else { differing as f32 / compared as f32 }, Frame::new(actual.size(), picture))
}
