//! Labelled frames of the demo app in its game skin, which the shipped model gets wrong.

use std::path::{Path, PathBuf};

use dataset::{Dataset, Form, Sample};
use mockup::{Demo, Key, Theme};
use screen::{Frame, Label, Rect, Scaling, Size};

pub type Labelled = (Frame, Vec<Label>);

/// Ten frames that a tester might correct, and the app's other pages.
pub fn game_frames(size: Size) -> [Vec<Labelled>; 2] {
    let corrected = [
        "",
        "Sign in",
        "Sign in/Remember me",
        "Browse as a guest",
        "Browse as a guest/Add/Shade",
        "Browse as a guest/Monstera",
        "Browse as a guest/Add/Add/Cart",
        "Browse as a guest/Account",
        "Browse as a guest/Account/Settings",
        "Browse as a guest/Account/Settings/Save data/Inches/Share usage data",
    ];
    let delivery = "Browse as a guest/Add/Cart/Check out";
    let payment = format!("{delivery}/Street/=1 Elm Row/Town/=Leeds/Continue");
    let thanks = format!("{payment}/I accept the terms/Place order");
    let others = [
        delivery,
        &payment,
        &thanks,
        &format!("{thanks}/Browse plants/Account/Orders"),
        "Browse as a guest/Cart",
        "Browse as a guest/Account/Orders",
        "Browse as a guest/Account/Notifications",
        "Browse as a guest/Account/Help",
        "Browse as a guest/Account/Sign out",
    ];
    [&corrected[..], &others].map(|ways| ways.iter().map(|way| reached(way, size)).collect())
}

/// `way` names what to tap in turn, or after `=` what to type.
pub fn reached(way: &str, size: Size) -> Labelled {
    let demo = followed(way, size);
    (demo.frame(), demo.widgets().into_iter().map(|widget| widget.label).collect())
}

/// What the last step of `way` would tap.
pub fn tapped_last(way: &str, size: Size) -> Label {
    let (before, name) = way.rsplit_once('/').unwrap_or(("", way));
    named(&followed(before, size), name)
}

fn followed(way: &str, size: Size) -> Demo {
    let mut demo = Demo::new(size, Theme::Game);
    for step in way.split_terminator('/') {
        if let Some(text) = step.strip_prefix('=') {
            demo.type_text(text);
            demo.press(Key::Back);
        } else {
            demo.tap(named(&demo, step).bounds.centre());
        }
    }
    demo
}

fn named(demo: &Demo, name: &str) -> Label {
    let widget = demo.widgets().into_iter().find(|widget| widget.name == name);
    widget.unwrap_or_else(|| panic!("{name} is not on the screen")).label
}

/// Writes a set in YOLO form under `folder`, and gives its main file.
pub fn write_set(train: &[Labelled], val: &[Labelled], folder: &Path) -> PathBuf {
    let images = tempfile::tempdir().unwrap();
    let samples = |frames: &[Labelled], name: &str| {
        let sample = |(index, (frame, labels)): (usize, &Labelled)| {
            let image = images.path().join(format!("{name}-{index:04}.png"));
            std::fs::write(&image, frame.to_png()).unwrap();
            let scaling = Scaling::new(Rect::new(0.0, 0.0, 1.0, 1.0), frame.size().rect());
            let fraction = |label: &Label| Label { bounds: scaling.rect(&label.bounds), ..label.clone() };
            Sample::new(image, labels.iter().map(fraction).collect())
        };
        frames.iter().enumerate().map(sample).collect()
    };
    let set = Dataset { train: samples(train, "train"), val: samples(val, "val"), ..Dataset::default() };
    set.export(Form::Yolo, folder).unwrap();
    folder.join("data.yaml")
}
