//! The arm drivers against their stand-ins: seeded faults, and how soon a stop is on the wire.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use robot::{Arm, Error, Move, Position};
use tapsight_tests::arm_faults::{LIMITS, campaign, connection};
use tapsight_tests::firmware::{Model, StandIn};
use tapsight_tests::{eventually, until};

const FAULTS: u64 = 1000;
const STOPS: usize = 20;

pub(crate) fn faults() {
    let (trials, mut halts) = (campaign(0..FAULTS), BTreeMap::<String, usize>::new());
    for trial in &trials {
        match &trial.outcome {
            Ok(halt) => *halts.entry(halt.as_ref().map_or("none".into(), kind)).or_default() += 1,
            Err(breach) => {
                eprintln!("seed {}, {:?} on {:?}: {breach:#}", trial.seed, trial.fault, trial.model)
            }
        }
    }
    let broken = trials.iter().filter(|trial| trial.outcome.is_err()).count();
    println!("{} seeded faults on the arm drivers: {broken} broke a rule; halts {halts:?}", trials.len());
}

fn kind(error: &Error) -> String {
    format!("{error:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

pub(crate) fn stop() {
    // Most of the time goes to starting again, so the models are measured side by side.
    let times = std::thread::scope(|scope| {
        Model::ALL.map(|model| scope.spawn(move || time_stops(model))).map(|thread| thread.join().unwrap())
    });
    for (model, times) in Model::ALL.iter().zip(times) {
        let [median, worst] = [STOPS / 2, STOPS - 1].map(|rank| times[rank].as_secs_f64() * 1000.0);
        println!(
            "stop on {}, {STOPS} times in mid-move: median {median:.2} ms, worst {worst:.2} ms",
            model.id()
        );
    }
}

/// Sorted.
fn time_stops(model: Model) -> [Duration; STOPS] {
    let stand_in = StandIn::start(model);
    let arm = Arm::connect(&connection(model, &stand_in, true)).unwrap();
    arm.set_limits(Some(LIMITS));
    let mut times = [(); STOPS].map(|()| time_a_stop(&arm, &stand_in));
    times.sort();
    times
}

/// From the call until the stand-in has read the bytes and known them for a stop.
fn time_a_stop(arm: &Arm, stand_in: &StandIn) -> Duration {
    arm.start().unwrap();
    let far = Position { z: LIMITS.park.z, ..LIMITS.most };
    std::thread::scope(|scope| {
        let moving = scope.spawn(|| arm.perform(&[Move::To { to: far, mm_per_s: 20.0 }]));
        until("the arm to be under way", || stand_in.tool().at[0] > LIMITS.park.x + 1.0);
        let (earlier, called) = (stand_in.stops().len(), Instant::now());
        arm.stop();
        assert_eq!(moving.join().unwrap(), Err(Error::Stopped));
        eventually("the stop to arrive", || stand_in.stops().get(earlier).copied()) - called
    })
}
