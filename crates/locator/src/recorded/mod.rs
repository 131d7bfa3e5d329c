//! Finds a recorded target: the places that could be it, their features, and one fitted score.

mod candidates;
mod features;
mod neighbours;
mod scorer;
mod sightings;

use perception::layout::{coincide, holds};
use perception::{Region, Screen};
use screen::{Class, Point, Rect, Scaling};

use self::candidates::{Place, places};
pub use self::features::Features;
pub(crate) use self::neighbours::{Neighbours, Support};
use self::scorer::SCORER;
use crate::look::Twins;
use crate::template::Template;
use crate::{Candidate, Doubt, Error, Look, Miss, Search};

const MAX_MISSES: usize = 3;
const MIN_TELLING_WORDS: usize = 4;
const MIN_PLACING_NEIGHBOURS: usize = 3;
/// A place with this probability cannot be ruled out.
const MIN_POSSIBLE: f32 = 0.25;

/// Reading is slow, so a search first tries with little of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Quick,
    Thorough,
}

/// A place that meets all that a look insists on.
struct Contender {
    candidate: Candidate,
    features: Features,
    is_familiar: bool,
    is_redrawn: bool,
    is_dimmed: bool,
}

pub(crate) fn find(screen: &Screen, look: &Look) -> Result<Search, Error> {
    if look.face.is_none() && look.neighbours.is_empty() && look.class.is_none() {
        return Ok(on_a_bare_screen(screen, look));
    }
    match verdict(look, contenders(screen, look, Effort::Quick)?) {
        quick @ (Search::Found { familiar: true, .. } | Search::Dimmed(_)) => Ok(quick),
        _ => Ok(verdict(look, contenders(screen, look, Effort::Thorough)?)),
    }
}

pub(crate) fn features(
    screen: &Screen,
    look: &Look,
    effort: Effort,
) -> Result<Vec<(Candidate, Features)>, Error> {
    Ok(contenders(screen, look, effort)?.0.into_iter().map(|one| (one.candidate, one.features)).collect())
}

/// All that has the face of `look`, whatever is around it.
pub(crate) fn copies(screen: &Screen, look: &Look) -> Result<Vec<Region>, Error> {
    let Some(face) = &look.face else { return Ok(vec![]) };
    let all = sightings::copies(screen, &Template::of(face), usual_scale(screen, look), &|_| true)?;
    let region = |ink: Rect, bounds| Region { bounds, ..Region::bare(face.kind, ink, look.class.clone()) };
    let same_colour = all.into_iter().filter(|seen| candidates::has_colour(screen, look, &seen.ink));
    Ok(same_colour.map(|seen| region(seen.ink, seen.pose.rect(&look.bounds))).collect())
}

/// Whether `ink` is over or under where `look` was, as seen from either edge.
pub(crate) fn is_in_column(screen: &Screen, look: &Look, ink: &Rect) -> bool {
    let (scale, own) = (usual_scale(screen, look), look.ink());
    let from_right = screen.whole().x1 - scale * (look.screen.width as f32 - own.centre().x);
    let reach = (ink.width() + scale * own.width()) / 2.0;
    [scale * own.centre().x, from_right].iter().any(|x| (x - ink.centre().x).abs() < reach)
}

/// How much larger all is than it was recorded, if the app fills the screen alike.
fn usual_scale(screen: &Screen, look: &Look) -> f32 {
    screen.side() / look.side()
}

/// Also gives the places that have its face, but not its label.
fn contenders(
    screen: &Screen,
    look: &Look,
    effort: Effort,
) -> Result<(Vec<Contender>, Vec<Candidate>), Error> {
    let mut places = places(screen, look, effort)?;
    if places.is_empty() && look.face.is_some() {
        return Ok(Default::default());
    }
    let inks = Vec::from_iter(places.iter().map(|place| place.region.ink));
    let neighbours = Neighbours::find(screen, look, effort, look.face.as_ref().map(|_| &inks[..]))?;
    if look.face.is_none() {
        places.extend(candidates::spots(screen, look, &neighbours, &inks));
    }
    places.retain(|place| place.has_face || !neighbours.is_label(&place.region.ink));
    let labelled =
        neighbours.named_by_label(&Vec::from_iter(places.iter().map(|place| place.region.clone())));
    let (mut contenders, mut strays) = (vec![], vec![]);
    let support = |place: &Place| {
        neighbours.around(&place.recorded, &place.region.ink, labelled.contains(&place.region.ink))
    };
    let all = Vec::from_iter(places.iter().map(|place| (place, support(place))));
    for (place, support) in &all {
        let candidate = candidate(screen, look, place, support);
        // Where only the label says which it is, nothing else can stand in for that.
        let needs_label = look.is_one_of_many() || look.is_named() && !place.has_face;
        if needs_label && look.label().is_some() && !support.has_label {
            strays.extend(place.has_face.then_some(candidate));
            continue;
        }
        // A field that has neither its words, its label nor its neighbours is some other field.
        let is_a_stranger = !place.has_face && !support.has_label && support.on_their_side < MIN_POSSIBLE;
        if look.is(&Class::TEXT_FIELD) && !look.neighbours.is_empty() && is_a_stranger {
            continue;
        }
        contenders.push(Contender {
            features: Features::of(screen, look, effort, place, support, &all),
            is_familiar: support.is_familiar(look),
            is_redrawn: look.has_a_steady_face()
                && place.seen.is_none_or(|seen| seen.correlation < candidates::MIN_SAME_CORRELATION),
            is_dimmed: support.is_dimmed(
                screen,
                &place.region.ink,
                place.seen.filter(|_| place.has_face).map(|seen| seen.gain),
            ),
            candidate,
        });
    }
    Ok((contenders, strays))
}

fn verdict(look: &Look, (mut contenders, strays): (Vec<Contender>, Vec<Candidate>)) -> Search {
    let probabilities = SCORER.probabilities(contenders.iter().map(|one| &one.features));
    contenders.iter_mut().zip(probabilities).for_each(|(one, probability)| one.candidate.score = probability);
    // Several words that are on the screen only once name it as surely as a written target does.
    if let [only] = &mut contenders[..]
        && only.features.has_same_words()
        && look.twins == Twins::None
        && look.text().is_some_and(|text| text.split(' ').count() >= MIN_TELLING_WORDS)
    {
        only.candidate.score = only.candidate.score.max(SCORER.threshold);
    }
    // A bare spot shows nothing, and a field may show anything. So their neighbours alone say where they are.
    if (look.face.is_none() || look.is(&Class::TEXT_FIELD)) && look.neighbours.len() >= MIN_PLACING_NEIGHBOURS
    {
        for one in contenders.iter_mut().filter(|one| one.features.is_placed_by_neighbours()) {
            one.candidate.score = one.candidate.score.max(SCORER.threshold);
        }
    }
    contenders.sort_by(|a, b| b.candidate.score.total_cmp(&a.candidate.score));
    let candidates = |all: &[&Contender]| Vec::from_iter(all.iter().map(|one| one.candidate.clone()));
    let Some(best) = contenders
        .first()
        .filter(|best| best.candidate.score >= MIN_POSSIBLE / contenders.len().min(4) as f32)
    else {
        if let Some(label) = look.label_text().filter(|_| !strays.is_empty() && contenders.is_empty()) {
            let found = look.text().map_or("its like".into(), |text| format!("“{text}”"));
            return Search::Absent(
                Miss::Unmet { found, but: format!("not in the row of “{label}”") },
                strays,
            );
        }
        return Search::Absent(
            Miss::Nowhere,
            candidates(&Vec::from_iter(contenders.iter().take(MAX_MISSES))),
        );
    };
    // The old position counts, but decides alone only for what does not scroll.
    let is_in_play = |one: &&Contender| {
        one.candidate.score >= MIN_POSSIBLE * best.candidate.score
            || !look.floats
                && one.is_dimmed == best.is_dimmed
                && one.features.equals_but_for_place(&best.features)
    };
    let in_play = Vec::from_iter(contenders.iter().filter(is_in_play));
    match in_play.iter().map(|one| one.candidate.score).sum::<f32>() {
        total if total < MIN_POSSIBLE => Search::Absent(Miss::Nowhere, candidates(&in_play)),
        _ if in_play.iter().all(|one| one.is_dimmed) => Search::Dimmed(best.candidate.clone()),
        total if total < SCORER.threshold => Search::Unsure(Doubt::Resemblance, candidates(&in_play)),
        _ if in_play.len() > 1 => Search::Ambiguous(candidates(&in_play)),
        _ => Search::Found {
            candidate: best.candidate.clone(),
            familiar: best.is_familiar,
            redrawn: best.is_redrawn,
        },
    }
}

/// With nothing to go by, a bare spot is only on a screen that is as bare.
fn on_a_bare_screen(screen: &Screen, look: &Look) -> Search {
    let present_from_recorded = Scaling::new(screen.whole(), look.screen.rect());
    let (bounds, point) =
        (present_from_recorded.rect(&look.bounds), present_from_recorded.point(look.point()));
    match screen.grey().is_plain(&bounds) && screen.all_elements().len() < 3 {
        true => Search::Found {
            candidate: Candidate { bounds, point, score: 1.0 },
            familiar: true,
            redrawn: false,
        },
        false => Search::Absent(Miss::Nowhere, vec![]),
    }
}

fn candidate(screen: &Screen, look: &Look, place: &Place, support: &Support) -> Candidate {
    let (ink, touched) = (place.region.ink, look.point());
    let around = screen.container(&ink).filter(|around| look.is(&around.class));
    let bounds = match (around, place.seen) {
        (Some(around), _) => around.bounds,
        (None, Some(seen)) if look.bounds != place.recorded && !look.is_value => {
            seen.pose.rect(&look.bounds).intersection(&screen.whole())
        }
        (None, _) => ink,
    };
    // Beside its face, a touch may now meet something else.
    let is_clear = |point: &Point| {
        let spot = Rect::around(*point, 1.0, 1.0);
        let is_in_the_way = |other: &Region| holds(&other.ink, &spot) && !coincide(&other.ink, &bounds);
        let has_left_its_box = look.bounds.contains(touched) && !bounds.contains(*point);
        let is_unchanged = support.is_familiar(look) && place.seen.is_some_and(|seen| seen.correlation > 0.9);
        screen.whole().contains(*point)
            && (is_unchanged || !screen.regions().iter().any(is_in_the_way) && !has_left_its_box)
    };
    let point = match place.recorded.contains(touched) {
        true => Scaling::new(ink, place.recorded).point(touched),
        false => place
            .seen
            .filter(|_| place.has_face)
            .map(|seen| seen.pose.point(touched))
            .filter(is_clear)
            .unwrap_or(ink.centre()),
    };
    Candidate { bounds, point, score: 0.0 }
}
