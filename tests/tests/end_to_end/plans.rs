//! Plans and G-code, and rigs whose arm is a stand-in firmware on a serial port.

use std::path::Path;
use std::process::{Command, Stdio};

use android::Adb;
use device::Gesture;
use rig::{DemoOptions, Hardware, Rig};
use screen::Point;
use serde_json::{Value, json};
use tapsight_tests::arm_faults::connection;
use tapsight_tests::daemon::Android;
use tapsight_tests::firmware::{Model, START, StandIn};
use tapsight_tests::{EXAMPLES, Running, eventually, program, until};
use tempfile::TempDir;

use crate::command_line::{Ran, run, tapsight};
use crate::plugged::Plugged;
use crate::running::together;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");
const TAPS: &str = "- tap: { at: [50%, 20%] }\n- assert_visible: Hello\n- long_press: { at: [10%, 90%] }\n";

/// The screen lies on its side from 110, 105, with its top to the left. The stand-in's glass is at 0.
fn glass(x: f32, y: f32) -> [f32; 2] {
    [110.0 + 76.0 * y, 105.0 + 36.0 * x]
}

fn rig_on(model: Model, arm: &StandIn) -> Value {
    json!({ "version": 1, "arm": {
        "connection": connection(model, arm, true),
        "limits": { "least": [95, 95, -2], "most": [190, 145, 20], "park": START },
        "surface": [148, 123, 0],
        "calibration": { "top_left": [110, 105, 0], "top_right": [110, 141, 0], "bottom_left": [186, 105, 0], "worst_mm": 0, "mean_mm": 0 },
        "stylus": { "slow": false }
    } })
}

fn stored_fixture() -> Value {
    serde_json::from_str(include_str!("../../fixtures/rig-1.json")).unwrap()
}

/// With the rig `bench`, and these steps as the session `test` and as `plan.json`.
fn workspace(rig: &Value, steps: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (file, text) in
        [("tapsight.yaml", "version: 1"), ("rigs/bench.json", &rig.to_string()), ("test/flow.yaml", steps)]
    {
        std::fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(file), text).unwrap();
    }
    assert_eq!(tapsight(folder.path(), "export test --to robot --out plan.json").status, 0);
    folder
}

#[track_caller]
fn refuses(ran: Ran, words: &str) {
    assert!(ran.status == 2 && ran.errors.contains(words), "{} {:?} {}", ran.status, ran.lines, ran.errors);
}

#[test]
fn an_arm_that_a_window_has_is_refused_to_a_command() {
    let arm = StandIn::start(Model::Grbl);
    let folder = workspace(&rig_on(Model::Grbl, &arm), TAPS);
    let window = tapsight_tests::Tester::at(tapsight_tests::no_adb(), folder.path());
    window.open(studio::Source::Rig { name: "bench".into() });
    let holder = format!("is in use by a rig (Tapsight process {}", std::process::id());
    refuses(tapsight(folder.path(), "robot play plan.json --rig bench --blind"), &holder);
}

#[track_caller]
fn pressed_the_taps(arm: &StandIn) {
    let presses = arm.tool().presses;
    assert_eq!(presses.len(), 2, "{presses:?}");
    for (press, [x, y]) in presses.iter().zip([glass(0.5, 0.2), glass(0.1, 0.9)]) {
        assert!((press.down[0] - x).hypot(press.down[1] - y) < 0.05, "{press:?}");
    }
    assert!(presses[1].seconds > 0.8 && arm.complaints().is_empty(), "{presses:?} {:?}", arm.complaints());
}

#[test]
fn a_plan_is_played_blind_only_when_asked_on_every_arm() {
    together(Model::ALL, |model| {
        let arm = StandIn::start(model);
        let folder = workspace(&rig_on(model, &arm), TAPS);
        let play =
            |flags: &str| tapsight(folder.path(), format!("robot play plan.json --rig bench {flags}").trim());
        refuses(play(""), "Pass --blind");
        assert_eq!(arm.tool().path.len(), 1, "{model:?} moved");
        assert_eq!(play("--dry-run").status, 0);
        assert!(arm.tool().presses.is_empty() && arm.tool().path.iter().any(|at| at[0] > 170.0));
        let ran = play("--blind");
        assert!(
            ran.status == 0 && ran.errors.contains("playing blind") && ran.errors.contains("an assertion"),
            "{}",
            ran.errors
        );
        pressed_the_taps(&arm);
    });
}

#[test]
fn gcode_touches_the_same_points_names_what_it_drops_and_holds_no_secret() {
    let arm = StandIn::start(Model::Grbl);
    let folder = workspace(
        &rig_on(Model::Grbl, &arm),
        &format!("{TAPS}- scroll_to: End\n- tap: {{ at: [50%, 50%] }}"),
    );
    let ran = tapsight(folder.path(), "export test --to gcode --rig bench");
    let losses: Vec<_> = ran.lines[0]["losses"]
        .as_array()
        .unwrap()
        .iter()
        .map(|loss| loss["line"].as_u64().unwrap())
        .collect();
    assert_eq!(losses, [2, 4]);
    crate::arms::send(&arm, Model::Grbl, ran.lines[0]["text"].as_str().unwrap());
    pressed_the_taps(&arm);

    refuses(tapsight(folder.path(), "export test --to gcode"), "--rig");
    refuses(tapsight(folder.path(), "robot play plan.json --rig bench --blind"), "how far to scroll");
    let secret = workspace(&json!({}), "- type: ${pin}\n  secret: true");
    refuses(tapsight(secret.path(), "export test --to gcode --rig demo"), "would hold the secret");
    refuses(tapsight(secret.path(), "robot play plan.json --rig demo --blind"), "TAPSIGHT_VAR_PIN");
    let ran = tapsight(secret.path(), "robot play plan.json --rig demo,pace=50 --blind --var pin=4711");
    assert!(ran.status == 0 && !format!("{:?}{}", ran.lines, ran.errors).contains("4711"));
}

#[test]
fn a_plan_keeps_a_check_of_state_for_a_camera_and_drops_it_blind() {
    let folder = workspace(&json!({}), "- assert_off: Dark theme");
    let plan: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("plan.json")).unwrap()).unwrap();
    assert_eq!(plan["steps"][0]["says"], "Check that “Dark theme” is off");
    assert_eq!(plan["steps"][0]["do"], json!({ "dropped": "an assertion needs a camera" }));
    assert!(plan["session"]["flow"].as_str().unwrap().contains("assert_off: Dark theme"));
}

#[test]
fn bad_rigs_and_plans_are_refused_before_anything_moves() {
    let arm = StandIn::start(Model::Grbl);
    let with = |path: &str, value: Value| {
        let mut rig = rig_on(Model::Grbl, &arm);
        *rig.pointer_mut(path).unwrap() = value;
        tapsight(workspace(&rig, TAPS).path(), "robot play plan.json --rig bench --blind")
    };
    refuses(with("/version", json!(2)), "later Tapsight");
    refuses(with("/arm/connection/port", json!("/dev/no-such-port")), "/dev/no-such-port");
    refuses(with("/arm/connection/homes", json!(false)), "--parked");
    refuses(with("/arm/limits/most/0", json!(150)), "does not hold all of the screen");
    refuses(with("/arm/calibration", Value::Null), "not been calibrated");
    refuses(with("/arm/calibration/top_right/2", json!(30)), "level, square screen");
    refuses(with("/arm/stylus", json!({ "depth_mm": 9 })), "depth_mm");
    refuses(with("/arm/stylus", json!({ "dept_mm": 1 })), "dept_mm");

    let folder = workspace(&rig_on(Model::Grbl, &arm), TAPS);
    let mut unplugged = rig_on(Model::Grbl, &arm);
    unplugged["camera"] = stored_fixture()["camera"].take();
    unplugged["camera"]["source"] = json!({ "usb": { "name": "No such camera" } });
    refuses(tapsight(workspace(&unplugged, TAPS).path(), "run test --device rig:bench"), "is not connected");
    refuses(tapsight(folder.path(), "run test --device rig:bench"), "shows nothing");
    refuses(tapsight(folder.path(), "robot play plan.json --rig bnech --blind"), "bench, demo");
    refuses(tapsight(folder.path(), "robot play test/flow.yaml --rig bench --blind"), "not a whole plan");
    tapsight(folder.path(), "export test --to robot --rig demo --out demo.json");
    refuses(tapsight(folder.path(), "robot play demo.json --rig bench --blind"), "made for the rig demo");
    let plan = std::fs::read_to_string(folder.path().join("plan.json")).unwrap();
    std::fs::write(folder.path().join("plan.json"), plan.replace("[0.1,0.9]", "[0.1,1.9]")).unwrap();
    refuses(tapsight(folder.path(), "robot play plan.json --rig bench --blind"), "outside the screen");
    assert_eq!(arm.tool().path.len(), 1);
}

#[test]
fn ctrl_c_stops_the_arm_in_mid_move() {
    let arm = StandIn::start(Model::Grbl);
    let mut rig = rig_on(Model::Grbl, &arm);
    rig["arm"]["stylus"]["travel_mm_per_s"] = json!(5);
    let folder = workspace(&rig, "- tap: { at: [90%, 90%] }");
    let mut play = Command::new(program("tapsight"));
    play.current_dir(folder.path()).args("robot play plan.json --rig bench --blind".split(' '));
    let mut playing = Running::start(play.stdout(Stdio::null()).stderr(Stdio::null()));
    until("the arm to travel", || arm.tool().at[0] > START[0] + 4.0);
    assert!(Command::new("kill").args(["-INT", &playing.0.id().to_string()]).status().unwrap().success());
    assert_eq!(playing.0.wait().unwrap().code(), Some(1));
    arm.catch_up();
    let tool = arm.tool();
    assert!(!tool.is_moving() && tool.presses.is_empty() && tool.at[0] < 170.0, "{tool:?}");
}

#[test]
fn an_arm_calibrates_itself_by_what_a_phone_on_adb_feels_and_then_touches_its_picture() {
    let (arm, plugged) = (StandIn::start(Model::Grbl), Plugged::new(Android::default()));
    let mut stored = rig_on(Model::Grbl, &arm);
    stored.as_object_mut().unwrap().remove("version");
    let mut rig =
        Rig { cable: Some(plugged.daemon.address.clone()), ..serde_json::from_value(stored).unwrap() };
    let truth = rig.arm.as_mut().unwrap().calibration.take().unwrap();
    let mut hardware = Hardware::new(plugged.adb.clone(), DemoOptions::default());
    hardware.fit(rig.clone());
    hardware.start().unwrap();
    let share = |press: &tapsight_tests::firmware::Press| {
        [(press.down[1] - 105.0) / 36.0, (press.down[0] - 110.0) / 76.0]
    };
    let learnt = std::thread::scope(|scope| {
        let calibrating = scope.spawn(|| hardware.calibrate(&plugged.daemon.address, drop));
        while !calibrating.is_finished() {
            let fingers: Vec<_> = arm.tool().presses.iter().map(share).collect();
            if plugged.daemon.look(|android| android.fingers != fingers) {
                plugged.daemon.change(|android| android.fingers = fingers);
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        calibrating.join().unwrap().unwrap()
    });
    for corner in screen::Shares::CORNERS {
        assert!(
            learnt.robot_from_screen(corner).distance(truth.robot_from_screen(corner)) < 0.5,
            "{learnt:?}"
        );
    }

    rig.arm.as_mut().unwrap().calibration = Some(learnt);
    hardware.fit(rig);
    plugged.daemon.change(Android::rotate);
    let phone = hardware.phone();
    let turned =
        || phone.frames.feed().borrow().current().ok().filter(|picture| picture.geometry.quarter_turns == 1);
    let geometry = eventually("a turned picture", turned).geometry;
    let at = Point::new(0.25 * geometry.frame.width as f32, 0.1 * geometry.frame.height as f32);
    phone.touch.unwrap().touch(Gesture::Tap(at), geometry).unwrap();
    let [x, y] = share(arm.tool().presses.last().unwrap());
    assert!((x - 0.9).hypot(y - 0.25) < 0.01 && plugged.inputs().is_empty());
}

#[test]
fn a_plan_holds_all_that_a_rig_with_a_camera_needs() {
    let folder = tempfile::tempdir().unwrap();
    let mut export = Command::new(program("tapsight"));
    export.arg("export").arg(Path::new(EXAMPLES).join("sign-out")).args([
        "--to",
        "robot",
        "--out",
        "plan.json",
    ]);
    assert_eq!(run(export.current_dir(folder.path())).status, 0);
    let ran = tapsight(folder.path(), "robot play plan.json --rig demo,pace=8,mounting=3");
    assert!(ran.status == 0 && ran.lines[0]["session"] == "sign-out", "{:#?} {}", ran.lines, ran.errors);
}

#[test]
fn a_rig_and_a_plan_of_version_1_still_play() {
    let ran = tapsight(FIXTURES.as_ref(), "robot play plan-1.json --rig rig-1.json");
    assert_eq!(ran.status, 0, "{:#?} {}", ran.lines, ran.errors);

    // Blind, it must leave the phone on the same page.
    let (plan, text) = (export::Plan::open(&Path::new(FIXTURES).join("plan-1.json")).unwrap(), "Cart (1)");
    let hardware =
        Hardware::demo(Adb::from_environment(), DemoOptions { pace: 100.0, ..DemoOptions::default() })
            .unwrap();
    for step in plan.blind(hardware.rig(), &Default::default(), false, false).unwrap() {
        hardware.perform(&step.moves.unwrap()).unwrap();
    }
    let perception = studio::load_perception(studio::load_detector(None).unwrap().into()).0;
    let texts = perception.screen(hardware.phone().frames.still().unwrap().frame).unwrap().texts().unwrap();
    assert!(texts.iter().any(|(_, said)| said.replace(' ', "") == text.replace(' ', "")), "{texts:?}");
}
