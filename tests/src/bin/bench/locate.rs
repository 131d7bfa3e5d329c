//! Finding real apps' targets again: how often, and how fast.

use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use locator::{Locator, Purpose, describe};
use screen::{Frame, Point};
use serde::Deserialize;
use tapsight_tests::{program, shared};

use crate::{json, score};

#[derive(Deserialize)]
struct Case {
    recorded: String,
    replayed: String,
    at: [f32; 2],
}

pub(crate) fn pairs() {
    let Some(shared) = shared("locate") else { return };
    let set = shared.join("data/relocate");
    for style in [&[][..], &["--invert", "--scale", "0.7"]] {
        println!("locate {}: {}", style.join(" "), json(score(&shared, "locate", &set).args(style)));
    }
}

pub(crate) fn time() {
    let Some(shared) = shared("the time of a search") else { return };
    let set = shared.join("data/relocate");
    // Two, so that the search is not helped by what was read while recording.
    let detector = Arc::new(studio::load_detector(None).unwrap());
    let [recording, replaying] = [(); 2].map(|()| studio::load_perception(detector.clone()).0);
    let time = |line| {
        let Case { recorded, replayed, at: [x, y] } = serde_json::from_str(line).unwrap();
        let [recorded, replayed] =
            [recorded, replayed].map(|file| Arc::new(Frame::open(&set.join(file)).unwrap()));
        let target =
            describe(&recording.screen(recorded).unwrap(), Point::new(x, y), Purpose::Touch).unwrap();
        let began = Instant::now();
        Locator::new(replaying.screen(replayed).unwrap()).find(&target).unwrap();
        1000.0 * began.elapsed().as_secs_f64()
    };
    let mut times: Vec<_> =
        std::fs::read_to_string(set.join("cases.jsonl")).unwrap().lines().map(time).collect();
    times.sort_by(f64::total_cmp);
    let frame =
        json(Command::new(program("tapsight")).args(["bench", "--json"]))["frame_ms"].as_f64().unwrap();
    let [median, slow] = [50, 90].map(|percent| times[times.len() * percent / 100]);
    println!(
        "frame to target, ms: {median:.1} ({slow:.1} at the 90th percentile), frame {frame:.1}, ratio {:.2}",
        median / frame
    );
}
