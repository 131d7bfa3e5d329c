//! Finds sliders: a long, thin track with one thumb on it.

use std::ops::Range;

use screen::{Point, Rect};

use crate::layout::{gaps, holds};
use crate::{Colour, Screen};

/// In shorter sides of the screen.
const MIN_LENGTH: f32 = 0.2;
const MAX_THICKNESS: f32 = 0.05;
const MAX_THUMB: f32 = 0.12;
/// How far under its label a slider may be, likewise.
const REACH: f32 = 0.2;
/// The least difference from the page that is drawn. A white thumb has only its shadow.
const FAINT: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    /// With the thumb, where that stands out at an end.
    pub track: Rect,
    pub thumb: Rect,
}

impl Slider {
    /// From 0 to 1.
    pub fn value(&self) -> f32 {
        ((self.thumb.x0 - self.track.x0) / self.travel()).clamp(0.0, 1.0)
    }

    /// Where the thumb's middle is at `value`.
    pub fn point_at(&self, value: f32) -> Point {
        Point::new(self.track.x0 + self.thumb.width() / 2.0 + value * self.travel(), self.track.centre().y)
    }

    fn travel(&self) -> f32 {
        self.track.width() - self.thumb.width()
    }
}

impl Screen {
    /// Those in `label` or in its row, or else the first under it.
    pub fn sliders_at(&self, label: &Rect) -> Vec<Slider> {
        let rows = (label.y0 - 0.5 * label.height()).max(0.0) as usize
            ..(label.y1 + REACH * self.side()).min(self.whole().y1) as usize;
        let mut sliders = Vec::<Slider>::new();
        for y in rows {
            if !sliders.iter().any(|known| known.thumb.y1 > y as f32) {
                sliders.extend(self.slider_through(y));
            }
        }
        let is_level = |slider: &Slider| gaps(&slider.thumb, label).1 == 0.0;
        let count = sliders.iter().take_while(|slider| is_level(slider)).count().max(1);
        sliders.truncate(count);
        // A label in between names it better.
        let is_between = |line: &Rect, slider: &Slider| {
            line.y0 > label.y1
                && line.y1 < slider.thumb.y0
                && (line.x0 - label.x0).abs() < label.height()
                && line.width() > 2.5 * line.height()
        };
        sliders.retain(|slider| !self.line_boxes().any(|line| is_between(line, slider)));
        sliders
    }

    fn slider_through(&self, y: usize) -> Option<Slider> {
        let (side, size) = (self.side(), self.frame().size());
        let (width, height, half_thumb) =
            (size.width as usize, size.height as usize, (MAX_THUMB * side / 2.0) as usize);
        let pixel = |x: usize, y: usize| Colour(self.frame().rgb().as_chunks().0[y * width + x]);
        let around = Rect::new(
            0.25 * width as f32,
            y as f32 - 0.04 * side,
            0.75 * width as f32,
            y as f32 + 0.04 * side,
        );
        let page = Colour::of(self.frame(), &around);
        let is_drawn = |x: usize, y: usize| y < height && pixel(x, y).distance(page) > FAINT;
        let column = |x: usize| {
            let reach = |rows: &mut dyn Iterator<Item = usize>| {
                rows.take(half_thumb).take_while(|&row| is_drawn(x, row)).count()
            };
            (y + 1 - reach(&mut (0..=y).rev()), y + reach(&mut (y..)))
        };

        // The track is made of the long stretches that are as thick as most of the row is.
        let columns = Vec::from_iter((0..width).map(|x| is_drawn(x, y).then(|| column(x))));
        let mut thin = Vec::from_iter(
            columns.iter().flatten().filter(|(top, bottom)| ((bottom - top) as f32) < MAX_THICKNESS * side),
        );
        thin.sort();
        let &&(top, bottom) = thin.get(thin.len() / 2)?;
        let is_track = |x: usize| {
            columns[x]
                .is_some_and(|own| own.0.abs_diff(top) + own.1.abs_diff(bottom) <= 1 + (bottom - top) / 2)
        };
        let pieces =
            stretches(0..width, is_track, 0).into_iter().filter(|piece| piece.len() as f32 > 0.03 * side);
        let (mut track, mut covered) = (None::<Range<usize>>, 0);
        for piece in pieces {
            covered += piece.len();
            track = Some(track.map_or(piece.start, |known| known.start)..piece.end);
        }
        let track = track
            .filter(|track| covered as f32 > MIN_LENGTH * side && track.len() - covered < 3 * half_thumb)?;

        // A thumb stands out on both sides of the track.
        let (above, below) =
            (top.checked_sub(1 + (0.004 * side) as usize)?, bottom + (0.004 * side) as usize);
        let stands_out = |x: usize| {
            is_drawn(x, above) && is_drawn(x, below)
                || track.contains(&x) && !is_drawn(x, (top + bottom) / 2) && is_drawn(x, below)
        };
        let near = track.start.saturating_sub(3 * half_thumb)..(track.end + 3 * half_thumb).min(width);
        let is_on_track = |part: &Range<usize>| {
            part.end + half_thumb / 2 >= track.start && part.start <= track.end + half_thumb / 2
        };
        let thumbs =
            Vec::from_iter(stretches(near, stands_out, half_thumb / 4).into_iter().filter(is_on_track));
        let thumb = thumbs.first()?.start..thumbs.last()?.end;
        let rect = |across: Range<usize>, down: (usize, usize)| {
            Rect::new(across.start as f32, down.0 as f32, across.end as f32, down.1 as f32)
        };
        let slider = Slider {
            track: rect(track.start.min(thumb.start)..track.end.max(thumb.end), (top, bottom)),
            thumb: rect(thumb.clone(), (above, below + 1)),
        };
        let is_text = self.elements().iter().any(|element| {
            element.class == screen::Class::TEXT
                && element.bounds.width() > 0.5 * slider.track.width()
                && holds(&element.bounds, &slider.thumb)
        });
        (thumb.len() <= 3 * half_thumb && !is_text).then_some(slider)
    }
}

/// The stretches of `all` where `holds` does, joined across gaps up to `max_gap`.
fn stretches(all: Range<usize>, holds: impl Fn(usize) -> bool, max_gap: usize) -> Vec<Range<usize>> {
    let mut found = Vec::<Range<usize>>::new();
    for x in all.filter(|&x| holds(x)) {
        match found.last_mut() {
            Some(last) if x - last.end <= max_gap => last.end = x + 1,
            _ => found.push(x..x + 1),
        }
    }
    found
}
