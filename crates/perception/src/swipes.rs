//! What invites a swipe: page dots, a line of like things that runs off the right edge, and a sheet's handle.

use screen::Rect;

use crate::layout::gaps;
use crate::{Kind, Region, Screen};

/// In shorter sides of the screen.
const DOT_SIZES: std::ops::Range<f32> = 0.008..0.03;
/// A handle's greatest thickness, and the least and the most of half its width, likewise.
const HANDLE: [f32; 3] = [0.016, 0.025, 0.1];
/// How far above its dots a page is swiped, likewise.
const OVER_DOTS: f32 = 0.15;

impl Screen {
    /// A strip across each carousel.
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

    /// The short dash on a sheet that is still low. It is often too faint to be a region, so the pixels are asked.
    pub fn sheet_handle(&self) -> Option<Rect> {
        let (grey, middle) = (self.grey(), self.grey().width / 2);
        let tone = |x: usize, y: usize| i32::from(grey.values[y * grey.width + x]);
        let [thickness, least, most] = HANDLE.map(|share| (share * self.side()) as usize);
        let is_handle = |&y: &usize| {
            let is_ink = |x: usize, row: usize| (tone(x, row) - tone(middle + most, y)).abs() > 8;
            let left = (0..most).take_while(|step| is_ink(middle - step, y)).count();
            let right = (0..most).take_while(|step| is_ink(middle + step, y)).count();
            let is_clear = |row: usize| (middle - most..middle + most).all(|x| !is_ink(x, row));
            (least..most).contains(&left)
                && left.abs_diff(right) < 4
                && (1..=thickness).any(|down| is_clear(y + down))
                && (1..=thickness).any(|up| is_clear(y - up))
        };
        // The phone's own gesture bar is lower.
        let y = (grey.height * 6 / 10..grey.height * 96 / 100).find(is_handle)?;
        let handle =
            Rect::new((middle - least) as f32, y as f32, (middle + least) as f32, (y + thickness / 2) as f32);
        // A word's underline is no handle.
        let is_under =
            |line: &Rect| line.y0 < handle.y0 && gaps(line, &handle.grown(thickness as f32)) == (0.0, 0.0);
        (!self.line_boxes().any(is_under)).then_some(handle)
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
