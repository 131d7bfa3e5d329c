//! The arm drivers, on pseudo-terminals against stand-ins of their firmwares.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use robot::{Arm, Connection, Error, Move, Position};
use tapsight_tests::arm_faults::{LIMITS, Touch, connection};
use tapsight_tests::firmware::Model::{self, *};
use tapsight_tests::firmware::{Fault, Quirks, START, StandIn, distance};
use tapsight_tests::{eventually, until};

/// It takes a minute and a half, so it is always caught under way.
const CRAWL: Move = Move::To { to: Position::new(160.0, 160.0, 20.0), mm_per_s: 1.0 };

/// The cases mostly wait, so all run at once.
pub(crate) fn each<Case: Send + std::fmt::Debug>(
    cases: impl IntoIterator<Item = Case>,
    test: impl Fn(Case) + Sync,
) {
    std::thread::scope(|scope| {
        for case in cases {
            std::thread::Builder::new().name(format!("{case:?}")).spawn_scoped(scope, || test(case)).unwrap();
        }
    });
}

fn quirks(set: fn(&mut Quirks) -> &mut bool) -> Quirks {
    let mut quirks = Quirks::default();
    *set(&mut quirks) = true;
    quirks
}

/// Each model as it comes, then those that can be set up oddly with all their oddities.
fn boards() -> Vec<(Model, Quirks)> {
    let odd = Quirks {
        never_greets: true,
        inches: true,
        work_offset: true,
        leftover_modes: true,
        ..Quirks::default()
    };
    let odd =
        [Grbl, GrblServo, Marlin].map(|model| [(model, odd), (model, Quirks { no_homing: true, ..odd })]);
    let grbl_hal = [(Grbl, quirks(|quirks| &mut quirks.must_home))];
    [&Model::ALL.map(|model| (model, Quirks::default())), odd.as_flattened(), &grbl_hal].concat()
}

fn connected(model: Model, quirks: Quirks) -> (StandIn, Arm) {
    let stand_in = StandIn::with(model, quirks);
    let arm = Arm::connect(&connection(model, &stand_in, !quirks.no_homing)).unwrap();
    arm.set_limits(Some(LIMITS));
    (stand_in, arm)
}

fn started(model: Model) -> (StandIn, Arm) {
    let (stand_in, arm) = connected(model, Quirks::default());
    arm.start().unwrap();
    (stand_in, arm)
}

fn touches() -> [Touch; 2] {
    [
        Touch::tap([120.0, 110.0]),
        Touch { from: [130.0, 120.0], to: [110.0, 140.0], dwell: Duration::from_millis(300) },
    ]
}

#[track_caller]
fn assert_touched(stand_in: &StandIn, touches: &[Touch]) {
    let presses = stand_in.tool().presses;
    assert_eq!(presses.len(), touches.len(), "{presses:?}");
    for (touch, press) in touches.iter().zip(&presses) {
        // On the stand-in's clock, where a dwell in the wrong unit would be a thousandth as long.
        assert!(touch.is(press, true) && press.seconds > touch.dwell.as_secs_f32() / 10.0, "{press:?}");
    }
    assert_eq!(stand_in.complaints(), [""; 0]);
}

fn is_parked(stand_in: &StandIn, model: Model) -> bool {
    let [x, y, z] = START;
    distance(stand_in.tool().at, [x, y, if model == GrblServo { 5.0 } else { z }]) < 0.01
}

#[test]
fn every_board_starts_parks_and_touches_where_it_is_told() {
    each(boards(), |(model, quirks)| {
        let (stand_in, arm) = connected(model, quirks);
        assert_eq!((arm.halt(), arm.position()), (Some(Error::NotStarted), None));
        assert_eq!(arm.perform(&[CRAWL]), Err(Error::NotStarted));
        assert_eq!(stand_in.tool().path.len(), 1, "connecting moved it");
        arm.start().unwrap();
        assert!(arm.halt().is_none() && is_parked(&stand_in, model));
        let path = stand_in.tool().path;
        if quirks.no_homing {
            assert_eq!(path.len(), 1, "starting moved it");
        } else if model == Marlin {
            assert!(
                path.ends_with(&[[85.0, 85.0, 2.0], [85.0, 85.0, 25.0], [100.0, 100.0, 25.0], START]),
                "{path:?}"
            );
        }
        arm.perform(&touches().map(|touch| touch.moves()).concat()).unwrap();
        assert_touched(&stand_in, &touches());
        assert_eq!(
            arm.position(),
            Some(Position::new(110.0, 140.0, if model == GrblServo { 5.0 } else { 3.0 }))
        );

        // Far more than any board's buffers hold.
        let step =
            |n: u8| Move::To { to: Position::new(110.0 + f32::from(n % 2), 140.0, 3.0), mm_per_s: 100.0 };
        let pauses = [Move::Dwell(Duration::from_millis(2)); 20];
        arm.perform(&(0..40).map(step).chain(pauses).collect::<Vec<_>>()).unwrap();
        assert!((stand_in.tool().at[0] - 111.0).abs() < 0.01);
        assert_touched(&stand_in, &touches());
    });
}

#[test]
fn what_the_limits_refuse_sends_no_byte_and_does_not_halt() {
    each([Grbl, GrblServo], |model| {
        let (stand_in, arm) = connected(model, quirks(|quirks| &mut quirks.no_homing));
        arm.start().unwrap();
        stand_in.catch_up();
        let (received, deep) = (stand_in.received(), Position::new(120.0, 120.0, -1.1));
        let moves = [touches()[0].moves(), vec![Move::To { to: deep, mm_per_s: 10.0 }]].concat();
        assert_eq!(arm.perform(&moves), Err(Error::OutOfReach(deep)));
        assert_eq!(arm.jog([0.0, 10.5, 0.0]), Err(Error::LongJog));
        assert_eq!(arm.jog([f32::NAN; 3]), Err(Error::LongJog));
        arm.set_limits(Some(robot::Limits { least: Position::new(95.0, 95.0, 0.0), ..LIMITS }));
        assert!(matches!(arm.jog([-6.0, 0.0, 0.0]), Err(Error::OutOfReach(_))));
        arm.set_limits(None);
        assert_eq!(arm.perform(&[CRAWL]), Err(Error::NoLimits));
        stand_in.catch_up();
        assert_eq!((stand_in.received(), arm.halt()), (received, None));

        arm.jog([-6.0, 0.0, -0.1]).unwrap();
        let z = if model == GrblServo { 0.0 } else { 19.9 };
        assert!(distance(stand_in.tool().at, [94.0, 100.0, z]) < 0.01);
        assert_eq!(arm.position(), Some(Position::new(94.0, 100.0, z)));
    });
}

#[test]
fn a_stop_ends_a_move_a_dwell_and_homing() {
    let cases =
        Model::ALL.into_iter().flat_map(|model| ["move", "dwell", "homing"].map(|when| (model, when)));
    each(cases, |(model, when)| {
        let (stand_in, arm) = connected(model, Quirks { sluggish: when == "homing", ..Quirks::default() });
        match (when, model) {
            // Homing is quick, so it gets a long way to go. A uArm only parks.
            ("homing", Uarm) => stand_in.carry_to([290.0, 290.0, 25.0]),
            ("homing", _) => stand_in.carry_to([40_000.0, 100.0, 20.0]),
            _ => arm.start().unwrap(),
        }
        let held = Touch { dwell: Duration::from_secs(60), ..Touch::tap([105.0; 2]) };
        let from = stand_in.tool().at;
        std::thread::scope(|scope| {
            let busy = scope.spawn(|| match when {
                "move" => arm.perform(&[CRAWL]),
                "dwell" => arm.perform(&held.moves()),
                _ => arm.start(),
            });
            until("it to be under way", || match (when, stand_in.tool()) {
                ("dwell", tool) => tool.presses.first().is_some_and(|press| press.seconds > 0.1),
                (_, tool) => (tool.at[0] - from[0]).abs() > 0.1,
            });
            arm.stop();
            assert_eq!(busy.join().unwrap(), Err(Error::Stopped));
        });
        stand_in.catch_up();
        let tool = stand_in.tool();
        assert!(!tool.is_moving() && !is_parked(&stand_in, model), "{tool:?}");
        assert_eq!((arm.halt(), arm.jog([0.0; 3])), (Some(Error::Stopped), Err(Error::Stopped)));
    });
}

#[test]
fn every_arm_swipes_at_the_speed_that_is_asked() {
    each(Model::ALL, |model| {
        let (stand_in, arm) = started(model);
        let go = |x, z, mm_per_s| Move::To { to: Position::new(x, 150.0, z), mm_per_s };
        let swipe =
            [go(110.0, 3.0, 200.0), go(110.0, -0.1, 50.0), go(150.0, -0.1, 20.0), go(150.0, 3.0, 50.0)];
        arm.perform(&swipe).unwrap();
        // On the stand-in's clock. Waits on the glass only add to it.
        let seconds = stand_in.tool().presses[0].seconds;
        assert!(seconds > 1.9, "{seconds}");
    });
}

#[test]
fn an_arm_that_is_slower_than_asked_is_waited_for() {
    each([Grbl, Marlin, Dobot], |model| {
        let (stand_in, arm) =
            connected(model, Quirks { sluggish: true, no_homing: true, ..Quirks::default() });
        arm.start().unwrap();
        arm.perform(&[Move::To { to: Position::new(135.0, 100.0, 20.0), mm_per_s: 1000.0 }]).unwrap();
        assert!(distance(stand_in.tool().at, [135.0, 100.0, 20.0]) < 0.01);
    });
}

#[test]
fn a_board_that_was_left_stopped_or_in_alarm_is_taken_up_again() {
    let cases = Model::ALL.map(|model| (model, None)).into_iter().chain([(Grbl, Some(Fault::Alarm))]);
    each(cases, |(model, fault)| {
        let (stand_in, arm) = connected(model, Quirks::default());
        fault.map_or_else(|| arm.stop(), |fault| stand_in.inject(fault));
        drop(arm);
        // A program that another test is starting may hold the port for a moment.
        let connect = || Some(Arm::connect(&connection(model, &stand_in, true)));
        let arm =
            eventually("the port", || connect().filter(|arm| !matches!(arm, Err(Error::Busy(_))))).unwrap();
        assert_eq!((arm.start(), arm.jog([1.0, 0.0, 0.0])), (Ok(()), Ok(())));
        assert_touched(&stand_in, &[]);
    });
}

#[test]
fn a_fault_between_gestures_is_named_and_presses_nothing() {
    let faults = [Fault::Alarm, Fault::Reset, Fault::Garbage, Fault::Refuse, Fault::Unplug];
    each(Model::ALL.into_iter().flat_map(|model| faults.map(|fault| (model, fault))), |(model, fault)| {
        let (stand_in, arm) = started(model);
        stand_in.inject(fault);
        stand_in.catch_up();
        until("the board to be up", || stand_in.is_up());
        let error = arm.perform(&touches()[0].moves()).unwrap_err();
        let named = match (fault, model) {
            (Fault::Alarm, _) | (Fault::Refuse, Grbl | GrblServo) => matches!(error, Error::Alarm(_)),
            (Fault::Refuse, Marlin) => matches!(error, Error::Astray { .. }),
            (Fault::Refuse, _) => matches!(error, Error::Refused(_)),
            (Fault::Reset, _) => error == Error::Reset,
            (Fault::Garbage, _) => error == Error::Garbled,
            _ => error == Error::Unplugged,
        };
        assert!(named, "{error:?}");
        assert_touched(&stand_in, &[]);
    });
}

#[test]
fn a_board_that_cannot_be_used_is_refused_before_anything_moves() {
    let (plain, cannot_stop) = (Quirks::default(), quirks(|quirks| &mut quirks.cannot_stop));
    let cases = [
        (Marlin, plain, "grbl", None, "Choose the firmware that it runs"),
        (Uarm, plain, "grbl", None, "Choose the firmware that it runs"),
        (Grbl, plain, "marlin", None, "Choose the firmware that it runs"),
        (Dexarm, plain, "marlin", None, "DexArm Firmware V"),
        (Marlin, plain, "dexarm", None, "Choose the firmware that it runs"),
        (Grbl, plain, "dobot", None, "Choose the firmware that it runs"),
        (Dobot, plain, "uarm", None, "nothing answers on"),
        (Grbl, plain, "grbl", Some(9600), "baud rate"),
        (Grbl, plain, "grbl", Some(0), "the baud rate is 0"),
        (Grbl, plain, "klipper", None, "Choose from grbl, grbl-servo, marlin, dexarm, uarm, dobot"),
        (Marlin, cannot_stop, "marlin", None, "EMERGENCY_PARSER"),
        (Uarm, cannot_stop, "uarm", None, "Update it to firmware 4"),
        (Grbl, quirks(|quirks| &mut quirks.no_homing), "grbl", None, "Set $22=1"),
        (GrblServo, quirks(|quirks| &mut quirks.laser), "grbl-servo", None, "Set $32=0"),
        (GrblServo, quirks(|quirks| &mut quirks.wide_servo), "grbl-servo", None, "Set $30=180"),
        (GrblServo, quirks(|quirks| &mut quirks.must_home), "grbl-servo", None, "with the pen down"),
    ];
    each(cases, |(model, quirks, firmware, baud, fix)| {
        let stand_in = StandIn::with(model, quirks);
        let connection = Connection { firmware: firmware.into(), baud, ..connection(model, &stand_in, true) };
        let error = Arm::connect(&connection).and_then(|arm| arm.start()).unwrap_err();
        assert!(error.to_string().contains(fix), "{error}");
        assert_eq!(stand_in.tool().path.len(), 1);
    });
}

#[test]
fn a_port_that_is_taken_or_missing_is_named() {
    let (stand_in, _arm) = connected(Grbl, Quirks::default());
    let taken = connection(Grbl, &stand_in, true);
    assert_eq!(Arm::connect(&taken).err(), Some(Error::Busy(taken.port.clone())));
    let missing = Connection { port: format!("{}-gone", taken.port), ..taken };
    assert_eq!(Arm::connect(&missing).err(), Some(Error::NoPort(missing.port)));
}

/// As the plainest of senders would, comments and all. Marlin does not answer those.
pub(crate) fn send(stand_in: &StandIn, model: Model, file: &str) {
    until("the board to be up", || stand_in.is_up());
    let mut port = serialport::new(&stand_in.port, 115_200).timeout(Duration::from_secs(90)).open().unwrap();
    let mut answers = BufReader::new(port.try_clone().unwrap()).lines().map(Result::unwrap);
    for line in file.lines() {
        writeln!(port, "{line}").unwrap();
        if !line.starts_with(';') || matches!(model, Grbl | GrblServo) {
            let ends = |answer: &String| {
                ["ok", "error", "Error", "ALARM"].iter().any(|word| answer.starts_with(word))
            };
            assert_eq!(answers.find(ends).unwrap(), "ok", "{line}");
        }
    }
}

#[test]
fn a_gcode_file_plays_as_the_driver_would() {
    let text = format!("Tap \"Pay!\" (50%)? ~ é\nM112\rM410 {}", "long ".repeat(40));
    let blocks = touches().map(|touch| (text.clone(), touch.moves()));
    each(boards(), |(model, quirks)| {
        let stand_in = StandIn::with(model, quirks);
        let connection = connection(model, &stand_in, !quirks.no_homing);
        let file = robot::gcode(&connection, &LIMITS, &blocks);
        if matches!(model, Uarm | Dobot) {
            return assert!(matches!(file, Err(Error::NoGcode(_))));
        }
        send(&stand_in, model, &file.unwrap());
        assert_touched(&stand_in, &touches());
        assert!(is_parked(&stand_in, model) && stand_in.stops().is_empty());
        let outside = [(String::new(), Touch::tap([200.0; 2]).moves())];
        assert!(matches!(robot::gcode(&connection, &LIMITS, &outside), Err(Error::OutOfReach(_))));
    });
}

/// A panic stops every arm of its process, so this test runs itself as a second one.
#[test]
fn a_panic_on_any_thread_stops_the_arm() {
    const PORT: &str = "TAPSIGHT_TEST_ARM";
    let stand_in = StandIn::with(Grbl, quirks(|quirks| &mut quirks.no_homing));
    if let Ok(port) = std::env::var(PORT) {
        let arm = Arm::connect(&Connection { port, ..connection(Grbl, &stand_in, false) }).unwrap();
        arm.set_limits(Some(LIMITS));
        arm.start().unwrap();
        std::thread::spawn(|| panic!("the parent closed our input: {:?}", std::io::stdin().lines().next()));
        return assert_eq!(arm.perform(&[CRAWL]), Err(Error::Stopped));
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["--exact", "arms::a_panic_on_any_thread_stops_the_arm"]).env(PORT, &stand_in.port);
    let child = child.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    until("it to be under way", || stand_in.tool().at[0] > START[0]);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    stand_in.catch_up();
    assert!(!stand_in.tool().is_moving() && stand_in.tool().at[0] < 160.0);
}
