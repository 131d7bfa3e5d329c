//! Targets as Maestro's selectors and points.

use flow::{Share, Text, word};
use locator::{Relation, STATES};
use screen::{Class, Point};

use super::script;
use super::yaml::{Fields, inline};
use crate::finder::{Finder, Name};
use crate::quote;
use crate::scope::StepScope;

/// `None` if the target has no name.
pub(super) fn of(finder: &Finder, scope: &mut StepScope) -> Option<Fields> {
    let name = finder.name.as_ref().map(|name| match name {
        Name::Id(id) => ("id", quote::string(&quote::pattern(id))),
        Name::Description(words) => text(&Text::literal(words), scope),
        Name::Text(words) => text(words, scope),
        Name::Contains(part) => ("text", script::pattern([".*", ".*"], part, scope)),
        Name::Matches(pattern) => ("text", script::regex(["(?-i:", ")"], pattern, scope)),
    });
    let id = finder.id.map(|id| ("id", script::pattern(["", ""], id, scope)));
    let id = id.or(finder.id_matches.map(|id| ("id", script::regex(["(?-i:", ")"], id, scope))));
    let mut fields = Some(Vec::from_iter(name.into_iter().chain(id))).filter(|fields| !fields.is_empty())?;
    if let Some(near) = finder.near {
        fields.push(beside(near, scope));
    } else if finder.look.is_some() || finder.class.is_some() {
        scope.note("its target has no selector, and is found by its text alone");
    }
    fields.extend(finder.states.iter().map(|&(state, holds)| (word(&STATES, state), holds.to_string())));
    for (relation, other) in &finder.relations {
        let field = related(*relation, other, scope)?;
        // Both `near` and `within` need the one `childOf`.
        fields.push(Some(field).filter(|(key, _)| fields.iter().all(|(known, _)| known != key))?);
    }
    fields.extend(finder.index.map(|index| ("index", index.to_string())));
    Some(fields)
}

fn related(relation: Relation, other: &Finder, scope: &mut StepScope) -> Option<(&'static str, String)> {
    let anchor = inline(&of(other, scope)?);
    let key = match relation {
        Relation::Within if other.name.is_none() => return Some(("childOf", anchor)),
        Relation::Near | Relation::Within => return Some(held_with(anchor, scope)),
        Relation::Around => return Some(("containsDescendants", format!("[{anchor}]"))),
        Relation::Above => "above",
        Relation::Below => "below",
        Relation::LeftOf => "leftOf",
        Relation::RightOf => "rightOf",
    };
    scope.lose(
        "Maestro takes any view on that side, also in another row or column, and need not take the nearest",
    );
    Some((key, anchor))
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
    let is_plain = finder.id.is_none() && finder.relations.is_empty() && finder.index.is_none();
    let fields = match (&finder.name, finder.near) {
        _ if !is_plain => of(finder, scope)?,
        (None, Some(row)) | (Some(Name::Text(row)), None) if is_switch => {
            return Some(vec![beside(row, scope)]);
        }
        (None, Some(row)) => vec![text(row, scope)],
        _ => of(finder, scope)?,
    };
    if finder.id.is_none() && !matches!(finder.name, Some(Name::Id(_) | Name::Description(_))) {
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
    held_with(inline(&vec![text(near, scope)]), scope)
}

fn held_with(anchor: String, scope: &mut StepScope) -> (&'static str, String) {
    scope.lose("`near` becomes “inside the view that holds that text”, which suits only some layouts");
    ("childOf", inline(&vec![("containsChild", anchor)]))
}

/// In whole percent, which is all that Maestro takes. 100 is off the screen.
pub(super) fn percent(place: Share) -> String {
    let [x, y] = rounded(place);
    format!("\"{x}%, {y}%\"")
}

/// In pixels, where whole percent would miss the target.
pub(super) fn point(place: Share, finder: &Finder, scope: &mut StepScope) -> String {
    let [x, y] = rounded(place).map(|percent| percent / 100.0);
    let Some(look) = &finder.look else {
        if (x - place[0]).abs().max((y - place[1]).abs()) > 0.001 {
            scope.note("its place is rounded to whole percent");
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
