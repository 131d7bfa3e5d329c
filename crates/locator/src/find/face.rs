//! Where on a screen a patch shows, by its pixels or by its words.

use screen::{Point, Rect};

use super::{Effort, usual_scale};
use crate::layout::{Pose, coincide, least};
use crate::patch::{Kind, Patch};
use crate::pattern::{Pattern, Sighting};
use crate::scene::Scene;
use crate::text::words;
use crate::things::Thing;
use crate::{Error, Look};

/// More twins than this are not on one screen.
const MOST_PEAKS: usize = 32;
/// Other sizes at which a new version or another device may draw it, as shares of the usual scale.
const OTHER_SCALES: [f32; 8] = [0.88, 1.14, 0.77, 1.3, 0.67, 0.58, 0.5, 0.43];
const SCALES: std::ops::Range<f32> = 0.3..3.0;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Likeness {
    Other,
    /// A glyph or a picture that may have been redrawn, or a text that is cut off elsewhere.
    Similar,
    Same,
}

/// All that could be taken for the face of `look`, on the screen that it is recorded on.
pub(crate) fn lookalikes(scene: &Scene, look: &Look) -> Result<Vec<Sighting>, Error> {
    let Some(face) = &look.face else { return Ok(vec![]) };
    let all = sightings(scene, &Pattern::of(face), usual_scale(scene, look), Effort::Quick)?;
    let mut same: Vec<_> =
        all.into_iter().filter(|(_, like)| *like == Likeness::Same).map(|(seen, _)| seen).collect();
    for seen in by_words(scene, &Pattern::of(face), &scene.whole())? {
        same.extend(Some(seen).filter(|seen| !same.iter().any(|known| coincide(&known.ink, &seen.ink))));
    }
    Ok(same)
}

/// Every place that has something of the pattern, best first.
pub(super) fn sightings(
    scene: &Scene,
    pattern: &Pattern,
    scale: f32,
    effort: Effort,
) -> Result<Vec<(Sighting, Likeness)>, Error> {
    let (whole, patch) = (scene.whole(), pattern.patch);
    let mut poses = pattern.scan(&scene.grey, &whole, scale, MOST_PEAKS);
    if effort == Effort::Thorough && patch.kind != Kind::Text {
        poses.extend(
            OTHER_SCALES.iter().flat_map(|share| pattern.scan(&scene.grey, &whole, share * scale, 3)),
        );
    }
    poses.extend(on_things(scene, pattern, &whole).filter(|pose| SCALES.contains(&(pose.scale / scale))));
    let mut found = Vec::<(Sighting, Likeness)>::new();
    for seen in distinct(scene, pattern, poses) {
        // Once it is found, only a rival that looks as good is worth reading.
        let is_outdone =
            found.iter().any(|(best, like)| *like == Likeness::Same && best.fit > seen.fit + 0.06);
        found.push((
            seen,
            if is_outdone && patch.kind == Kind::Text {
                Likeness::Other
            } else {
                likeness(scene, patch, &seen)?
            },
        ));
    }
    if effort == Effort::Thorough {
        for read in by_words(scene, pattern, &whole)? {
            if !found.iter().any(|(seen, like)| *like == Likeness::Same && coincide(&seen.ink, &read.ink)) {
                found.push((read, Likeness::Same));
            }
        }
        found.splice(0..0, clipped(scene, pattern)?.into_iter().map(|seen| (seen, Likeness::Similar)));
    }
    Ok(found)
}

/// The poses that lay the pattern on a thing of its shape, whose centre is in `window`.
pub(super) fn on_things(scene: &Scene, pattern: &Pattern, window: &Rect) -> impl Iterator<Item = Pose> {
    let inks = scene.things.iter().flat_map(|thing| {
        [&thing.ink].into_iter().chain(thing.lines.iter().filter(|line| **line != thing.ink))
    });
    inks.filter(|ink| window.contains(ink.centre())).filter_map(|ink| pattern.laid_on(ink))
}

/// The best sighting at each place, best first.
pub(super) fn distinct(scene: &Scene, pattern: &Pattern, poses: Vec<Pose>) -> Vec<Sighting> {
    let mut found = Vec::<Sighting>::new();
    for pose in poses {
        let ink = pose.rect(&pattern.patch.ink);
        if !found.iter().any(|known| known.fit > 0.95 && known.ink.iou(&ink) > 0.3) {
            found.extend(pattern.sight(&scene.grey, pose));
        }
    }
    found.sort_by(|a, b| b.fit.total_cmp(&a.fit));
    let is_best =
        |&(at, seen): &(usize, &Sighting)| !found[..at].iter().any(|better| better.ink.iou(&seen.ink) > 0.3);
    found.iter().enumerate().filter(is_best).map(|(_, seen)| *seen).collect()
}

/// Judges by the pixels, and reads a text of which they leave a doubt.
pub(super) fn likeness(scene: &Scene, patch: &Patch, seen: &Sighting) -> Result<Likeness, Error> {
    let grade = |is_same, is_similar| match (is_same, is_similar) {
        (true, _) => Likeness::Same,
        (false, true) => Likeness::Similar,
        (false, false) => Likeness::Other,
    };
    if patch.kind != Kind::Text {
        return Ok(grade(seen.fit > 0.88 && seen.flaw < 0.9, seen.fit > 0.6));
    }
    let (ink, line_height) = (seen.ink, seen.pose.scale * patch.grain);
    let is_longer_by = |heights: f32| {
        scene.lines().any(|line| {
            coincide(line, &ink)
                && line.height() < 1.6 * line_height
                && line.width() > ink.width() + heights * line_height
        })
    };
    // A minus is narrower than a letter, and has too little ink to crowd.
    let may_have_a_sign =
        patch.text.as_ref().is_some_and(|text| text.contains(char::is_numeric)) && is_longer_by(0.2);
    let goes_on = may_have_a_sign || seen.is_crowded && is_longer_by(0.4);
    let Some(text) = patch.text.as_ref().filter(|_| scene.reader.is_some()) else {
        return Ok(grade(seen.fit > 0.88 && seen.flaw < 0.65 && !goes_on, false));
    };
    // One digit differs from another in very few pixels.
    if seen.fit > 0.9 && seen.flaw < if text.contains(char::is_numeric) { 0.25 } else { 0.5 } && !goes_on {
        return Ok(Likeness::Same);
    }
    if seen.fit < 0.7 {
        return Ok(Likeness::Other);
    }
    let texts = scene.things.iter().filter(|thing| !thing.lines.is_empty());
    let thing =
        least(texts, |thing| Some(-thing.ink.intersection(&ink).area()).filter(|&shared| shared < 0.0));
    let read = thing.map(|thing| scene.text_from(thing, text)).transpose()?.flatten().map(|(_, read)| read);
    if read.as_ref().is_some_and(|read| words::same(read, text)) {
        return Ok(Likeness::Same);
    }
    // Its line may be in pieces, or be lost in a picture.
    let is_one_line = patch.ink.height() < 1.5 * patch.grain && !goes_on;
    let is_same = is_one_line && scene.text(&[ink])?.is_some_and(|read| words::same(&read, text));
    let was_cut_off = patch.area.x1 - patch.ink.x1 < 0.2 * patch.grain;
    let text = if was_cut_off { &format!("{text}…") } else { text };
    Ok(grade(is_same, read.is_some_and(|read| words::same_until_cut(&read, text))))
}

/// The things in `window` that say what the patch did, in whatever type.
pub(super) fn by_words(scene: &Scene, pattern: &Pattern, window: &Rect) -> Result<Vec<Sighting>, Error> {
    let (patch, mut found) = (pattern.patch, vec![]);
    let Some(text) = patch.text.as_ref().filter(|_| scene.reader.is_some()) else { return Ok(found) };
    for thing in scene.things.iter().filter(|thing| thing.ink.intersection(window).area() > 0.0) {
        if let Some((ink, _)) = scene.text_from(thing, text)?.filter(|(_, read)| words::same(read, text)) {
            let wraps_alike =
                (ink.height() > 1.5 * thing.lines[0].height()) == (patch.ink.height() > 1.5 * patch.grain);
            let scale = if wraps_alike {
                ink.width() / patch.ink.width()
            } else {
                thing.lines[0].height() / patch.grain
            };
            let seen = pattern.compare(&scene.grey, Pose::new(ink.centre(), patch.ink.centre(), scale));
            // Many an icon reads as a letter.
            found.extend(
                Some(Sighting { ink, ..seen })
                    .filter(|_| thing.kind == Kind::Text || seen.fit > 0.6 || text.chars().count() > 1),
            );
        }
    }
    Ok(found)
}

/// Lines that begin as the patch did, and run into the edge of their box, as a hint does on a narrower phone.
fn clipped(scene: &Scene, pattern: &Pattern) -> Result<Vec<Sighting>, Error> {
    let (patch, mut found) = (pattern.patch, vec![]);
    let Some(text) = &patch.text else { return Ok(found) };
    for Thing { ink, lines, bounds, .. } in scene.things.iter().filter(|thing| thing.lines.len() == 1) {
        let meets_the_edge = bounds.x1 - ink.x1 < (0.5 * ink.height()).min(ink.x0 - bounds.x0);
        if meets_the_edge && scene.text(lines)?.is_some_and(|read| words::is_clipped(&read, text)) {
            let starts = [ink, &patch.ink].map(|ink| Point::new(ink.x0, ink.centre().y));
            let pose = Pose::new(starts[0], starts[1], ink.height() / patch.grain);
            found.push(Sighting { ink: *ink, ..pattern.compare(&scene.grey, pose) });
        }
    }
    Ok(found)
}
