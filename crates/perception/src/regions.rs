//! What a person would point at: the detector's elements and the marks of the pixels, made one.

use detector::{DEFAULT_MIN_SCORE, Detector, IconName};
use screen::{Class, Element, Frame, Rect};
use serde::{Deserialize, Serialize};

use crate::layout::{coincide, holds, is_container, is_glyph, is_next_line};
use crate::pixels::{Grey, Mark, Origin, marks};
use crate::{Error, Style};

/// The least score of an element that can still confirm what is expected there.
pub(crate) const MIN_FAINT_SCORE: f32 = 0.15;
/// The marks bear an element out, so it may be fainter than those that the window shows.
const MIN_MARKED_SCORE: f32 = 0.3;
/// In shorter sides of the screen. Anything flatter is a bar or a row of dots.
const MIN_LINE_HEIGHT: f32 = 0.016;
/// Of an icon's longer side, likewise.
const ICON_SIZES: std::ops::Range<f32> = 0.015..0.2;
/// The room that the detector's boxes leave around their ink, likewise.
const BOX_MARGIN: f32 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Text,
    Glyph,
    Picture,
}

/// A text, however many lines it wraps over, a glyph or a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub kind: Kind,
    /// The tight bounds of what is drawn.
    pub ink: Rect,
    /// Those parts of the ink that may be text.
    pub lines: Vec<Rect>,
    /// That of its button or field, if it has one. None if the detector missed it.
    pub class: Option<Class>,
    /// Likewise.
    pub bounds: Rect,
    /// It is a detail of a picture.
    pub is_detail: bool,
    pub icon: IconName,
}

impl Region {
    pub fn bare(kind: Kind, ink: Rect, class: Option<Class>) -> Self {
        Self { kind, ink, lines: vec![], class, bounds: ink, is_detail: false, icon: IconName::default() }
    }

    /// A part of this text, on these `lines`.
    pub fn part(&self, lines: Vec<Rect>) -> Self {
        let ink = lines.iter().copied().reduce(|all, line| all.union(&line)).unwrap_or(self.ink);
        Self { lines, ..Self::bare(Kind::Text, ink, self.class.clone()) }
    }

    pub(crate) fn take_in(&mut self, line: Rect) {
        (self.ink, self.bounds) = (self.ink.union(&line), self.bounds.union(&line));
        self.lines.push(line);
    }

    pub fn is(&self, class: &Class) -> bool {
        self.class.as_ref() == Some(class)
    }

    pub fn is_toggle(&self) -> bool {
        self.class.as_ref().is_some_and(Class::has_state)
    }

    /// Where it is best touched. The middle of a text that wraps may be bare.
    pub fn longest_line(&self) -> Rect {
        self.lines.iter().copied().max_by(|a, b| a.width().total_cmp(&b.width())).unwrap_or(self.ink)
    }

    /// Its first line, or all of it if it has none.
    pub fn head(&self) -> Rect {
        self.lines.first().copied().unwrap_or(self.ink)
    }
}

impl From<&Element> for Region {
    fn from(element: &Element) -> Self {
        Self::bare(Kind::Glyph, element.bounds, Some(element.class.clone()))
    }
}

/// From the top, and the pictures last.
pub(crate) fn regions(
    frame: &Frame,
    grey: &Grey,
    all: &[Element],
    detector: &Detector,
) -> Result<Vec<Region>, Error> {
    let min_score = |class: &Class| if *class == Class::IMAGE { DEFAULT_MIN_SCORE } else { MIN_MARKED_SCORE };
    let elements =
        Vec::from_iter(all.iter().filter(|element| element.score >= min_score(&element.class)).cloned());
    let marks = marks(grey, &elements);
    let mut regions = Vec::<Region>::new();
    for mark in &marks {
        let region = region(mark, &marks, grey, &elements);
        match regions.iter_mut().rev().find(|above| wraps_into(above, &region, grey, &elements)) {
            Some(above) => {
                above.take_in(region.ink);
                above.bounds = above.bounds.union(&region.bounds);
            }
            None => regions.push(region),
        }
    }
    name_icons(&mut regions, frame, grey.side(), all, detector)?;
    rejoin_digits(&mut regions, frame);
    for picture in elements.iter().filter(|element| element.class == Class::IMAGE) {
        let icon = IconName { sure: picture.icon.clone(), possible: vec![] };
        regions.push(Region { icon, ..Region::bare(Kind::Picture, picture.bounds, Some(Class::IMAGE)) });
    }
    Ok(regions)
}

pub(crate) fn container<'a>(elements: &'a [Element], ink: &Rect) -> Option<&'a Element> {
    let around = elements.iter().filter(|element| {
        element.score >= MIN_MARKED_SCORE && is_container(&element.class) && holds(&element.bounds, ink)
    });
    // Of two classes for one box, the likelier comes first.
    around.reduce(|best, next| if next.bounds.area() < 0.6 * best.bounds.area() { next } else { best })
}

fn region(&Mark { ink, origin }: &Mark, marks: &[Mark], grey: &Grey, elements: &[Element]) -> Region {
    let is_own = |element: &&Element| match origin {
        Origin::Glyph => is_glyph(&element.class) && coincide(&element.bounds, &ink),
        Origin::Line => element.class == Class::TEXT && coincide(&element.bounds, &ink),
        Origin::Detail => false,
    };
    let class = elements.iter().find(is_own).map(|own| own.class.clone());
    let is_legible = ink.height() > MIN_LINE_HEIGHT * grey.side();
    let is_text =
        origin != Origin::Glyph && (class.is_some() || is_legible && ink.width() > 2.2 * ink.height());
    let mut region = Region::bare(if is_text { Kind::Text } else { Kind::Glyph }, ink, class);
    // The detector takes a lone digit or letter for an icon.
    region.lines.extend(Some(ink).filter(|_| !region.is_toggle()));
    region.is_detail = origin == Origin::Detail;
    // An icon in a field or in a wide button does something of its own.
    let is_its = |around: &&Element| {
        (is_text || around.bounds.width() < 2.0 * around.bounds.height())
            && !is_stepper(&around.bounds, marks)
    };
    if let Some(around) = container(elements, &ink).filter(is_its)
        && !region.is_toggle()
    {
        (region.class, region.bounds) = (Some(around.class.clone()), around.bounds.union(&ink));
    }
    region
}

/// Whether a box holds nothing but short signs side by side, as in "− 2 +". Each is then a control of its own.
fn is_stepper(bounds: &Rect, marks: &[Mark]) -> bool {
    let held = Vec::from_iter(marks.iter().map(|mark| mark.ink).filter(|ink| holds(bounds, ink)));
    let is_short = |ink: &Rect| ink.width() < 0.9 * bounds.height();
    held.len() >= 2 && bounds.width() > 1.5 * bounds.height() && held.iter().all(is_short)
}

/// Also those that the detector missed, or took for something else.
fn name_icons(
    regions: &mut [Region],
    frame: &Frame,
    side: f32,
    elements: &[Element],
    detector: &Detector,
) -> Result<(), Error> {
    let may_be_an_icon = |region: &&mut Region| {
        let (width, height) = (region.ink.width(), region.ink.height());
        let is_sign = region.kind == Kind::Glyph || width < 1.3 * height || height < MIN_LINE_HEIGHT * side;
        is_sign
            && !region.is_detail
            && !region.is_toggle()
            && ICON_SIZES.contains(&(width.max(height) / side))
    };
    let icons = Vec::from_iter(regions.iter_mut().filter(may_be_an_icon));
    let boxes = Vec::from_iter(icons.iter().map(|icon| icon.ink.grown(BOX_MARGIN * side)));
    for (region, guess) in icons.into_iter().zip(detector.name_icons(frame, &boxes)?) {
        let is_own =
            |element: &&Element| element.class == Class::ICON && coincide(&element.bounds, &region.ink);
        let boxed = elements.iter().find(is_own).and_then(|element| element.icon.clone());
        // A letter looks like many an icon, but a plus and a minus mean the same as either.
        let is_meant =
            |name: &String| region.kind == Kind::Glyph || ["add", "remove"].contains(&name.as_str());
        region.icon = IconName { sure: boxed.or(guess.sure).filter(is_meant), ..guess };
    }
    Ok(())
}

/// The detector takes the digit of "Tab 2" for an icon. Unlike an icon, it is set just as the word before it.
fn rejoin_digits(regions: &mut Vec<Region>, frame: &Frame) {
    for at in (0..regions.len()).rev() {
        let Region { kind, ink: sign, .. } = regions[at];
        if kind != Kind::Glyph
            || regions[at].is_toggle()
            || regions[at].icon.sure.is_some()
            || sign.width() > 0.85 * sign.height()
        {
            continue;
        }
        let ends_with_it = |text: &&mut Region| {
            let (line, slack) = (text.ink, 0.1 * sign.height() + 1.0);
            let is_placed = (0.0..0.6 * sign.height()).contains(&(sign.x0 - line.x1))
                && (sign.y0 - line.y0).abs() < slack;
            text.kind == Kind::Text
                && text.lines.len() == 1
                && is_placed
                && Style::of(frame, &line).is_like(&Style::of(frame, &sign))
        };
        if let Some(text) = regions.iter_mut().find(ends_with_it) {
            (text.ink, text.bounds) = (text.ink.union(&sign), text.bounds.union(&sign));
            text.lines = vec![text.ink];
            regions.remove(at);
        }
    }
}

/// Whether `next` goes on with the paragraph `above`, unlike a second line in a smaller or paler type.
fn wraps_into(above: &Region, next: &Region, grey: &Grey, elements: &[Element]) -> bool {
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
