//! A screen as short text. What it says is always in quotes, so that it cannot pass for an instruction.

use device::Picture;
use locator::Locator;
use perception::Layer;
use runner::Driver;
use screen::{Class, Rect, Size};

use crate::probe::selectors_at;
use crate::reading::read;
use crate::{Error, Probe, ReadElement};

/// About 1,000 tokens.
const MAX_CHARS: usize = 3200;
const MAX_TEXT_CHARS: usize = 160;
const MAX_MATCHES: usize = 6;

pub(super) fn of(driver: &Driver, picture: &Picture) -> Result<String, Error> {
    let mut elements = read(&driver.perception.screen(picture.frame.clone())?)?;
    let has = |layer| elements.iter().any(|element| element.layer == layer);
    let notes = [
        (has(Layer::Dimmed), " A dialog is open, and what is behind it is left out."),
        (elements.is_empty(), " Nothing can be seen on it yet."),
        (has(Layer::Keyboard), " The keyboard is up."),
        (!driver.perception.reads(), " No text can be read. Ask the user to run `tapsight model get-text`."),
    ];
    let app =
        driver.app_in_front().ok().flatten().map_or("The screen".into(), |app| format!("The app {app}"));
    let notes = String::from_iter(notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note));
    let mut text = format!("{app}, row by row, each with how far down it is.{notes}");
    elements.retain(|element| matches!(element.layer, Layer::Page | Layer::Dialog | Layer::Menu));
    let all = elements.clone();
    elements.retain(|element| !all.iter().any(|outer| repeats(element, outer)));
    elements.sort_by(|a, b| bounds(a).centre().y.total_cmp(&bounds(b).centre().y));
    let (size, is_level) = (picture.frame.size(), |a: &ReadElement, b: &ReadElement| {
        bounds(b).centre().y - bounds(a).centre().y < 0.5 * bounds(a).height().min(bounds(b).height())
    });
    for row in elements.chunk_by_mut(is_level) {
        row.sort_by(|a, b| a.bounds[0].total_cmp(&b.bounds[0]));
        let down = 100.0 * bounds(&row[0]).centre().y / size.height as f32;
        let line = Vec::from_iter(row.iter().map(|element| describe(element, size))).join(" | ");
        if text.len() + line.len() > MAX_CHARS {
            return Ok(format!(
                "{text}\nThe rest, from {down:.0}% down, is left out. try_selector still finds it."
            ));
        }
        text += &format!("\n{down:.0}% {line}");
    }
    Ok(text)
}

pub(super) fn of_probe(probe: &Probe, driver: &Driver, picture: &Picture) -> Result<String, Error> {
    let locator = Locator::new(driver.perception.screen(picture.frame.clone())?);
    let mut text = format!("{}: {}", probe.answer.unwrap_or("no target"), probe.reason);
    for &[x0, y0, x1, y1] in probe.boxes.iter().take(MAX_MATCHES) {
        let own = Rect::new(x0, y0, x1, y1);
        let selectors =
            if probe.answer == Some("found") { vec![] } else { selectors_at(&locator, own.centre())? };
        let alone = selectors.first().map(|selector| format!(", alone as {selector}")).unwrap_or_default();
        text += &format!("\n{}{alone}", place(&own, picture.frame.size()));
    }
    Ok(text)
}

/// Whether `element` is only the words of the button or the field `outer`.
fn repeats(element: &ReadElement, outer: &ReadElement) -> bool {
    element.text.is_some()
        && element.text == outer.text
        && bounds(outer).contains(bounds(element).centre())
        && bounds(outer).area() > bounds(element).area()
}

fn describe(element: &ReadElement, size: Size) -> String {
    let class = if element.class == Class::TEXT_FIELD.name() { "Text field" } else { &element.class };
    let what = match (&element.text, &element.icon) {
        (Some(text), _) => {
            let cut = if text.chars().count() > MAX_TEXT_CHARS { "…" } else { "" };
            let words = serde_json::json!(String::from_iter(text.chars().take(MAX_TEXT_CHARS)) + cut);
            if element.class == Class::TEXT.name() { words.to_string() } else { format!("{class} {words}") }
        }
        (None, Some(icon)) => format!("icon:{icon}"),
        (None, None) => format!("{class} {}", place(&bounds(element), size)),
    };
    if element.states.is_empty() { what } else { format!("{what} ({})", element.states.join(", ")) }
}

fn place(bounds: &Rect, size: Size) -> String {
    let centre = bounds.centre();
    format!(
        "at [{:.0}%, {:.0}%]",
        100.0 * centre.x / size.width as f32,
        100.0 * centre.y / size.height as f32
    )
}

fn bounds(&ReadElement { bounds: [x0, y0, x1, y1], .. }: &ReadElement) -> Rect {
    Rect::new(x0, y0, x1, y1)
}
