//! A frame so small that a camera's noise is gone from it.

use screen::{Frame, Size};

use crate::pixels::lightness;

const ROOM: Size = Size::new(320, 320);
const NOISE: u8 = 9;
/// A lit display has this many pixels this bright, or else this many edges this sharp. Reflections have fewer.
const BRIGHT: (usize, f32) = (20, 140.0);
const SHARP: (usize, f32) = (100, 32.0);
/// Leaves out rounded corners and the bezel's shine.
const MARGIN: f32 = 10.0;

pub struct Thumbnail(Frame);

impl Thumbnail {
    pub fn of(frame: &Frame) -> Self {
        Self(frame.resized(frame.size().fitted(ROOM)))
    }

    /// The share of its columns in which something differs.
    pub fn difference(&self, other: &Self) -> f32 {
        let mut differs = vec![self.0.size() != other.0.size(); self.0.size().width as usize];
        for (ours, theirs) in self.0.rows().zip(other.0.rows()) {
            let pairs = ours.iter().zip(theirs).enumerate();
            pairs.filter(|(_, (a, b))| a.abs_diff(**b) > NOISE).for_each(|(at, _)| differs[at / 3] = true);
        }
        differs.iter().filter(|&&differs| differs).count() as f32 / differs.len() as f32
    }

    /// Whether it has no more than the reflections on a display that is off.
    pub(crate) fn is_dark(&self) -> bool {
        let inner = self.0.cropped(&self.0.size().rect().grown(-MARGIN));
        let values: Vec<_> =
            inner.rgb().as_chunks().0.iter().map(|rgb| lightness(rgb.map(f32::from))).collect();
        let rows = values.chunks_exact(inner.size().width as usize);
        let edges = rows.flat_map(|row| row.windows(2)).filter(|pair| (pair[0] - pair[1]).abs() > SHARP.1);
        edges.count() < SHARP.0 && values.iter().filter(|&&value| value > BRIGHT.1).count() < BRIGHT.0
    }
}
