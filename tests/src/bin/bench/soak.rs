//! What the window uses as time passes: with a phone that misbehaves, and with a screen that never rests.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use android::Timings;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use screen::Size;
use serde_json::{Value, json};
use tapsight_tests::daemon::{Android, Content, Daemon};
use tapsight_tests::{Family, Server, Window};

use crate::stamina::BOXES;

pub(crate) fn with_faults(minutes: u64) {
    let android = Android { content: Content::demo(Size::new(720, 1280)), ..Android::default() };
    let (daemon, server, workspace) =
        (Daemon::start(android, 0), Server::start(), tempfile::tempdir().unwrap());
    server.client(Timings::default()).connect(&daemon.address).unwrap();
    let window = Window::open(&server.variables(), &["--workspace", workspace.path().to_str().unwrap()]);
    window.driver.place_of(BOXES, "");
    let (began, length) = (Instant::now(), Duration::from_secs(60 * minutes));
    let (mut samples, mut ends) = (Samples::default(), BTreeMap::<String, usize>::new());
    // Each fault is noted as it begins, and again as it ends.
    let toggles = Mutex::new(Vec::<&str>::new());
    std::thread::scope(|scope| {
        scope.spawn(|| misbehave(&daemon, &toggles, began + length));
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        while began.elapsed() < length {
            let ended_before = toggles.lock().unwrap().len() / 2;
            let end = record_and_replay(&window, &mut rng);
            let met = BTreeSet::from_iter(toggles.lock().unwrap()[2 * ended_before..].to_vec());
            let end = format!("{end} with {met:?}");
            let used = samples.take(&window.family());
            eprintln!("{:.0?}: {used:.1?} {end} {}", began.elapsed(), failure(&window));
            *ends.entry(end).or_default() += 1;
        }
    });
    window.driver.place_of(BOXES, "");
    let faults = toggles.into_inner().unwrap().len() / 2;
    println!("soak of {minutes} minutes with {faults} faults, and the mirror goes on. Rounds: {ends:?}");
    samples.print();
}

/// The other soak's screen is mostly still, and would hide what is kept of each frame.
pub(crate) fn in_motion(minutes: u64) {
    let (_daemon, _server, window) = crate::mirror::scrolling(&tapsight_tests::program("tapsight-studio"));
    let (began, mut samples) = (Instant::now(), Samples::default());
    while began.elapsed() < Duration::from_secs(60 * minutes) {
        std::thread::sleep(Duration::from_secs(2));
        samples.take(&window.family());
    }
    println!("mirror of a scrolling clip for {minutes} minutes");
    samples.print();
}

#[derive(Default)]
struct Samples(BTreeMap<String, Vec<f64>>);

impl Samples {
    fn take(&mut self, family: &Family) -> BTreeMap<String, f64> {
        let mut used = BTreeMap::from([
            ("MB".to_owned(), family.megabytes()),
            ("threads".into(), family.threads() as f64),
            ("open files".into(), family.open_files().len() as f64),
        ]);
        for (name, member) in family.members() {
            *used.entry(format!("anonymous MB of {name}")).or_default() += member.anonymous_megabytes();
        }
        used.iter().for_each(|(name, &value)| self.0.entry(name.clone()).or_default().push(value));
        used
    }

    fn print(self) {
        let median = |part: &mut [f64]| *part.select_nth_unstable_by(part.len() / 2, f64::total_cmp).1;
        for (name, mut values) in self.0 {
            let sixth = values.len().div_ceil(6);
            let medians = Vec::from_iter(values.chunks_mut(sixth).map(median));
            println!("{name}, the median of each sixth: {medians:.1?}");
        }
    }
}

/// Drops, freezes or turns the phone every half minute or so.
fn misbehave(daemon: &Daemon, toggles: &Mutex<Vec<&str>>, until: Instant) {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    while Instant::now() < until {
        std::thread::sleep(Duration::from_secs(rng.random_range(5..40)));
        let fault = ["drop", "freeze", "turn"][rng.random_range(0..3)];
        let toggle = |android: &mut Android| {
            toggles.lock().unwrap().push(fault);
            match fault {
                "drop" => android.unplugged ^= true,
                "freeze" => android.stalled ^= true,
                _ => android.rotate(),
            }
        };
        daemon.change(toggle);
        std::thread::sleep(Duration::from_secs(rng.random_range(1..15)));
        daemon.change(toggle);
    }
}

/// A new session of a few clicks anywhere on the phone. Gives how its run ended.
fn record_and_replay(window: &Window, rng: &mut ChaCha8Rng) -> String {
    let ask = |request: Value| call(window, "request", json!({ "request": request }));
    ask(json!({ "kind": "create", "name": null }));
    let opening = format!("- clear_data: {0}\n- launch: {0}\n- tap: Browse as a guest", mockup::DEMO_APP);
    ask(json!({ "kind": "splice", "from": 0, "to": 0, "source": opening }));
    let run = || call(window, "run", json!({ "from": 0 }))["kind"].as_str().unwrap().to_owned();
    // Clicks on whatever is shown then would not make a flow that can pass.
    let caveat = if run() == "passed" { "" } else { ", after its opening had failed," };
    ask(json!({ "kind": "record", "on": true }));
    for _ in 0..4 {
        let place = [rng.random_range(0.1..0.9), rng.random_range(0.1..0.98)];
        window.driver.click(window.driver.place_in("main canvas", place));
        std::thread::sleep(Duration::from_millis(1500));
    }
    ask(json!({ "kind": "record", "on": false }));
    run() + caveat
}

/// What the window says of the step that failed, if one did.
fn failure(window: &Window) -> String {
    let body = "const { failed } = (await __TAURI_INTERNALS__.invoke('next_ui_state', { seen: 0 })).open;
        return failed ? `(${failed.sentence}: ${failed.message})` : ''";
    window.driver.script(body, json!([])).as_str().unwrap().into()
}

/// A call that never returns outlasts the driver's time limit, and ends the benchmark.
fn call(window: &Window, command: &str, arguments: Value) -> Value {
    let body = "return __TAURI_INTERNALS__.invoke(...args).catch(({ code }) => ({ kind: code }))";
    window.driver.script(body, json!([command, arguments]))
}
