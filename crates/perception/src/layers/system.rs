//! What the phone draws, and not the app.

use std::collections::BTreeSet;

use screen::Rect;

use crate::{Kind, Screen};

/// In shorter sides of the screen: the usual status bar, and one around a camera.
const STATUS_BAR: f32 = 0.065;
const TALL_STATUS_BAR: f32 = 0.14;
/// In fractions of the height.
const NAVIGATION_BAR: f32 = 0.93;
/// Across the screen: Android's Back, Home and Recents.
const NAVIGATION_BUTTONS: [std::ops::Range<f32>; 3] = [0.19..0.32, 0.47..0.53, 0.68..0.81];

pub(super) fn between_bars(screen: &Screen) -> Rect {
    let Rect { x1: width, y1: height, .. } = screen.whole();
    let low = Vec::from_iter(
        screen.regions().iter().filter(|region| region.ink.centre().y > NAVIGATION_BAR * height),
    );
    let button = |across: &std::ops::Range<f32>| {
        low.iter().find(|region| across.contains(&(region.ink.centre().x / width)))
    };
    let has_words =
        low.iter().any(|region| region.kind == Kind::Text && region.ink.width() > 2.0 * region.ink.height());
    // An app's own three tabs would have icons with names.
    let buttons = Vec::from_iter(NAVIGATION_BUTTONS.iter().filter_map(button));
    let named = buttons.iter().filter(|button| button.icon.sure.is_some()).count();
    let has_navigation_bar = buttons.len() == 3 && named < 2 && !has_words;
    Rect::new(
        0.0,
        status_bar(screen).unwrap_or(0.0),
        width,
        if has_navigation_bar { NAVIGATION_BAR * height } else { height },
    )
}

/// Its bottom. No app draws as high as the usual one does, and a taller one is known by its clock.
fn status_bar(screen: &Screen) -> Option<f32> {
    let side = screen.side();
    let inks = screen
        .regions()
        .iter()
        .filter(|region| region.kind != Kind::Picture && !region.is_detail)
        .map(|region| region.ink);
    if inks.clone().filter(|ink| ink.y1 < STATUS_BAR * side).count() >= 2 {
        return Some(STATUS_BAR * side);
    }
    let may_be_a_clock = |ink: &Rect| {
        ink.y1 < TALL_STATUS_BAR * side
            && ink.x0 < 0.2 * side
            && (1.8..4.0).contains(&(ink.width() / ink.height()))
    };
    let is_a_time = |text: String| {
        text.split_once(':')
            .is_some_and(|(hour, minute)| [hour, minute].iter().all(|part| part.parse::<u8>().is_ok()))
    };
    let clock =
        inks.filter(may_be_a_clock).find(|ink| screen.text(&[*ink]).ok().flatten().is_some_and(is_a_time))?;
    Some(clock.y1 + 0.5 * clock.height())
}

/// Found by a row of ten keys. It takes in the strip of suggestions above them.
pub(super) fn keyboard(screen: &Screen) -> Option<Rect> {
    let Rect { x1: width, y1: height, .. } = screen.whole();
    let boxes = screen.regions().iter().filter(|region| region.class.is_some()).map(|region| region.ink);
    let keys = boxes.filter(|key| key.width() < 0.11 * width && key.y0 > 0.45 * height);
    let begins_a_row = |first: &Rect| {
        let row = keys.clone().filter(|key| (key.centre().y - first.centre().y).abs() < 0.02 * height);
        BTreeSet::from_iter(row.map(|key| (10.0 * key.centre().x / width) as u8)).len() >= 9
    };
    keys.clone().find(begins_a_row).map(|key| Rect::new(0.0, key.centre().y - 0.1 * height, width, height))
}
