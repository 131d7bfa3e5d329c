//! What invites a sideways swipe: page dots, and a line of like things that runs off the right edge.

use screen::Rect;

use crate::layout::gaps;
use crate::{Kind, Region, Screen};

/// In shorter sides of the screen.
const DOT_SIZES: std::ops::Range<f32> = 0.008..0.03;
/// How far above its dots a page is swiped, likewise.
const OVER_DOTS: f32 = 0.15;

impl Screen {
    /// A strip across each.
    pub fn carousels(&self) -> Vec<Rect> {
        let regions = self.regions().iter().filter(|region| !region.is_detail);
        let strips = regions.filter_map(|region| match () {
            () if self.is_dots(&region.ink) => Some(region.ink.centre().y - OVER_DOTS * self.side()),
            () => self.runs_off(region).then(|| region.ink.centre().y),
        });
        let (whole, half) = (self.whole(), 0.02 * self.side());
        let mut all = Vec::<Rect>::new();
        for strip in strips.map(|y| Rect::new(0.0, y - half, whole.x1, y + half)) {
            if strip.y0 > 0.0 && all.iter().all(|known| gaps(known, &strip).1 > OVER_DOTS * self.side()) {
                all.push(strip);
            }
        }
        all
    }

    fn is_dots(&self, ink: &Rect) -> bool {
        let is_centred = (ink.centre().x - self.whole().centre().x).abs() < 0.02 * self.side();
        if !is_centred || !DOT_SIZES.contains(&(ink.height() / self.side())) {
            return false;
        }
        let dots = self.grey().word_boxes(ink);
        let round = dots.iter().filter(|dot| (0.6..1.3).contains(&(dot.width() / ink.height()))).count();
        // The current page's may be a dash.
        round >= 2 && round + 1 >= dots.len()
    }

    fn runs_off(&self, last: &Region) -> bool {
        let is_like = |other: &&Region| {
            other.kind == last.kind
                && other.ink.x1 < last.ink.x0
                && (other.ink.y0 - last.ink.y0).abs().max((other.ink.y1 - last.ink.y1).abs())
                    < 0.3 * last.ink.height()
        };
        let needed = if last.kind == Kind::Picture { 1 } else { 2 };
        last.ink.x1 > self.whole().x1 - 0.005 * self.side()
            && self.regions().iter().filter(is_like).count() >= needed
    }
}
