//! Review: the frames on which the detector may be wrong, and the user's corrections to them.

mod edit;
mod exchange;
mod fingerprint;
mod messages;
mod record;
mod store;
mod suggest;

use std::cmp::Reverse;
use std::sync::Arc;

use dataset::Sample;
use detector::DEFAULT_MIN_SCORE;
use parking_lot::{Mutex, MutexGuard};
use screen::{Class, Element, Frame, Rect, Size};

use self::record::FrameRecord;
use self::suggest::Corrections;
use crate::workspace::Workspace;
use crate::{ClassColour, Error, Mirror, RetrainError, ReviewError, SceneElement, WorkspaceError, stored};

pub use self::edit::LabelEdit;
pub(crate) use self::messages::Spot;
pub use self::messages::{
    Annotation, DetectorMistake, LabelStatus, Labels, MistakeKind, OpenFrame, Queue, QueueEntry, Reason,
    Stage, Suggestion, TransferSummary,
};
pub(crate) use self::store::FrameStore;

const MIN_FAINT_SCORE: f32 = 0.02;
const JPEG_QUALITY: u8 = 92;

pub struct Review {
    mirror: Arc<Mirror>,
    store: Mutex<FrameStore>,
    corrections: Mutex<Corrections>,
    /// The frame that is open, with its name.
    open_frame: Mutex<Option<(String, Arc<Frame>)>>,
}

impl Review {
    pub(crate) fn new(mirror: Arc<Mirror>, workspace: Workspace) -> Self {
        Self {
            mirror,
            store: FrameStore::new(workspace).into(),
            corrections: Mutex::default(),
            open_frame: Mutex::default(),
        }
    }

    pub(crate) fn move_to(&self, workspace: Workspace) {
        *self.corrections.lock() = Corrections::default();
        *self.store.lock() = FrameStore::new(workspace);
    }

    pub fn queue(&self) -> Queue {
        let store = self.store();
        let mut records: Vec<_> = store.records().collect();
        records.sort_by_cached_key(|(_, record)| {
            (record.stage(), Reverse((record.usefulness(), record.changed)))
        });
        Queue {
            frames: records.into_iter().map(|(id, record)| record.entry(id)).collect(),
            classes: self.classes(&store).iter().map(ClassColour::from).collect(),
            problems: store.problems(),
        }
    }

    /// Opens a frame, with the detector's boxes wherever the user has made none.
    pub fn open(&self, id: &str) -> Result<OpenFrame, Error> {
        let (record, frame) = self.frame(id)?;
        let elements = self.mirror.detector().detect(&frame, MIN_FAINT_SCORE)?;
        let (shown, faint) =
            elements.split_at(elements.partition_point(|element| element.score >= DEFAULT_MIN_SCORE));
        let annotations = with_proposals(&record, shown);
        Ok(OpenFrame {
            width: record.size.width,
            height: record.size.height,
            suggestions: suggest::for_spots(&record, &annotations, faint, &frame),
            faint: faint.iter().map(SceneElement::from).collect(),
            mistakes: mistakes(&record, shown),
            labels: Labels { annotations, complete: record.complete, revision: record.revision },
        })
    }

    /// The latest corrections, wherever this frame shows the same element and they would change `annotations`.
    pub fn offers(&self, id: &str, annotations: &[Annotation]) -> Result<Vec<Suggestion>, Error> {
        let ((_, frame), mut corrections) = (self.frame(id)?, self.corrections.lock());
        corrections.renew(&self.store());
        Ok(corrections.offered(annotations, &frame))
    }

    /// A JPEG, as a data URL.
    pub fn picture(&self, id: &str, room: Size) -> Result<String, Error> {
        let (_, file) = self.store.lock().record_and_picture(id)?;
        Ok(crate::draw::data_url(&Frame::open(&file)?.to_jpeg(room, JPEG_QUALITY)))
    }

    /// Returns the new revision, and where the detector differs if the frame is complete.
    pub fn save(
        &self,
        id: &str,
        Labels { mut annotations, complete, revision }: Labels,
    ) -> Result<(u32, Vec<DetectorMistake>), Error> {
        if complete {
            let proposed = annotations.iter_mut().filter(|each| each.standing == LabelStatus::Proposed);
            proposed.for_each(|each| each.standing = LabelStatus::Accepted);
        }
        annotations.retain(|each| each.standing != LabelStatus::Proposed);
        let mut store = self.store.lock();
        let before = Some(store.record(id)?)
            .filter(|record| record.revision == revision)
            .ok_or(ReviewError::FrameChanged)?;
        let record = FrameRecord {
            annotations,
            complete,
            revision: revision.wrapping_add(1),
            changed: stored::now(),
            ..before
        };
        store.write(id, &record)?;
        drop(store);
        let shown = match complete {
            true => self.mirror.detector().detect(&self.frame(id)?.1, DEFAULT_MIN_SCORE)?,
            false => vec![],
        };
        Ok((record.revision, mistakes(&record, &shown)))
    }

    /// The edges of what `rough` was drawn around, or `rough` itself where there is nothing.
    pub fn snap(&self, id: &str, rough: Rect) -> Result<Rect, Error> {
        Ok(perception::snap(&self.frame(id)?.1, &rough).unwrap_or(rough))
    }

    /// The name that the icon in `bounds` has now.
    pub fn icon_name(&self, id: &str, bounds: Rect) -> Result<Option<String>, Error> {
        let mut icon = [Element { class: Class::ICON, score: 1.0, bounds, on: None, icon: None }];
        self.mirror.detector().name_elements(&self.frame(id)?.1, &mut icon)?;
        Ok(icon[0].icon.take())
    }

    pub(crate) fn icon_picture(&self, id: &str, bounds: Rect) -> Result<Frame, Error> {
        Ok(detector::icon_picture(&self.frame(id)?.1, &bounds))
    }

    pub fn remove(&self, id: &str) -> Result<(), Error> {
        self.store.lock().remove(id)
    }

    /// The class that `name` spells, or a new one. It is stored with the first box that has it.
    pub fn class_named(&self, name: &str) -> Result<ClassColour, Error> {
        let class = dataset::class_named(name, &self.classes(&self.store()));
        record::is_fit(&class)
            .then(|| ClassColour::from(&class))
            .ok_or(ReviewError::BadClass(record::MAX_CLASS_CHARS).into())
    }

    pub(crate) fn keep(&self, frame: &Frame, spots: Vec<Spot>) -> Result<(), Error> {
        self.store.lock().keep(frame, spots)
    }

    /// All corrected frames. A record that does not open is an error, so that no labels are lost silently.
    pub(crate) fn samples(&self) -> Result<Vec<Sample>, Error> {
        let store = self.store();
        Some(store.problems())
            .filter(|problems| !problems.is_empty())
            .map_or(Ok(()), |all| Err(Error::Refused(all)))?;
        Some(store.samples())
            .filter(|samples| !samples.is_empty())
            .ok_or(RetrainError::NothingCorrected.into())
    }

    fn classes(&self, store: &FrameStore) -> Vec<Class> {
        let mut classes = self.mirror.detector().classes().to_vec();
        let (known, labels) = (classes.len(), store.records().flat_map(|(_, record)| &record.annotations));
        for Annotation { class, .. } in labels.filter(|each| each.is_label()) {
            classes.extend((!classes.contains(class)).then(|| class.clone()));
        }
        classes[known..].sort_by(|a, b| a.name().cmp(b.name()));
        classes
    }

    fn frame(&self, id: &str) -> Result<(FrameRecord, Arc<Frame>), Error> {
        let (record, file) = self.store.lock().record_and_picture(id)?;
        let mut open_frame = self.open_frame.lock();
        let frame = match &*open_frame {
            Some((held, frame)) if held == id => frame.clone(),
            _ => open_frame.insert((id.into(), Frame::open(&file)?.into())).1.clone(),
        };
        let other_size = || WorkspaceError::Damaged {
            path: file,
            cause: "it is not of the size that its labels are for".into(),
        };
        Ok((frame.size() == record.size).then_some((record, frame)).ok_or_else(other_size)?)
    }

    /// Reads any changed records from disk first.
    fn store(&self) -> MutexGuard<'_, FrameStore> {
        let mut store = self.store.lock();
        store.refresh();
        store
    }
}

fn with_proposals(record: &FrameRecord, shown: &[Element]) -> Vec<Annotation> {
    let proposal = |Element { class, bounds, .. }: &Element| Annotation {
        class: class.clone(),
        bounds: *bounds,
        standing: LabelStatus::Proposed,
    };
    let is_open = |proposal: &Annotation| {
        !record.complete && !record.annotations.iter().any(|each| each.is_like(proposal))
    };
    record.annotations.iter().cloned().chain(shown.iter().map(proposal).filter(is_open)).collect()
}

fn mistakes(record: &FrameRecord, shown: &[Element]) -> Vec<DetectorMistake> {
    let labels =
        Vec::from_iter(record.annotations.iter().filter(|each| each.is_label()).map(Annotation::label));
    training::mistakes(shown, &labels).iter().filter(|_| record.complete).map(DetectorMistake::from).collect()
}
