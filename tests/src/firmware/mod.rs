//! Stand-ins for arms' firmwares, each on a pseudo-terminal. They follow the firmwares' source, and
//! share nothing with the drivers.
//!
//! All have one table: the glass is at Z 0, and the tool is at [`START`] when the power comes on.
//! Their homes are near it, so that parking is quick.
#![cfg(unix)]

mod bench;
mod cable;
mod dobot;
mod grbl;
mod machine;
mod marlin;
mod tool;
mod transcript;
mod uarm;
mod words;

use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::JoinHandle;
use std::time::Instant;

use bench::Bench;
use cable::Cable;
pub use tool::{Point, Press, Tool, distance};

pub use transcript::Transcript;

pub const START: Point = [100.0, 100.0, 20.0];

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Model {
    Grbl,
    GrblServo,
    Marlin,
    Dexarm,
    Uarm,
    Dobot,
}

impl Model {
    pub const ALL: [Self; 6] =
        [Self::Grbl, Self::GrblServo, Self::Marlin, Self::Dexarm, Self::Uarm, Self::Dobot];

    /// What a rig's file calls it.
    pub fn id(self) -> &'static str {
        ["grbl", "grbl-servo", "marlin", "dexarm", "uarm", "dobot"][self as usize]
    }
}

/// Ways in which a board may be built or set. Each model takes those that apply to it.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Quirks {
    /// GRBL has no homing switches
    #[arg(long)]
    pub no_homing: bool,
    /// GRBL is grblHAL, and is unlocked only by homing
    #[arg(long)]
    pub must_home: bool,
    /// GRBL turns its servo over 1,000 speeds, as it comes, and not over 180
    #[arg(long)]
    pub wide_servo: bool,
    /// GRBL never greets
    #[arg(long)]
    pub never_greets: bool,
    /// GRBL reports in inches
    #[arg(long)]
    pub inches: bool,
    /// GRBL has a work offset, and reports the work position
    #[arg(long)]
    pub work_offset: bool,
    /// GRBL is in laser mode
    #[arg(long)]
    pub laser: bool,
    /// GRBL or Marlin was left in G20 and G91
    #[arg(long)]
    pub leftover_modes: bool,
    /// Marlin has no emergency parser, or the uArm has firmware 3
    #[arg(long)]
    pub cannot_stop: bool,
    /// It moves at 10 mm/s at most, whatever is asked
    #[arg(long)]
    pub sluggish: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Fault {
    /// A limit switch, a kill, or a loss of motor power
    Alarm,
    /// The board restarts
    Reset,
    /// Noise reaches the host
    Garbage,
    /// A byte of the next command is changed
    Corrupt,
    /// The next command is lost
    Lose,
    /// Commands are obeyed, but no answer arrives
    Silence,
    /// The next place that is travelled to is out of reach
    Refuse,
    /// The cable is pulled, and the board keeps its power
    Unplug,
}

/// A board and its arm, which run until this is dropped.
pub struct StandIn {
    /// The path to connect to. It stays the same through unplugging.
    pub port: String,
    bench: Arc<Mutex<Bench>>,
    thread: Option<JoinHandle<()>>,
}

impl StandIn {
    pub fn start(model: Model) -> Self {
        Self::with(model, Quirks::default())
    }

    pub fn with(model: Model, quirks: Quirks) -> Self {
        let (bench, mut cable) = (Arc::new(Mutex::new(Bench::new(model, quirks))), Cable::new());
        let (port, shared) = (cable.path(), Arc::clone(&bench));
        let thread = std::thread::spawn(move || {
            let mut last = Instant::now();
            while !shared.lock().unwrap().ended {
                let (bytes, now) = (cable.read(), Instant::now());
                shared.lock().unwrap().tick(now - std::mem::replace(&mut last, now), bytes, &mut cable);
            }
        });
        Self { port, bench, thread: Some(thread) }
    }

    /// The tool as it truly is now, with all that it has done.
    pub fn tool(&self) -> Tool {
        self.bench().machine.tool.clone()
    }

    /// Each breach of the protocol so far.
    pub fn complaints(&self) -> Vec<String> {
        self.bench().machine.complaints.clone()
    }

    /// When each order to stop arrived.
    pub fn stops(&self) -> Vec<Instant> {
        self.bench().machine.stops.clone()
    }

    /// How many bytes it has been sent.
    pub fn received(&self) -> usize {
        self.bench().machine.received
    }

    /// Whether the board has finished booting.
    pub fn is_up(&self) -> bool {
        self.bench().board.is_some()
    }

    pub fn inject(&self, fault: Fault) {
        self.bench().inject(fault);
    }

    /// Does what a user would: plugs it in, clears the way, and switches a dead board off and on.
    pub fn fix(&self) {
        self.bench().fix();
        self.catch_up();
    }

    /// Moves the tool by hand, which a board without encoders does not notice.
    pub fn carry_to(&self, place: Point) {
        self.bench().machine.carry_to(place);
    }

    /// Returns once the board has taken in all that was sent before.
    pub fn catch_up(&self) {
        let before = self.bench().quiet_ticks;
        crate::until("the stand-in to catch up", || self.bench().quiet_ticks > before + 2);
    }

    fn bench(&self) -> MutexGuard<'_, Bench> {
        self.bench.lock().unwrap()
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        if let Ok(mut bench) = self.bench.lock() {
            bench.ended = true;
        }
        self.thread.take().map(JoinHandle::join);
    }
}
