//! Remembers the pixels of a field with a secret in it, to find it again after scrolling.

use screen::{Frame, Rect, Scaling, Size};

/// The minimum correlation for a match.
const MIN_CORRELATION: f32 = 0.8;

pub(super) struct Field {
    screen: Size,
    band: Rect,
    pixels: Frame,
}

impl Field {
    pub(super) fn new(frame: &Frame, band: Rect) -> Self {
        Self { screen: frame.size(), band, pixels: frame.cropped(&band) }
    }

    /// By correlation, which also finds it dimmed behind a dialog. `frame` may be a smaller video of the screen.
    pub(super) fn find(&self, frame: &Frame) -> Option<Rect> {
        let (fitted, whole) = (self.screen.fitted(frame.size()), frame.size().rect());
        let content = Rect::around(whole.centre(), fitted.width as f32, fitted.height as f32);
        let band: Rect = Scaling::new(content, self.screen.rect()).rect(&self.band);
        let green = |frame: &Frame| {
            frame.rgb().iter().skip(1).step_by(3).map(|&value| f32::from(value)).collect::<Vec<_>>()
        };
        let column = frame.cropped(&Rect::new(band.x0, 0.0, band.x1, whole.y1));
        let size = Size::new(column.size().width, frame.cropped(&band).size().height);
        let (mut wanted, column) = (green(&self.pixels.resized(size)), green(&column));
        let mean = wanted.iter().sum::<f32>() / wanted.len() as f32;
        wanted.iter_mut().for_each(|value| *value -= mean);
        let spread = wanted.iter().map(|value| value * value).sum::<f32>();
        let correlation = |part: &[f32]| {
            let mean = part.iter().sum::<f32>() / part.len() as f32;
            let add = |(shared, own): (f32, f32), (value, wanted): (&f32, &f32)| {
                (shared + (value - mean) * wanted, own + (value - mean).powi(2))
            };
            let (shared, own) = part.iter().zip(&wanted).fold((0.0, 0.0), add);
            shared / (own * spread).sqrt().max(1.0)
        };
        let scores = column.windows(wanted.len()).step_by(size.width as usize).map(correlation).enumerate();
        let (top, _) =
            scores.filter(|&(_, score)| score > MIN_CORRELATION).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Rect::new(band.x0, top as f32, band.x1, top as f32 + band.height()))
    }
}
