//! From a target to the switch, check box or radio button that it means: itself, or the one in its row.

use detector::DEFAULT_MIN_SCORE;
use screen::{Element, Rect};

use super::slot;
use crate::layout::{coincide, gaps, in_one_row};
use crate::patch::Kind;
use crate::scene::Scene;
use crate::{Candidate, Control, Error, Look, Search, Target};

/// A text whose gap to a control is under this share of another's has the better claim to it.
const CLEARLY_NEARER: f32 = 0.7;

pub(crate) fn control(scene: &Scene, target: &Target) -> Result<Control, Error> {
    let is_text = target.text.is_some() || target.look.as_ref().is_some_and(|look| shows(look, Kind::Text));
    // Beside a text, such a class is that of the control in its row.
    let class = target.class.as_ref().filter(|class| is_text && class.has_state());
    let search = match target.unedited_look() {
        Some(look) if shows(look, Kind::Glyph) && look.label().is_none() && !look.neighbours.is_empty() => {
            slot::find_unlabelled_toggle(scene, look)?
        }
        _ if class.is_some() => super::target(scene, &Target { class: None, ..target.clone() })?,
        _ => super::target(scene, target)?,
    };
    let places = match search {
        Search::Found { candidate, .. } => vec![candidate],
        // A page's title often has the words of its main switch.
        Search::Ambiguous(all) if is_text && target.look.is_none() => all,
        search => return Ok(Control::Unfound(search)),
    };
    let mut controls = shown_controls(scene);
    controls.retain(|control| {
        let is_meant = |Candidate { bounds, .. }: &Candidate| {
            coincide(bounds, &control.bounds) || is_text && names(scene, bounds, &control.bounds)
        };
        class.is_none_or(|class| control.class == *class) && places.iter().any(is_meant)
    });
    let candidate =
        |&Element { bounds, score, .. }: &Element| Candidate { bounds, point: bounds.centre(), score };
    Ok(match controls[..] {
        [] => Control::Lacking(places),
        [only] => Control::One { candidate: candidate(only), on: only.on },
        _ => Control::Several(controls.into_iter().map(candidate).collect()),
    })
}

fn shows(look: &Look, kind: Kind) -> bool {
    look.face.as_ref().is_some_and(|face| face.kind == kind)
}

/// Each with its likeliest class. A faint box is not trusted, since any round icon would pass for off.
fn shown_controls<'a>(scene: &'a Scene) -> Vec<&'a Element> {
    let mut controls = Vec::<&Element>::new();
    for element in &scene.elements {
        let is_new = !controls.iter().any(|known| coincide(&known.bounds, &element.bounds));
        if element.class.has_state() && element.score >= DEFAULT_MIN_SCORE && is_new {
            controls.push(element);
        }
    }
    controls
}

/// Whether `control` is in the row of `label`, and is not another text's, as in "( ) Yes  ( ) No".
fn names(scene: &Scene, label: &Rect, control: &Rect) -> bool {
    let across = |a: &Rect, b: &Rect| gaps(a, b).0;
    // A second line under the label is no rival.
    let is_rival = |text: &Rect| {
        across(text, label) > 0.0
            && in_one_row(text, control)
            && across(text, control) < CLEARLY_NEARER * across(label, control)
    };
    let is_lit = scene.panel().is_none_or(|panel| panel.contains(control.centre()));
    in_one_row(label, control) && is_lit && !scene.lines().any(is_rival)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use screen::{Class, Frame, Size};

    use super::*;
    use crate::things::Thing;

    #[test]
    fn a_text_names_the_controls_in_its_row_that_no_other_text_does() {
        let text = |x: f32, y: f32, width: f32| Rect::new(x, y, x + width, y + 16.0);
        let mark = |x: f32, y: f32| Rect::new(x, y - 2.0, x + 20.0, y + 18.0);
        let (yes, no) = (text(50.0, 20.0, 40.0), text(160.0, 20.0, 30.0));
        let (title, summary) = (text(20.0, 100.0, 60.0), text(20.0, 122.0, 250.0));
        let mut scene = Scene::new(Arc::new(Frame::filled(Size::new(360, 640), [255; 3])), vec![], None);
        scene.things = [yes, no, title, summary]
            .map(|ink| Thing { lines: vec![ink], ..Thing::bare(Kind::Text, ink, Some(Class::TEXT)) })
            .into();
        let controls = [mark(20.0, 20.0), mark(130.0, 20.0), mark(290.0, 111.0), mark(330.0, 111.0)];
        for (label, expected) in [
            (yes, [true, false, false, false]),
            (no, [false, true, false, false]),
            (title, [false, false, true, true]),
        ] {
            assert_eq!(controls.map(|control| names(&scene, &label, &control)), expected, "{label:?}");
        }
    }
}
