//! The fault campaign. It has a process to itself, since a panic in any other test would stop all of its arms.
#![cfg(target_os = "linux")]

use tapsight_tests::arm_faults::{ROUND, campaign};
use tapsight_tests::firmware::Fault;

#[test]
fn seeded_faults_break_no_rule() {
    for trial in campaign(0..ROUND) {
        let (seed, fault, model) = (trial.seed, trial.fault, trial.model);
        match trial.outcome {
            Ok(Some(_)) => {}
            // A board that never greets loses nothing by restarting where it was switched on.
            Ok(None) => assert_eq!(fault, Some(Fault::Reset), "seed {seed} on {model:?} went unnoticed"),
            Err(breach) => panic!("seed {seed}, {fault:?} on {model:?}: {breach:#}"),
        }
    }
}
