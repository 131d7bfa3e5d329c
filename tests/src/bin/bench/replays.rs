//! Whole tests, replayed: real apps' traces on a changed screen, and the examples on a laggy phone.

use std::process::Command;
use std::sync::Mutex;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tapsight_tests::daemon::{Style, Task};
use tapsight_tests::{EXAMPLES, program, record_and_replay, shared};

const REPLAYS: usize = 200;
const SCALE: f32 = 1.4;
const BANNER_PIXELS: std::ops::RangeInclusive<u32> = 40..=300;

pub(crate) fn traces(only: &[String]) {
    let Some(shared) = shared("traces") else { return };
    let (tasks, mut random) = (Task::all(&shared.join("data/traces")).unwrap(), ChaCha8Rng::seed_from_u64(0));
    let styled =
        tasks.iter().map(|task| (task, Style { scale: SCALE, banner: random.random_range(BANNER_PIXELS) }));
    let styled = styled.filter(|(task, _)| only.is_empty() || only.contains(&task.name));
    let results = side_by_side(3, styled.collect(), |(task, style)| record_and_replay(task, style));
    let complete = results.iter().filter(|(complete, _)| *complete).count();
    let [taps, swipes] = [0, 1].map(|kind| results.iter().map(|(_, wrong)| wrong[kind]).sum::<u32>());
    println!(
        "traces at {SCALE} times the size, under a banner: {complete} of {} complete, {taps} wrong taps, {swipes} wrong swipes",
        results.len()
    );
}

pub(crate) fn examples() {
    let sessions = studio::open_sessions(&[EXAMPLES.into()], &Default::default()).unwrap();
    let flaked =
        side_by_side(6, sessions.iter().cycle().take(REPLAYS).enumerate().collect(), |(seed, session)| {
            let mut run = Command::new(program("tapsight"));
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

/// A replay mostly waits, so more run at once than there are cores.
pub(crate) fn side_by_side<Job: Send, Done: Send>(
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
