//! `assert_on` and `assert_off` on the demo phone: written, recorded, and added in the window.

use detector::{Architecture, Model};
use mockup::{Demo, Theme};
use screen::Class;
use studio::{Check, Request, RunEnd, Source};
use tapsight_tests::{Tester, Window, no_adb, until};

use crate::command_line::tapsight;
use crate::running::{sessions, together};
use crate::window::{DEMO, label};
use crate::window_sessions::{on_screen, press};

const SETTINGS: &str = "- open_link: fernway://settings\n";

#[test]
fn written_targets_pass_in_their_state_before_and_after_a_tap() {
    let steps = "- assert_on: Watering reminders
- assert_off: { class: Switch, near: Save data }
- assert_on: { text: Centimetres, class: Radio Button }
- assert_off: Share usage data
- tap: Watering reminders
- tap: Inches
- tap: Share usage data
- assert_off: Watering reminders
- assert_off: Centimetres
- assert_on: ${unit}
- assert_on: { class: Check Box, near: Share usage data }";
    let folder = sessions(&[("one", &format!("{SETTINGS}{steps}"))]);
    together(["light,720x1280", "dark,1080x2400,lag=1"], |phone| {
        let ran = tapsight(folder.path(), &format!("run one --device demo:{phone} --var unit=Inches"));
        assert_eq!(ran.status, 0, "{phone}: {:?} {}", ran.lines, ran.errors);
    });
}

#[test]
fn a_wrong_state_or_a_doubt_fails_and_the_reports_say_why() {
    let cases = [
        ("assert_on: Dark theme", "it is off, not on"),
        ("assert_off: { class: Radio Button, near: Centimetres }", "it is on, not off"),
        ("assert_off: Units", "no switch, check box or radio button belongs to it"),
        ("assert_off: { class: Switch }", "places match it equally well"),
        ("assert_off: Flight mode", "it is not on the screen"),
    ];
    together(cases, |(step, why)| {
        let folder = sessions(&[("one", &format!("{SETTINGS}- wait_for: Units\n- {step}\n  timeout: 0s"))]);
        let ran = tapsight(folder.path(), "run one --device demo --junit out/junit.xml --report out");
        assert_eq!(ran.status, 1, "{step}: {:?} {}", ran.lines, ran.errors);
        let failure = &ran.lines[0]["failure"];
        assert!(failure["line"] == 6 && failure["message"].as_str().unwrap().contains(why), "{failure}");
        for report in ["out/junit.xml", "out/report.html"] {
            assert!(std::fs::read_to_string(folder.path().join(report)).unwrap().contains(why), "{step}");
        }
    });
}

#[test]
fn a_model_without_states_is_refused_before_the_run() {
    let folder = sessions(&[("one", "- assert_off: Dark theme\n  optional: true")]);
    let architecture = Architecture::default();
    let anchors = vec![[[16.0; 2]; 3]; architecture.strides().len()];
    let model = Model::untrained(architecture, Class::STANDARD.into(), anchors, false, 0).unwrap();
    std::fs::write(folder.path().join("model"), model.to_bytes().unwrap()).unwrap();
    let ran = tapsight(folder.path(), "run one --device demo --model model");
    let why = "line 4: Check that “Dark theme” is off, if it is there: this model was trained without states";
    assert!(ran.status == 2 && ran.errors.contains(why), "{}", ran.errors);
}

#[test]
fn a_recorded_control_passes_in_its_state_and_is_found_in_the_other() {
    let (workspace, mut twin) = (tempfile::tempdir().unwrap(), Demo::new(DEMO, Theme::Light));
    let tester = Tester::new(no_adb(), Source::Demo, workspace.path());
    let splice = |from, to, source: String| tester.ask(Request::Splice { from, to, source }).unwrap();
    splice(0, 0, SETTINGS.into());
    assert!(matches!(tester.run(0, None), RunEnd::Passed { .. }));
    twin.open_link("fernway://settings");
    for (class, name, check, [was, now]) in [
        (Class::SWITCH, "Watering reminders", Check::On, ["on", "off"]),
        (Class::RADIO_BUTTON, "Inches", Check::Off, ["off", "on"]),
        (Class::CHECK_BOX, "Share usage data", Check::Off, ["off", "on"]),
        (Class::SWITCH, "Dark theme", Check::Off, ["off", "on"]),
    ] {
        let at = label(&twin, class.clone(), name).bounds.centre();
        let (version, touch) = tester.aim(at);
        tester.ask(Request::Check { version, touch, check }).unwrap();
        let step = tester.session().steps.swap_remove(1);
        let control = class.name().to_lowercase();
        assert_eq!(step.sentence, format!("Check that the {control} near “{name}” is {was}"));
        assert!(matches!(tester.run(1, None), RunEnd::Passed { .. }), "{name}");

        splice(1, 2, format!("- tap: {name}\n{}\n  timeout: 0s", step.source));
        assert_eq!(tester.run(1, None), RunEnd::Failed, "{name}");
        let failed = tester.session().failed.unwrap();
        assert_eq!(failed.message, format!("it is {now}, not {was}"));
        splice(1, 3, String::new());
    }
}

#[test]
fn the_window_shows_a_state_and_its_menu_adds_the_check() {
    let workspace = tempfile::tempdir().unwrap();
    let window = Window::without_adb(&["--workspace", workspace.path().to_str().unwrap()]);
    let (driver, mut twin) = (&window.driver, Demo::new(DEMO, Theme::Light));
    press(&window, "Record");
    window.says(".sentence", "Launch");
    driver.click(on_screen(&window, &mut twin, "Sign in"));
    window.says(".sentence", "Tap “Sign in”");
    let check_box = window.place(label(&twin, Class::CHECK_BOX, "Remember me").bounds.centre(), DEMO);
    for state in ["off", "on"] {
        press(&window, "Elements");
        until(state, || driver.text("[data-class='Check Box'] .state") == state);
        driver.hover(check_box);
        window.says("main:has([data-settled=true]) output", &format!("Check Box, {state}"));
        driver.right_click(check_box);
        press(&window, &format!("Check that it is {state}"));
        window.says(".sentence", &format!("Check that the check box near “Remember me” is {state}"));
        driver.click(on_screen(&window, &mut twin, "Remember me"));
    }
    driver.right_click(on_screen(&window, &mut twin, "Remember me"));
    window.says("dialog", "Check that it is visible");
    assert!(!driver.text("dialog").contains("Check that it is o"));
}
