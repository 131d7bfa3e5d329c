//! Where to touch an element.

use screen::{Class, Element, Point};

/// Its middle, unless a smaller element lies there and would take the tap, such as a play button on
/// a picture. Then `pointer`, or without one the free spot nearest to the middle.
///
/// An Image is always touched at the pointer: it may be a map, a game or a keyboard.
pub(super) fn touch_point(target: &Element, others: &[Element], pointer: Option<Point>) -> Point {
    const GRID: u8 = 9;
    if let Some(pointer) = pointer.filter(|_| target.class == Class::IMAGE) {
        return pointer;
    }
    let is_own_face = |other: &Element| {
        [Class::BUTTON, Class::TEXT_FIELD].contains(&target.class)
            && [Class::TEXT, Class::ICON].contains(&other.class)
    };
    let in_the_way = |other: &&Element| other.bounds.area() < target.bounds.area() && !is_own_face(other);
    let is_free =
        |point: &Point| !others.iter().filter(in_the_way).any(|other| other.bounds.contains(*point));
    let (bounds, middle) = (target.bounds, target.bounds.centre());
    let share = |step: u8| (f32::from(step) + 0.5) / f32::from(GRID);
    let spot = |index: u8| {
        Point::new(
            bounds.x0 + share(index % GRID) * bounds.width(),
            bounds.y0 + share(index / GRID) * bounds.height(),
        )
    };
    let distance = |point: &Point| (point.x - middle.x).hypot(point.y - middle.y);
    let nearest =
        || (0..GRID * GRID).map(spot).filter(is_free).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    Some(middle).filter(is_free).or(pointer).or_else(nearest).unwrap_or(middle)
}

#[cfg(test)]
mod tests {
    use super::*;
    use screen::Rect;

    #[test]
    fn a_tap_avoids_what_would_take_it() {
        let element = |class, side| Element {
            class,
            score: 1.0,
            on: None,
            icon: None,
            bounds: Rect::around(Point::new(100.0, 100.0), side, side),
        };
        let all = [element(Class::IMAGE, 180.0), element(Class::BUTTON, 60.0), element(Class::TEXT, 20.0)];
        let pointer = Point::new(20.0, 30.0);
        assert_eq!(touch_point(&all[1], &all, Some(Point::new(75.0, 75.0))), Point::new(100.0, 100.0));
        assert_eq!(touch_point(&all[0], &[], Some(pointer)), pointer);
        assert_eq!(touch_point(&element(Class::BUTTON, 180.0), &all, Some(pointer)), pointer);
        let by_key = touch_point(&all[0], &all, None);
        assert!(all[0].bounds.contains(by_key) && !all[1].bounds.contains(by_key));
    }
}
