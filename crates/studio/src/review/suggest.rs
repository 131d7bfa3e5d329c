//! What is offered on a frame: a box for each spot, and the corrections that were made to the same elements elsewhere.

use locator::Specimen;
use screen::{Class, Element, Frame, Rect};

use super::edit::replaces;
use super::messages::{Annotation, LabelStatus, Reason, Spot, Suggestion};
use super::record::FrameRecord;
use super::store::FrameStore;

/// The latest corrections are offered, from at most this many frames.
const MAX_CORRECTIONS: usize = 120;
const MAX_FRAMES: usize = 12;

/// `faint` are the detector's boxes below the threshold, best first.
pub(super) fn for_spots(
    record: &FrameRecord,
    annotations: &[Annotation],
    faint: &[Element],
    frame: &Frame,
) -> Vec<Suggestion> {
    let mut suggestions = Vec::<Suggestion>::new();
    for Spot { reason, bounds, class } in record.spots.iter().filter(|_| !record.complete) {
        let Some(bounds) = bounds else { continue };
        let is_doubt = *reason >= Reason::Flicker;
        // The pixels know an element's edges better than a detector that all but missed it.
        let bounds = (!is_doubt).then(|| perception::snap(frame, bounds)).flatten().unwrap_or(*bounds);
        let seen = faint.iter().find(|element| element.bounds.iou(&bounds) > 0.5);
        if is_doubt && seen.is_none() {
            continue;
        }
        let by_shape = if bounds.width() < 1.6 * bounds.height() { Class::ICON } else { Class::BUTTON };
        let is_guess = is_doubt || class.is_none();
        let class = class.clone().or(seen.map(|element| element.class.clone())).unwrap_or(by_shape);
        let mut known = annotations.iter().chain(suggestions.iter().map(|other| &other.annotation));
        if known.all(|other| other.bounds.iou(&bounds) < 0.5) {
            let annotation = Annotation { class, bounds, standing: LabelStatus::Corrected };
            suggestions.push(Suggestion { annotation, reason: Some(*reason), is_guess });
        }
    }
    suggestions
}

/// The pixels of the elements that were corrected last, the latest first.
#[derive(Default)]
pub(super) struct Corrections(Vec<Corrected>);

struct Corrected {
    /// A frame's name and revision.
    source: (String, u32),
    specimens: Vec<(Annotation, Specimen)>,
}

fn is_correction(annotation: &Annotation) -> bool {
    matches!(annotation.standing, LabelStatus::Corrected | LabelStatus::Rejected)
}

impl Corrections {
    pub(super) fn renew(&mut self, store: &FrameStore) {
        let mut records: Vec<_> =
            store.records().filter(|(_, record)| record.annotations.iter().any(is_correction)).collect();
        records.sort_by_key(|(_, record)| std::cmp::Reverse(record.changed));
        let mut earlier = std::mem::take(&mut self.0);
        let corrected = |(id, record): (&str, &FrameRecord)| {
            let source = (id.to_owned(), record.revision);
            if let Some(index) = earlier.iter().position(|known| known.source == source) {
                return Some(earlier.swap_remove(index));
            }
            // A picture that has gone is reported when its own frame is opened.
            let frame =
                Frame::open(&store.picture(id, record)).ok().filter(|frame| frame.size() == record.size)?;
            // A box that was deleted and drawn again was no false one.
            let is_redrawn = |old: &Annotation| {
                old.standing == LabelStatus::Rejected
                    && record.annotations.iter().any(|new| new.is_label() && replaces(new, old))
            };
            let made =
                record.annotations.iter().rev().filter(|each| is_correction(each) && !is_redrawn(each));
            let specimens = made.map(|each| (each.clone(), Specimen::cut(&frame, &each.bounds))).collect();
            Some(Corrected { source, specimens })
        };
        self.0 = records.into_iter().take(MAX_FRAMES).filter_map(corrected).collect();
    }

    pub(super) fn offered(&self, annotations: &[Annotation], frame: &Frame) -> Vec<Suggestion> {
        let latest = self.0.iter().flat_map(|corrected| &corrected.specimens).take(MAX_CORRECTIONS);
        let places = Specimen::find_all(latest.clone().map(|(_, specimen)| specimen), frame);
        let again = |((made, _), places): (&(Annotation, _), Vec<Rect>)| {
            Vec::from_iter(places.into_iter().map(|bounds| Annotation { bounds, ..made.clone() }))
        };
        let mut found: Vec<_> = latest.zip(places).flat_map(again).collect();
        // A box that is added takes the place of a false one, which then needs no offer of its own.
        found.sort_by_key(|each| each.standing == LabelStatus::Rejected);
        let mut offers = Vec::<Annotation>::new();
        for offer in found.iter().filter_map(|found| still_to_do(found, annotations)) {
            let is_taken = |bounds: &Rect| offers.iter().any(|other| other.bounds.iou(bounds) > 0.5);
            offers.extend((!is_taken(&offer.bounds)).then_some(offer));
        }
        offers
            .into_iter()
            .map(|annotation| Suggestion { annotation, reason: None, is_guess: false })
            .collect()
    }
}

fn still_to_do(found: &Annotation, annotations: &[Annotation]) -> Option<Annotation> {
    let is_open = |each: &&Annotation| each.standing == LabelStatus::Proposed;
    if found.standing == LabelStatus::Rejected {
        let false_box = annotations.iter().filter(is_open).find(|each| each.is_like(found))?;
        return Some(Annotation { standing: LabelStatus::Rejected, ..false_box.clone() });
    }
    let settles =
        |each: &Annotation| each.is_like(found) || each.is_label() && each.bounds.iou(&found.bounds) > 0.6;
    (!annotations.iter().any(settles)).then(|| found.clone())
}
