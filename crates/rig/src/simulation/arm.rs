//! The simulated arm. It moves in its own coordinates, and touches the phone wherever the stylus meets the glass.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use device::{Geometry, Gesture};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use robot::{Driver, Error, Move, Position};
use screen::{Point, Scaling, Shares, Size};

use super::Simulation;

const SHORTER_SIDE_MM: f32 = 68.0;
/// One degree, in radians.
const MAX_TILT: f32 = 0.0175;
/// How far a stylus lands from where it is sent, at most, on each axis.
const PLAY_MM: f32 = 0.12;
const HOME_HEIGHT_MM: f32 = 15.0;
const HOMING_MM_PER_S: f32 = 80.0;
const TICK: Duration = Duration::from_millis(15);
/// A touch that moves less is a tap.
const SLOP_MM: f32 = 1.5;

/// The phone's position in the arm's coordinates, which calibration must find.
pub(super) struct Mounting {
    middle: Position,
    /// The sine and cosine of its rotation.
    turn: (f32, f32),
    tilt: [f32; 2],
    pub sides_mm: [f32; 2],
}

impl Mounting {
    pub(super) fn new(size: Size, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(!seed);
        let mut between = |least: f32, most: f32| random.random_range(least..most);
        let mm_per_pixel = SHORTER_SIDE_MM / size.width.min(size.height) as f32;
        Self {
            middle: Position::new(between(120.0, 220.0), between(-60.0, 60.0), between(-40.0, -10.0)),
            turn: between(0.0, TAU).sin_cos(),
            tilt: [between(-MAX_TILT, MAX_TILT), between(-MAX_TILT, MAX_TILT)],
            sides_mm: [size.width, size.height].map(|side| side as f32 * mm_per_pixel),
        }
    }

    /// Beside the phone, at the edge of the camera's view.
    pub(super) fn home(&self) -> Position {
        self.above(Point::new(-0.36 * SHORTER_SIDE_MM / self.sides_mm[0], 0.5), HOME_HEIGHT_MM)
    }

    pub(super) fn above(&self, at: Point<Shares>, height_mm: f32) -> Position {
        let (x, y, (sine, cosine)) =
            ((at.x - 0.5) * self.sides_mm[0], (0.5 - at.y) * self.sides_mm[1], self.turn);
        let z = self.middle.z + x * self.tilt[0] + y * self.tilt[1] + height_mm;
        Position::new(self.middle.x + x * cosine - y * sine, self.middle.y + x * sine + y * cosine, z)
    }

    /// The point of the screen under `tip`, and the height above it.
    pub(super) fn over(&self, tip: Position) -> (Point<Shares>, f32) {
        let (x, y, (sine, cosine)) = (tip.x - self.middle.x, tip.y - self.middle.y, self.turn);
        let at = Point::new(
            0.5 + (x * cosine + y * sine) / self.sides_mm[0],
            0.5 - (y * cosine - x * sine) / self.sides_mm[1],
        );
        (at, tip.z - self.above(at, 0.0).z)
    }
}

pub(super) struct DemoArm {
    simulation: Arc<Simulation>,
    queue: Vec<Move>,
    braked: Arc<AtomicBool>,
    /// Where the stylus came down, if it is on the glass.
    down: Option<Point<Shares>>,
    random: ChaCha8Rng,
}

impl DemoArm {
    pub(super) fn new(simulation: Arc<Simulation>) -> Self {
        let random = ChaCha8Rng::seed_from_u64(simulation.options.mounting);
        Self { simulation, queue: vec![], braked: Arc::default(), down: None, random }
    }

    fn make(&mut self, step: Move) -> Result<(), Error> {
        let (from, pace) = {
            let state = self.simulation.state.lock();
            (state.tip, state.pace)
        };
        let (to, seconds) = match step {
            Move::To { to, mm_per_s } => (to, from.distance(to) / mm_per_s),
            Move::Dwell(time) => (from, time.as_secs_f32()),
        };
        let (began, time) = (Instant::now(), Duration::from_secs_f32(seconds / pace));
        loop {
            self.check_brake()?;
            let share = if time.is_zero() { 1.0 } else { began.elapsed().div_duration_f32(time).min(1.0) };
            self.move_tip(between(from, to, share));
            if share == 1.0 {
                return Ok(());
            }
            std::thread::sleep(TICK.min(time.saturating_sub(began.elapsed())));
        }
    }

    fn move_tip(&mut self, to: Position) {
        let from = std::mem::replace(&mut self.simulation.state.lock().tip, to);
        let [before, after] = [from, to].map(|tip| self.simulation.mounting.over(tip).1);
        if (before > 0.0) == (after > 0.0) {
            return;
        }
        let (crossing, mut play) =
            (between(from, to, before / (before - after)), || self.random.random_range(-PLAY_MM..PLAY_MM));
        let at = self
            .simulation
            .mounting
            .over(Position { x: crossing.x + play(), y: crossing.y + play(), ..crossing })
            .0;
        match self.down.take() {
            Some(down) => self.lift(down, at),
            None if after <= 0.0 && Shares::WHOLE.contains(at) => {
                self.down = Some(at);
                self.simulation.state.lock().listener.iter().for_each(|listener| _ = listener.try_send(at));
            }
            None => {}
        }
    }

    fn lift(&self, down: Point<Shares>, up: Point<Shares>) {
        let (size, mounting) = (self.simulation.options.size, &self.simulation.mounting);
        let [from, to] = [down, up].map(|at| Scaling::new(size.rect(), Shares::WHOLE).point(at));
        let is_tap = mounting.above(down, 0.0).distance(mounting.above(up, 0.0)) < SLOP_MM;
        let gesture = if is_tap { Gesture::Tap(from) } else { Gesture::Swipe { from, to, duration: TICK } };
        let geometry = Geometry { frame: size, display: size, quarter_turns: 0 };
        self.simulation.phone.touch.iter().for_each(|display| _ = display.touch(gesture, geometry));
    }

    fn check_brake(&self) -> Result<(), Error> {
        if self.braked.load(Ordering::Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }
}

impl Driver for DemoArm {
    fn brake(&self) -> Arc<dyn Fn() + Send + Sync> {
        let braked = self.braked.clone();
        Arc::new(move || braked.store(true, Ordering::Relaxed))
    }

    fn recover(&mut self) -> Result<(), Error> {
        self.queue.clear();
        self.braked.store(false, Ordering::Relaxed);
        Ok(())
    }

    fn home(&mut self) -> Result<(), Error> {
        let home = self.simulation.mounting.home();
        let raised = Position { z: home.z, ..self.position()? };
        [raised, home].into_iter().try_for_each(|to| self.make(Move::To { to, mm_per_s: HOMING_MM_PER_S }))
    }

    fn queue(&mut self, step: &Move) -> Result<(), Error> {
        self.check_brake().map(|()| self.queue.push(*step))
    }

    fn wait(&mut self, _: Duration) -> Result<(), Error> {
        std::mem::take(&mut self.queue).into_iter().try_for_each(|step| self.make(step))
    }

    fn position(&mut self) -> Result<Position, Error> {
        Ok(self.simulation.state.lock().tip)
    }
}

fn between(from: Position, to: Position, share: f32) -> Position {
    let along = |from: f32, to: f32| from + share * (to - from);
    Position::new(along(from.x, to.x), along(from.y, to.y), along(from.z, to.z))
}
