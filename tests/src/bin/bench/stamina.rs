//! The window from its launch, through an hour with a phone that misbehaves, and at ten times the usual size.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use phone::Timings;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use screen::Size;
use serde_json::{Value, json};
use studio::Request;
use tapsight_tests::daemon::{Android, Content, Daemon};
use tapsight_tests::{EXAMPLES, Server, Tester, Window, no_adb, program};

use crate::usage::peak_megabytes;

const BOXES: &str = "canvas[data-settled=true]:not([data-boxes='0'])";

pub(crate) fn launch() {
    let once = |_| {
        let window = Window::without_adb(&[]);
        window.driver.place_of(BOXES, "");
        window.driver.opened.elapsed()
    };
    let mut times = Vec::from_iter((0..7).map(once));
    times.sort();
    println!("from launch to boxes on the demo phone: median {:.2?}, worst {:.2?}", times[3], times[6]);
}

/// A call that never returns outlasts the driver's time limit, and ends the benchmark.
fn call(window: &Window, command: &str, arguments: Value) -> Value {
    let body = "return __TAURI_INTERNALS__.invoke(...args).catch(({ code }) => ({ kind: code }))";
    window.driver.script(body, json!([command, arguments]))
}

pub(crate) fn soak(minutes: u64) {
    let android = Android { content: Content::demo(Size::new(720, 1280)), ..Android::default() };
    let (daemon, server, workspace) =
        (Daemon::start(android, 0), Server::start(), tempfile::tempdir().unwrap());
    server.client(Timings::default()).connect(&daemon.address).unwrap();
    let window = Window::open(&server.variables(), &["--workspace", workspace.path().to_str().unwrap()]);
    window.driver.place_of(BOXES, "");
    let (began, length) = (Instant::now(), Duration::from_secs(60 * minutes));
    let (mut samples, mut ends) = (vec![], std::collections::BTreeMap::<String, usize>::new());
    let faults = std::thread::scope(|scope| {
        let faults = scope.spawn(|| misbehave(&daemon, began + length));
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        while began.elapsed() < length {
            *ends.entry(record_and_replay(&window, &mut rng)).or_default() += 1;
            let family = window.family();
            samples.push([family.megabytes(), family.threads() as f64, family.open_files().len() as f64]);
            eprintln!("{:.0?}: {:.0?} {ends:?}", began.elapsed(), samples.last().unwrap());
        }
        faults.join().unwrap()
    });
    window.driver.place_of(BOXES, "");
    println!(
        "soak of {minutes} minutes with {faults} faults, and the mirror goes on. Runs ended as {ends:?}"
    );
    for (index, name) in ["MB", "threads", "open files"].into_iter().enumerate() {
        let median = |part: &[[f64; 3]]| {
            let mut values = Vec::from_iter(part.iter().map(|sample| sample[index]));
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        let sixths = Vec::from_iter(samples.chunks(samples.len().div_ceil(6)).map(median));
        println!("{name}, the median of each sixth of the runs: {sixths:.0?}");
    }
}

/// Drops, freezes or turns the phone every half minute or so, and gives how often.
fn misbehave(daemon: &Daemon, until: Instant) -> usize {
    let (mut rng, mut faults) = (ChaCha8Rng::seed_from_u64(2), 0);
    while Instant::now() < until {
        std::thread::sleep(Duration::from_secs(rng.random_range(5..40)));
        let fault = rng.random_range(0..3);
        let toggle = |android: &mut Android| match fault {
            0 => android.unplugged ^= true,
            1 => android.stalled ^= true,
            _ => android.rotate(),
        };
        daemon.change(toggle);
        std::thread::sleep(Duration::from_secs(rng.random_range(1..15)));
        daemon.change(toggle);
        faults += 1;
    }
    faults
}

/// A new session of a few clicks anywhere on the phone. Gives how its run ended.
fn record_and_replay(window: &Window, rng: &mut ChaCha8Rng) -> String {
    let ask = |request: Value| call(window, "request", json!({ "request": request }));
    ask(json!({ "kind": "create", "name": null }));
    let opening = format!("- clear_data: {0}\n- launch: {0}\n- tap: Browse as a guest", mockup::DEMO_APP);
    ask(json!({ "kind": "splice", "from": 0, "to": 0, "source": opening }));
    call(window, "run", json!({ "from": 0 }));
    ask(json!({ "kind": "record", "on": true }));
    for _ in 0..4 {
        let place = [rng.random_range(0.1..0.9), rng.random_range(0.1..0.98)];
        window.driver.click(window.driver.place_in("main canvas", place));
        std::thread::sleep(Duration::from_millis(1500));
    }
    ask(json!({ "kind": "record", "on": false }));
    call(window, "run", json!({ "from": 0 }))["kind"].as_str().unwrap().into()
}

pub(crate) fn scale() {
    for (steps, sessions) in [(200, 100), (2000, 1000)] {
        let workspace = tempfile::tempdir().unwrap();
        let folder = workspace.path().join("sessions");
        recorded(&folder.join("long"), steps);
        (0..sessions).for_each(|number| recorded(&folder.join(format!("many/{number}")), 5));
        std::fs::write(folder.join("many/0/flow.yaml"), "tags: [one]\nsteps:\n- key: back").unwrap();
        let timed = |what: String, work: &mut dyn FnMut() -> Option<f64>| {
            let (began, megabytes) = (Instant::now(), work());
            println!(
                "{what}: {:.0?}{}",
                began.elapsed(),
                megabytes.map_or(String::new(), |peak| format!(", {peak:.0} MB"))
            );
        };
        let command = |arguments: &str| {
            Some(peak_megabytes(
                Command::new(program("tapsight")).current_dir(&folder).args(arguments.split(' ')),
            ))
        };
        timed(format!("{steps} steps, exported"), &mut || command("export long --to robot"));
        timed(format!("{sessions} sessions, opened and one of them run"), &mut || {
            command("run many --tag one --device demo")
        });
        let tester = Tester::at(no_adb(), workspace.path());
        let ask = |request: Request| tester.ask(request).map(|()| None).unwrap();
        ask(Request::Open { name: "many/0".into() });
        timed(format!("{steps} steps, opened"), &mut || ask(Request::Open { name: "long".into() }));
        timed(format!("{steps} steps, one moved"), &mut || ask(Request::Reorder { from: 0, to: 9 }));

        let window = Window::without_adb(&["--workspace", workspace.path().to_str().unwrap()]);
        window.driver.place_of(BOXES, "");
        timed(format!("{steps} steps among {sessions} sessions, shown in the window"), &mut || {
            window.driver.click(window.driver.place_of("ul[aria-label=Sessions] button", "long"));
            window.driver.place_of("li img", "");
            Some(window.family().megabytes())
        });
    }
}

/// A session of so many taps, each with a look of its own.
fn recorded(folder: &Path, steps: usize) {
    std::fs::create_dir_all(folder.join("targets")).unwrap();
    let step = |number: usize| {
        for kind in ["png", "json"] {
            let look = format!("{EXAMPLES}/buy-a-plant/targets/continue-1.{kind}");
            std::fs::copy(look, folder.join(format!("targets/look-{number}.{kind}"))).unwrap();
        }
        format!("- tap: {{ text: Continue, look: look-{number} }}\n")
    };
    std::fs::write(folder.join("flow.yaml"), String::from_iter((0..steps).map(step))).unwrap();
}
