//! Which switch, check box or radio button a target means.

use mockup::Theme::{Dark, Light};
use tapsight_locator::Control;

use super::written::written;
use super::*;

const SETTINGS: [&str; 3] = ["Browse as a guest", "Account", "Settings"];
const CONTROLS: [&str; 4] =
    ["Switch:Dark theme", "Switch:Watering reminders", "Radio Button:Inches", "Check Box:Share usage data"];

#[track_caller]
fn assert_means(view: &Locator, demo: &Demo, target: &Selector, name: &str) {
    let control = view.find_control(target).unwrap();
    assert!(
        matches!(&control, Control::One { candidate, .. } if place(demo, name).contains(candidate.point)),
        "{name}: {control:?}"
    );
}

#[test]
fn a_control_is_meant_by_its_class_or_by_the_text_of_its_row() {
    for (size, theme) in [(SMALL, Dark), (TALL, Light)] {
        let demo = after(size, theme, &SETTINGS);
        let view = view(&READING, &demo);
        for name in CONTROLS {
            let (class, row) = name.split_once(':').unwrap();
            for words in [[row, "", ""], [row, class, ""], ["", class, row]] {
                assert_means(&view, &demo, &written(words), name);
            }
        }
    }
}

#[test]
fn a_recorded_control_or_row_is_meant_in_either_state() {
    for perception in both() {
        for name in CONTROLS {
            let mut demo = after(SMALL, Light, &SETTINGS);
            let row = format!("Text:{}", name.split_once(':').unwrap().1);
            let targets = [name, &row].map(|name| record(perception, &demo, name));
            act(&mut demo, name);
            let view = view(perception, &demo);
            targets.iter().for_each(|target| assert_means(&view, &demo, target, name));
        }
    }
}

#[test]
fn no_control_is_guessed() {
    let settings = view(&READING, &after(SMALL, Light, &SETTINGS));
    let control = |words| settings.find_control(&written(words)).unwrap();
    assert!(matches!(control(["Units", "", ""]), Control::Lacking(_)));
    assert!(matches!(control(["Inches", "Switch", ""]), Control::Lacking(_)));
    assert!(matches!(control(["", "Switch", ""]), Control::Unfound(Search::Ambiguous(_))));
    assert!(matches!(control(["Flight mode", "", ""]), Control::Unfound(Search::Absent(..))));
}
