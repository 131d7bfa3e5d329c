//! Chooses what is kept of a target's surroundings, so that it can be told from its twins.

use screen::Class;

use crate::find::{Surroundings, lookalikes};
use crate::layout::{OUT_OF_ROW, coincide, distance, gaps, in_one_row, remoteness};
use crate::look::{Neighbour, Role, Twins};
use crate::patch::{Kind, Patch};
use crate::pattern::Sighting;
use crate::scene::Scene;
use crate::text::words;
use crate::things::Thing;
use crate::{Error, Look};

const USUAL: usize = 6;
const MOST: usize = 10;
/// How far the search goes for one that tells the target from a twin.
const MOST_TRIED: usize = 30;
/// The clock and the signal are no part of an app. In shorter sides of the screen.
const STATUS_BAR: f32 = 0.06;

pub(super) fn add_to(look: &mut Look, scene: &Scene) -> Result<(), Error> {
    let (ink, side) = (look.ink(), scene.side());
    let mut twins = lookalikes(scene, look)?;
    twins.retain(|twin| !coincide(&twin.ink, &ink));
    let is_copy =
        |twin: &&Sighting| twin.fit > 0.85 && (0.9..1.11).contains(&(twin.ink.width() / ink.width()));
    let copies = || twins.iter().filter(is_copy).map(|twin| gaps(&twin.ink, &ink));
    look.twins = if copies().any(|(_, down)| down == 0.0) {
        Twins::InRow
    } else if copies().any(|(across, _)| across == 0.0) {
        Twins::InColumn
    } else if twins.is_empty() {
        Twins::None
    } else {
        Twins::Elsewhere
    };

    let mut others: Vec<_> = scene.things.iter().filter(|thing| is_landmark(thing, look, side)).collect();
    // What is beside a thing belongs to it more than what is above or below.
    let cost = |thing: &Thing| {
        let (across, down) = gaps(&thing.ink, &ink);
        (0.3 * across).hypot(down) + if thing.class.is_none() { 0.1 * side } else { 0.0 }
    };
    let panel = scene.panel().filter(|_| look.on_panel);
    let is_behind = |thing: &Thing| panel.is_some_and(|panel| !panel.contains(thing.ink.centre()));
    let cost = |thing: &Thing| cost(thing) + side * f32::from(is_behind(thing));
    others.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    // For each twin, whether it has the like of `patch` beside it.
    let shared = |patch: &Patch| -> Vec<bool> {
        twins.iter().map(|twin| Surroundings::has(scene, look, patch, twin.pose)).collect()
    };
    let mut label = None;
    for thing in labels(&others, look).into_iter().filter(|thing| !is_behind(thing)) {
        let patch = Patch::cut(&scene.frame, thing, scene.text(&thing.lines)?);

        let is_name = scene.reader.is_none() || patch.text.as_deref().is_some_and(words::is_name);
        let tells = !shared(&patch).contains(&true);
        if tells && (is_name || label.is_none() && patch.text.is_some()) {
            label = Some((thing, patch));
            if is_name {
                break;
            }
        }
    }

    let mut untold = vec![label.is_none(); twins.len()];
    others.retain(|thing| label.as_ref().is_none_or(|(label, _)| thing != label));
    let mut neighbours: Vec<_> =
        label.into_iter().map(|(_, patch)| Neighbour { patch, role: Role::Label }).collect();
    for thing in others.into_iter().take(MOST_TRIED) {
        if neighbours.len() >= if untold.contains(&true) { MOST } else { USUAL } {
            break;
        }
        let mut patch = Patch::cut(&scene.frame, thing, None);
        let shared = shared(&patch);
        if neighbours.len() < USUAL || untold.iter().zip(&shared).any(|(untold, shared)| *untold && !shared) {
            untold.iter_mut().zip(&shared).for_each(|(untold, shared)| *untold &= shared);
            patch.text = if thing.kind == Kind::Text { scene.text(&thing.lines)? } else { None };
            let role = if shared.contains(&true) { Role::Common } else { Role::Landmark };
            neighbours.push(Neighbour { patch, role });
        }
    }
    look.neighbours = neighbours;
    Ok(())
}

/// Whether `thing` is likely to look the same another day.
fn is_landmark(thing: &Thing, look: &Look, side: f32) -> bool {
    let ink = thing.ink;
    !thing.is_detail
        && distance(&ink, &look.ink()) > 0.0
        && ink.y1 > STATUS_BAR * side
        && ink.width().max(ink.height()) > 0.02 * side
        && ink.height() < 0.35 * side
        && !thing.class.as_ref().is_some_and(Class::has_state)
}

/// The texts that may name the target, likeliest first.
fn labels<'a>(others: &[&'a Thing], look: &Look) -> Vec<&'a Thing> {
    let own = if look.is(&Class::TEXT_FIELD) || look.is(&Class::BUTTON) { look.bounds } else { look.ink() };
    let cost = |thing: &Thing| {
        let text = thing.ink;
        let remoteness = remoteness(&own, &thing.lines[0]).filter(|&far| far < OUT_OF_ROW + 2.5)?;
        // A row's name is its first line, and is longer than a count.
        let is_second = others.iter().any(|above| {
            let is_above = above.ink.y1 <= text.y0 && gaps(&above.ink, &text).0 == 0.0;
            above.kind == Kind::Text && is_above && in_one_row(&own, &above.ink)
        });
        let is_short = text.width() < 1.8 * thing.lines[0].height();
        Some(remoteness + 20.0 * f32::from(is_second) + 30.0 * f32::from(is_short))
    };
    let texts = others.iter().filter(|thing| thing.kind == Kind::Text && !thing.is(&Class::TEXT_FIELD));
    let mut texts: Vec<_> = texts.filter_map(|&thing| Some((cost(thing)?, thing))).collect();
    texts.sort_by(|a, b| a.0.total_cmp(&b.0));
    texts.into_iter().map(|(_, thing)| thing).take(4).collect()
}
