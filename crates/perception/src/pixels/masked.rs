//! Tells a password by its dots.

use screen::{Frame, Point, Rect};

use super::Grey;
use super::blobs::{Blob, blobs};
use crate::layout::gaps;

const MIN_CONTRAST: f32 = 40.0;

/// Whether `area` holds two or more like dots or asterisks in a row, that follow no letter as "..." does.
pub fn is_masked(frame: &Frame, area: &Rect) -> bool {
    let grey = Grey::of(&frame.cropped(&area.grown(2.0)));
    let plane = grey.zoomed(&grey.whole(), 1.0);
    let (paper, _) = plane.tones();
    let contrast = plane.values.iter().map(|value| (value - paper).abs()).fold(MIN_CONTRAST, f32::max);
    let mask: Vec<_> = plane.values.iter().map(|value| (value - paper).abs() > 0.45 * contrast).collect();
    let inked = |point: Point| mask[point.y as usize * plane.width + point.x as usize];
    let blobs = blobs(&mask, plane.width);
    let dots: Vec<_> = blobs.iter().filter(|blob| is_dot(blob, inked)).map(|blob| blob.bounds).collect();
    dots.iter().any(|first| {
        let (size, slack) = (first.height(), 1.0 + 0.15 * first.height());
        let is_next = |next: &Rect| {
            next.x0 >= first.x1
                && next.x0 - first.x1 < 3.0 * size
                && [next.y0 - first.y0, next.y1 - first.y1, next.width() - first.width()]
                    .iter()
                    .all(|off| off.abs() <= slack)
        };
        let comes_before = |Blob { bounds, .. }: &Blob| {
            let (across, down) = gaps(bounds, first);
            bounds.x1 <= first.x1
                && bounds.x0 < first.x0
                && down == 0.0
                && across < 2.0 * size
                && bounds.width() > 0.5 * size
        };
        dots.iter().any(is_next) && !blobs.iter().any(comes_before)
    })
}

/// As wide as it is high, and inked all the way from its centre to its rim, but unlike an x not to a corner.
fn is_dot(blob: &Blob, inked: impl Fn(Point) -> bool) -> bool {
    let (bounds, centre) = (blob.bounds, blob.bounds.centre());
    if bounds.height() < 3.0 || !(0.7..1.4).contains(&(bounds.width() / bounds.height())) || !inked(centre) {
        return false;
    }
    let pixel = |x: usize, y: usize| Point::new(x as f32 + 0.5, y as f32 + 0.5);
    let [x0, y0, x1, y1] = bounds.corners().map(|value| value as usize);
    let sees_centre =
        |at: &Point| inked(*at) && inked(Point::new(at.x.midpoint(centre.x), at.y.midpoint(centre.y)));
    let radiating = (y0..y1).flat_map(|y| (x0..x1).map(move |x| pixel(x, y))).filter(sees_centre).count();
    let corners = [pixel(x0, y0), pixel(x1 - 1, y0), pixel(x0, y1 - 1), pixel(x1 - 1, y1 - 1)];
    radiating * 10 >= blob.pixels * 9
        && (blob.density() > 0.8 || corners.into_iter().filter(|&at| inked(at)).count() < 2)
}
