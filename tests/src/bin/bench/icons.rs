//! The names of real icons, and the time that naming takes.

use std::time::Instant;

use screen::{Frame, Rect};
use serde_json::Value;
use tapsight_tests::shared;

pub(crate) fn measure() {
    let Some(shared) = shared("icons") else { return };
    let (folder, detector) = (shared.join("data/traces"), studio::load_detector(None).unwrap());
    let (mut right, mut wrong, mut times) = (0, 0, vec![]);
    for line in std::fs::read_to_string(folder.join("icons.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let frame = Frame::open(&folder.join(case["screen"].as_str().unwrap())).unwrap();
        let view: Rect = serde_json::from_value(case["expect"].clone()).unwrap();

        let began = Instant::now();
        let mut elements = detector.detect(&frame, studio::DEFAULT_MIN_SCORE).unwrap();
        let (whole, began) = (began.elapsed(), Instant::now());
        detector.name_elements(&frame, &mut elements).unwrap();
        times.push((began.elapsed(), whole));

        let inside = elements.iter().filter(|element| view.contains(element.bounds.centre()));
        let names = Vec::from_iter(inside.filter_map(|element| element.icon.as_deref()));
        if names.iter().any(|name| case["target"]["icon"] == *name) {
            right += 1;
        } else {
            wrong += usize::from(!names.is_empty());
            println!("    {names:?} for {line}");
        }
    }
    times.sort();
    let ((median, whole), (most, _)) = (times[times.len() / 2], times[times.len() - 1]);
    println!("icons: {right} of {} have the right name, and {wrong} a wrong one", times.len());
    println!("naming: a median of {median:.2?} in a detection of {whole:.2?}, and {most:.2?} at most");
}
