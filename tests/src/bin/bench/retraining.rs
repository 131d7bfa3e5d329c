//! What retraining gains and forgets, and how Review bears a large workspace.

use std::path::Path;
use std::process::Command;

use detector::{DEFAULT_MIN_SCORE, Detector};
use screen::Size;
use serde_json::json;
use tapsight_tests::{AppScreen, Labelled, Window, game_frames, program, shared, until, write_set};
use training::Mistake;

const PHONE: Size = Size::new(1080, 2400);
/// Those with the most screens.
const APPS: [&str; 5] = ["transit", "agoda", "moovit", "ubereats", "doordash"];
const LABELLED_SCREENS: usize = 6;
const FULLY_LABELLED_SCREENS: usize = 4;

/// Runs `tapsight finetune` as it comes, and tells how long that took and what it cost on gui8.
fn finetuned(frames: &[Labelled]) -> (Detector, String) {
    let folder = tempfile::tempdir().unwrap();
    let (data, model) = (write_set(frames, &[], &folder.path().join("set")), folder.path().join("model"));
    let began = std::time::Instant::now();
    let output = Command::new(program("tapsight"))
        .arg("finetune")
        .arg(data)
        .arg("--out")
        .arg(&model)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let mut told = format!("{:.0} s", began.elapsed().as_secs_f32());
    if let Some(shared) = shared("forgetting") {
        let map50 = |model| studio::evaluate(model, &shared.join("data/gui8/data.yaml")).unwrap().map50;
        told += &format!(", gui8 val mAP@0.5 {:.3} to {:.3}", map50(None), map50(Some(&model)));
    }
    (studio::load_detector(Some(&model)).unwrap(), told)
}

pub(crate) fn game() {
    let [corrected, others] = game_frames(PHONE);
    let (tuned, told) = finetuned(&corrected);
    let [before, after] = [studio::load_detector(None).unwrap(), tuned].map(|detector| {
        let mut counts = [0.0; 3];
        for (frame, labels) in &others {
            for mistake in training::mistakes(&detector.detect(frame, DEFAULT_MIN_SCORE).unwrap(), labels) {
                counts[match mistake {
                    Mistake::Missed(_) => 0,
                    Mistake::Extra(_) => 1,
                    Mistake::WrongClass { .. } => 2,
                }] += 1.0;
            }
        }
        counts
    });
    // A wrong class is both a miss and a false box.
    let errors = |[missed, extra, wrong]: [f32; 3]| missed + extra + 2.0 * wrong;
    let fewer = 100.0 * (1.0 - errors(after) / errors(before));
    println!("game: missed, extra and wrong class {before:?} to {after:?}, {fewer:.0}% fewer errors; {told}");
}

pub(crate) fn apps() {
    let Some(shared) = shared("real apps") else { return };
    let (shipped, mut totals) = (studio::load_detector(None).unwrap(), [[0; 3]; 2]);
    for app in APPS {
        let screens = AppScreen::all(&shared.join("data/traces"), app).into_iter().enumerate();
        let (taught, others): (Vec<_>, Vec<_>) =
            screens.partition(|(index, _)| index % 2 == 0 && index / 2 < LABELLED_SCREENS);
        let (tuned, told) =
            finetuned(&Vec::from_iter(taught.iter().map(|(_, screen)| screen.labelled(&shipped))));
        let counts = [&shipped, &tuned]
            .map(|detector| others.iter().map(|(_, screen)| screen.count(detector)).fold([0; 3], sum));
        println!("{app}, {} other screens: {}; {told}", others.len(), describe(counts));
        totals = [0, 1].map(|side| sum(totals[side], counts[side]));
    }
    println!("all five: {}", describe(totals));
}

/// One retraining on a few fully labelled screens of each app.
pub(crate) fn screens() {
    let Some(shared) = shared("real apps") else { return };
    let screens =
        APPS.iter().flat_map(|app| AppScreen::all(&shared.join("data/traces"), app).into_iter().enumerate());
    let (taught, others): (Vec<_>, Vec<_>) =
        screens.partition(|(index, _)| index % 2 == 0 && index / 2 < FULLY_LABELLED_SCREENS);
    let labelled =
        |screens: &[(usize, AppScreen)]| Vec::from_iter(screens.iter().map(|(_, screen)| screen.by_views()));
    let ((tuned, told), folder) = (finetuned(&labelled(&taught)), tempfile::tempdir().unwrap());
    let set =
        dataset::Dataset::open_val(&write_set(&[], &labelled(&others), &folder.path().join("set"))).unwrap();
    let [before, after] = [studio::load_detector(None).unwrap(), tuned].map(|detector| {
        let classes = training::evaluate(&detector, &set).unwrap().classes;
        let weighted = classes.iter().map(|class| class.ap50 * class.labels as f32).sum::<f32>();
        weighted / classes.iter().map(|class| class.labels as f32).sum::<f32>()
    });
    println!("{} screens: AP@0.5 on {} others {before:.3} to {after:.3}; {told}", taught.len(), others.len());
}

fn sum(a: [usize; 3], b: [usize; 3]) -> [usize; 3] {
    std::array::from_fn(|index| a[index] + b[index])
}

fn describe([before, after]: [[usize; 3]; 2]) -> String {
    let change = |(name, index): (&str, usize)| {
        let percent = 100.0 * (after[index] as f32 / before[index] as f32 - 1.0);
        format!("{name} {} to {} ({percent:+.0}%)", before[index], after[index])
    };
    [("clickable views with no box", 1), ("of them the app's own and visible", 2), ("boxes", 0)]
        .map(change)
        .join(", ")
}

pub(crate) fn large_workspace() {
    const OPEN: &str = "const began = performance.now();
        [...document.querySelectorAll('header button')].find((button) => button.textContent.includes('Review')).click();
        while (!document.querySelector('canvas[data-frame]')) await new Promise(requestAnimationFrame);
        return performance.now() - began";
    const SCROLL: &str = "const list = document.querySelector('[aria-label=Queue]').parentElement, gaps = [];
        for (let last = await new Promise(requestAnimationFrame); gaps.length < 300; list.scrollTop += args[0]) {
          const now = await new Promise(requestAnimationFrame);
          gaps.push(now - last);
          last = now;
        }
        return [150, 285].map((rank) => Math.round(gaps.sort((a, b) => a - b)[rank]))";
    let workspace = tempfile::tempdir().unwrap();
    fill(&workspace.path().join("frames"), 5000);
    let window = Window::without_adb(&["--workspace", workspace.path().to_str().unwrap()]);
    window.driver.place_of("canvas[data-settled=true]", "");
    println!(
        "5,000 frames: Review shows its first frame in {:.0} ms",
        window.driver.script(OPEN, json!([])).as_f64().unwrap()
    );
    for pixels in [12, 400] {
        let gaps = window.driver.script(SCROLL, json!([pixels]));
        println!("scrolling {pixels} px a frame, ms between frames at the median and 95%: {gaps}");
    }
    window.driver.click(window.driver.place_of("header button", "Train"));
    window.says("main", "5000 complete frames");
    window.driver.keys(['r']);
    std::thread::sleep(std::time::Duration::from_secs(150));
    until("the model", || window.driver.text("article").contains("Model 1"));
    println!(
        "peak memory of the window, WebKit included, after retraining on them: {:.0} MB",
        window.family().peak_megabytes()
    );
}

/// Complete frames of synthetic screens. Their pictures repeat, as links, to spare the disk.
fn fill(folder: &Path, frames: usize) {
    const PICTURES: usize = 200;
    std::fs::create_dir(folder).unwrap();
    let mut rng = <rand_chacha::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(5);
    for first in 0..PICTURES {
        let (frame, labels) = mockup::random_screen(PHONE, &mut rng);
        let annotation = |label: &screen::Label| json!({ "class": label.class, "box": label.bounds, "standing": "accepted" });
        let record = json!({
            "version": 1, "extension": "png", "size": PHONE, "spots": [{ "reason": "imported" }], "seen": 1,
            "annotations": Vec::from_iter(labels.iter().map(annotation)), "complete": true, "revision": 1, "changed": 0,
        });
        let picture = |index: usize| folder.join(format!("{index}.png"));
        std::fs::write(picture(first), frame.to_png()).unwrap();
        for index in (first..frames).step_by(PICTURES) {
            std::fs::write(picture(index).with_extension("json"), record.to_string()).unwrap();
            (index > first).then(|| std::fs::hard_link(picture(first), picture(index)).unwrap());
        }
    }
}

pub(crate) fn kills() {
    let caught = tapsight_tests::kills::kill_while_saving(100);
    println!("killed 100 times, {caught} of them with a file half saved: every label and model opened whole");
}
