//! Connected pixels.

use screen::Rect;

use super::Grey;

#[derive(Clone, Copy)]
pub(crate) struct Blob {
    pub bounds: Rect,
    pub pixels: usize,
    /// Its longest unbroken run along a row.
    pub longest: usize,
}

impl Blob {
    /// The share of its box that it covers.
    pub(crate) fn density(&self) -> f32 {
        self.pixels as f32 / self.bounds.area()
    }
}

/// The boxes of all in `area` that is nearer to the ink than to the paper of `sample`.
pub(crate) fn ink_blobs(grey: &Grey, area: &Rect, sample: &Rect) -> Vec<Rect> {
    let ((paper, ink), plane) = (grey.zoomed(sample, 1.0).tones(), grey.zoomed(area, 1.0));
    let mask: Vec<_> = plane.values.iter().map(|value| (value - ink).abs() < (value - paper).abs()).collect();
    let on_screen = |Blob { bounds, .. }| {
        Rect::new(area.x0 + bounds.x0, area.y0 + bounds.y0, area.x0 + bounds.x1, area.y0 + bounds.y1)
    };
    blobs(&mask, plane.width).into_iter().map(on_screen).collect()
}

/// The groups of set pixels that touch, by a side or a corner, from left to right.
pub(crate) fn blobs(mask: &[bool], width: usize) -> Vec<Blob> {
    // Each run of a row starts as a blob, and is then joined to those that it touches in the row above.
    let (mut runs, mut parents) = (Vec::<Blob>::new(), Vec::new());
    let mut above = 0..0;
    for (y, row) in mask.chunks_exact(width).enumerate() {
        let (first, mut x) = (runs.len(), 0);
        while let Some(skipped) = row[x..].iter().position(|&set| set) {
            let pixels = row[x + skipped..].iter().take_while(|&&set| set).count();
            x += skipped + pixels;
            let (own, bounds) =
                (runs.len(), Rect::new((x - pixels) as f32, y as f32, x as f32, y as f32 + 1.0));
            runs.push(Blob { bounds, pixels, longest: pixels });
            parents.push(own);
            above.start += above.clone().take_while(|&run| runs[run].bounds.x1 < bounds.x0).count();
            for run in above.clone().take_while(|&run| runs[run].bounds.x0 <= bounds.x1) {
                let (a, b) = (root(&mut parents, run), root(&mut parents, own));
                parents[a.max(b)] = a.min(b);
            }
        }
        above = first..runs.len();
    }
    for run in (0..runs.len()).rev() {
        let (whole, part) = (root(&mut parents, run), runs[run]);
        if whole != run {
            runs[whole] = Blob {
                bounds: runs[whole].bounds.union(&part.bounds),
                longest: runs[whole].longest.max(part.longest),
                pixels: runs[whole].pixels + part.pixels,
            };
        }
    }
    let mut blobs: Vec<_> = (0..runs.len()).filter(|&run| parents[run] == run).map(|run| runs[run]).collect();
    blobs.sort_by(|a, b| a.bounds.x0.total_cmp(&b.bounds.x0));
    blobs
}

fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}
