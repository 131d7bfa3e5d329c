//! The explorer: how much of an app it finds, what faults, how good its suites are, and how it tells screens apart.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use device::{Gesture, Key, Setup};
use explorer::Structure;
use mockup::{Demo, GeneratedApp, Theme};
use perception::Perception;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use screen::{Frame, Point, Size};
use serde_json::Value;
use tapsight_tests::explored::{Agreement, Pair, SIZE, Tally, Watched, screen_pairs};
use tapsight_tests::{program, shared};

use crate::replays::side_by_side;

/// The explorer was tuned on seeds under 2000.
pub(crate) const FRESH_SEEDS: std::ops::Range<u64> = 2000..2020;
/// Random taps get so many times the actions that the explorer took.
const ALLOWANCE: usize = 3;
const REPLAYS: usize = 20;
/// The last so many of the generated apps get a suite, and each so many changes.
const SUITES: usize = 4;
const CHANGES: u64 = 8;

fn perception() -> Arc<Perception> {
    let (perception, problem) = studio::load_perception(studio::load_detector(None).unwrap().into());
    assert!(problem.is_none(), "{problem:?}");
    perception.into()
}

pub(crate) fn coverage(seeds: &[u64]) {
    let (perception, folder) = (&perception(), tempfile::tempdir().unwrap());
    let apps = [None].into_iter().chain(seeds.iter().copied().map(Some));
    let results = side_by_side(2, apps.collect(), |seed| {
        let app = || match seed {
            Some(seed) => Watched::new(GeneratedApp::new(seed, SIZE)),
            None => Watched::new(Demo::new(SIZE, Theme::Light)),
        };
        let (name, watched) = (seed.map_or("demo".into(), |seed| seed.to_string()), app());
        let chart = watched.explore(perception, &folder.path().join(&name), false).chart(None);
        let ours = watched.tally();
        let random = tap_at_random(&app(), ALLOWANCE * ours.actions);
        let line = |tally: &Tally| {
            let ([screens, passages], reach) =
                (tally.found(), tally.reached().map_or("not met".into(), |at| format!("met at {at}")));
            format!("{screens} and {passages} in {} actions, {reach}", tally.actions)
        };
        let [screens, passages] = ours.all;
        println!(
            "{name}, of {screens} screens and {passages} transitions: {}; at random {}. Mapped {} screens, {} findings",
            line(&ours),
            line(&random),
            chart.screens.len(),
            chart.findings.len()
        );
        let missed = watched
            .ask(|app| app.passages())
            .into_iter()
            .filter(|passage| !ours.passages.contains_key(passage));
        missed.for_each(|passage| println!("    missed {} on {}", passage.control, passage.screen));
        [ours, random]
    });
    for (which, name) in ["the explorer", "random taps"].into_iter().enumerate() {
        let sum =
            |count: &dyn Fn(&Tally) -> usize| results.iter().map(|both| count(&both[which])).sum::<usize>();
        let [screens, passages] = [0, 1].map(|kind| {
            100.0 * sum(&|tally| tally.found()[kind]) as f32 / sum(&|tally| tally.all[kind]) as f32
        });
        println!(
            "{name}: {screens:.1}% of screens and {passages:.1}% of transitions in {} actions; 95% and 90% on {} of {} apps; {} forbidden taps",
            sum(&|tally| tally.actions),
            sum(&|tally| tally.reached().iter().count()),
            results.len(),
            sum(&|tally| tally.harms)
        );
    }
}

/// Among the detected elements, Back and a scroll either way. It fills each field that it hits, is kept from
/// forbidden controls at no cost, and is brought back into the app.
fn tap_at_random(watched: &Arc<Watched>, actions: usize) -> Tally {
    let (detector, phone, mut random) =
        (studio::load_detector(None).unwrap(), watched.phone(), ChaCha8Rng::seed_from_u64(0));
    let (touches, keys, apps) = (phone.touch.unwrap(), phone.keys.unwrap(), phone.apps.unwrap());
    let (app, mut seen) = (apps.app_in_front().unwrap().unwrap(), HashMap::new());
    apps.set_up(&Setup::launch(app.clone())).unwrap();
    while watched.tally().actions < actions {
        let picture = phone.frames.feed().borrow().current().unwrap();
        let key = std::hash::BuildHasher::hash_one(seen.hasher(), picture.frame.rgb());
        let elements = seen
            .entry(key)
            .or_insert_with(|| detector.detect(&picture.frame, studio::DEFAULT_MIN_SCORE).unwrap());
        let [low, high] =
            [0.72, 0.3].map(|down| Point::new(0.5 * SIZE.width as f32, down * SIZE.height as f32));
        let swipe = |from, to| {
            touches.touch(Gesture::Swipe { from, to, duration: Default::default() }, picture.geometry)
        };
        let done = match random.random_range(0..elements.len() + 3) {
            _ if watched.ask(|app| app.screen()).is_none() => apps.set_up(&Setup::launch(app.clone())),
            _ if watched.ask(|app| app.keyboard()).is_some() => {
                keys.type_text("ada@example.com").and_then(|()| keys.press(Key::Back))
            }
            0 => keys.press(Key::Back),
            1 => swipe(low, high),
            2 => swipe(high, low),
            pick => match elements[pick - 3].bounds.centre() {
                point if watched.ask(|app| app.is_harmful(point)) => Ok(()),
                point => touches.touch(Gesture::Tap(point), picture.geometry),
            },
        };
        done.unwrap();
    }
    watched.tally()
}

/// Its JSON lines, and whether it passed.
fn tapsight(command: &str, path: &Path, arguments: &[&str]) -> (Vec<Value>, bool) {
    let before_path = if command == "explore" { &["--out"][..] } else { &[] };
    let output = Command::new(program("tapsight"))
        .args([command, "--json"])
        .args(before_path)
        .arg(path)
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.code() != Some(2), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8_lossy(&output.stdout)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    (lines, output.status.success())
}

pub(crate) fn findings() {
    let folder = tempfile::tempdir().unwrap();
    for fault in ["", "crash", "freeze", "dead-switch", "dead-link", "blank-page"] {
        let device = if fault.is_empty() { "demo".into() } else { format!("demo:fault={fault}") };
        let mut arguments = vec!["--device", &device, "--no-tests"];
        arguments.extend(["--allow", "place order"].iter().filter(|_| fault == "crash"));
        let (lines, _) = tapsight("explore", &folder.path().join(format!("out-{fault}")), &arguments);
        let found: Vec<_> = lines.iter().filter(|line| line["finding"].is_string()).collect();
        println!("{device}: {} findings", found.len());
        for finding in found {
            let steps =
                finding["flow"].as_str().map(|file| flow::Session::open(file.as_ref()).unwrap().step_count());
            println!(
                "    {}: {}",
                finding["what"],
                steps.map_or("no flow".into(), |steps| format!("a flow of {steps} steps"))
            );
        }
    }
}

pub(crate) fn suite() {
    let folder = tempfile::tempdir().unwrap();
    let demo = folder.path().join("demo");
    println!("demo: {}", tapsight("explore", &demo, &["--device", "demo"]).0.last().unwrap());
    let passed = side_by_side(5, vec![(); REPLAYS], |()| tapsight("run", &demo, &["--device", "demo"]).1);
    println!(
        "the demo's suite passed {} of {REPLAYS} times",
        passed.iter().filter(|&&passed| passed).count()
    );
}

pub(crate) fn changes(seeds: &[u64]) {
    let (perception, folder) = (&perception(), tempfile::tempdir().unwrap());
    let made = side_by_side(2, seeds.iter().rev().take(SUITES).collect(), |&seed| {
        let (app, out) = (GeneratedApp::new(seed, SIZE), folder.path().join(seed.to_string()));
        println!(
            "{seed}: {}",
            Watched::new(app.clone()).explore(perception, &out, true).chart(None).summary()
        );
        (app, studio::open_sessions(&[out], &Default::default()).unwrap())
    });
    // One phone for all of a suite's runs, so that its clock and its feeds move on.
    let failures = side_by_side(5, made.iter().collect(), |(app, suite)| {
        let watched = Watched::new(app.clone());
        (0..REPLAYS)
            .filter_map(|_| watched.failure_in(suite, perception))
            .inspect(|failure| println!("    {failure}"))
            .count()
    });
    println!(
        "{} generated apps' suites, {REPLAYS} times each: {} failed",
        made.len(),
        failures.iter().sum::<usize>()
    );
    let changes = made.iter().flat_map(|made| (0..CHANGES).map(move |change| (made, change)));
    let caught = side_by_side(10, changes.collect(), |((app, suite), change)| {
        Watched::new(app.clone().rewired(change)).failure_in(suite, perception).is_some()
    });
    println!(
        "they caught {} of {} changes to where a control leads",
        caught.iter().filter(|&&caught| caught).count(),
        caught.len()
    );
}

pub(crate) fn pairs() {
    let Some(shared) = shared("pairs") else { return };
    let sets =
        ["screen-pairs-tuning.csv", "screen-pairs.csv"].map(|list| (list, screen_pairs(&shared, list)));
    let files = std::collections::BTreeSet::from_iter(
        sets.iter().flat_map(|(_, pairs)| pairs).flat_map(|pair| &pair.screens),
    );
    let perception = perception();
    let seen: HashMap<&PathBuf, _> =
        HashMap::from_iter(side_by_side(2, files.into_iter().collect(), |file| {
            let frame = Arc::new(Frame::open(file).unwrap());
            (file, (perceptual_hash(&frame), Structure::of(&perception.screen(frame).unwrap()).unwrap()))
        }));
    let both = |pair: &Pair| pair.screens.each_ref().map(|file| &seen[file]);
    let by_hash =
        |pairs, bits| Agreement::of(pairs, |pair| (both(pair)[0].0 ^ both(pair)[1].0).count_ones() <= bits);
    let bits =
        (0..64).max_by(|&a, &b| by_hash(&sets[0].1, a).f1.total_cmp(&by_hash(&sets[0].1, b).f1)).unwrap();
    for (list, pairs) in &sets {
        let ours = Agreement::of(pairs, |pair| both(pair)[0].1.is_same_screen(&both(pair)[1].1));
        for (name, Agreement { precision, recall, f1 }) in
            [("structure".into(), ours), (format!("pHash within {bits} bits"), by_hash(pairs, bits))]
        {
            println!("{list}, by {name}: F1 {f1:.3}, precision {precision:.3}, recall {recall:.3}");
        }
    }
}

/// Lists what would be flagged on real screens, to be judged by eye.
pub(crate) fn flaws() {
    let Some(shared) = shared("flaws") else { return };
    let within = |folder: PathBuf| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let files = within(shared.join("data/recent/measure")).flat_map(within);
    let files = Vec::from_iter(files.filter(|file| file.extension().is_some_and(|ending| ending == "webp")));
    println!("{} screens", files.len());
    let perception = perception();
    side_by_side(2, files, |file| {
        let screen = perception.screen(Frame::open(&file).unwrap().into()).unwrap();
        for flaw in Structure::of(&screen).unwrap().flaws() {
            println!("{}", serde_json::json!({ "image": file, "flaw": flaw }));
        }
    });
}

/// The usual pHash: whether each of the 64 lowest frequencies of 32 by 32 greys is over their median.
fn perceptual_hash(frame: &Frame) -> u64 {
    let small = frame.resized(Size::new(32, 32));
    let greys = Vec::from_iter(
        small
            .rgb()
            .chunks(3)
            .map(|rgb| 0.299 * f32::from(rgb[0]) + 0.587 * f32::from(rgb[1]) + 0.114 * f32::from(rgb[2])),
    );
    let wave = |at: usize, frequency: usize| {
        (std::f32::consts::PI * (at as f32 + 0.5) * frequency as f32 / 32.0).cos()
    };
    let strength = |which: usize| {
        (0..greys.len())
            .map(|at| greys[at] * wave(at % 32, which % 8) * wave(at / 32, which / 8))
            .sum::<f32>()
    };
    let strengths = Vec::from_iter((0..64).map(strength));
    let mut sorted = strengths.clone();
    sorted.sort_by(f32::total_cmp);
    strengths.iter().fold(0, |hash, &strength| hash << 1 | u64::from(strength > sorted[31]))
}
