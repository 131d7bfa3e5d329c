//! Whole tests, replayed: real apps' traces on a changed screen, and the examples on a laggy phone.

use std::process::Command as Process;
use std::sync::Mutex;

use phone::{Key, Timings};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use studio::{Command, PhoneKey, Press, Request, RunEnd, Source, Touch};
use tapsight_tests::daemon::{Android, Content, Daemon, Move, Style, Task, Trace};
use tapsight_tests::{EXAMPLES, Server, Tester, program, shared, until};

const REPLAYS: usize = 200;
const SCALE: f32 = 1.4;
const BANNER_PIXELS: std::ops::RangeInclusive<u32> = 40..=300;

pub(crate) fn traces() {
    let Some(shared) = shared("traces") else { return };
    let (tasks, mut random) = (Task::all(&shared.join("data/traces")).unwrap(), ChaCha8Rng::seed_from_u64(0));
    let styled =
        tasks.iter().map(|task| (task, Style { scale: SCALE, banner: random.random_range(BANNER_PIXELS) }));
    let results = side_by_side(3, styled.collect(), |(task, style)| record_and_replay(task, style));
    let (complete, wrong) = results
        .iter()
        .fold((0, 0), |sums, (complete, wrong)| (sums.0 + u32::from(*complete), sums.1 + wrong));
    println!(
        "traces at {SCALE} times the size, under a banner: {complete} of {} complete, {wrong} wrong touches",
        tasks.len()
    );
}

pub(crate) fn examples() {
    let sessions = studio::open_sessions(&[EXAMPLES.into()], &[]).unwrap();
    let flaked =
        side_by_side(6, sessions.iter().cycle().take(REPLAYS).enumerate().collect(), |(seed, session)| {
            let mut run = Process::new(program("tapsight"));
            let ran = run
                .arg("run")
                .arg(session.folder())
                .args(["--device", &format!("demo:lag={seed}")])
                .output()
                .unwrap();
            if !ran.status.success() {
                eprintln!("{}{}", String::from_utf8_lossy(&ran.stdout), String::from_utf8_lossy(&ran.stderr));
            }
            !ran.status.success()
        });
    println!(
        "{REPLAYS} replays of the examples, with delays and animation: {} failed",
        flaked.iter().filter(|&&failed| failed).count()
    );
}

/// Whether the replay came to the trace's end, and how many of its touches were wrong.
fn record_and_replay(task: &Task, style: Style) -> (bool, u32) {
    let (server, workspace) = (Server::start(), tempfile::tempdir().unwrap());
    let adb = server.client(Timings::default());
    let [first, second] = [Style::RECORDED, style].map(|style| {
        Daemon::start(
            Android { content: Content::Trace(Trace::open(task, style).unwrap()), ..Android::default() },
            0,
        )
    });
    let source = |daemon: &Daemon| Source::Adb { serial: adb.connect(&daemon.address).unwrap() };
    let tester = Tester::new(adb.clone(), source(&first), workspace.path());
    tester.ask(Request::Record { on: true }).unwrap();
    for next in first.look(|android| android.content.trace().moves()) {
        let (before, picture) = (first.look(Android::screen), tester.scene().picture);
        if let Err(error) = make(&tester, next) {
            eprintln!("{}: not recorded: {error}", task.name);
            return (false, 0);
        }
        until("the next screen", || {
            first.look(Android::screen) == before || tester.scene().picture != picture
        });
    }
    tester.show(source(&second));
    let end = tester.run(0, None);
    let (complete, wrong) = second.look(|android| {
        let trace = android.content.trace();
        (trace.is_complete() && matches!(end, RunEnd::Passed { .. }), trace.wrong_taps + trace.wrong_swipes)
    });
    if !complete || wrong > 0 {
        let failed = tester
            .session()
            .failed
            .map(|failed| format!("step {}: {}: {}", failed.step + 1, failed.sentence, failed.message));
        eprintln!("{}, banner {}: {wrong} wrong, {}", task.name, style.banner, failed.unwrap_or_default());
    }
    (complete, wrong)
}

/// As Alt+click does: the trace knows where a person touched, and not which box they meant.
fn make(tester: &Tester, next: Move) -> Result<(), studio::Error> {
    let touch = |touch| tester.command(Command::Touch { version: tester.scene().version, touch });
    let press = |at: screen::Point, press| touch(Touch::Point { at: [at.x, at.y], press });
    match next {
        Move::Tap(at) => press(at, Press::Tap),
        Move::LongPress(at) => press(at, Press::Long),
        Move::Type(at, text) => press(at, Press::Tap).and_then(|()| tester.command(Command::Type { text })),
        Move::Swipe { from, to } => {
            touch(Touch::Swipe { from: [from.x, from.y], to: [to.x, to.y], milliseconds: 300 })
        }
        Move::Press(Key::Back) => tester.command(Command::Press { key: PhoneKey::Back }),
        Move::Press(_) => tester.command(Command::Press { key: PhoneKey::Enter }),
    }
}

/// A replay mostly waits, so more run at once than there are cores.
fn side_by_side<Job: Send, Done: Send>(
    threads: usize,
    jobs: Vec<Job>,
    work: impl Fn(Job) -> Done + Sync,
) -> Vec<Done> {
    let jobs = Mutex::new(jobs.into_iter());
    let worker = || std::iter::from_fn(|| jobs.lock().unwrap().next()).map(&work).collect::<Vec<_>>();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}
