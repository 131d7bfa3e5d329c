//! What a person would point at: the detector's elements and the marks of the pixels, made one.

use detector::DEFAULT_MIN_SCORE;
use screen::{Class, Element, Rect};

use crate::layout::{coincide, holds, is_container, is_glyph, is_next_line};
use crate::patch::Kind;
use crate::pixels::{Grey, Mark, Origin, marks};

/// The least score of an element that can still confirm what is expected there.
pub(crate) const FAINTEST: f32 = 0.15;
/// The marks bear an element out, so it may be fainter than those that the window shows.
const BORNE_OUT: f32 = 0.3;
/// In shorter sides of the screen. Anything flatter is a bar or a row of dots.
const LOWEST_LINE: f32 = 0.016;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Thing {
    pub kind: Kind,
    pub ink: Rect,
    /// Those parts of the ink that may be text.
    pub lines: Vec<Rect>,
    /// That of its button or field, if it has one. None if the detector missed it.
    pub class: Option<Class>,
    /// Likewise.
    pub bounds: Rect,
    /// It is a detail of a picture.
    pub is_detail: bool,
}

impl Thing {
    pub(crate) fn bare(kind: Kind, ink: Rect, class: Option<Class>) -> Self {
        Self { kind, ink, lines: vec![], class, bounds: ink, is_detail: false }
    }

    pub(crate) fn is(&self, class: &Class) -> bool {
        self.class.as_ref() == Some(class)
    }
}

/// From the top, and the pictures last.
pub(crate) fn things(grey: &Grey, elements: &[Element]) -> Vec<Thing> {
    let least_score = |class: &Class| if *class == Class::IMAGE { DEFAULT_MIN_SCORE } else { BORNE_OUT };
    let elements: Vec<_> =
        elements.iter().filter(|element| element.score >= least_score(&element.class)).cloned().collect();
    let mut things = Vec::<Thing>::new();
    for mark in marks(grey, &elements) {
        let thing = thing(mark, grey, &elements);
        match things.iter_mut().rev().find(|above| wraps_into(above, &thing, grey, &elements)) {
            Some(above) => {
                (above.ink, above.bounds) = (above.ink.union(&thing.ink), above.bounds.union(&thing.bounds));
                above.lines.push(thing.ink);
            }
            None => things.push(thing),
        }
    }
    let pictures = elements.iter().filter(|element| element.class == Class::IMAGE);
    things.extend(pictures.map(|picture| Thing::bare(Kind::Picture, picture.bounds, Some(Class::IMAGE))));
    things
}

/// The smallest button or field that holds `ink`.
pub(crate) fn container<'a>(elements: &'a [Element], ink: &Rect) -> Option<&'a Element> {
    let around = elements.iter().filter(|element| {
        element.score >= BORNE_OUT && is_container(&element.class) && holds(&element.bounds, ink)
    });
    // Of two classes for one box, the likelier comes first.
    around.reduce(|best, next| if next.bounds.area() < 0.6 * best.bounds.area() { next } else { best })
}

fn thing(Mark { ink, origin }: Mark, grey: &Grey, elements: &[Element]) -> Thing {
    let is_own = |element: &&Element| match origin {
        Origin::Glyph => is_glyph(&element.class) && coincide(&element.bounds, &ink),
        Origin::Line => element.class == Class::TEXT && coincide(&element.bounds, &ink),
        Origin::Detail => false,
    };
    let class = elements.iter().find(is_own).map(|own| own.class.clone());
    let is_legible = ink.height() > LOWEST_LINE * grey.width.min(grey.height) as f32;
    let is_text =
        origin != Origin::Glyph && (class.is_some() || is_legible && ink.width() > 2.2 * ink.height());
    let mut thing = Thing::bare(if is_text { Kind::Text } else { Kind::Glyph }, ink, class);
    // The detector takes a lone digit or letter for an icon.
    thing.lines.extend(Some(ink).filter(|_| !thing.class.as_ref().is_some_and(Class::has_state)));
    thing.is_detail = origin == Origin::Detail;
    // An icon in a field or in a wide button does something of its own.
    let is_its = |around: &&Element| is_text || around.bounds.width() < 2.0 * around.bounds.height();
    if let Some(around) = container(elements, &ink).filter(is_its)
        && !thing.class.as_ref().is_some_and(Class::has_state)
    {
        (thing.class, thing.bounds) = (Some(around.class.clone()), around.bounds.union(&ink));
    }
    thing
}

/// Whether `next` goes on with the paragraph `above`, unlike a second line in a smaller or paler type.
fn wraps_into(above: &Thing, next: &Thing, grey: &Grey, elements: &[Element]) -> bool {
    let (Some(last), Kind::Text, Kind::Text) = (above.lines.last(), above.kind, next.kind) else {
        return false;
    };
    let has_both = |text: &Element| {
        text.class == Class::TEXT
            && [last, &next.ink].iter().all(|line| text.bounds.intersection(line).area() > 0.5 * line.area())
    };
    is_next_line(last, &next.ink)
        && last.width() > 0.7 * next.ink.width()
        && elements.iter().any(has_both)
        && [Grey::contrast, Grey::ascent]
            .iter()
            .all(|of| (0.85..1.18).contains(&(of(grey, last) / of(grey, &next.ink))))
}
