//! Shapes to pixels.

use screen::{Frame, Size};
use tiny_skia::{
    Color, FillRule, GradientStop, IntRect, LinearGradient, Paint, Path, Pixmap, Point, Shader, SpreadMode,
    Transform,
};

use crate::theme::Colour;

pub(crate) enum Ink {
    /// With its opacity.
    Flat(Colour, u8),
    /// From the top to the bottom.
    Shaded([Colour; 2]),
    /// Stretched over the shape's box, whose corners have this radius.
    Picture(Frame, f32),
    /// Like `Flat`, but over the whole screen, and far faster at that.
    Scrim(Colour, u8),
}

impl Ink {
    fn shader(&self, path: &Path) -> Option<Shader<'_>> {
        let bounds = path.bounds();
        match self {
            Self::Flat(rgb, opacity) => Some(Shader::SolidColor(colour(*rgb, *opacity))),
            Self::Shaded(ends) => LinearGradient::new(
                Point::from_xy(0.0, bounds.top()),
                Point::from_xy(0.0, bounds.bottom()),
                [0, 1].map(|end| GradientStop::new(end as f32, colour(ends[end], u8::MAX))).into(),
                SpreadMode::Pad,
                Transform::identity(),
            ),
            Self::Picture(..) | Self::Scrim(..) => None,
        }
    }
}

pub(crate) fn colour(rgb: Colour, opacity: u8) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, opacity)
}

pub(crate) fn paint(size: Size, background: Colour, shapes: &[(Path, Ink)], density: f32) -> Frame {
    let mut pixmap = Pixmap::new(size.width, size.height).expect("a screen has pixels");
    pixmap.fill(colour(background, u8::MAX));
    let scale = Transform::from_scale(density, density);
    for (path, ink) in shapes {
        if let Some(shader) = ink.shader(path) {
            pixmap.fill_path(path, &Paint { shader, ..Paint::default() }, FillRule::Winding, scale, None);
        } else if let Ink::Scrim(rgb, opacity) = *ink {
            veil(&mut pixmap, rgb, opacity.into());
        } else if let Ink::Picture(picture, radius) = ink
            && let Some(place) = path.bounds().transform(scale).and_then(|place| place.round())
        {
            paste(&mut pixmap, picture, place, radius * density);
        }
    }
    let rgb: Vec<_> =
        pixmap.data().as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    Frame::new(size, rgb.into_flattened())
}

fn veil(pixmap: &mut Pixmap, rgb: Colour, opacity: u16) {
    let [_, red, green, blue] = rgb.to_be_bytes();
    // Four pixels at a time fill a vector register.
    let added: [u16; 16] = std::array::from_fn(|at| u16::from([red, green, blue, u8::MAX][at % 4]) * opacity);
    let blend = |bytes: &mut [u8]| {
        for (byte, added) in bytes.iter_mut().zip(added) {
            *byte = ((u16::from(*byte) * (256 - opacity) + added) >> 8) as u8;
        }
    };
    let (fours, rest) = pixmap.data_mut().as_chunks_mut::<16>();
    fours.iter_mut().for_each(|four| blend(four));
    blend(rest);
}

/// Many times faster than filling a path with a pattern.
fn paste(pixmap: &mut Pixmap, picture: &Frame, place: IntRect, radius: f32) {
    let picture = picture.resized(Size::new(place.width(), place.height()));
    let [width, height] = [place.width(), place.height()].map(|side| side as f32);
    let radius = radius.min(width.min(height) / 2.0);
    let into_corner =
        |at: usize, side: f32| ((at as f32 + 0.5 - side / 2.0).abs() - side / 2.0 + radius).max(0.0);
    let [before, above] = [place.x(), place.y()].map(|start| (-start).max(0) as usize);
    let stride = pixmap.width() as usize;
    let targets = pixmap.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).skip(place.y().max(0) as usize);
    for (target, (y, source)) in targets.zip(picture.rows().enumerate().skip(above)) {
        let down = into_corner(y, height);
        let sources = source.as_chunks::<3>().0.iter().enumerate().skip(before);
        for (pixel, (x, rgb)) in target.iter_mut().skip(place.x().max(0) as usize).zip(sources) {
            if down == 0.0 {
                pixel[..3].copy_from_slice(rgb);
                continue;
            }
            let share = (radius + 0.5 - (into_corner(x, width).powi(2) + down * down).sqrt()).clamp(0.0, 1.0);
            for (old, &new) in pixel.iter_mut().zip(rgb) {
                *old = (f32::from(*old) * (1.0 - share) + f32::from(new) * share) as u8;
            }
        }
    }
}
