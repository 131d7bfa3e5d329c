//! Finds a place by its neighbours alone: for a value, a field or a switch, whose face comes and goes.

use screen::{Class, Element, Rect};

use super::face::{Likeness, sightings};
use super::recorded::closeness;
use super::surroundings::Support;
use super::{Contender, Effort, Surroundings, spare_room, usual_scale, verdict};
use crate::layout::{Pose, coincide, least};
use crate::look::{Role, Twins};
use crate::patch::Kind;
use crate::pattern::Pattern;
use crate::scene::Scene;
use crate::things::Thing;
use crate::{Candidate, Error, Look, Search};

/// How many neighbours are sought all over the screen, to say where the rest should be.
const GUIDES: usize = 4;
/// A list's row between two rules looks faintly like a field, and is another row once its words are gone.
const SURE_FIELD: f32 = 0.5;

/// Whatever text is now where the recorded one was.
pub(super) fn find(scene: &Scene, look: &Look) -> Result<Search, Error> {
    if look.is(&Class::TEXT_FIELD) || look.face.as_ref().is_none_or(|face| face.kind != Kind::Text) {
        return super::recorded::find(scene, look);
    }
    let by_neighbours = search(scene, look, |pose, _| {
        let value = value_at(scene, look, pose)?;
        Some(if look.is(&Class::BUTTON) { value.bounds } else { value.ink })
    })?;
    Ok(match (by_neighbours, look.twins) {
        // With all around it changed, its old text is the only sign of it.
        (Search::Absent(_), Twins::None) if !look.is_named() => super::recorded::find(scene, look)?,
        (search, _) => search,
    })
}

/// A field whatever it shows, a switch in either state, or a bare spot.
pub(super) fn find_stateful(scene: &Scene, look: &Look) -> Result<Search, Error> {
    search(scene, look, |pose, support| {
        let expected = pose.rect(&look.bounds);
        if look.is(&Class::TEXT_FIELD) {
            field_at(scene, look, pose).or((support.share > 0.7 && look.face.is_none()).then_some(expected))
        } else if look.face.is_some() {
            toggle_at(scene, look, pose).filter(|_| support.has_label)
        } else {
            scene.whole().contains(pose.point(look.point())).then_some(expected)
        }
    })
}

/// By its neighbours alone, since another in its list may now have the face that it had.
pub(super) fn find_unlabelled_toggle(scene: &Scene, look: &Look) -> Result<Search, Error> {
    search(scene, look, |pose, _| toggle_at(scene, look, pose))
}

/// `occupant` gives the bounds of what is at a pose, if that is of the right sort.
fn search(
    scene: &Scene,
    look: &Look,
    occupant: impl Fn(Pose, &Support) -> Option<Rect>,
) -> Result<Search, Error> {
    let (surroundings, mut search) = (Surroundings::new(scene, look), Search::Absent(vec![]));
    for effort in [Effort::Quick, Effort::Thorough] {
        let mut contenders = vec![];
        for pose in poses(scene, look, &surroundings, effort)? {
            let support = surroundings.around(pose, effort)?;
            let (bounds, familiar) = (occupant(pose, &support), support.is_familiar(look));
            let is_there =
                if look.is_named() { support.has_label } else { familiar && support.telling >= 0.5 };
            let (qualifies, bounds) =
                (is_there && bounds.is_some(), bounds.unwrap_or(pose.rect(&look.bounds)));
            let score = 0.5 + 0.45 * support.share + 0.05 * closeness(scene, look, pose);
            let dimmed = qualifies && support.is_dimmed(scene, &bounds, None);
            let carried = Some(pose.point(look.point())).filter(|&point| bounds.contains(point));
            let candidate = Candidate { bounds, point: carried.unwrap_or(bounds.centre()), score };
            contenders.push(Contender { candidate, ink: bounds, qualifies, familiar, dimmed });
        }
        search = verdict(contenders);
        if !matches!(search, Search::Absent(_)) {
            break;
        }
    }
    Ok(search)
}

/// Where the nearest neighbours put the target, each for itself.
fn poses(
    scene: &Scene,
    look: &Look,
    surroundings: &Surroundings,
    effort: Effort,
) -> Result<Vec<Pose>, Error> {
    let (usual, centre) = (usual_scale(scene, look), look.ink().centre());
    if look.neighbours.is_empty() {
        // With nothing to go by, a bare spot is only on a screen that is as bare.
        let middle = Pose::new(scene.whole().centre(), look.screen.rect().centre(), usual);
        let is_bare = look.face.is_none()
            && scene.grey.is_plain(&middle.rect(&look.bounds))
            && scene.elements.len() < 3;
        return Ok(Vec::from_iter(is_bare.then_some(middle)));
    }
    let guides =
        look.neighbours.iter().zip(&surroundings.patterns).filter(|(next, _)| next.role != Role::Common);
    let mut poses = Vec::<Pose>::new();
    for (_, pattern) in guides.take(if look.is_named() { 1 } else { GUIDES }) {
        if effort == Effort::Thorough && pattern.patch.kind != Kind::Text {
            continue;
        }
        for (seen, _) in
            sightings(scene, pattern, usual, effort)?.iter().filter(|(_, like)| *like == Likeness::Same)
        {
            // An error in the scale grows with the distance.
            let scale = if (seen.pose.scale / usual - 1.0).abs() < 0.06 { usual } else { seen.pose.scale };
            let pose = Pose::new(seen.ink.centre(), pattern.patch.ink.centre(), scale);
            let is_known = |known: &Pose| {
                let (a, b) = (known.point(centre), pose.point(centre));
                (a.x - b.x).hypot(a.y - b.y) < 0.02 * scene.side()
            };
            if !poses.iter().any(is_known) {
                poses.push(pose);
            }
        }
    }
    Ok(poses)
}

/// How far `ink` is from where `pose` puts `recorded`, if it is level with that. A wider screen may move it along.
fn offset(scene: &Scene, look: &Look, pose: Pose, recorded: &Rect, ink: &Rect) -> Option<f32> {
    let (expected, wider) = (pose.rect(recorded), spare_room(scene, look, pose.scale).0);
    let is_level = expected.intersection(ink).height() > 0.5 * expected.height().min(ink.height());
    let offsets = [ink.x0 - expected.x0, ink.centre().x - expected.centre().x, ink.x1 - expected.x1];
    let moved =
        offsets.into_iter().flat_map(|offset| [0.0, 0.5, 1.0].map(|share| (offset - share * wider).abs()));
    moved.reduce(f32::min).filter(|&offset| is_level && offset < 0.08 * scene.side())
}

fn value_at<'a>(scene: &'a Scene, look: &Look, pose: Pose) -> Option<&'a Thing> {
    let is_label =
        |thing: &Thing| look.label().is_some_and(|label| coincide(&pose.rect(&label.ink), &thing.ink));
    let texts = scene.things.iter().filter(|thing| !thing.lines.is_empty() && !is_label(thing));
    least(texts, |thing| offset(scene, look, pose, &look.ink(), &thing.ink))
}

fn field_at(scene: &Scene, look: &Look, pose: Pose) -> Option<Rect> {
    let is_field = |element: &&Element| {
        element.class == Class::TEXT_FIELD && (look.face.is_none() || element.score >= SURE_FIELD)
    };
    least(scene.elements.iter().filter(is_field).map(|field| field.bounds), |field| {
        offset(scene, look, pose, &look.bounds, field)
    })
}

/// A switch, a check box or a radio button of the recorded size.
fn toggle_at(scene: &Scene, look: &Look, pose: Pose) -> Option<Rect> {
    let (face, expected) = (look.face.as_ref()?, pose.rect(&look.ink()));
    let has_size =
        |ink: &Rect| Rect::around(expected.centre(), ink.width(), ink.height()).iou(&expected) > 0.5;
    let toggles =
        || scene.elements.iter().filter(|element| element.class.has_state()).map(|toggle| toggle.bounds);
    let was_toggle = look.is_toggle();
    let glyphs = scene.things.iter().filter(|_| was_toggle).map(|thing| thing.ink);
    let found =
        least(glyphs.chain(toggles()).filter(has_size), |ink| offset(scene, look, pose, &face.ink, ink));
    // It may be too pale for the marks and the detector alike.
    let unchanged =
        || Pattern::of(face).sight(&scene.grey, pose).filter(|seen| was_toggle && seen.fit > 0.85);
    found.or_else(|| Some(unchanged()?.ink))
}
