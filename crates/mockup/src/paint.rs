//! Shapes to pixels.

use screen::{Frame, Size};
use tiny_skia::{
    Color, FillRule, FilterQuality, GradientStop, LinearGradient, Paint, Path, Pattern, Pixmap, Point,
    Shader, SpreadMode, Transform,
};

use crate::theme::Colour;

pub(crate) enum Ink {
    /// With its opacity.
    Flat(Colour, u8),
    /// From the top to the bottom.
    Shaded([Colour; 2]),
    /// Stretched over the shape.
    Picture(Pixmap),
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
            Self::Picture(picture) => {
                let place = Transform::from_bbox(bounds.to_non_zero_rect()?)
                    .pre_scale(1.0 / picture.width() as f32, 1.0 / picture.height() as f32);
                Some(Pattern::new(picture.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, place))
            }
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
    paint_on(&mut pixmap, shapes, Transform::from_scale(density, density));
    let rgb: Vec<_> =
        pixmap.data().as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    Frame::new(size, rgb.into_flattened())
}

pub(crate) fn paint_on(pixmap: &mut Pixmap, shapes: &[(Path, Ink)], scale: Transform) {
    for (path, shader) in shapes.iter().filter_map(|(path, ink)| Some((path, ink.shader(path)?))) {
        pixmap.fill_path(path, &Paint { shader, ..Paint::default() }, FillRule::Winding, scale, None);
    }
}
