//! The demo rig: running through it, and setting one up from nothing.

use std::path::Path;

use android::Adb;
use camera::Thumbnail;
use device::{FeedStatus, Gesture, Key};
use mockup::{DEMO_APP, Demo, Theme};
use rig::{DemoOptions, Hardware, PageName};
use robot::Position;
use screen::{Class, Point, Scaling, Shares};
use serde_json::{Value, json};
use studio::{Command, Source, Touch};
use tapsight_tests::{EXAMPLES, Tester, tap_errors, until};

use crate::command_line::tapsight;
use crate::plugged::keys;
use crate::running::{sessions, together};

const QUICK: f32 = 8.0;

fn demo_rig() -> Hardware {
    Hardware::demo(Adb::from_environment(), DemoOptions { pace: QUICK, ..DemoOptions::default() }).unwrap()
}

#[test]
fn taps_land_within_half_a_millimetre_however_it_is_mounted() {
    for mounting in 100..104 {
        let errors = tap_errors(mounting, 10);
        assert!(errors.iter().all(|&mm| mm < 0.5), "{errors:?}");
    }
}

#[test]
fn the_examples_pass_through_camera_and_arm_and_set_up_is_skipped_only_when_asked() {
    let refused = tapsight(EXAMPLES.as_ref(), "run buy-a-plant --device rig:demo");
    assert!(
        refused.status == 2 && refused.errors.contains("line 6") && refused.errors.contains("--skip-setup")
    );
    together(
        [("buy-a-plant", "mounting=1", 1), ("sign-out", "mounting=2,dark", 0)],
        |(session, options, skipped)| {
            let ran = tapsight(
                EXAMPLES.as_ref(),
                &format!("run {session} --skip-setup --device rig:demo,pace=8,{options}"),
            );
            assert_eq!(ran.status, 0, "{:#?} {}", ran.lines, ran.errors);
            assert_eq!(ran.lines[0]["skipped_setup"].as_array().unwrap().len(), skipped);
        },
    );
}

#[test]
fn what_the_keyboard_cannot_type_is_refused_and_a_secret_stays_one() {
    let folder = sessions(&[
        ("accent", "- type: café"),
        ("secret", "- type: ${pin}\n  secret: true"),
        ("tab", "- key: tab"),
    ]);
    let ran = tapsight(folder.path(), "run . --device rig:demo --var pin=12€");
    assert!(ran.status == 2 && ran.lines.is_empty() && !ran.errors.contains('€'), "{}", ran.errors);
    for words in ["no way to \"é\"", "a character of the secret", "the gesture “tab”"] {
        assert!(ran.errors.contains(words), "{}", ran.errors);
    }
}

#[test]
fn no_picture_has_the_arm_in_it_no_key_is_tapped_unseen_and_a_stop_holds() {
    let (hardware, mut twin) = (demo_rig(), Demo::new(DemoOptions::default().size, Theme::Light));
    let phone = hardware.phone();
    let mut feed = phone.frames.feed();
    until("a picture", || feed.borrow().condition == FeedStatus::Live);
    let first = feed.borrow_and_update().current().unwrap();
    let tap = |at| phone.touch.as_ref().unwrap().touch(Gesture::Tap(at), first.geometry);
    std::thread::scope(|scope| {
        let tapping = scope.spawn(|| (0..3).try_for_each(|_| tap(Point::new(500.0, 300.0))));
        while !tapping.is_finished() {
            let now = feed.borrow().current().unwrap();
            assert_eq!(Thumbnail::of(&now.frame).difference(&Thumbnail::of(&first.frame)), 0.0);
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        tapping.join().unwrap().unwrap();
    });
    assert_eq!(keys(&phone).type_text("a"), Err(rig::Error::KeyboardNotUp.into()));

    let mut tap_on = |class, name| {
        let at = crate::window::label(&twin, class, name).bounds.centre();
        twin.tap(at);
        tap(Scaling::new(first.geometry.frame.rect(), twin.size().rect()).point(at)).unwrap();
    };
    tap_on(Class::BUTTON, "Sign in");
    tap_on(Class::TEXT_FIELD, "Email");
    let empty = Thumbnail::of(&phone.frames.still().unwrap().frame);
    keys(&phone).type_text("Ab 1!").unwrap();
    assert!(Thumbnail::of(&phone.frames.still().unwrap().frame).difference(&empty) > 0.05);
    keys(&phone).clear_text().unwrap();
    keys(&phone).type_text("x").and_then(|()| keys(&phone).press(Key::Backspace)).unwrap();
    assert!(Thumbnail::of(&phone.frames.still().unwrap().frame).difference(&empty) < 0.02);

    hardware.arm().unwrap().stop();
    assert_eq!(keys(&phone).press(Key::Back), Err(rig::Error::Arm(robot::Error::Stopped).into()));
    hardware.start().unwrap();
    keys(&phone).press(Key::Back).unwrap();
    assert_eq!(keys(&phone).keyboard(first.geometry), Ok(None));
}

#[test]
fn a_key_that_is_taught_wrongly_fails_the_step() {
    let (folder, mut rig) =
        (sessions(&[("typo", "- tap: Sign in\n- type: lovelace\n  into: Email")]), demo_rig().rig().clone());
    for row in &mut rig.keyboard.pages.get_mut(&PageName::Small).unwrap().rows {
        row.keys = row.keys.replace("v", "#").replace("x", "v");
    }
    let mut stored = json!(rig);
    stored["version"] = json!(1);
    std::fs::write(folder.path().join("askew.json"), stored.to_string()).unwrap();
    let ran = tapsight(folder.path(), "run typo --device rig:askew.json");
    assert!(
        ran.status == 1 && ran.lines[0]["failure"]["message"].as_str().unwrap().contains("says “loxelace"),
        "{:?}",
        ran.lines
    );
}

/// Sets a rig up as a user would, who can see where the stylus is.
struct Fitter {
    tester: Tester,
    seen: robot::Calibration,
}

impl Fitter {
    fn attempt(&self, request: Value) -> Result<(), String> {
        self.tester.set_rig_up(serde_json::from_value(request).unwrap()).map_err(|error| error.to_string())
    }

    #[track_caller]
    fn ask(&self, request: Value) {
        self.attempt(request).unwrap();
    }

    fn jog_to(&self, to: Position) {
        loop {
            let at = self.tester.rig().arm.unwrap().position.unwrap();
            let by = [to.x - at[0], to.y - at[1], to.z - at[2]];
            let longest = by.iter().fold(0.0_f32, |longest, mm| longest.max(mm.abs()));
            if longest < 0.01 {
                return;
            }
            self.ask(json!({ "kind": "jog", "by_mm": by.map(|mm| mm * (9.9 / longest).min(1.0)) }));
        }
    }

    fn over(&self, at: [f32; 2], height_mm: f32) -> Position {
        let glass = self.seen.robot_from_screen(at.into());
        Position { z: glass.z + height_mm, ..glass }
    }

    fn touch(&self, touch: impl Fn(&dyn Fn([f32; 2]) -> [f32; 2]) -> Touch) {
        let scene = self.tester.scene();
        let touch = touch(&|[x, y]| [x * scene.width as f32, y * scene.height as f32]);
        self.tester.command(Command::Touch { version: scene.version, touch }).unwrap();
    }

    fn tap(&self, at: impl Into<[f32; 2]> + Copy) {
        self.touch(|place| Touch::Point { at: place(at.into()), press: studio::Press::Tap });
    }

    fn swipe(&self, from: [f32; 2], to: [f32; 2]) {
        self.touch(|place| Touch::Swipe { from: place(from), to: place(to), milliseconds: 200 });
    }
}

#[test]
fn a_rig_is_set_up_from_nothing_and_then_runs_a_session() {
    let (workspace, known) = (tempfile::tempdir().unwrap(), demo_rig().rig().clone());
    let (arm, tester) =
        (known.arm.unwrap(), Tester::new(Adb::from_environment(), Source::Demo, workspace.path()));
    let fitter = Fitter { tester, seen: arm.calibration.unwrap() };
    fitter.tester.ask(studio::Request::CreateRig { name: "bench".into() }).unwrap();
    fitter.tester.open(Source::Rig { name: "bench".into() });
    fitter.ask(json!({ "kind": "camera", "source": "demo" }));
    fitter.ask(json!({ "kind": "find_display" }));
    let [a, b, c, d] = fitter.tester.rig().corners.unwrap();
    assert!(
        known
            .camera
            .unwrap()
            .framing
            .unwrap()
            .agrees_with(&[a, b, c, d].map(|[x, y]| Point::new(1280.0 * x, 960.0 * y)))
    );
    assert!(
        fitter.attempt(json!({ "kind": "corners", "corners": [a, c, b, d] })).unwrap_err().contains("cross")
    );

    fitter.ask(json!({ "kind": "arm", "connection": arm.connection }));
    assert!(fitter.attempt(json!({ "kind": "jog", "by_mm": [1, 0, 0] })).is_err(), "it moved before Start");
    fitter.ask(json!({ "kind": "start" }));
    fitter.ask(json!({ "kind": "mark", "landmark": "park" }));
    for corner in [[-0.05, -0.03], [1.05, -0.03], [1.05, 1.03], [-0.05, 1.03]] {
        fitter.jog_to(fitter.over(corner, 5.0));
        fitter.ask(json!({ "kind": "mark", "landmark": "area" }));
    }
    fitter.jog_to(fitter.over([0.5, 0.5], 0.0));
    fitter.ask(json!({ "kind": "mark", "landmark": "surface" }));
    fitter.ask(json!({ "kind": "use_limits", "below_mm": 3 }));
    fitter.ask(json!({ "kind": "calibrate", "serial": "demo" }));
    assert!(fitter.tester.rig().arm.unwrap().calibration.unwrap().worst_mm < 0.5);

    fitter.ask(json!({ "kind": "stylus", "stylus": { "slow": false, "travel_mm_per_s": 400 } }));
    fitter.ask(json!({ "kind": "teach", "name": format!("open {DEMO_APP}") }));
    fitter.swipe([0.5, 0.99], [0.5, 0.4]);
    fitter.swipe([0.5, 0.6], [0.5, 0.3]);
    fitter.tap([0.5, 0.5]);
    fitter.ask(json!({ "kind": "teach", "name": null }));
    assert!(
        fitter.attempt(json!({ "kind": "read_page", "page": "small" })).unwrap_err().contains("no keyboard")
    );

    let mut twin = Demo::new(DemoOptions::default().size, Theme::Light);
    let shares = Scaling::new(Shares::WHOLE, twin.size().rect());
    for (class, name, page) in [
        (Class::BUTTON, "Sign in", None),
        (Class::TEXT_FIELD, "Email", Some("small")),
        (Class::BUTTON, "Shift", Some("capitals")),
        (Class::BUTTON, "?123", Some("symbols")),
    ] {
        let at = crate::window::label(&twin, class, name).bounds.centre();
        twin.tap(at);
        fitter.tap(shares.point(at));
        page.iter().for_each(|page| fitter.ask(json!({ "kind": "read_page", "page": page })));
    }
    let pages = fitter.tester.rig().pages;
    let keys = |page: usize, rows: usize| {
        pages[page].1[..rows].iter().map(|row| row.keys.replace(' ', "")).collect::<String>()
    };
    assert_eq!([keys(0, 3), keys(1, 3).to_lowercase()], ["qwertyuiopasdfghjklzxcvbnm"; 2]);
    assert_eq!(keys(2, 1), "1234567890");

    fitter.ask(json!({ "kind": "stylus", "stylus": { "slow": true, "travel_mm_per_s": 400 } }));
    drop(fitter);
    let session = workspace.path().join("sessions/Test 1");
    std::fs::copy(Path::new(EXAMPLES).join("sign-in/flow.yaml"), session.join("flow.yaml")).unwrap();
    let ran = tapsight(&session, "run . --device rig:bench");
    assert_eq!(ran.status, 0, "{:#?} {}", ran.lines, ran.errors);
    assert!(
        std::fs::read_to_string(workspace.path().join("rigs/bench.json"))
            .unwrap()
            .contains("\"slow\": false")
    );
}

#[test]
fn a_rig_is_calibrated_by_hand_and_moved_corners_undo_that() {
    let workspace = tempfile::tempdir().unwrap();
    let tester =
        Tester::new(Adb::from_environment(), Source::Rig { name: "demo,pace=100".into() }, workspace.path());
    let fitter = Fitter { tester, seen: demo_rig().rig().arm.as_ref().unwrap().calibration.unwrap() };
    let touch = |marks: [[f32; 2]; 5], slip_mm: f32| {
        marks.into_iter().enumerate().try_for_each(|(index, at)| {
            let glass = fitter.over(at, 0.1);
            fitter.jog_to(Position { x: glass.x + slip_mm * (index % 2) as f32, ..glass });
            fitter.attempt(json!({ "kind": "contact", "at": at }))
        })
    };
    let marks = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85], [0.5, 0.5]];
    assert!(touch([0.1, 0.3, 0.5, 0.7, 0.9].map(|y| [0.5, y]), 0.0).unwrap_err().contains("in a line"));
    assert!(touch(marks, 3.0).unwrap_err().contains("from where the others put it"));
    touch(marks, 0.3).unwrap();
    assert!((0.3..1.0).contains(&fitter.tester.rig().arm.unwrap().calibration.unwrap().worst_mm));

    fitter.ask(json!({ "kind": "find_display" }));
    assert!(fitter.tester.rig().arm.unwrap().calibration.is_some());
    fitter.ask(json!({ "kind": "turn" }));
    assert!(fitter.tester.rig().arm.unwrap().calibration.is_none());
}
