//! Targets on the demo app, whose own labels say where a touch should land.
#![allow(clippy::unwrap_used)]

mod absence;
mod controls;
mod files;
mod recorded;
mod written;

use std::sync::{Arc, LazyLock};

use detector::{Detector, Model};
use mockup::{Demo, Theme};
use perception::{Perception, Reader};
use screen::{Class, Frame, Point, Rect, Size};
use tapsight_locator::{Locator, Look, Purpose, Search, Selector, describe};

const SMALL: Size = Size::new(720, 1280);
const TALL: Size = Size::new(1080, 2400);
const TABLET: Size = Size::new(1200, 1920);

static DETECTOR: LazyLock<Arc<Detector>> =
    LazyLock::new(|| Arc::new(Detector::new(&Model::shipped()).unwrap()));
static READING: LazyLock<Perception> =
    LazyLock::new(|| Perception::new(DETECTOR.clone(), Some(Reader::open(&Reader::folder()).unwrap())));
static UNREADING: LazyLock<Perception> = LazyLock::new(|| Perception::new(DETECTOR.clone(), None));

fn both() -> [&'static Perception; 2] {
    [&READING, &UNREADING]
}

fn on(perception: &Perception, frame: Arc<Frame>) -> Locator {
    Locator::new(perception.screen(frame).unwrap())
}

fn view(perception: &'static Perception, demo: &Demo) -> Locator {
    on(perception, Arc::new(demo.frame()))
}

/// The box of `name`, which is "NAME", or "CLASS:NAME", or either with "@ROW" after it.
fn place(demo: &Demo, name: &str) -> Rect {
    let (name, row) = name.split_once('@').map_or((name, None), |(name, row)| (name, Some(place(demo, row))));
    let (class, name) =
        name.split_once(':').map_or((None, name), |(class, name)| (Some(Class::named(class)), name));
    let widgets = demo.widgets().into_iter().filter(|widget| widget.name == name).map(|widget| widget.label);
    let boxes = widgets
        .filter(|label| class.as_ref().is_none_or(|class| label.class == *class))
        .map(|label| label.bounds);
    let away = |bounds: &Rect| row.map_or(0.0, |row| (row.centre().y - bounds.centre().y).abs());
    boxes.min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or_else(|| panic!("no {name} shows"))
}

/// Taps `step`, or types it if it starts with a plus.
fn act(demo: &mut Demo, step: &str) {
    match step.strip_prefix('+') {
        Some(text) => demo.type_text(text),
        None => demo.tap(place(demo, step).centre()),
    }
}

fn after(size: Size, theme: Theme, steps: &[&str]) -> Demo {
    let mut demo = Demo::new(size, theme);
    steps.iter().for_each(|step| act(&mut demo, step));
    demo
}

/// Through the look's files, as in a session.
fn record_at(perception: &'static Perception, demo: &Demo, at: Point) -> Selector {
    let target = describe(&view(perception, demo).screen, at, Purpose::Touch).unwrap();
    let (png, json) = target.look.as_ref().unwrap().to_files();
    Selector { look: Some(Look::from_files(&png, &json).unwrap()), ..target }
}

fn record(perception: &'static Perception, demo: &Demo, name: &str) -> Selector {
    record_at(perception, demo, place(demo, name).centre())
}

/// Whether the search ended in a touch that does what one on `name` does.
fn lands(search: &Search, demo: &Demo, name: &str) -> bool {
    let (Search::Found { candidate, .. }, wanted) = (search, place(demo, name)) else { return false };
    match demo.target_at(wanted.centre()) {
        Some(control) => demo.target_at(candidate.point) == Some(control),
        None => wanted.contains(candidate.point),
    }
}

#[track_caller]
fn assert_finds(perception: &'static Perception, demo: &Demo, target: &Selector, name: &str) {
    let search = view(perception, demo).find(target).unwrap();
    assert!(lands(&search, demo, name), "{name}, reading {}: {search:?}", perception.reads());
}

#[track_caller]
fn assert_absent(perception: &'static Perception, demo: &Demo, target: &Selector) {
    let search = view(perception, demo).find(target).unwrap();
    assert!(
        matches!(search, Search::Absent(..)),
        "{:?}, reading {}: {search:?}",
        target.text,
        perception.reads()
    );
}
