//! Plain outlines.

use screen::{Point, Rect};
use tiny_skia::{Path, PathBuilder};

/// Density-independent pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dp;
pub(crate) type Area = Rect<Dp>;

pub(crate) fn square(x: f32, y: f32, side: f32) -> Area {
    Area::around(Point::new(x, y), side, side)
}

pub(crate) fn rounded(area: Area, radius: f32) -> Option<Path> {
    /// Where a cubic's control points go for a quarter circle.
    const ARC: f32 = 0.5523;
    let (radius, [x0, y0, x1, y1]) = (radius.min(area.width().min(area.height()) / 2.0), area.corners());
    let inset = radius * (1.0 - ARC);
    let mut path = PathBuilder::new();
    path.move_to(x0 + radius, y0);
    path.line_to(x1 - radius, y0);
    path.cubic_to(x1 - inset, y0, x1, y0 + inset, x1, y0 + radius);
    path.line_to(x1, y1 - radius);
    path.cubic_to(x1, y1 - inset, x1 - inset, y1, x1 - radius, y1);
    path.line_to(x0 + radius, y1);
    path.cubic_to(x0 + inset, y1, x0, y1 - inset, x0, y1 - radius);
    path.line_to(x0, y0 + radius);
    path.cubic_to(x0, y0 + inset, x0 + inset, y0, x0 + radius, y0);
    path.close();
    path.finish()
}

pub(crate) fn polygon(corners: impl IntoIterator<Item = (f32, f32)>) -> Option<Path> {
    let (mut path, mut corners) = (PathBuilder::new(), corners.into_iter());
    let (x, y) = corners.next()?;
    path.move_to(x, y);
    corners.for_each(|(x, y)| path.line_to(x, y));
    path.close();
    path.finish()
}
