//! The pale, empty bars that stand in for content while it loads.

use screen::Rect;

use super::{Blob, Grey, blobs};

/// Cells across the shorter side of the screen.
const CELLS: f32 = 400.0;
/// The largest step in lightness within an even area. A shimmer stays below it.
const EVEN: f32 = 1.5;
/// How much a bar differs from the page.
const PALE: std::ops::Range<f32> = 4.0..70.0;
/// In cells.
const HEIGHTS: std::ops::Range<f32> = 5.0..200.0;

pub(crate) fn placeholders(grey: &Grey) -> Vec<Rect> {
    let zoom = CELLS / grey.width.min(grey.height) as f32;
    let plane = grey.zoomed(&grey.whole(), zoom);
    let tone = |x: f32, y: f32| plane.values[(y as usize).min(plane.height - 1) * plane.width + x as usize];
    let is_even = |at: usize| {
        let is_like = |other: &f32| (other - plane.values[at]).abs() < EVEN;
        [at + 1, at + plane.width].iter().all(|&next| plane.values.get(next).is_some_and(is_like))
    };
    let is_bar = |blob @ Blob { bounds, .. }: &Blob| {
        let centre = bounds.centre();
        let [above, below] =
            [bounds.y0 - 4.0, bounds.y1 + 4.0].map(|y| tone(centre.x, y) - tone(centre.x, centre.y));
        HEIGHTS.contains(&bounds.height())
            && bounds.width() > 1.5 * bounds.height()
            && blob.density() > 0.9
            && above * below > 0.0
            && [above, below].iter().all(|step| PALE.contains(&step.abs()))
    };
    let even = blobs(&Vec::from_iter((0..plane.values.len()).map(is_even)), plane.width);
    let on_screen = |Blob { bounds, .. }| {
        let [x0, y0, x1, y1] = bounds.corners().map(|cells| cells / zoom);
        Rect::new(x0, y0, x1, y1)
    };
    even.into_iter().filter(is_bar).map(on_screen).collect()
}
