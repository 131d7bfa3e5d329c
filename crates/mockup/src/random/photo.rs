//! What fills a picture's place: a crop of a real photo, or overlapping shapes of every size.

use std::f32::consts::TAU;

use screen::{Frame, Rect, Size};

use super::Random;
use super::colours::{BLACK, WHITE, mixed, vivid};
use crate::paint::{Ink, paint};
use crate::shapes::{Area, polygon, rounded};

/// A picture of about the shape of `area`.
pub(super) fn photo(area: Area, pictures: &[Frame], dice: &Random) -> Frame {
    let shape = Size::new(area.width() as u32 + 1, area.height() as u32 + 1);
    if pictures.is_empty() || dice.chance(0.12) {
        return drawn(shape, dice);
    }
    let picture = &pictures[dice.count(0, pictures.len() - 1)];
    let whole = picture.size();
    let largest = shape.fitted(picture.size());
    let zoom = dice.between(0.5, 1.0);
    let [width, height] = [largest.width, largest.height].map(|side| side as f32 * zoom);
    let (x, y) =
        (dice.between(0.0, whole.width as f32 - width), dice.between(0.0, whole.height as f32 - height));
    picture.cropped(&Rect::new(x, y, x + width, y + height))
}

fn drawn(shape: Size, dice: &Random) -> Frame {
    // A small picture is stretched, and so blurred.
    let side = dice.between(0.3, 0.9) * shape.width.max(shape.height).min(220) as f32 + 8.0;
    let size = shape.fitted(Size::new(side as u32, side as u32));
    let whole: Area = size.rect();

    let greyness = dice.share().sqrt();
    let hues = [(); 3].map(|()| mixed(vivid(dice), 0x8C7F70, greyness));
    let tone = || mixed(dice.pick(&hues), dice.pick(&[WHITE, BLACK]), dice.between(0.0, 0.8));
    let is_artwork = dice.chance(0.25);
    let mut shapes = Vec::from_iter(rounded(whole, 0.0).map(|path| (path, Ink::Shaded([tone(), tone()]))));
    for number in 2..if is_artwork { dice.count(4, 12) } else { dice.count(12, 12 + side as usize / 2) } {
        let reach = 0.7 * side / (number as f32).powf(0.65);
        let (x, y) = (dice.between(0.0, whole.x1), dice.between(0.0, whole.y1));
        let [across, down] = [(); 2].map(|()| reach * dice.between(0.2, 1.3));
        let path = if dice.chance(0.33) {
            rounded(Area::new(x - across, y - down, x + across, y + down), dice.between(0.0, reach))
        } else {
            polygon((0..9u8).map(|corner| {
                let (sine, cosine) = (TAU * f32::from(corner) / 9.0).sin_cos();
                (x + across * sine * dice.between(0.4, 1.0), y + down * cosine * dice.between(0.4, 1.0))
            }))
        };
        let opacity = if is_artwork { u8::MAX } else { dice.count(60, 255) as u8 };
        shapes.extend(path.map(|path| (path, Ink::Flat(tone(), opacity))));
    }
    paint(size, hues[0], &shapes, 1.0)
}
