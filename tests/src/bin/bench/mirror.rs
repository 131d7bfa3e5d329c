//! The mirror of a scrolling clip, through the real adb server, counted where the window paints.

use std::time::Duration;

use mockup::{Demo, Theme};
use phone::Timings;
use screen::{Class, Size};
use serde_json::json;
use tapsight_tests::daemon::{Android, Content, Daemon, Encoder};
use tapsight_tests::{Server, Window, until};

use crate::usage::processor_seconds;

const SIZE: Size = Size::new(1080, 2400);
const SECONDS: u64 = 15;

/// The canvas gets these attributes in the animation frame that paints it.
const COUNT_PAINTS: &str = "
    const canvas = document.querySelector('main canvas'), pictures = new Set(), detections = new Set();
    let boxes = 0, paints = 0;
    new MutationObserver(() => {
        pictures.add(canvas.dataset.picture);
        if (canvas.dataset.boxes > 0) detections.add(canvas.dataset.detection);
        boxes += Number(canvas.dataset.boxes);
        paints += 1;
    }).observe(canvas, { attributes: true });
    await new Promise((resolve) => setTimeout(resolve, 1000 * args[0]));
    return [pictures.size / args[0], detections.size / args[0], boxes / paints];";

pub(crate) fn measure() {
    let android =
        Android { content: Content::demo(SIZE), clip: clip(), loops_clip: true, ..Android::default() };
    let (daemon, server) = (Daemon::start(android, 0), Server::start());
    server.client(Timings::default()).connect(&daemon.address).unwrap();
    let window = Window::open(&server.variables(), &[]).with_elements_listed();
    until("the clip", || {
        daemon.look(|android| android.recordings_running > 0) && !window.listed().is_empty()
    });
    std::thread::sleep(Duration::from_secs(2));
    let [frames, updates, boxes]: [f64; 3] =
        serde_json::from_value(window.driver.script(COUNT_PAINTS, json!([SECONDS]))).unwrap();
    println!(
        "mirror of a scrolling clip: {frames:.1} frames and {updates:.1} box updates a second, {boxes:.0} boxes a frame"
    );

    daemon.change(|android| android.loops_clip = false);
    std::thread::sleep(Duration::from_secs(5));
    let before = processor_seconds(window.driver_process.0.id());
    std::thread::sleep(Duration::from_secs(SECONDS));
    let share = (processor_seconds(window.driver_process.0.id()) - before) / SECONDS as f64;
    println!(
        "mirror of a still screen, with {} boxes: {:.1}% of a core",
        window.listed().len(),
        100.0 * share
    );
}

/// Four seconds of the shop's list, down and up again.
fn clip() -> Vec<Vec<u8>> {
    let (mut demo, mut encoder) = (Demo::new(SIZE, Theme::Light), Encoder::new(SIZE));
    let guest = demo
        .widgets()
        .into_iter()
        .find(|widget| widget.label.class == Class::BUTTON && widget.name.contains("guest"));
    demo.tap(guest.unwrap().label.bounds.centre());
    let frame = |index| {
        demo.drag(if index < 120 { -19.0 } else { 19.0 });
        encoder.encode(&demo.frame())
    };
    (0..240).map(frame).collect()
}
