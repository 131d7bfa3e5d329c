//! Names icons: those that a user has taught, and then the common ones.

mod classifier;
mod taught;

use candle_core::Result;
use screen::{Class, Element, Frame, Rect, Size};

pub use self::classifier::common_icons;
pub use self::taught::{Shape, TaughtIcon};

/// Of a contrast map.
const SIDE: usize = 24;
/// The square that is looked at, as a multiple of the box's longer side.
const CONTEXT: f32 = 1.2;
/// Fainter elements are seldom icons, and there are many of them.
const MIN_SCORE: f32 = 0.2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct IconName {
    pub sure: Option<String>,
    /// The names that cannot be ruled out.
    pub possible: Vec<String>,
}

/// The square around an icon, by which it is named.
pub fn icon_picture(frame: &Frame, bounds: &Rect) -> Frame {
    let side = CONTEXT * bounds.width().max(bounds.height());
    frame.cropped(&Rect::around(bounds.centre(), side, side))
}

pub(crate) fn name(frame: &Frame, boxes: &[Rect], taught: &[TaughtIcon]) -> Result<Vec<IconName>> {
    let maps = Vec::from_iter(boxes.iter().map(|bounds| contrast(&icon_picture(frame, bounds))));
    let with_taught = |(map, common): (&Vec<f32>, IconName)| match &taught::names(map, taught)[..] {
        [] => common,
        names => IconName {
            sure: (names.len() == 1).then(|| names[0].into()),
            possible: names.iter().map(|&name| name.into()).collect(),
        },
    };
    Ok(maps.iter().zip(classifier::names(&maps)?).map(with_taught).collect())
}

pub(crate) fn name_elements(frame: &Frame, elements: &mut [Element], taught: &[TaughtIcon]) -> Result<()> {
    let is_clear = |element: &&mut Element| element.score >= MIN_SCORE;
    let (icons, others): (Vec<_>, Vec<_>) =
        elements.iter_mut().filter(is_clear).partition(|element| element.class == Class::ICON);
    let boxes = Vec::from_iter(icons.iter().map(|icon| icon.bounds));
    icons.into_iter().zip(name(frame, &boxes, taught)?).for_each(|(icon, name)| icon.icon = name.sure);
    // The icons that users teach are often logos, which the detector may take for Images.
    for image in others.into_iter().filter(|element| element.class == Class::IMAGE && !taught.is_empty()) {
        if let [only] = taught::names(&contrast(&icon_picture(frame, &image.bounds)), taught)[..] {
            image.icon = Some(only.into());
        }
    }
    Ok(())
}

/// Each pixel's distance from the colour of the edge, from 0 to 1. That is the same in any colours and theme.
fn contrast(square: &Frame) -> Vec<f32> {
    let square = square.resized(Size::new(SIDE as u32, SIDE as u32));
    let pixels = square.rgb().as_chunks::<3>().0;
    let edge = (0..SIDE).flat_map(|at| [at, SIDE * (SIDE - 1) + at, SIDE * at, SIDE * at + SIDE - 1]);
    let mut edge = Vec::from_iter(edge.map(|at| pixels[at]));
    edge.sort_by_key(|pixel| pixel.map(u32::from).iter().sum::<u32>());
    let ground = edge[edge.len() / 2];
    let distance = |pixel: &[u8; 3]| {
        pixel
            .iter()
            .zip(ground)
            .map(|(own, ground)| f32::from(own.abs_diff(ground)).powi(2))
            .sum::<f32>()
            .sqrt()
    };
    let distances = Vec::from_iter(pixels.iter().map(distance));
    let greatest = distances.iter().copied().fold(1.0, f32::max);
    distances.iter().map(|distance| distance / greatest).collect()
}
