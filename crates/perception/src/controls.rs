//! The field, switch, check box or radio button that a text is the label of.

use detector::DEFAULT_MIN_SCORE;
use screen::{Class, Element, Rect};

use crate::layout::{coincide, gaps, holds, in_one_row, least};
use crate::{Region, Screen};

/// A text whose gap to a control is under this share of another's has the better claim to it.
const CLEARLY_NEARER: f32 = 0.7;
/// In heights of the label, the widest gap down to its field.
const MAX_LABEL_GAP: f32 = 2.5;
/// In shorter sides of the screen.
const FIELD_HEIGHTS: std::ops::Range<f32> = 0.06..0.4;

impl Screen {
    /// Each with its likeliest class. A faint box is not trusted, since any round icon would pass for off.
    pub fn toggles(&self) -> Vec<&Element> {
        let mut toggles = Vec::<&Element>::new();
        for element in self.elements().iter().filter(|element| element.class.has_state()) {
            if !toggles.iter().any(|known| coincide(&known.bounds, &element.bounds)) {
                toggles.push(element);
            }
        }
        toggles
    }

    /// The toggle that `region` is, or those that it is the label of.
    pub fn toggles_of(&self, region: &Region) -> Vec<&Element> {
        let is_lit = |toggle: &Rect| !self.layers().is_dimmed(toggle.centre());
        let is_its = |toggle: &Rect| {
            coincide(&region.bounds, toggle)
                || !region.lines.is_empty()
                    && is_lit(toggle)
                    && names(&region.bounds, toggle, self.line_boxes())
        };
        self.toggles().into_iter().filter(|toggle| is_its(&toggle.bounds)).collect()
    }

    /// The field that `label` stands in, before or over.
    pub fn field_of(&self, label: &Rect) -> Option<Rect> {
        // A faint box is borne out by a label beside it, but any text over a line looks faintly like a field.
        let is_a_field = |element: &&Element| {
            element.class == Class::TEXT_FIELD
                && (element.score >= DEFAULT_MIN_SCORE
                    || !self.line_boxes().any(|line| holds(&element.bounds, line)))
        };
        let boxed = self.all_elements().iter().filter(is_a_field);
        let is_a_box = |surface: &&Rect| {
            let is_other =
                |element: &Element| element.class != Class::TEXT_FIELD && element.bounds.iou(surface) > 0.6;
            FIELD_HEIGHTS.contains(&(surface.height() / self.side()))
                && (2.0 * surface.height()..0.98 * self.whole().x1).contains(&surface.width())
                && self.line_boxes().filter(|line| holds(surface, line)).count() <= 1
                && !self.elements().iter().any(is_other)
        };
        let fields =
            boxed.map(|field| field.bounds).chain(self.borders().surfaces.iter().filter(is_a_box).copied());
        least(fields, |field| self.distance_to_field(label, field))
    }

    fn distance_to_field(&self, label: &Rect, field: &Rect) -> Option<f32> {
        let (across, down) = gaps(label, field);
        if across == 0.0 && down == 0.0 {
            return Some(-label.intersection(field).area());
        }
        let between = match down == 0.0 {
            true => Rect::new(label.x1, label.y0, field.x0, label.y1),
            false => Rect::new(label.x0, label.y1, label.x1, field.y0 - 0.015 * self.side()),
        };
        // A hint over its own underline is no label of the next field.
        let is_in_the_way = |other: &Rect| other.intersection(&between.grown(-1.0)).area() > 0.0;
        let is_before = down == 0.0 && field.x0 > label.x1;
        let is_over = across == 0.0 && field.y0 > label.y1 && down < MAX_LABEL_GAP * label.height();
        let is_clear = !self.line_boxes().chain(&self.borders().rules).any(is_in_the_way);
        ((is_before || is_over) && is_clear).then_some(if is_before { across } else { self.side() + down })
    }
}

/// Whether `toggle` is in the row of `label`, and is not that of another of the `texts`, as in "( ) Yes  ( ) No".
fn names<'a>(label: &Rect, toggle: &Rect, mut texts: impl Iterator<Item = &'a Rect>) -> bool {
    let across = |a: &Rect, b: &Rect| gaps(a, b).0;
    // A second line under the label is no rival.
    let is_rival = |text: &Rect| {
        across(text, label) > 0.0
            && in_one_row(text, toggle)
            && across(text, toggle) < CLEARLY_NEARER * across(label, toggle)
    };
    in_one_row(label, toggle) && !texts.any(is_rival)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_names_the_toggles_in_its_row_that_no_other_text_does() {
        let text = |x: f32, y: f32, width: f32| Rect::new(x, y, x + width, y + 16.0);
        let mark = |x: f32, y: f32| Rect::new(x, y - 2.0, x + 20.0, y + 18.0);
        let texts @ [yes, no, title, _] = [
            text(50.0, 20.0, 40.0),
            text(160.0, 20.0, 30.0),
            text(20.0, 100.0, 60.0),
            text(20.0, 122.0, 250.0),
        ];
        let toggles = [mark(20.0, 20.0), mark(130.0, 20.0), mark(290.0, 111.0), mark(330.0, 111.0)];
        for (label, expected) in [
            (yes, [true, false, false, false]),
            (no, [false, true, false, false]),
            (title, [false, false, true, true]),
        ] {
            assert_eq!(toggles.map(|toggle| names(&label, &toggle, texts.iter())), expected, "{label:?}");
        }
    }
}
