//! One sample of each kind of step, so that a new kind cannot be left out of the parser, an export or the manual.
#![cfg(test)]

use std::collections::HashSet;

use flow::{Action, Session};
use strum::EnumCount;
use tapsight_export::{Format, Plan, export};

/// Each as it is written, and as it reads.
const STEPS: &[(&str, &str)] = &[
    ("tap: No", "Tap “No”"),
    ("double_tap: { text: Add, near: Monstera }", "Double-tap “Add” near “Monstera”"),
    ("long_press: { at: [10%, 20%] }", "Long-press the point 10%, 20%"),
    ("swipe: left\n    from: Row", "Swipe left on “Row”"),
    ("swipe: { from: [50%, 80%], to: [50%, 30%] }", "Swipe up"),
    ("drag: A\n    to: B", "Drag “A” to “B”"),
    ("scroll_to: End\n    direction: up", "Scroll up to “End”"),
    ("type: 007", "Type “007”"),
    ("type: null", "Type “null”"),
    ("type: ${pin}\n    into: PIN\n    secret: true", "Type the secret ${pin} into “PIN”"),
    ("clear", "Clear the field"),
    ("key: Back", "Press back"),
    ("wait_for: 1.10\n    timeout: 1m", "Wait for “1.10”"),
    ("assert_visible: { class: switch }", "Check that the switch is visible"),
    ("assert_absent: Oops\n    optional: true", "Check that “Oops” is absent, if it is there"),
    ("assert_text: { near: Total }\n    equals: $3.00", "Check that the text near “Total” says “$3.00”"),
    ("assert_text: { near: Total }\n    matches: \\d+", "Check that the text near “Total” matches \\d+"),
    ("assert_on: Dark theme", "Check that “Dark theme” is on"),
    ("assert_on: off", "Check that “off” is on"),
    ("assert_off: { near: true }", "Check that “true” is off"),
    ("assert_off: { class: check box, near: On }", "Check that the check box near “On” is off"),
    ("read: { near: Total }\n    into: total", "Read the text near “Total” into ${total}"),
    ("screenshot: cart", "Save the screenshot “cart”"),
    ("repeat: 3\n    steps:\n      - tap: Next", "Tap “Next”, 3 times"),
    ("launch", "Launch a.b"),
    ("stop: c.d", "Stop c.d"),
    ("clear_data:", "Clear the data of a.b"),
    ("grant: [CAMERA, READ_SMS]", "Grant CAMERA, READ_SMS"),
    ("open_link: shop://cart?a=1#top", "Open shop://cart?a=1#top"),
    ("install: ${apk}", "Install ${apk}"),
    ("run: ../other\n    with: { a: b }", "Run ../other with a"),
    ("scroll_to: End\n    direction: right\n    in: New", "Scroll right to “End” in the list of “New”"),
    ("set_slider: Volume\n    to: 70%", "Slide “Volume” to 70%"),
    ("read_slider: Volume\n    into: level", "Read the slider of “Volume” into ${level}"),
    ("hide_keyboard", "Hide the keyboard"),
    ("wait: 1500ms", "Wait 1.5 s"),
    ("assert_never: Oops\n    for: 5s", "Check that “Oops” does not appear for 5 s"),
    ("assert_enabled: Pay", "Check that “Pay” (enabled) is visible"),
    ("assert_disabled: Pay", "Check that “Pay” (disabled) is visible"),
    ("assert_true: ${total}", "Check that ${total} is true"),
    ("assert_screenshot: cart\n    ignore: [Today]", "Check that the screen looks like “cart”"),
    ("fail: Not written yet", "Fail"),
    ("set: { a: 1, b: '' }", "Set a, b"),
    ("script: output.a = 1", "Run the script output.a = 1"),
    ("retry: 2\n    steps: [hide_keyboard]", "Try 1 step up to 3 times"),
    (
        "if: { visible: A, platform: iOS }\n    then: []\n    else: [clear]",
        "If the platform is ios and “A” is visible, do 0 steps, or else 1 step",
    ),
    ("while: ${total}\n    steps: [clear]", "While ${total}, do 1 step"),
    ("launch: c.d\n    restart: false", "Bring up c.d"),
    ("revoke: all", "Revoke all"),
    ("rotate: landscape", "Rotate to landscape"),
    ("location: [51.5, -0.12]", "Set the location to 51.5, -0.12"),
    ("dark_theme: on", "Turn the dark theme on"),
    ("airplane_mode: false", "Turn airplane mode off"),
];

fn opened(saved: fn(String) -> String) -> Session {
    let folder = tempfile::tempdir().unwrap();
    let text =
        STEPS.iter().fold("app: a.b\nsteps:\n".to_owned(), |text, (step, _)| text + "  - " + step + "\n");
    for (name, text) in [("all", saved(text)), ("other", "- key: back".into())] {
        std::fs::create_dir(folder.path().join(name)).unwrap();
        std::fs::write(folder.path().join(name).join("flow.yaml"), text).unwrap();
    }
    Session::open(&folder.path().join("all")).unwrap()
}

#[test]
fn every_kind_of_step_parses_and_reads_as_a_sentence() {
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for session in [opened(|text| text), opened(windows), opened(|text| format!("---\n{}", text.trim()))] {
        let steps = &session.flow.steps;
        assert_eq!(
            Vec::from_iter(steps.iter().map(ToString::to_string)),
            Vec::from_iter(STEPS.iter().map(|step| step.1))
        );
        let kinds: HashSet<_> = steps.iter().map(|step| std::mem::discriminant(&step.action)).collect();
        assert_eq!(kinds.len(), Action::COUNT, "a kind of step has no sample in STEPS");
    }
}

#[test]
fn the_appium_export_defines_every_method_that_it_calls() {
    let script = export(&opened(|text| text), Format::Appium).text;
    let calls =
        Vec::from_iter(script.lines().filter_map(|line| line.trim().strip_prefix("phone.")?.split_once('(')));
    assert!(calls.len() > 20);
    for (method, _) in calls {
        assert!(script.contains(&format!("def {method}(")), "template.py lacks {method}");
    }
}

#[test]
fn every_kind_of_step_has_a_form_or_a_loss_in_maestro_and_in_a_plan() {
    let session = opened(|text| text);
    assert!(!export(&session, Format::Maestro).is_complete && !Plan::of(&session, None).losses().is_empty());
}

#[test]
fn the_manual_has_every_step() {
    let page = include_str!("../../../docs/reference/steps.md");
    for verb in STEPS.iter().filter_map(|(step, _)| step.split(':').next()) {
        assert!(
            [":", "`"].iter().any(|end| page.contains(&format!("`{verb}{end}"))),
            "steps.md lacks {verb}"
        );
    }
}
