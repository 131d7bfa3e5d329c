//! Which region a touch means.

use perception::layout::{distance, gaps, holds, least};
use perception::{Error, Kind, Region, Screen, words};
use screen::{Class, Point, Rect};

use crate::patch::Part;

/// In shorter sides of the screen: by how much a touch may miss, and how much of a texture is kept.
pub(super) const SLIP: f32 = 0.02;
const SPOT: f32 = 0.14;
/// A larger share of the screen is a backdrop, and not a picture to be touched as a whole.
const MAX_PICTURE: f32 = 0.35;

#[derive(Clone)]
pub(super) struct Subject {
    /// What it is known by, which need not be under the touch.
    pub face: Option<Region>,
    pub class: Option<Class>,
    pub bounds: Rect,
    /// If its face is a part of a line: which kind, and its words.
    pub part: Option<(Part, String)>,
}

impl From<&Region> for Subject {
    fn from(region: &Region) -> Self {
        Self { face: Some(region.clone()), class: region.class.clone(), bounds: region.bounds, part: None }
    }
}

impl Subject {
    pub(super) fn is_bare_spot(&self) -> bool {
        self.class.is_none() && self.face.as_ref().is_some_and(|face| face.kind == Kind::Picture)
    }

    /// The part of its line that was touched, with its words: a link, or the name in "Standard $4.50".
    pub(super) fn part(&self, screen: &Screen, at: Point) -> Result<Option<Self>, Error> {
        let Some(face) = self.face.as_ref().filter(|face| face.kind == Kind::Text) else { return Ok(None) };
        let touch = Rect::around(at, 1.0, 1.0);
        if let Some((link, said)) = screen.link_at(&touch)?.filter(|(_, said)| words::is_name(said)) {
            let touched =
                link.part(Vec::from_iter(least(link.lines.clone(), |line| Some(distance(line, &touch)))));
            return Ok(Some(Self { part: Some((Part::Link, said)), ..Self::from(&touched) }));
        }
        let text = screen.text(&face.lines)?.filter(|_| face.lines.len() == 1).unwrap_or_default();
        let Some(name) = words::before_amount(&text) else { return Ok(None) };
        for word in screen.grey().word_boxes(&face.ink).iter().rev().skip(1).take_while(|word| word.x1 > at.x)
        {
            let ink = Rect::new(face.ink.x0, face.ink.y0, word.x1, face.ink.y1);
            if screen.text(&[ink])?.is_some_and(|read| words::same(&read, name)) {
                let (face, part) = (Some(face.part(vec![ink])), Some((Part::BeforeAmount, name.into())));
                return Ok(Some(Self { face, part, ..self.clone() }));
            }
        }
        Ok(None)
    }
}

pub(super) fn at(screen: &Screen, at: Point) -> Result<Subject, Error> {
    let (touch, side) = (Rect::around(at, 1.0, 1.0), screen.side());
    let button = screen.container(&touch).filter(|around| around.class == Class::BUTTON);
    // A button may float over a paragraph.
    let is_behind =
        |region: &Region| button.is_some_and(|button| region.ink.area() > 2.0 * button.bounds.area());
    let marks = || {
        screen
            .regions()
            .iter()
            .filter(|region| region.kind != Kind::Picture && !region.is_detail && !is_behind(region))
    };
    let away = |region: &&Region| distance(&region.ink, &touch);
    // Of two that hold the touch, the smaller.
    let closeness = |region: &&Region| {
        (away(region) < SLIP * side).then(|| away(region) + region.ink.area() / side / side)
    };
    if let Some(region) = least(marks(), closeness) {
        return captioned(screen, region);
    }
    // Words on a picture, or on what was taken for one.
    for detail in screen.regions().iter().filter(|region| region.is_detail && region.ink.contains(at)) {
        if screen.text(&detail.lines)?.is_some_and(|text| words::is_name(&text)) {
            return Ok(Subject::from(&Region { kind: Kind::Text, ..detail.clone() }));
        }
    }
    if let Some(around) = screen.container(&touch) {
        let inside = || marks().filter(|region| holds(&around.bounds, &region.ink));
        // A stepper's parts are not the box's own, and each is a control.
        if let Some(part) = least(inside(), |region| Some(away(region)))
            && inside().count() > 1
            && inside().all(|region| region.bounds == region.ink)
        {
            return Ok(part.into());
        }
        let face = least(inside(), |region| (region.kind == Kind::Text).then(|| away(region)))
            .or_else(|| least(inside(), |region| (around.class != Class::TEXT_FIELD).then(|| away(region))));
        if face.is_some() || around.class == Class::TEXT_FIELD {
            return Ok(Subject {
                face: face.cloned(),
                class: Some(around.class.clone()),
                bounds: around.bounds,
                part: None,
            });
        }
    }
    let is_under = |region: &Region| {
        region.kind == Kind::Picture
            && region.ink.contains(at)
            && region.ink.area() < MAX_PICTURE * screen.whole().area()
    };
    if let Some(picture) = least(screen.regions(), |region| is_under(region).then(|| region.ink.area()))
        && !screen.grey().is_blank(&picture.ink)
    {
        return captioned(screen, picture);
    }
    // The bare part of a row means the text at its start.
    let in_row = |region: &&Region| {
        let (across, down) = gaps(&region.ink, &touch);
        let is_before = region.ink.x0 < at.x || across < 0.1 * side;
        (region.kind == Kind::Text && is_before && down < 0.035 * side).then_some(across + 10.0 * down)
    };
    if let Some(text) = least(marks(), in_row) {
        return Ok(text.into());
    }
    let bounds = Rect::around(at, SPOT * side, SPOT * side).intersection(&screen.whole());
    let face = (!screen.grey().is_plain(&bounds)).then(|| Region::bare(Kind::Picture, bounds, None));
    Ok(Subject { face, class: None, bounds, part: None })
}

/// An icon with a caption is known by that, as it changes when it is chosen. A figure under it is no caption.
fn captioned(screen: &Screen, region: &Region) -> Result<Subject, Error> {
    let icon = region.ink;
    let is_icon = region.kind != Kind::Text && icon.width() < 0.2 * screen.side() && !region.is_toggle();
    let is_caption = |text: &&Region| {
        let is_under = (text.ink.centre().x - icon.centre().x).abs() < 0.4 * text.ink.height()
            && (0.0..1.3 * text.ink.height()).contains(&(text.ink.y0 - icon.y1));
        is_icon && text.kind == Kind::Text && text.class.is_some() && is_under
    };
    Ok(match screen.regions().iter().find(is_caption) {
        Some(caption) if screen.text(&caption.lines)?.is_some_and(|text| words::is_name(&text)) => {
            Subject { bounds: caption.bounds.union(&region.bounds), ..caption.into() }
        }
        _ => region.into(),
    })
}
