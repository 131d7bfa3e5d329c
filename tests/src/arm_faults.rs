//! Seeded faults in the middle of gestures, on every driver, judged by what the tool truly did.
#![cfg(unix)]

use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use robot::{Arm, Connection, Error, Limits, Move, Position, Servo};

use crate::firmware::{Fault, Model, Point, Press, Quirks, START, StandIn, distance};

pub const LIMITS: Limits = Limits {
    least: Position::new(90.0, 90.0, -1.0),
    most: Position::new(160.0, 160.0, 25.0),
    park: Position::new(START[0], START[1], START[2]),
};
/// `None` is the user's Stop.
const FAULTS: [Option<Fault>; 9] = [
    None,
    Some(Fault::Alarm),
    Some(Fault::Reset),
    Some(Fault::Garbage),
    Some(Fault::Corrupt),
    Some(Fault::Lose),
    Some(Fault::Silence),
    Some(Fault::Refuse),
    Some(Fault::Unplug),
];
/// Any run of this many seeds gives each model each fault.
pub const ROUND: u64 = (Model::ALL.len() * FAULTS.len()) as u64;
/// A trial mostly waits, so far more run at once than there are cores.
const THREADS: u64 = ROUND;
const HANG: Duration = Duration::from_secs(90);
/// Beyond the second for which Marlin drops moves, and beyond any dwell here.
const WATCH: Duration = Duration::from_millis(1300);
const NEAR_MM: f32 = 0.05;

pub fn connection(model: Model, stand_in: &StandIn, homes: bool) -> Connection {
    Connection {
        firmware: model.id().into(),
        port: stand_in.port.clone(),
        baud: None,
        homes,
        servo: Servo::default(),
    }
}

/// A tap, or a swipe if its ends differ.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub from: [f32; 2],
    pub to: [f32; 2],
    pub dwell: Duration,
}

impl Touch {
    pub fn tap(at: [f32; 2]) -> Self {
        Self { from: at, to: at, dwell: Duration::from_millis(40) }
    }

    pub fn moves(&self) -> Vec<Move> {
        let go = |[x, y]: [f32; 2], z, mm_per_s| Move::To { to: Position::new(x, y, z), mm_per_s };
        let (from, to) = (self.from, self.to);
        let mut moves = vec![
            go(from, 3.0, 200.0),
            go(from, -0.5, 50.0),
            Move::Dwell(self.dwell),
            go(to, -0.5, 150.0),
            go(to, 3.0, 50.0),
        ];
        moves.dedup();
        moves
    }

    /// Whether `press` is this touch. One that is not `whole` may end anywhere on its way.
    pub fn is(&self, press: &Press, whole: bool) -> bool {
        let [from, to, down, up] =
            [&self.from[..], &self.to, &press.down, &press.up].map(|at| [at[0], at[1], 0.0]);
        let detour = distance(from, up) + distance(up, to) - distance(from, to);
        distance(from, down) < NEAR_MM && if whole { distance(up, to) } else { detour } < NEAR_MM
    }

    fn random(random: &mut ChaCha8Rng) -> Self {
        let mut place = || [(); 2].map(|()| random.random_range(110.0..150.0));
        let (from, elsewhere) = (place(), place());
        let to = if random.random_bool(0.4) { elsewhere } else { from };
        Self { from, to, dwell: Duration::from_millis(random.random_range(0..200)) }
    }
}

pub struct Trial {
    pub seed: u64,
    pub model: Model,
    /// `None` is the user's Stop.
    pub fault: Option<Fault>,
    /// What the arm halted with, if it did. It is an error if any rule was broken.
    pub outcome: Result<Option<Error>>,
}

pub fn campaign(seeds: Range<u64>) -> Vec<Trial> {
    let seeds = Mutex::new(seeds);
    let worker = || std::iter::from_fn(|| seeds.lock().unwrap().next()).map(trial).collect::<Vec<_>>();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..THREADS).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}

fn trial(seed: u64) -> Trial {
    let model = Model::ALL[seed as usize % Model::ALL.len()];
    let fault = FAULTS[seed as usize / Model::ALL.len() % FAULTS.len()];
    let (sender, receiver) = sync_channel(1);
    std::thread::spawn(move || sender.send(run(model, fault, ChaCha8Rng::seed_from_u64(seed))));
    let outcome = receiver.recv_timeout(HANG).unwrap_or_else(|error| match error {
        RecvTimeoutError::Timeout => Err(anyhow::anyhow!("it hung")),
        RecvTimeoutError::Disconnected => Err(anyhow::anyhow!("it panicked")),
    });
    Trial { seed, model, fault, outcome }
}

fn run(model: Model, fault: Option<Fault>, mut random: ChaCha8Rng) -> Result<Option<Error>> {
    let [no_homing, never_greets, inches, work_offset, leftover_modes] =
        [(); 5].map(|()| random.random_bool(0.3));
    let no_homing = no_homing && matches!(model, Model::Grbl | Model::GrblServo | Model::Marlin);
    let quirks = Quirks { no_homing, never_greets, inches, work_offset, leftover_modes, ..Quirks::default() };
    let stand_in = StandIn::with(model, quirks);
    let arm = Arm::connect(&connection(model, &stand_in, !no_homing)).context("connecting")?;
    arm.set_limits(Some(LIMITS));
    arm.start().context("starting")?;
    let started = stand_in.tool().path.len();

    let touches = [(); 4].map(|()| Touch::random(&mut random));
    let delay = Duration::from_millis(random.random_range(0..1600));
    let halt = std::thread::scope(|scope| {
        let striker = scope.spawn(|| {
            sleep(delay);
            fault.map_or_else(|| arm.stop(), |fault| stand_in.inject(fault));
        });
        arm.perform(&[touches[0].moves(), touches[1].moves()].concat())?;
        sleep(Duration::from_millis(100));
        arm.perform(&touches[2].moves())?;
        // So that even a late fault has a gesture to spoil.
        striker.join().unwrap();
        stand_in.catch_up();
        arm.perform(&touches[3].moves())
    })
    .err();

    if let Some(cause) = &halt {
        stays_halted(&arm, &stand_in, cause)?;
    }
    let tool = stand_in.tool();
    ensure!(
        tool.path[started..].iter().chain([&tool.at]).all(is_inside),
        "it left the limits: {:?}",
        tool.path
    );
    let (count, whole) = (tool.presses.len(), halt.is_none());
    let right = touches.iter().zip(&tool.presses).all(|(touch, press)| touch.is(press, whole));
    ensure!(
        right && (count == touches.len() || (count < touches.len() && !whole)),
        "{:?} for {touches:?}",
        tool.presses
    );
    // A board that loses bytes, or its count of lines, has cause to complain of what follows.
    let excused = matches!(fault, Some(Fault::Corrupt | Fault::Lose | Fault::Reset));
    ensure!(
        excused || stand_in.complaints().is_empty(),
        "it broke the protocol: {:?}",
        stand_in.complaints()
    );

    stand_in.fix();
    if no_homing {
        stand_in.carry_to(START);
    }
    arm.start().context("starting again")?;
    ensure!(stand_in.tool().presses.len() == count, "starting again pressed the glass");
    let last = Touch::random(&mut random);
    arm.perform(&last.moves()).context("after starting again")?;
    let presses = stand_in.tool().presses.split_off(count);
    ensure!(matches!(&presses[..], [press] if last.is(press, true)), "then {presses:?} for {last:?}");
    Ok(halt)
}

fn stays_halted(arm: &Arm, stand_in: &StandIn, cause: &Error) -> Result<()> {
    stand_in.catch_up();
    // No stop can reach an unplugged board, so it finishes what it has. Otherwise only a pen may swing on.
    sleep(if *cause == Error::Unplugged { WATCH } else { Duration::from_millis(120) });
    stand_in.catch_up();
    let (before, received) = (stand_in.tool().at, stand_in.received());
    let answers = [arm.perform(&Touch::tap([120.0; 2]).moves()).err(), arm.jog([1.0; 3]).err(), arm.halt()];
    ensure!(
        answers.iter().all(|answer| answer.as_ref() == Some(cause)),
        "after {cause:?}, it gave {answers:?}"
    );
    sleep(WATCH);
    ensure!(stand_in.tool().at == before, "it moved on after {cause:?}");
    ensure!(stand_in.received() == received, "more was sent after {cause:?}");
    Ok(())
}

fn is_inside(place: &Point) -> bool {
    let (least, most) = (Point::from(LIMITS.least), Point::from(LIMITS.most));
    (0..3).all(|axis| (least[axis] - NEAR_MM..=most[axis] + NEAR_MM).contains(&place[axis]))
}
