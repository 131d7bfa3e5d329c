//! Targets as Maestro's selectors and points.

use flow::{Share, Text};
use screen::{Class, Point};

use super::script;
use super::yaml::{Fields, inline};
use crate::finder::{Finder, Name};
use crate::quote;
use crate::walk::StepScope;

/// `None` if the target has no name.
pub(super) fn of(finder: &Finder, scope: &mut StepScope) -> Option<Fields> {
    let mut fields = vec![match finder.name.as_ref()? {
        Name::Id(id) => ("id", quote::string(&quote::pattern(id))),
        Name::Description(words) => text(&Text::literal(words), scope),
        Name::Text(words) => text(words, scope),
    }];
    if let Some(near) = finder.near {
        fields.push(beside(near, scope));
    } else if finder.look.is_some() || finder.class.is_some() {
        scope.lose("its target has no selector, and is found by its text alone");
    }
    Some(fields)
}

/// The target itself, or else the text beside it.
pub(super) fn or_neighbour(finder: &Finder, scope: &mut StepScope) -> Option<Fields> {
    of(finder, scope).or_else(|| {
        let neighbour = finder.neighbour()?;
        scope.lose("its target has no selector and no text, so the text near it is sought");
        of(&neighbour, scope)
    })
}

/// The view whose `checked` is meant. On Android a switch mostly stands beside its text, and other controls hold theirs.
pub(super) fn control(finder: &Finder, scope: &mut StepScope) -> Option<Fields> {
    let is_switch = finder.class == Some(&Class::SWITCH);
    let fields = match (&finder.name, finder.near) {
        (None, Some(row)) | (Some(Name::Text(row)), None) if is_switch => {
            return Some(vec![beside(row, scope)]);
        }
        (None, Some(row)) => vec![text(row, scope)],
        _ => of(finder, scope)?,
    };
    if !matches!(finder.name, Some(Name::Id(_) | Name::Description(_))) {
        scope.lose(
            "`checked` is read from the view that has this text, which suits only a control that holds it",
        );
    }
    Some(fields)
}

fn text(text: &Text, scope: &StepScope) -> (&'static str, String) {
    ("text", script::pattern(["", ""], text, scope))
}

/// Maestro's `below` and `rightOf` take the first of all the rows that follow, not the nearest.
fn beside(near: &Text, scope: &mut StepScope) -> (&'static str, String) {
    scope.lose("`near` becomes “inside the view that holds that text”, which suits only some layouts");
    ("childOf", inline(&vec![("containsChild", inline(&vec![text(near, scope)]))]))
}

/// In whole percent, which is all that Maestro takes. 100 is off the screen.
pub(super) fn percent(place: Share) -> String {
    let [x, y] = rounded(place);
    format!("\"{x}%, {y}%\"")
}

/// In pixels, where whole percent would miss the target.
pub(super) fn point(place: Share, finder: &Finder, scope: &mut StepScope) -> String {
    let [x, y] = rounded(place).map(|percent| percent / 100.0);
    let Some(look) = finder.look else {
        if (x - place[0]).abs().max((y - place[1]).abs()) > 0.001 {
            scope.lose("its place is rounded to whole percent");
        }
        return percent(place);
    };
    let size = look.screen_size();
    if look.bounds().grown(-1.0).contains(Point::new(x * size.width as f32, y * size.height as f32)) {
        return percent(place);
    }
    scope.lose("its target is too small for whole percent, so its position is in pixels of the recording");
    format!("\"{}, {}\"", look.point().x as u32, look.point().y as u32)
}

fn rounded(place: Share) -> [f32; 2] {
    place.map(|share| (100.0 * share).clamp(0.0, 99.0).round().abs())
}
