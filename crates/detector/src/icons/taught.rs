//! Knows an icon again from one picture of it, at any size and in any colours.

use screen::Frame;

use super::{SIDE, contrast};

/// The ink's root mean square distance from its centre, in a `Shape`.
const RADIUS: f32 = 0.27 * SIDE as f32;
/// From 0.25 on, different marks on a disc begin to pass for each other.
const MAX_DIFFERENCE: f32 = 0.2;

pub struct TaughtIcon {
    pub name: String,
    pub shape: Shape,
}

/// A contrast map that is centred, scaled and blurred, so that a box's exact edges do not matter.
pub struct Shape(Vec<f32>);

impl Shape {
    /// Of an `icon_picture`. `None` if that is blank.
    pub fn of(picture: &Frame) -> Option<Self> {
        Self::of_map(&contrast(picture))
    }

    /// No part may differ, since an average would overlook the stroke between a plus and a minus.
    pub fn is_like(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| (own - other).abs() < MAX_DIFFERENCE)
    }

    fn of_map(map: &[f32]) -> Option<Self> {
        let total = Some(map.iter().map(|ink| ink * ink).sum::<f32>()).filter(|total| *total > 0.0)?;
        let mean = |of: &dyn Fn(f32, f32) -> f32| {
            places().zip(map).map(|((x, y), ink)| ink * ink * of(x, y)).sum::<f32>() / total
        };
        let centre = (mean(&|x, _| x), mean(&|_, y| y));
        let scale = mean(&|x, y| (x - centre.0).powi(2) + (y - centre.1).powi(2)).sqrt() / RADIUS;
        let source = |at: f32, centre: f32| centre + scale * (at - (SIDE - 1) as f32 / 2.0);
        let centred =
            Vec::from_iter(places().map(|(x, y)| bilinear(map, source(x, centre.0), source(y, centre.1))));
        let around = |(x, y): (f32, f32)| {
            (0..9u8).map(|at| value(&centred, x + f32::from(at % 3) - 1.0, y + f32::from(at / 3) - 1.0)).sum()
        };
        let blurred: Vec<f32> = places().map(around).collect();
        let greatest = blurred.iter().copied().fold(f32::EPSILON, f32::max);
        Some(Self(blurred.iter().map(|ink| ink / greatest).collect()))
    }
}

/// The different names of the `taught` icons that this contrast map is like.
pub(super) fn names<'a>(map: &[f32], taught: &'a [TaughtIcon]) -> Vec<&'a str> {
    let shape = std::cell::LazyCell::new(|| Shape::of_map(map));
    let alike = taught.iter().filter(|icon| shape.as_ref().is_some_and(|shape| shape.is_like(&icon.shape)));
    let mut names = Vec::from_iter(alike.map(|icon| icon.name.as_str()));
    names.dedup();
    names
}

fn places() -> impl Iterator<Item = (f32, f32)> {
    (0..SIDE * SIDE).map(|at| ((at % SIDE) as f32, (at / SIDE) as f32))
}

fn value(map: &[f32], x: f32, y: f32) -> f32 {
    let is_inside = [x, y].iter().all(|at| (0.0..SIDE as f32).contains(at));
    if is_inside { map[y as usize * SIDE + x as usize] } else { 0.0 }
}

fn bilinear(map: &[f32], x: f32, y: f32) -> f32 {
    let (left, top) = (x.floor(), y.floor());
    let row = |y: f32| value(map, left, y) * (left + 1.0 - x) + value(map, left + 1.0, y) * (x - left);
    row(top) * (top + 1.0 - y) + row(top + 1.0) * (y - top)
}

#[cfg(test)]
mod tests {
    use screen::Size;

    use super::*;

    /// A ring with a minus or a plus in it.
    fn ring(side: u32, shift: f32, has_upright: bool, [ink, paper]: [[u8; 3]; 2]) -> Option<Shape> {
        let pixel = |at: u32| {
            let [x, y] = [at % side, at / side].map(|at| 2.0 * (at as f32 + 0.5) / side as f32 - 1.0 - shift);
            let is_bar = |along: f32, across: f32| along.abs() < 0.4 && across.abs() < 0.08;
            let is_ink = (0.6..0.75).contains(&x.hypot(y)) || is_bar(x, y) || has_upright && is_bar(y, x);
            if is_ink { ink } else { paper }
        };
        Shape::of(&Frame::new(Size::new(side, side), (0..side * side).flat_map(pixel).collect()))
    }

    #[test]
    fn size_place_and_colours_do_not_count_but_one_stroke_does() {
        let (light, dark) = ([[30; 3], [255; 3]], [[250, 120, 0], [20; 3]]);
        let minus = ring(96, 0.0, false, light).unwrap();
        assert!(minus.is_like(&ring(60, 0.08, false, dark).unwrap()));
        assert!(!minus.is_like(&ring(96, 0.0, true, light).unwrap()));
        assert!(ring(96, 0.0, false, [[255; 3]; 2]).is_none());
    }
}
