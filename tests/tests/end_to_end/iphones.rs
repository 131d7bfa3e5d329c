//! The iOS back end, through real sockets, against the stand-ins for WebDriverAgent, usbmuxd and `simctl`.

use std::path::Path;
use std::process::Command;

use demo::Quirks;
use device::{Error, FeedStatus, Gesture, Key, Phone, Setup};
use mockup::{DEMO_APP, Fault, Theme};
use screen::{Point, Rect, Size};
use serde_json::json;
use tapsight_tests::iphone::{Iphone, UDID};
use tapsight_tests::{EXAMPLES, eventually, no_adb_variables, program, python, until};

use crate::command_line::{Ran, run};

const SIZE: Size = Size::new(750, 1590);
const BUNDLE: &str = "app.tapsight.Fern-way";
const APPS: &str = "app: { android: app.tapsight.fernway, ios: app.tapsight.Fern-way }";

fn iphone(fault: Option<Fault>) -> Iphone {
    Iphone::start(demo::phone(SIZE, Theme::Light, Quirks { fault, lag: None }), &[(BUNDLE, DEMO_APP)], None)
}

fn connected(iphone: &Iphone) -> Phone {
    ios::phone(&ios::Address::parse(&iphone.url()).unwrap())
}

/// On a computer whose only usbmuxd is at `cable`.
fn command(folder: &Path, cable: &str, arguments: &str) -> Command {
    let mut command = Command::new(program("tapsight"));
    command.current_dir(folder).envs(no_adb_variables()).env("USBMUXD_SOCKET_ADDRESS", cable);
    command.args(arguments.split(' '));
    command
}

fn test_of(steps: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("test")).unwrap();
    std::fs::write(folder.path().join("test/flow.yaml"), format!("{APPS}\nsteps:\n{steps}")).unwrap();
    folder
}

fn run_on(iphone: &Iphone, steps: &str) -> Ran {
    let folder = test_of(steps);
    run(&mut command(folder.path(), "nowhere", &format!("run test --device ios:{}", iphone.url())))
}

#[test]
fn a_client_that_is_not_ours_can_use_the_stand_in() {
    let iphone = iphone(None);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/reference/wda_client.py");
    let ran = python().args([script, &format!("http://127.0.0.1:{}", iphone.port), BUNDLE]).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
}

#[test]
fn a_test_that_was_recorded_on_android_runs_over_the_cable_with_its_ios_app() {
    let (iphone, folder) = (iphone(None), tempfile::tempdir().unwrap());
    let (cable, folder) = (iphone.on_a_cable(), folder.path());
    Command::new("cp").arg("-R").arg(format!("{EXAMPLES}/buy-a-plant")).arg(folder).status().unwrap();
    let file = folder.join("buy-a-plant/flow.yaml");
    let steps = std::fs::read_to_string(&file).unwrap().replace("steps:", &format!("{APPS}\nsteps:"));
    std::fs::write(&file, &steps).unwrap();
    let refused = run(&mut command(folder, &cable, "run buy-a-plant --device ios"));
    assert!(
        refused.status == 2 && refused.errors.contains("Have the app reset itself"),
        "{}",
        refused.errors
    );
    assert!(iphone.calls("/wda/apps/launch").is_empty());

    std::fs::write(&file, steps.replace("  - clear_data: app.tapsight.fernway\n", "")).unwrap();
    let ran = run(&mut command(folder, &cable, "run buy-a-plant --device ios"));
    assert!(
        ran.status == 0 && ran.lines[0]["device"] == format!("ios:{UDID}"),
        "{:?} {}",
        ran.lines,
        ran.errors
    );
    assert_eq!(iphone.calls("/wda/apps/launch")[0]["bundleId"], BUNDLE);

    let listed = run(&mut command(folder, &cable, "devices")).lines;
    assert_eq!(
        listed[0],
        json!({ "id": format!("ios:{UDID}"), "name": "Test iPhone", "state": "ready", "remedy": null })
    );
    assert_eq!(listed[1]["id"], "demo");
    assert_eq!(run(&mut command(folder, &cable, "doctor --device ios")).status, 0);
    iphone.state().is_down = true;
    assert_eq!(run(&mut command(folder, &cable, "devices")).lines[0]["state"], "no agent");
    for arguments in ["doctor", "doctor --device ios"] {
        let checked = run(&mut command(folder, &cable, arguments));
        assert!(
            checked.status == 1
                && json!(checked.lines).to_string().contains(&format!("-destination id={UDID}"))
        );
    }
    assert_eq!(iphone.state().sessions_opened, 1);
}

#[test]
fn set_up_steps_reach_the_phone_and_a_crash_fails_the_test() {
    let steps = "- launch:\n  arguments: { debug: true, name: \"a'; b\" }\n- rotate: landscape\n- location: [51.5, -0.12]
- location: auto\n- dark_theme: on\n- open_link: fernway://shop\n- assert_visible: Snake plant";
    let phone = iphone(None);
    let ran = run_on(&phone, steps);
    assert_eq!(ran.status, 0, "{:?} {}", ran.lines, ran.errors);
    assert_eq!(phone.calls("/wda/apps/launch")[0]["arguments"], json!(["-debug", "YES", "-name", "a'; b"]));
    assert_eq!(phone.calls("/rotation")[0]["z"], 270);
    assert_eq!(phone.calls("/wda/device/appearance"), [json!({ "name": "dark" })]);

    for (step, way_round) in [
        ("key: recents", "platform: android"),
        ("grant: CAMERA", "tap: Allow"),
        ("airplane_mode: on", "Control Centre"),
        ("stop: no_such.bundle", "as Xcode does"),
    ] {
        let refused = run_on(&phone, &format!("- {step}"));
        assert!(refused.status == 2 && refused.errors.contains(way_round), "{step}: {}", refused.errors);
    }
    assert!(
        json!(run_on(&phone, "- launch: com.example.absent").lines)
            .to_string()
            .contains("that it is installed")
    );

    let pay = "- launch\n- tap: Browse as a guest\n- tap: { text: Add, near: Monstera }\n- tap: Cart (1)\n- tap: Check out
- type: a1\n  into: Street\n- type: Leeds\n  into: Town\n- hide_keyboard\n- tap: Continue
- tap: { class: Check Box, near: I accept the terms }\n- tap: Place order";
    let crashed = run_on(&iphone(Some(Fault::Crash)), pay);
    assert!(json!(crashed.lines).to_string().contains(&format!("{BUNDLE} crashed")), "{:?}", crashed.lines);
}

#[test]
fn no_fault_of_the_agent_makes_a_touch_happen_twice_or_elsewhere() {
    let iphone = iphone(None);
    let phone = connected(&iphone);
    let condition = || phone.frames.feed().borrow().condition.clone();
    until("video", || condition() == FeedStatus::Live);
    let geometry = phone.frames.still().unwrap().geometry;
    let tap = |x, y| phone.touch.as_ref().unwrap().touch(Gesture::Tap(Point::new(x, y)), geometry);
    let touches = || iphone.calls("/actions");

    iphone.state().session = None;
    tap(30.0, 600.0).unwrap();
    let first = &touches()[0]["actions"][0]["actions"][0];
    assert!(first["x"] == 10.0 && first["y"] == 200.0 && iphone.state().sessions_opened == 2, "{first}");
    let exact = iphone.state().phone.frames.still().unwrap();
    assert!(phone.frames.still().unwrap() == exact, "the new session's stills are lossy");

    iphone.state().loses_an_answer = true;
    assert!(matches!(tap(30.0, 600.0), Err(Error::Backend(_))) && touches().len() == 2);
    assert_eq!(tap(800.0, 600.0), Err(Error::OutsideScreen));
    iphone.state().is_turning = true;
    assert_eq!(tap(30.0, 600.0), Err(Error::GeometryChanged));
    iphone.state().is_turning = false;
    iphone.state().is_down = true;
    assert!(matches!(tap(30.0, 600.0), Err(Error::Unreachable(_))) && touches().len() == 2);
    until("the loss", || matches!(condition(), FeedStatus::Lost(_)));

    let mut state = iphone.state();
    (state.is_down, state.has_video, state.session) = (false, false, None);
    drop(state);
    until("stills", || condition() == FeedStatus::Stills);
    iphone.state().is_locked = true;
    until("the lock", || condition() == FeedStatus::Locked);
    iphone.state().is_locked = false;
    until("the unlocking", || condition() != FeedStatus::Locked);
}

#[test]
fn back_takes_away_an_alert_then_the_keyboard_and_then_the_page() {
    let iphone = iphone(None);
    assert_eq!(run_on(&iphone, "- launch\n- tap: Sign in\n- type: ada\n  into: Email").status, 0);
    let phone = connected(&iphone);
    let (keys, apps) = (phone.keys.as_ref().unwrap(), phone.apps.as_ref().unwrap());
    let (geometry, back) = (phone.frames.still().unwrap().geometry, || keys.press(Key::Back));
    apps.set_up(&Setup::Launch { app: BUNDLE.into(), arguments: vec![], restart: false }).unwrap();

    iphone.state().alert = vec!["Don’t Allow", "Allow"];
    assert_eq!(apps.app_in_front().unwrap().as_deref(), Some(BUNDLE));
    assert!(back().unwrap_err().to_string().contains("Tap one of its buttons"));
    iphone.state().alert = vec!["Open", "Cancel"];
    back().unwrap();
    assert_eq!(iphone.calls("/alert/dismiss"), [json!({ "name": "Cancel" })]);

    let exact = iphone.state().phone.keys.as_ref().unwrap().keyboard(geometry).unwrap().unwrap();
    assert!(keys.keyboard(geometry).unwrap().unwrap().iou(&exact) > 0.98);
    keys.clear_text().unwrap();
    iphone.state().has_done_key = false;
    assert!(back().unwrap_err().to_string().contains("Tap beside the field"));
    iphone.state().has_done_key = true;
    back().unwrap();
    assert!(keys.clear_text().unwrap_err().to_string().contains("no field has the focus"));
    let ran =
        run_on(&iphone, "- assert_visible: Welcome back\n- key: back\n- assert_visible: Browse as a guest");
    assert_eq!(ran.status, 0, "{:?}", ran.lines);
}

#[test]
fn the_hierarchy_is_in_pixels_and_holds_no_password() {
    let iphone = iphone(None);
    let view = |kind, id, y| {
        let rect = json!({ "x": 10, "y": y, "width": 100, "height": 20 });
        json!({ "type": kind, "rawIdentifier": id, "label": "Code", "value": "1234", "rect": rect, "isFocused": "0" })
    };
    iphone.state().views = vec![view("SecureTextField", "pin", 100), view("Button", "far-below", 900)];
    let phone = connected(&iphone);
    let geometry = eventually("a picture", || phone.frames.still().ok()).geometry;
    let [_, field] = &phone.hierarchy.as_ref().unwrap().nodes(geometry).unwrap()[..] else { panic!() };
    assert!(field.password && field.text.is_empty() && field.bounds == Rect::new(30.0, 300.0, 330.0, 360.0));
    assert_eq!(run_on(&iphone, "- tap: { id: pin }").status, 0);
    assert_eq!(iphone.calls("/actions")[0]["actions"][0]["actions"][0]["y"], 110.0);
}

#[cfg(unix)]
#[test]
fn a_simulator_is_prepared_by_simctl() {
    use std::os::unix::fs::PermissionsExt;

    let steps = "- install: Shop.app\n- clear_data\n- grant: [RECORD_AUDIO, photos]\n- revoke: all";
    let (iphone, folder) = (iphone(None), test_of(steps));
    let folder = folder.path();
    iphone.state().is_simulator = true;
    std::fs::create_dir(folder.join("test/Shop.app")).unwrap();
    std::fs::write(folder.join("test/Shop.app/Info.plist"), "").unwrap();
    let booted = json!({ "devices": {
        "com.apple.CoreSimulator.SimRuntime.iOS-18-2": [{ "udid": UDID, "name": "Test iPhone", "state": "Booted" }],
        "com.apple.CoreSimulator.SimRuntime.watchOS-11-2": [{ "udid": "W", "name": "Test iPhone", "state": "Booted" }],
    } });
    let xcrun = format!(
        "case $2 in\nlist) echo '{booted}';;\nget_app_container) echo test/Shop.app;;
install) test -f \"$4/Info.plist\" && echo \"install $3\" >>calls;;\n*) shift; echo \"$@\" >>calls;;\nesac"
    );
    for (name, script) in [("xcode-select", "true"), ("xcrun", &xcrun)] {
        std::fs::write(folder.join(name), format!("#!/bin/sh\n{script}\n")).unwrap();
        std::fs::set_permissions(folder.join(name), std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let ran =
        run(command(folder, "nowhere", &format!("run test --device ios:{}", iphone.url())).env("PATH", path));
    assert_eq!(ran.status, 0, "{:?} {}", ran.lines, ran.errors);
    assert_eq!(
        std::fs::read_to_string(folder.join("calls")).unwrap().replace(UDID, "U").replace(BUNDLE, "B"),
        "install U\nuninstall U B\ninstall U\nprivacy U grant microphone B\nprivacy U grant photos B\nprivacy U revoke all B\n"
    );
}

#[test]
fn an_export_for_ios_has_its_app_and_no_recorded_position() {
    let folder = test_of("- launch\n- grant: RECORD_AUDIO\n- key: back");
    let export = |test: &str, to: &str| {
        let ran =
            run(&mut command(folder.path(), "nowhere", &format!("export {test} --to {to} --platform ios")));
        ran.lines[0]["text"].as_str().unwrap().to_owned()
    };
    for to in ["maestro", "appium"] {
        let text = export("test", to);
        assert!(
            text.contains(BUNDLE) && text.contains("microphone") && !text.contains(&format!("{DEMO_APP:?}")),
            "{text}"
        );
    }
    assert!(
        export("test", "appium").contains("PLATFORM = \"ios\"")
            && export("test", "maestro").contains("0%, 50%")
    );
    let recorded = export(&format!("{EXAMPLES}/buy-a-plant"), "maestro");
    assert!(recorded.contains("Monstera") && !recorded.contains("point:"), "{recorded}");
}
