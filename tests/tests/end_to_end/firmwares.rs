//! The GRBL and Marlin drivers, against what the real firmwares answered in a simulator.

use std::time::Duration;

use robot::{Arm, Connection, Error, Limits, Move, Position, Servo};
use tapsight_tests::firmware::Transcript;
use tapsight_tests::until;

/// Each fixture with its firmware, and a corner of the work area near its home.
const BOARDS: [(&str, &str, [f32; 3]); 4] = [
    ("grbl-1.1h", "grbl", [-30.0, -30.0, -10.0]),
    ("grbl-servo-1.1f", "grbl-servo", [-30.0, -30.0, -1.0]),
    ("grblhal-homing-required", "grbl", [-30.0, -30.0, -10.0]),
    ("marlin-2.1.2", "marlin", [2.0, 2.0, 1.0]),
];

/// Starts, swipes, is stopped in mid-move, starts again and taps.
fn exercise(transcript: &Transcript, firmware: &str, corner: [f32; 3]) {
    let place = |by: [f32; 3]| Position::from([0, 1, 2].map(|axis| corner[axis] + by[axis]));
    let to = |by, mm_per_s| Move::To { to: place(by), mm_per_s };
    let (firmware, port) = (firmware.into(), transcript.port.clone());
    let arm = Arm::connect(&Connection { firmware, port, baud: None, homes: true, servo: Servo::default() })
        .unwrap();
    arm.set_limits(Some(Limits {
        least: place([0.0; 3]),
        most: place([25.0, 25.0, 7.0]),
        park: place([20.0, 20.0, 6.0]),
    }));
    let touch = |end: f32| {
        let press =
            [to([15.0, 15.0, 6.0], 50.0), to([15.0, 15.0, 1.0], 8.0), Move::Dwell(Duration::from_millis(50))];
        arm.perform(&[&press[..], &[to([end, 15.0, 1.0], 40.0), to([end, 15.0, 6.0], 8.0)]].concat())
            .unwrap();
        assert!(arm.position().unwrap().distance(place([end, 15.0, 6.0])) < 0.01);
    };
    arm.start().unwrap();
    touch(10.0);
    std::thread::scope(|scope| {
        let crawling = scope.spawn(|| arm.perform(&[to([0.0, 0.0, 6.0], 0.5)]));
        let is_under_way = |(_, rest): (&str, &str)| rest.contains("> G4") || rest.contains("M400");
        until("the move", || transcript.text().rsplit_once(" F30").is_some_and(is_under_way));
        std::thread::sleep(Duration::from_secs(1));
        arm.stop();
        assert_eq!(crawling.join().unwrap(), Err(Error::Stopped));
    });
    arm.start().unwrap();
    touch(15.0);
}

/// With `TAPSIGHT_RECORD=FIXTURE:PORT`, that fixture is recorded anew from the board on that port.
#[test]
fn the_drivers_follow_what_real_firmwares_answered() {
    let wanted = std::env::var("TAPSIGHT_RECORD").ok();
    let run = |(name, firmware, corner): (&str, &str, [f32; 3])| {
        let file = format!("{}/fixtures/firmwares/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        let Some(wanted) = &wanted else {
            return exercise(&Transcript::play(&std::fs::read_to_string(file).unwrap()), firmware, corner);
        };
        if let Some(port) = wanted.strip_prefix(&format!("{name}:")) {
            let transcript = Transcript::record(port);
            let done = std::panic::catch_unwind(|| exercise(&transcript, firmware, corner));
            assert!(done.is_ok(), "{}", transcript.text());
            std::fs::write(file, transcript.text()).unwrap();
        }
    };
    crate::arms::each(BOARDS, run);
}
