//! Which thing a touch means.

use screen::{Class, Point, Rect};

use crate::Error;
use crate::layout::{distance, gaps, holds, least};
use crate::patch::Kind;
use crate::scene::Scene;
use crate::text::words;
use crate::things::{Thing, container};

/// In shorter sides of the screen: by how much a touch may miss, and how much of a texture is kept.
pub(super) const SLIP: f32 = 0.02;
const SPOT: f32 = 0.14;
/// A larger share of the screen is a backdrop, and not a picture to be touched as a whole.
const LARGEST_PICTURE: f32 = 0.35;

#[derive(Clone)]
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

impl Subject {
    pub(super) fn is_bare_spot(&self) -> bool {
        self.class.is_none() && self.face.as_ref().is_some_and(|face| face.kind == Kind::Picture)
    }

    /// The first part of a line such as "Standard $4.50", if that is what was touched.
    pub(super) fn name_before_price(&self, scene: &Scene, at: Point) -> Result<Option<Thing>, Error> {
        let is_line = |face: &&Thing| face.kind == Kind::Text && face.lines.len() == 1;
        let Some(face) = self.face.as_ref().filter(is_line) else { return Ok(None) };
        let text = scene.text(&face.lines)?.unwrap_or_default();
        let Some(name) = words::before_price(&text) else { return Ok(None) };
        for end in scene.grey.word_ends(&face.ink).into_iter().rev().take_while(|&end| end > at.x) {
            let ink = Rect::new(face.ink.x0, face.ink.y0, end, face.ink.y1);
            if scene.text(&[ink])?.is_some_and(|read| words::same(&read, name)) {
                return Ok(Some(Thing { ink, lines: vec![ink], ..face.clone() }));
            }
        }
        Ok(None)
    }
}

pub(super) fn at(scene: &Scene, at: Point) -> Result<Subject, Error> {
    let (touch, side) = (Rect::around(at, 1.0, 1.0), scene.side());
    let marks = || scene.things.iter().filter(|thing| thing.kind != Kind::Picture && !thing.is_detail);
    let away = |thing: &&Thing| distance(&thing.ink, &touch);
    // Of two that hold the touch, the smaller.
    let closeness =
        |thing: &&Thing| (away(thing) < SLIP * side).then(|| away(thing) + thing.ink.area() / side / side);
    if let Some(thing) = least(marks(), closeness) {
        return captioned(scene, thing);
    }
    // Words on a picture, or on what was taken for one.
    for detail in scene.things.iter().filter(|thing| thing.is_detail && thing.ink.contains(at)) {
        if scene.text(&detail.lines)?.is_some_and(|text| words::is_name(&text)) {
            return Ok(Subject::from(&Thing { kind: Kind::Text, ..detail.clone() }));
        }
    }
    if let Some(around) = container(&scene.elements, &touch) {
        let inside = || marks().filter(|thing| holds(&around.bounds, &thing.ink));
        let face = least(inside(), |thing| (thing.kind == Kind::Text).then(|| away(thing)))
            .or_else(|| least(inside(), |thing| (around.class != Class::TEXT_FIELD).then(|| away(thing))));
        if face.is_some() || around.class == Class::TEXT_FIELD {
            return Ok(Subject {
                face: face.cloned(),
                class: Some(around.class.clone()),
                bounds: around.bounds,
            });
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
        return Ok(text.into());
    }
    let bounds = Rect::around(at, SPOT * side, SPOT * side).intersection(&scene.whole());
    let face = (!scene.grey.is_plain(&bounds)).then(|| Thing::bare(Kind::Picture, bounds, None));
    Ok(Subject { face, class: None, bounds })
}

/// An icon with a caption is known by that, as it changes when it is chosen. A figure under it is no caption.
fn captioned(scene: &Scene, thing: &Thing) -> Result<Subject, Error> {
    let icon = thing.ink;
    let is_icon = thing.kind != Kind::Text
        && icon.width() < 0.2 * scene.side()
        && !thing.class.as_ref().is_some_and(Class::has_state);
    let is_caption = |text: &&Thing| {
        let is_under = (text.ink.centre().x - icon.centre().x).abs() < 0.4 * text.ink.height()
            && (0.0..1.3 * text.ink.height()).contains(&(text.ink.y0 - icon.y1));
        is_icon && text.kind == Kind::Text && text.class.is_some() && is_under
    };
    Ok(match scene.things.iter().find(is_caption) {
        Some(caption) if scene.text(&caption.lines)?.is_some_and(|text| words::is_name(&text)) => {
            Subject { bounds: caption.bounds.union(&thing.bounds), ..caption.into() }
        }
        _ => thing.into(),
    })
}
