//! Finds a target by the words that a person wrote. If a recorded target's words were edited, its look gives only its kind.

use detector::DEFAULT_MIN_SCORE;
use screen::{Class, Rect};

use super::face::{Likeness, sightings};
use super::{Contender, Effort, usual_scale, verdict};
use crate::layout::{OUT_OF_ROW, coincide, holds, least, remoteness};
use crate::patch::Kind;
use crate::pattern::Pattern;
use crate::scene::Scene;
use crate::target::is_edited;
use crate::text::words;
use crate::things::{FAINTEST, Thing};
use crate::{Candidate, Error, Look, Search, Target};

/// Two things whose `remoteness` from a label differs by less are equally near.
const AS_NEAR: f32 = 0.3;
/// A text that is less like the wanted one is not worth showing as a miss.
const NEAR_MISS: f32 = 0.5;

/// A thing, and how well it fits: 1 if it is what was asked for.
type Fit = (Thing, f32);

pub(super) fn find(scene: &Scene, target: &Target) -> Result<Search, Error> {
    let look = target.look.as_ref();
    let fits = match (&target.text, look) {
        (text, Some(look))
            if !is_edited(text, look.text()) && (target.class.is_none() || target.class == look.class) =>
        {
            like(scene, look)?
        }
        (Some(text), _) => saying(scene, text)?,
        (None, _) if target.class.is_some() => {
            // A faint element will do where a label bears it out.
            let least_score = if target.near.is_some() { FAINTEST } else { DEFAULT_MIN_SCORE };
            of_class(scene, |class| Some(class) == target.class.as_ref(), least_score)
        }
        (None, _) if target.near.is_some() => {
            scene.things.iter().filter(|thing| !thing.is_detail).map(|thing| (thing.clone(), 1.0)).collect()
        }
        (None, _) => return Err(Error::EmptyTarget),
    };
    choose(scene, target, fits)
}

/// The value beside a label that is not the recorded one: a text in the recorded column.
pub(super) fn find_slot(scene: &Scene, target: &Target, look: &Look) -> Result<Search, Error> {
    if look.is(&Class::TEXT_FIELD) || target.near.is_none() {
        return find(scene, target);
    }
    let (scale, ink) = (usual_scale(scene, look), look.ink());
    let in_column = |thing: &&Thing| {
        let from_right = scene.whole().x1 - scale * (look.screen.width as f32 - ink.centre().x);
        let reach = (thing.ink.width() + scale * ink.width()) / 2.0;
        [scale * ink.centre().x, from_right].iter().any(|x| (x - thing.ink.centre().x).abs() < reach)
    };
    let texts = scene.things.iter().filter(|thing| !thing.lines.is_empty()).filter(in_column);
    choose(scene, target, texts.map(|thing| (thing.clone(), 1.0)).collect())
}

fn choose(scene: &Scene, target: &Target, mut fits: Vec<Fit>) -> Result<Search, Error> {
    let recorded_class = target.look.as_ref().and_then(|look| look.class.as_ref());
    if let Some(class) = target.class.as_ref().filter(|&class| Some(class) != recorded_class) {
        fits.iter_mut().filter(|(thing, _)| !has_class(scene, thing, class)).for_each(|(_, fit)| *fit *= 0.7);
    }
    if let Some(near) = &target.near {
        let labels: Vec<_> = saying(scene, near)?.into_iter().filter(|(_, fit)| *fit == 1.0).collect();
        let chosen: Vec<_> = labels.iter().flat_map(|(label, _)| nearest(scene, &fits, &label.ink)).collect();
        fits.iter_mut().filter(|(thing, _)| !chosen.contains(&thing.ink)).for_each(|(_, fit)| *fit *= 0.7);
        // A row between two rules may be boxed as a field, and its label is no part of its value.
        for (thing, _) in fits.iter_mut().filter(|(thing, _)| !thing.lines.is_empty()) {
            if labels.iter().any(|(label, _)| holds(&thing.bounds, &label.ink)) {
                thing.bounds = thing.ink;
            }
        }
    }

    let contender = |(thing, fit): Fit| {
        let is_as_recorded = recorded_class.is_none_or(|class| thing.is(class));
        let score = fit * if is_as_recorded { 1.0 } else { 0.9 };
        Contender {
            candidate: Candidate { bounds: thing.bounds, point: thing.ink.centre(), score },
            ink: thing.ink,
            qualifies: fit == 1.0,
            familiar: true,
            dimmed: scene.panel().is_some_and(|panel| !panel.contains(thing.ink.centre())),
        }
    };
    Ok(verdict(fits.into_iter().map(contender).collect()))
}

/// The things that say `text`, and those that nearly do.
fn saying(scene: &Scene, text: &str) -> Result<Vec<Fit>, Error> {
    let mut fits = vec![];
    scene.reader.ok_or(Error::NoTextModel)?;
    for thing in &scene.things {
        let Some((ink, read)) = scene.text_from(thing, text)? else { continue };
        let fit = if words::same(&read, text) { 1.0 } else { 0.9 * words::likeness(&read, text) };
        if fit > 0.9 * NEAR_MISS {
            fits.push((Thing { ink, bounds: thing.bounds.union(&ink), ..thing.clone() }, fit));
        }
    }
    Ok(fits)
}

/// The things of the look's sort, in any row.
fn like(scene: &Scene, look: &Look) -> Result<Vec<Fit>, Error> {
    let is_stateful = |class: &Class| class.has_state() || *class == Class::TEXT_FIELD;
    let mut fits = vec![];
    if let Some(own) = look.class.as_ref().filter(|class| is_stateful(class) || look.face.is_none()) {
        fits = of_class(scene, |class| class == own || class.has_state() && own.has_state(), FAINTEST);
    }
    if let Some(face) = &look.face {
        for (seen, likeness) in
            sightings(scene, &Pattern::of(face), usual_scale(scene, look), Effort::Thorough)?
        {
            if likeness == Likeness::Same && !fits.iter().any(|(known, _)| coincide(&known.ink, &seen.ink)) {
                let thing = Thing::bare(face.kind, seen.ink, look.class.clone());
                fits.push((Thing { bounds: seen.pose.rect(&look.bounds), ..thing }, 1.0));
            }
        }
    }
    Ok(fits)
}

fn of_class(scene: &Scene, is_wanted: impl Fn(&Class) -> bool, least_score: f32) -> Vec<Fit> {
    let elements =
        scene.elements.iter().filter(|element| is_wanted(&element.class) && element.score >= least_score);
    elements
        .map(|element| (Thing::bare(Kind::Glyph, element.bounds, Some(element.class.clone())), 1.0))
        .collect()
}

/// A button and the text in it are one thing, of both classes.
fn has_class(scene: &Scene, thing: &Thing, class: &Class) -> bool {
    thing.is(class)
        || *class == Class::TEXT && thing.kind == Kind::Text
        || scene.elements.iter().any(|element| element.class == *class && holds(&element.bounds, &thing.ink))
}

/// The inks of the fitting things that `label` names: the nearest, and any that are as near.
fn nearest(scene: &Scene, fits: &[Fit], label: &Rect) -> Vec<Rect> {
    let from_label = |thing: &Thing| {
        if holds(label, &thing.ink) {
            return None;
        }
        // A field's hint, or a button's own text.
        let far = if holds(&thing.bounds, label) { 0.0 } else { remoteness(&thing.bounds, label)? };
        // Above or under a label is near it only for what no other text names better.
        let others = scene
            .things
            .iter()
            .filter(|other| other.kind == Kind::Text && !coincide(&other.ink, &thing.bounds));
        let is_taken = || {
            let best = least(others.clone(), |other| remoteness(&thing.bounds, &other.ink));
            best.is_some_and(|best| !coincide(&best.ink, label))
        };
        (far < OUT_OF_ROW || !is_taken()).then_some(far)
    };
    let fitting = fits.iter().filter(|(_, fit)| *fit == 1.0);
    let near: Vec<_> = fitting.filter_map(|(thing, _)| Some((from_label(thing)?, thing.ink))).collect();
    let best = near.iter().map(|(far, _)| *far).fold(f32::MAX, f32::min);
    near.into_iter().filter(|(far, _)| *far < best + AS_NEAR).map(|(_, ink)| ink).collect()
}
