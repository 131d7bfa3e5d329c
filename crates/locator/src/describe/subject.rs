//! Which thing a touch means.

use screen::{Class, Point, Rect};

use crate::layout::{distance, gaps, holds, is_toggle, least};
use crate::patch::Kind;
use crate::scene::Scene;
use crate::things::{Thing, container};

/// In shorter sides of the screen: by how much a touch may miss, and how much of a texture is kept.
const SLIP: f32 = 0.02;
const SPOT: f32 = 0.14;
/// A larger share of the screen is a backdrop, and not a picture to be touched as a whole.
const LARGEST_PICTURE: f32 = 0.35;

pub(super) struct Subject {
    /// What it is known by, which need not be under the touch.
    pub face: Option<Thing>,
    pub class: Option<Class>,
    pub bounds: Rect,
}

impl From<&Thing> for Subject {
    fn from(thing: &Thing) -> Self {
        Self { face: Some(thing.clone()), class: thing.class.clone(), bounds: thing.bounds }
    }
}

pub(super) fn at(scene: &Scene, at: Point) -> Subject {
    let (touch, side) = (Rect::around(at, 1.0, 1.0), scene.side());
    let marks = || scene.things.iter().filter(|thing| thing.kind != Kind::Picture && !thing.is_detail);
    let away = |thing: &&Thing| distance(&thing.ink, &touch);
    // Of two that hold the touch, the smaller.
    let closeness =
        |thing: &&Thing| (away(thing) < SLIP * side).then(|| away(thing) + thing.ink.area() / side / side);
    if let Some(thing) = least(marks(), closeness) {
        return captioned(scene, thing);
    }
    if let Some(around) = container(&scene.elements, &touch) {
        let inside = || marks().filter(|thing| holds(&around.bounds, &thing.ink));
        let face = least(inside(), |thing| (thing.kind == Kind::Text).then(|| away(thing)))
            .or_else(|| least(inside(), |thing| (around.class != Class::OTHERS).then(|| away(thing))));
        if face.is_some() || around.class == Class::OTHERS {
            return Subject { face: face.cloned(), class: Some(around.class.clone()), bounds: around.bounds };
        }
    }
    let is_under = |thing: &Thing| {
        thing.kind == Kind::Picture
            && thing.ink.contains(at)
            && thing.ink.area() < LARGEST_PICTURE * scene.whole().area()
    };
    if let Some(picture) = least(&scene.things, |thing| is_under(thing).then(|| thing.ink.area()))
        && !scene.grey.is_blank(&picture.ink)
    {
        return captioned(scene, picture);
    }
    // The bare part of a row means the text at its start.
    let in_row = |thing: &&Thing| {
        let (across, down) = gaps(&thing.ink, &touch);
        let is_before = thing.ink.x0 < at.x || across < 0.1 * side;
        (thing.kind == Kind::Text && is_before && down < 0.035 * side).then_some(across + 10.0 * down)
    };
    if let Some(text) = least(marks(), in_row) {
        return text.into();
    }
    let bounds = Rect::around(at, SPOT * side, SPOT * side).intersection(&scene.whole());
    let face = (!scene.grey.is_plain(&bounds)).then(|| Thing::bare(Kind::Picture, bounds, None));
    Subject { face, class: None, bounds }
}

/// An icon with a caption is known by that, as it changes when it is chosen.
fn captioned(scene: &Scene, thing: &Thing) -> Subject {
    let (icon, is_icon) = (thing.ink, thing.kind != Kind::Text && thing.ink.width() < 0.2 * scene.side());
    let is_caption = |text: &&Thing| {
        let is_under = (text.ink.centre().x - icon.centre().x).abs() < 0.4 * text.ink.height()
            && (0.0..1.3 * text.ink.height()).contains(&(text.ink.y0 - icon.y1));
        text.kind == Kind::Text && text.class.is_some() && is_under
    };
    match scene.things.iter().find(is_caption) {
        Some(caption) if is_icon && !thing.class.as_ref().is_some_and(is_toggle) => {
            Subject { bounds: caption.bounds.union(&thing.bounds), ..caption.into() }
        }
        _ => thing.into(),
    }
}
