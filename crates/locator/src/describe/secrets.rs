//! Keeps what a masked field shows out of every look: its dots tell a password's length.

use std::sync::Arc;

use screen::{Class, Frame, Rect};

use crate::layout::{holds, padded};
use crate::pixels::is_masked;
use crate::scene::Scene;
use crate::things::Thing;

/// The scene with its masked fields emptied, if it has any.
pub(super) fn blanked<'a>(scene: &Scene<'a>) -> Option<Scene<'a>> {
    let rows: Vec<_> = scene.things.iter().filter_map(|thing| masked_row(scene, thing)).collect();
    if rows.is_empty() {
        return None;
    }
    let (mut frame, mut elements) = (Frame::clone(&scene.frame), scene.elements.clone());
    for row in &rows {
        let paper = scene.frame.cropped(&Rect::new(row.x0, row.y0, row.x0, row.y0));
        frame.fill(row, [0, 1, 2].map(|channel| paper.rgb()[channel]));
        elements.retain(|element| element.class == Class::TEXT_FIELD || !holds(row, &element.bounds));
    }
    Some(Scene::new(Arc::new(frame), elements, scene.reader))
}

/// The dots that start at `thing`, with the caret and the last letter, which shows for a moment.
fn masked_row(scene: &Scene, thing: &Thing) -> Option<Rect> {
    let (ink, height) = (thing.ink, thing.ink.height());
    let dot = height.min(0.02 * scene.side());
    let around = Rect::new(ink.x0 - 2.5 * dot, ink.y0 - 2.0, ink.x1 + 4.0 * dot, ink.y1 + 2.0);
    if thing.is_detail || height > 0.06 * scene.side() || !is_masked(&scene.grey, &around) {
        return None;
    }
    // Dots that stand far apart are each a thing.
    let mut level: Vec<_> = scene.things.iter().map(|other| other.ink).collect();
    level.retain(|other| {
        other.height() < 0.06 * scene.side() && (other.y0..other.y1).contains(&ink.centre().y)
    });
    level.sort_by(|a, b| a.x0.total_cmp(&b.x0));
    let joins = |row: &Rect, next: &Rect| next.x0 >= ink.x0 && next.x0 - row.x1 < 0.04 * scene.side();
    let row = level.iter().fold(ink, |row, next| if joins(&row, next) { row.union(next) } else { row });
    // Outside a field, three dots are the icon of a menu, and two under a shape the wheels of a cart.
    let in_field =
        scene.elements.iter().any(|field| field.class == Class::TEXT_FIELD && holds(&field.bounds, &ink));
    let is_icon = !in_field
        && ((2.0 * height..5.0 * height).contains(&ink.width())
            || height > 0.035 * scene.side() && ink.width() < 1.5 * height);
    // The dots of a pager stand in the middle, and one is stronger than the rest.
    let strengths = || {
        let starts = (0..(row.width() / height) as usize).map(|step| row.x0 + step as f32 * height);
        starts.map(|x| scene.grey.contrast(&Rect::new(x, row.y0, (x + 4.0 * height).min(row.x1), row.y1)))
    };
    let is_pager = (row.centre().x - scene.whole().centre().x).abs() < 0.03 * scene.side()
        && row.height() < 1.5 * height
        && strengths().fold(f32::MAX, f32::min) < 0.75 * strengths().fold(0.0, f32::max);
    let caret = (0.03 * scene.side() - row.height() / 2.0).max(2.0);
    (!is_icon && !is_pager).then(|| padded(&row, 0.012 * scene.side(), caret))
}
