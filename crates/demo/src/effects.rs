//! Animation frames between two screens.

use std::f32::consts::TAU;

use screen::{Frame, Point, Rect};

const SPINNER_DOTS: usize = 8;

/// Greyed within `bounds`, which shows in either theme.
pub(crate) fn pressed(frame: &Frame, bounds: &Rect) -> Frame {
    let [x0, y0, x1, y1] = bounds.intersection(&frame.size().rect()).corners().map(|value| value as usize);
    let mut rgb = frame.rgb().to_vec();
    for row in rgb.chunks_exact_mut(3 * frame.size().width as usize).take(y1).skip(y0) {
        row.iter_mut().take(3 * x1).skip(3 * x0).for_each(|value| *value = mix(*value, 128, 64));
    }
    Frame::new(frame.size(), rgb)
}

pub(crate) fn spinning(frame: &Frame, tick: usize) -> Frame {
    let (mut frame, whole): (_, Rect) = (frame.clone(), frame.size().rect());
    let (centre, radius) = (whole.centre(), whole.width().min(whole.height()) / 20.0);
    for dot in 0..SPINNER_DOTS {
        let (sine, cosine) = (TAU * ((dot + tick) % SPINNER_DOTS) as f32 / SPINNER_DOTS as f32).sin_cos();
        let at = Point::new(centre.x + radius * cosine, centre.y + radius * sine);
        frame.fill(&Rect::around(at, radius / 2.5, radius / 2.5), [220 - 25 * dot as u8; 3]);
    }
    frame
}

/// `after` comes in from the right, and slows down as it arrives.
pub(crate) fn sliding(before: &Frame, after: &Frame, share: f32) -> Frame {
    let shift =
        3 * (before.size().width as f32 * share * (2.0 - share)).min(before.size().width as f32) as usize;
    let parts: Vec<_> =
        before.rows().zip(after.rows()).flat_map(|(old, new)| [&old[shift..], &new[..shift]]).collect();
    Frame::new(before.size(), parts.concat())
}

pub(crate) fn fading(before: &Frame, after: &Frame, share: f32) -> Frame {
    let weight = (256.0 * share.min(1.0)) as u16;
    Frame::new(
        before.size(),
        before.rgb().iter().zip(after.rgb()).map(|(&old, &new)| mix(old, new, weight)).collect(),
    )
}

/// With `weight` 256ths of `new`.
fn mix(old: u8, new: u8, weight: u16) -> u8 {
    ((u16::from(old) * (256 - weight) + u16::from(new) * weight) >> 8) as u8
}
