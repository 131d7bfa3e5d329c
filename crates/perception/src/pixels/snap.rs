//! From a rough box to the edges of what it is around.

use screen::{Frame, Rect};

use super::blobs::blobs;
use crate::layout::rounded;

/// How far a side may move outwards, in shorter sides of the screen.
const REACH: f32 = 0.015;
/// A step in any colour from which there is an edge: for a thing on a pattern, for most things, and for a
/// pale field or card.
const STEPS: [u8; 3] = [64, 24, 7];
/// In pixels, of a divider.
const THICKEST_LINE: f32 = 4.0;

/// The box of all that lies mostly in `rough`. Nothing if that is blank.
pub fn snap(frame: &Frame, rough: &Rect) -> Option<Rect> {
    let size = frame.size();
    let window = rough.grown(REACH * size.width.min(size.height) as f32).intersection(&size.rect());
    let window = rounded(Some(&window).filter(|window| window.area() > 0.0)?);
    let [bold, strong, faint] = STEPS.map(|step| edges_in(&frame.cropped(&window), &window, rough, step));
    let is_open = |ink: &Rect| ink.corners().into_iter().zip(rough.corners()).any(|(a, b)| a == b);
    let closes = |bold: &Rect| strong.is_some_and(|strong| is_open(&strong) && strong.iou(bold) > 0.6);
    let strong = bold.filter(closes).or(strong);
    // Noise has faint edges too, but they do not end where the box was drawn.
    let fits = |faint: &Rect| faint.iou(rough) > 0.5 && strong.is_none_or(|strong| strong.iou(faint) < 0.6);
    faint.filter(fits).or(strong)
}

fn edges_in(part: &Frame, window: &Rect, rough: &Rect, step: u8) -> Option<Rect> {
    let (pixels, width) = (part.rgb().as_chunks::<3>().0, part.size().width as usize);
    let differ =
        |a: usize, b: usize| (0..3).any(|colour| pixels[a][colour].abs_diff(pixels[b][colour]) > step);
    let is_edge =
        |at: usize| !at.is_multiple_of(width) && differ(at, at - 1) || at >= width && differ(at, at - width);
    let mask: Vec<_> = (0..pixels.len()).map(is_edge).collect();
    // An edge is marked on the pixel after it, so on the right and below a blob is one too large.
    let placed = blobs(&mask, width).into_iter().map(|blob| {
        let [x0, y0, x1, y1] = blob.bounds.corners();
        Rect::new(window.x0 + x0, window.y0 + y0, window.x0 + x1 - 1.0, window.y0 + y1 - 1.0)
    });
    let is_inside = |ink: &Rect| ink.area() > 2.0 && ink.intersection(rough).area() > 0.5 * ink.area();
    let is_divider = |ink: &Rect| {
        ink.height() <= THICKEST_LINE
            && ink.width() >= window.width() - 1.0
            && ink.width() > rough.width() + 2.0
    };
    let ink = placed.filter(|ink| is_inside(ink) && !is_divider(ink)).reduce(|a, b| a.union(&b))?.corners();
    // What runs on out of the window has no edge on that side.
    let (rough, window) = (rough.corners(), window.corners());
    let side = |side: usize| if (ink[side] - window[side]).abs() <= 1.0 { rough[side] } else { ink[side] };
    Some(Rect::new(side(0), side(1), side(2), side(3))).filter(|snapped| snapped.area() > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use screen::Size;

    #[test]
    fn a_rough_box_finds_the_edges_and_leaves_the_neighbours() {
        let (button, word) = (Rect::new(100.0, 100.0, 300.0, 160.0), Rect::new(180.0, 120.0, 220.0, 140.0));
        for face in [[30, 90, 200], [244; 3]] {
            let mut frame = Frame::filled(Size::new(1000, 1000), [255; 3]);
            frame.fill(&button, face);
            frame.fill(&word, [0; 3]);
            frame.fill(&Rect::new(100.0, 172.0, 300.0, 230.0), [0; 3]);
            frame.fill(&Rect::new(0.0, 92.0, 1000.0, 93.0), [0; 3]);
            for rough in [button.grown(14.0), button.grown(-5.0), Rect::new(80.0, 104.0, 296.0, 175.0)] {
                assert_eq!(snap(&frame, &rough), Some(button), "{face:?} {rough:?}");
            }
            assert_eq!(snap(&frame, &word.grown(4.0)), Some(word));
            assert_eq!(snap(&frame, &Rect::new(500.0, 500.0, 600.0, 600.0)), None);
            assert_eq!(snap(&frame, &Rect::new(2000.0, 500.0, 2600.0, 600.0)), None);
        }
    }
}
