//! Review: the frames on which the detector may be wrong, and the user's corrections to them.

mod card;
mod exchange;
mod fingerprint;
mod messages;
mod shelf;
mod suggest;

use std::cmp::Reverse;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dataset::Sample;
use detector::DEFAULT_MIN_SCORE;
use screen::{Class, Element, Frame, Rect, Size};

use self::card::Card;
pub(crate) use self::messages::Spot;
pub use self::messages::{
    Annotation, Exchanged, Flaw, FlawKind, Labels, OpenFrame, Queue, QueueEntry, Reason, Stage, Standing,
    Suggestion,
};
pub(crate) use self::shelf::Shelf;
use self::suggest::Corrections;
use crate::workspace::Workspace;
use crate::{ClassColour, Error, Mirror, SceneElement, stored};

const FAINTEST: f32 = 0.02;
const JPEG_QUALITY: u8 = 92;

pub struct Review {
    mirror: Arc<Mirror>,
    shelf: Mutex<Shelf>,
    corrections: Mutex<Corrections>,
    /// The frame that is being worked on, by its name.
    in_hand: Mutex<Option<(String, Arc<Frame>)>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Review {
    pub(crate) fn new(mirror: Arc<Mirror>, workspace: Workspace) -> Self {
        Self {
            mirror,
            shelf: Shelf::new(workspace).into(),
            corrections: Mutex::default(),
            in_hand: Mutex::default(),
        }
    }

    pub(crate) fn move_to(&self, workspace: Workspace) {
        *lock(&self.corrections) = Corrections::default();
        *self.unread_shelf() = Shelf::new(workspace);
    }

    pub fn queue(&self) -> Queue {
        let shelf = self.shelf();
        let mut cards: Vec<_> = shelf.cards().collect();
        cards.sort_by_cached_key(|(_, card)| (card.stage(), Reverse((card.usefulness(), card.changed))));
        Queue {
            frames: cards.into_iter().map(|(id, card)| card.entry(id)).collect(),
            classes: self.classes(&shelf).iter().map(ClassColour::from).collect(),
            problems: shelf.problems(),
        }
    }

    /// With the detector's boxes wherever the user has not yet had a say.
    pub fn open(&self, id: &str) -> Result<OpenFrame, Error> {
        let (card, frame) = self.frame(id)?;
        let elements = self.mirror.detector().detect(&frame, FAINTEST)?;
        let (shown, faint) =
            elements.split_at(elements.partition_point(|element| element.score >= DEFAULT_MIN_SCORE));
        let annotations = with_proposals(&card, shown);
        Ok(OpenFrame {
            width: card.size.width,
            height: card.size.height,
            suggestions: suggest::for_spots(&card, &annotations, faint, &frame),
            faint: faint.iter().map(SceneElement::from).collect(),
            flaws: flaws(&card, shown),
            labels: Labels { annotations, complete: card.complete, revision: card.revision },
        })
    }

    /// The latest corrections, wherever this frame shows the same element and they would change `annotations`.
    pub fn offers(&self, id: &str, annotations: &[Annotation]) -> Result<Vec<Suggestion>, Error> {
        let ((_, frame), mut corrections) = (self.frame(id)?, lock(&self.corrections));
        corrections.renew(&self.shelf());
        Ok(corrections.offered(annotations, &frame))
    }

    /// A JPEG, as a data URL.
    pub fn picture(&self, id: &str, room: Size) -> Result<String, Error> {
        let (_, file) = self.unread_shelf().card_and_picture(id)?;
        Ok(crate::draw::data_url(&Frame::open(&file)?.to_jpeg(room, JPEG_QUALITY)))
    }

    /// Gives the new revision, and where the detector differs if the frame is complete.
    pub fn save(
        &self,
        id: &str,
        Labels { mut annotations, complete, revision }: Labels,
    ) -> Result<(u32, Vec<Flaw>), Error> {
        if complete {
            let proposed = annotations.iter_mut().filter(|each| each.standing == Standing::Proposed);
            proposed.for_each(|each| each.standing = Standing::Accepted);
        }
        annotations.retain(|each| each.standing != Standing::Proposed);
        let mut shelf = self.unread_shelf();
        let before =
            Some(shelf.card(id)?).filter(|card| card.revision == revision).ok_or(Error::FrameChanged)?;
        let card = Card {
            annotations,
            complete,
            revision: revision.wrapping_add(1),
            changed: stored::now(),
            ..before
        };
        shelf.write(id, &card)?;
        drop(shelf);
        let shown = match complete {
            true => self.mirror.detector().detect(&self.frame(id)?.1, DEFAULT_MIN_SCORE)?,
            false => vec![],
        };
        Ok((card.revision, flaws(&card, &shown)))
    }

    /// The edges of what `rough` was drawn around, or `rough` itself where there is nothing.
    pub fn snap(&self, id: &str, rough: Rect) -> Result<Rect, Error> {
        Ok(locator::snap(&self.frame(id)?.1, &rough).unwrap_or(rough))
    }

    pub fn remove(&self, id: &str) -> Result<(), Error> {
        self.unread_shelf().remove(id)
    }

    /// The class that `name` spells, or a new one. It is stored with the first box that has it.
    pub fn class_named(&self, name: &str) -> Result<ClassColour, Error> {
        let class = dataset::class_named(name, &self.classes(&self.shelf()));
        card::is_fit(&class).then(|| ClassColour::from(&class)).ok_or(Error::BadClass(card::LONGEST_CLASS))
    }

    pub(crate) fn keep(&self, frame: &Frame, spots: Vec<Spot>) -> Result<(), Error> {
        self.unread_shelf().keep(frame, spots)
    }

    /// All that has been corrected. A card that does not open is an error, lest its lessons be lost unseen.
    pub(crate) fn samples(&self) -> Result<Vec<Sample>, Error> {
        let shelf = self.shelf();
        Some(shelf.problems())
            .filter(|problems| !problems.is_empty())
            .map_or(Ok(()), |all| Err(Error::Refused(all)))?;
        Some(shelf.samples()).filter(|samples| !samples.is_empty()).ok_or(Error::NothingCorrected)
    }

    fn classes(&self, shelf: &Shelf) -> Vec<Class> {
        let mut classes = self.mirror.detector().classes().to_vec();
        let (known, labels) = (classes.len(), shelf.cards().flat_map(|(_, card)| &card.annotations));
        for Annotation { class, .. } in labels.filter(|each| each.is_label()) {
            classes.extend((!classes.contains(class)).then(|| class.clone()));
        }
        classes[known..].sort_by(|a, b| a.name().cmp(b.name()));
        classes
    }

    fn frame(&self, id: &str) -> Result<(Card, Arc<Frame>), Error> {
        let (card, file) = self.unread_shelf().card_and_picture(id)?;
        let mut in_hand = lock(&self.in_hand);
        let frame = match &*in_hand {
            Some((held, frame)) if held == id => frame.clone(),
            _ => in_hand.insert((id.into(), Frame::open(&file)?.into())).1.clone(),
        };
        let other_size =
            || Error::Damaged { path: file, cause: "it is not of the size that its labels are for".into() };
        (frame.size() == card.size).then_some((card, frame)).ok_or_else(other_size)
    }

    /// With every card as it is on disk.
    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        let mut shelf = self.unread_shelf();
        shelf.refresh();
        shelf
    }

    fn unread_shelf(&self) -> MutexGuard<'_, Shelf> {
        lock(&self.shelf)
    }
}

fn with_proposals(card: &Card, shown: &[Element]) -> Vec<Annotation> {
    let proposal = |Element { class, bounds, .. }: &Element| Annotation {
        class: class.clone(),
        bounds: *bounds,
        standing: Standing::Proposed,
    };
    let is_open =
        |proposal: &Annotation| !card.complete && !card.annotations.iter().any(|each| each.is_like(proposal));
    card.annotations.iter().cloned().chain(shown.iter().map(proposal).filter(is_open)).collect()
}

fn flaws(card: &Card, shown: &[Element]) -> Vec<Flaw> {
    let labels =
        Vec::from_iter(card.annotations.iter().filter(|each| each.is_label()).map(Annotation::label));
    training::mistakes(shown, &labels).iter().filter(|_| card.complete).map(Flaw::from).collect()
}
