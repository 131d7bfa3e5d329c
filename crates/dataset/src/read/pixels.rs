//! Boxes in pixels, as COCO and Pascal VOC give them, beside the size that the tool took the image for.

use std::path::Path;

use screen::{Rect, Scaling, Size};

use crate::Fault;
use crate::header::Header;
use crate::set::WHOLE;

/// The size that the boxes of `image` are measured in. Tools that know none state 0.
pub(super) fn canvas(image: &Path, stated: Size) -> Result<Size, Fault> {
    let header = Header::read(image).map_err(Fault::NamedImage)?;
    let actual = header.size;
    if stated.width == 0 || stated.height == 0 {
        Ok(actual)
    } else if same_shape(stated, actual) {
        Ok(stated)
    } else if header.is_on_its_side() && same_shape(stated, actual.turned()) {
        // Older labelImg drew before the turn. Label Studio draws after it, yet states this size.
        Err(Fault::SizeBeforeRotation(image.into()))
    } else {
        Err(Fault::OtherShape { image: image.into(), stated, actual })
    }
}

/// Allows for the rounding of an image that was scaled after it was labelled.
fn same_shape(one: Size, other: Size) -> bool {
    let aspect = |size: Size| size.width as f32 / size.height as f32;
    (aspect(one) / aspect(other) - 1.0).abs() < 0.005
}

/// The part of the box that is on the image.
pub(super) fn fractions([x0, y0, x1, y1]: [f64; 4], canvas: Size) -> Result<Rect, Fault> {
    let drawn: Rect = Rect::new(x0 as f32, y0 as f32, x1 as f32, y1 as f32);
    let inside = drawn.intersection(&canvas.rect());
    if drawn.area() == 0.0 {
        Err(Fault::NoArea)
    } else if !drawn.area().is_finite() || inside.area() < drawn.area() / 2.0 {
        Err(Fault::Outside(canvas))
    } else if x1 < 1.01 && y1 < 1.01 {
        Err(Fault::NotPixels)
    } else {
        Ok(Scaling::new(WHOLE, canvas.rect()).rect(&inside))
    }
}
