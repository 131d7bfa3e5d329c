//! Pictures with the make-up of photographs and artwork: overlapping shapes of every size.

use std::f32::consts::TAU;

use rand::Rng;
use screen::Size;
use tiny_skia::{Pixmap, Transform};

use super::mixed;
use crate::canvas::Area;
use crate::paint::{Ink, paint_on};
use crate::shapes::{polygon, rounded};
use crate::theme::Colour;

pub(super) fn vivid(rng: &mut impl Rng) -> Colour {
    let hue = rng.random_range(0.0..TAU);
    let channel = |third: f32| (125.0 + 115.0 * (hue + third * TAU / 3.0).cos()) as u8;
    Colour::from_be_bytes([0, channel(0.0), channel(1.0), channel(2.0)])
}

pub(super) fn photo(area: Area, rng: &mut impl Rng) -> Pixmap {
    // A small picture is stretched, and so blurred.
    let side = rng.random_range(0.15..0.9) * area.width().max(area.height()).min(320.0) + 8.0;
    let size = Size::new(area.width() as u32 + 1, area.height() as u32 + 1);
    let size = size.fitted(Size::new(side as u32, side as u32));
    let whole: Area = size.rect();

    let greyness = rng.random::<f32>().sqrt();
    let hues = [(); 3].map(|()| mixed(vivid(rng), 0x8C7F70, greyness));
    let is_artwork = rng.random_bool(0.25);
    let mut shapes = vec![];
    for number in 0..if is_artwork { rng.random_range(2..10) } else { rng.random_range(30..260) } {
        let ends = [(); 2].map(|()| {
            let tone = if rng.random_bool(0.5) { 0xFFFFFF } else { 0x000000 };
            mixed(hues[rng.random_range(0..hues.len())], tone, rng.random_range(0.0..0.85))
        });
        let reach = 0.7 * side / (1.0 + number as f32).powf(0.6);
        let (x, y) = (rng.random_range(0.0..whole.x1), rng.random_range(0.0..whole.y1));
        let [across, down] = [(); 2].map(|()| reach * rng.random_range(0.2..1.3));
        let path = match rng.random_range(0..3) {
            _ if number == 0 => rounded(whole, 0.0),
            0 => rounded(Area::new(x - across, y - down, x + across, y + down), rng.random_range(0.0..reach)),
            _ => polygon((0..9u8).map(|corner| {
                let (sine, cosine) = (TAU * f32::from(corner) / 9.0).sin_cos();
                (
                    x + across * sine * rng.random_range(0.4..1.0),
                    y + down * cosine * rng.random_range(0.4..1.0),
                )
            })),
        };
        let is_shaded = number == 0 || !is_artwork && number % 3 == 0;
        let opacity = if is_artwork { u8::MAX } else { rng.random_range(60..=255) };
        let ink = if is_shaded { Ink::Shaded(ends) } else { Ink::Flat(ends[0], opacity) };
        shapes.extend(path.map(|path| (path, ink)));
    }
    let mut picture = Pixmap::new(size.width, size.height).expect("a fitted size has pixels");
    paint_on(&mut picture, &shapes, Transform::identity());
    picture
}
