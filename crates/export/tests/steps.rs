//! One sample of each kind of step, so that a new kind cannot be left out of the parser, an export or the manual.
#![cfg(test)]

use std::collections::HashSet;

use flow::{Action, Session};
use strum::EnumCount;
use tapsight_export::{Format, export};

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
    ("run: ../other", "Run ../other"),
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
fn the_manual_has_every_step() {
    let page = include_str!("../../../docs/reference/steps.md");
    for verb in STEPS.iter().filter_map(|(step, _)| step.split(':').next()) {
        assert!(
            [":", "`"].iter().any(|end| page.contains(&format!("`{verb}{end}"))),
            "steps.md lacks {verb}"
        );
    }
}
