//! How boxes stand to each other.

use screen::{Class, Rect};

/// The room between two boxes, across and down. 0 where they overlap that way.
pub fn gaps(a: &Rect, b: &Rect) -> (f32, f32) {
    let shared = a.intersection(b);
    ((-shared.width()).max(0.0), (-shared.height()).max(0.0))
}

pub fn distance(a: &Rect, b: &Rect) -> f32 {
    let (across, down) = gaps(a, b);
    across.hypot(down)
}

/// The item with the lowest `cost`, among those that have one.
pub fn least<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> Option<f32>) -> Option<T> {
    let costed = items.into_iter().filter_map(|item| Some((cost(&item)?, item)));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// Whether `next` stands under `line` as the next line of a paragraph would.
pub fn is_next_line(line: &Rect, next: &Rect) -> bool {
    let height = line.height().max(next.height());
    let offsets = [line.x0 - next.x0, line.centre().x - next.centre().x, line.x1 - next.x1];
    next.centre().y > line.y1
        && next.y0 - line.y1 < 0.9 * height
        && line.height().min(next.height()) > 0.55 * height
        && offsets.iter().any(|offset| offset.abs() < 0.6 * height)
}

/// Whether most of `inner` lies in `outer`.
pub fn holds(outer: &Rect, inner: &Rect) -> bool {
    outer.intersection(inner).area() > 0.7 * inner.area()
}

/// Whether either holds the other.
pub fn coincide(a: &Rect, b: &Rect) -> bool {
    holds(a, b) || holds(b, a)
}

pub fn padded(rect: &Rect, across: f32, down: f32) -> Rect {
    Rect::new(rect.x0 - across, rect.y0 - down, rect.x1 + across, rect.y1 + down)
}

pub fn rounded(rect: &Rect) -> Rect {
    let [x0, y0, x1, y1] = rect.corners().map(f32::round);
    Rect::new(x0, y0, x1.max(x0 + 1.0), y1.max(y0 + 1.0))
}

/// Side by side. A row's name often sits a little above the middle, over a second line.
pub fn in_one_row(a: &Rect, b: &Rect) -> bool {
    let (across, down) = gaps(a, b);
    across > 0.0 && down < 0.45 * a.height().min(b.height())
}

pub(crate) fn is_glyph(class: &Class) -> bool {
    *class == Class::ICON || class.has_state()
}

/// A button or a field: its text is its own.
pub(crate) fn is_container(class: &Class) -> bool {
    !is_glyph(class) && ![Class::TEXT, Class::IMAGE].contains(class)
}
