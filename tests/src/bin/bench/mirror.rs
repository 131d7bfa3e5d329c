//! The mirror of a scrolling clip, through the real adb server, counted where the window paints.

use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use android::Timings;
use mockup::{Demo, Theme};
use screen::{Class, Rect, Size};
use serde_json::json;
use tapsight_tests::daemon::{Android, Content, Daemon, Encoder};
use tapsight_tests::{Server, Window, program, until};

use crate::speed::compare;

const SIZE: Size = Size::new(1080, 2400);
const SECONDS: u64 = 15;
const TURNS: usize = 3;

/// Each frame of the clip has its number along the top edge, as so many black or white bars.
const BITS: u32 = 8;

/// The canvas gets these attributes in the animation frame that paints it, and a message that is posted
/// then arrives once that frame is rendered.
const COUNT_PAINTS: &str = "
    const canvas = document.querySelector('main canvas'), pictures = new Set(), detections = new Set();
    const [seconds, bits] = args, painted = [], rendered = new MessageChannel();
    let boxes = 0, paints = 0;
    rendered.port1.onmessage = () => {
        const now = Date.now(), row = canvas.getContext('2d').getImageData(0, 1, canvas.width, 1).data;
        const bar = (bit) => row[4 * Math.floor((bit + 0.5) * canvas.width / bits)] > 127 ? 1 << bit : 0;
        painted.push([[...Array(bits).keys()].reduce((number, bit) => number + bar(bit), 0), now]);
    };
    new MutationObserver(() => {
        if (!pictures.has(canvas.dataset.picture)) rendered.port2.postMessage(0);
        pictures.add(canvas.dataset.picture);
        if (canvas.dataset.boxes > 0) detections.add(canvas.dataset.detection);
        boxes += Number(canvas.dataset.boxes);
        paints += 1;
    }).observe(canvas, { attributes: true });
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    return [pictures.size / seconds, detections.size / seconds, boxes / paints, painted];";

/// The window, once it shows the clip with boxes, and what it depends on.
pub(crate) fn scrolling(studio: &Path) -> (Daemon, Server, Window) {
    let android =
        Android { content: Content::demo(SIZE), clip: clip(), loops_clip: true, ..Android::default() };
    let (daemon, server) = (Daemon::start(android, 0), Server::start());
    server.client(Timings::default()).connect(&daemon.address).unwrap();
    let window = Window::of(studio, &server.variables(), &[]).with_elements_listed();
    until("the clip", || {
        daemon.look(|android| android.recordings_running > 0) && !window.listed().is_empty()
    });
    (daemon, server, window)
}

pub(crate) fn measure(release: Option<&Path>) {
    let ours = program("tapsight-studio");
    if let Some(release) = release.map(|release| release.with_file_name("tapsight-studio")) {
        let lag_ms = |studio: &Path| {
            let (daemon, _server, window) = scrolling(studio);
            println!("{}:", studio.display());
            1000.0 * in_motion(&daemon, &window).as_secs_f64()
        };
        let turns = Vec::from_iter((0..TURNS).map(|_| [lag_ms(&ours), lag_ms(&release)]));
        compare("from a frame's last byte to its paint, ms", "the release", &turns);
    }
    let (daemon, _server, window) = scrolling(&ours);
    in_motion(&daemon, &window);
    at_rest(&daemon, &window);
}

/// Returns the median time from a frame's last byte to its paint.
fn in_motion(daemon: &Daemon, window: &Window) -> Duration {
    std::thread::sleep(Duration::from_secs(2));
    let (frames, updates, boxes, painted): (f64, f64, f64, Vec<(usize, u64)>) =
        serde_json::from_value(window.driver.script(COUNT_PAINTS, json!([SECONDS, BITS]))).unwrap();
    println!(
        "mirror of a scrolling clip: {frames:.1} frames and {updates:.1} box updates a second, {boxes:.0} boxes a frame"
    );
    println!("its memory, WebKit included: {:.0} MB", window.family().megabytes());

    let sent = daemon.look(|android| android.clip_sent.clone());
    let lag = |&(number, ms): &(usize, u64)| {
        let at = UNIX_EPOCH + Duration::from_millis(ms);
        sent.iter()
            .rev()
            .filter(|sent| sent.0 == number)
            .find_map(|sent| at.duration_since(sent.1).ok())
            .unwrap()
    };
    let mut lags = Vec::from_iter(painted.iter().map(lag));
    lags.sort();
    println!(
        "from a frame's last byte to its paint: median {:.0?}, 95th percentile {:.0?}",
        lags[lags.len() / 2],
        lags[lags.len() * 95 / 100]
    );
    lags[lags.len() / 2]
}

fn at_rest(daemon: &Daemon, window: &Window) {
    daemon.change(|android| android.loops_clip = false);
    std::thread::sleep(Duration::from_secs(5));
    let before = window.family().processor_seconds();
    std::thread::sleep(Duration::from_secs(SECONDS));
    let share = (window.family().processor_seconds() - before) / SECONDS as f64;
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
    let frame = |index: u32| {
        demo.drag(if index < 120 { -19.0 } else { 19.0 });
        let (mut frame, bar) = (demo.frame(), (SIZE.width / BITS) as f32);
        for bit in 0..BITS {
            let left = bit as f32 * bar;
            frame.fill(&Rect::new(left, 0.0, left + bar, 16.0), [255 * (index >> bit & 1) as u8; 3]);
        }
        encoder.encode(&frame)
    };
    (0..240).map(frame).collect()
}
