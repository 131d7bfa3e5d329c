//! Boxes on pictures, in the colours that the window uses.

use std::path::Path;

use screen::{Class, Element, Frame, Rect};

use crate::Error;

/// For the standard classes in order: Okabe and Ito's colour-blind-safe set, with grey for black.
const PALETTE: [[u8; 3]; 8] = [
    [0x56, 0xB4, 0xE9],
    [0xCC, 0x79, 0xA7],
    [0xE6, 0x9F, 0x00],
    [0x00, 0x9E, 0x73],
    [0x00, 0x72, 0xB2],
    [0xD5, 0x5E, 0x00],
    [0xF0, 0xE4, 0x42],
    [0x99, 0x99, 0x99],
];

/// For a user's own classes.
const OWN_PALETTE: [[u8; 3]; 4] =
    [[0xAA, 0x44, 0x99], [0x44, 0xBB, 0x99], [0xEE, 0x33, 0x77], [0x99, 0x99, 0x33]];

/// By the name alone, so that a class has one colour under every model.
pub(crate) fn colour(class: &Class) -> [u8; 3] {
    let own = || OWN_PALETTE[class.name().bytes().map(usize::from).sum::<usize>() % OWN_PALETTE.len()];
    Class::STANDARD.iter().position(|standard| standard == class).map_or_else(own, |index| PALETTE[index])
}

pub(crate) fn data_url(jpeg: &[u8]) -> String {
    format!("data:image/jpeg;base64,{}", base64::Engine::encode(&base64::prelude::BASE64_STANDARD, jpeg))
}

pub fn save_with_boxes(frame: Frame, elements: &[Element], path: &Path) -> Result<(), Error> {
    save_with_outlines(frame, elements.iter().map(|element| (element.bounds, colour(&element.class))), path)
}

pub(crate) fn save_with_outlines(
    mut frame: Frame,
    boxes: impl Iterator<Item = (Rect, [u8; 3])>,
    path: &Path,
) -> Result<(), Error> {
    let line = (frame.size().width.max(frame.size().height) as f32 / 640.0).round().max(1.0);
    boxes.for_each(|(bounds, colour)| frame.outline(&bounds, line, colour));
    Ok(screen::replace_file(path, &frame.to_png())?)
}
