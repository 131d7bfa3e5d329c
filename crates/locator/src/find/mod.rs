//! From a target to a place, or to the reason why there is none.

mod absence;
mod control;
mod face;
mod loading;
mod recorded;
mod slot;
mod surroundings;
mod written;

use screen::Rect;

pub(crate) use self::absence::rule_out;
pub(crate) use self::control::control;
pub(crate) use self::face::lookalikes;
pub(crate) use self::loading::{is_bare, is_content};
pub(crate) use self::surroundings::Surroundings;
use crate::layout::coincide;
use crate::scene::Scene;
use crate::target::is_edited;
use crate::{Candidate, Error, Look, Search, Target};

/// Two scores that differ by less are equally good.
const MARGIN: f32 = 0.06;
const MOST_MISSES: usize = 3;

/// Reading is slow, so a search first tries with little of it.
#[derive(Clone, Copy, PartialEq)]
enum Effort {
    Quick,
    Thorough,
}

/// A place that was considered.
struct Contender {
    candidate: Candidate,
    /// Contenders whose inks coincide are one.
    ink: Rect,
    /// Whether it would do, if it had no rival.
    qualifies: bool,
    familiar: bool,
    dimmed: bool,
}

pub(crate) fn target(scene: &Scene, target: &Target) -> Result<Search, Error> {
    match target.unedited_look() {
        Some(look) => recorded::find(scene, look),
        None => written::find(scene, target),
    }
}

pub(crate) fn slot(scene: &Scene, target: &Target) -> Result<Search, Error> {
    match (target.unedited_look(), &target.look) {
        (Some(look), _) => slot::find(scene, look),
        (None, Some(look)) if !is_edited(&target.text, look.text()) => {
            written::find_slot(scene, target, look)
        }
        (None, _) => written::find(scene, target),
    }
}

fn verdict(mut contenders: Vec<Contender>) -> Search {
    contenders
        .sort_by(|a, b| b.qualifies.cmp(&a.qualifies).then(b.candidate.score.total_cmp(&a.candidate.score)));
    let mut distinct = Vec::<Contender>::new();
    for contender in contenders {
        if !distinct.iter().any(|better| coincide(&better.ink, &contender.ink)) {
            distinct.push(contender);
        }
    }
    let Some(best) = distinct.first().filter(|best| best.qualifies).map(|best| best.candidate.clone()) else {
        return Search::Absent(distinct.into_iter().take(MOST_MISSES).map(|miss| miss.candidate).collect());
    };
    distinct.retain(|rival| rival.qualifies && !rival.dimmed && rival.candidate.score > best.score - MARGIN);
    match distinct.as_slice() {
        [] => Search::Dimmed(best),
        [only] => Search::Found { candidate: only.candidate.clone(), familiar: only.familiar },
        _ => Search::Ambiguous(distinct.into_iter().map(|rival| rival.candidate).collect()),
    }
}

/// How much larger all is than it was recorded, if the app fills the screen alike.
fn usual_scale(scene: &Scene, look: &Look) -> f32 {
    scene.side() / look.side()
}

/// By how much the screen is wider and taller than the recorded one at `scale`.
fn spare_room(scene: &Scene, look: &Look, scale: f32) -> (f32, f32) {
    let whole = scene.whole();
    (whole.x1 - scale * look.screen.width as f32, whole.y1 - scale * look.screen.height as f32)
}
