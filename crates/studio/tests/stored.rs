//! The stored forms of each version open whole, and damaged ones do no harm.
#![cfg(test)]

use std::path::{Path, PathBuf};

use explorer::{Map, Region, Rules};
use export::{Format, Plan, export};
use flow::{Editor, Session};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures").join(name)
}

/// Gives `open` damaged copies of the fixture, each as the file `name` in a folder of its own.
fn damaged(rounds: usize, sample: &str, name: &str, open: impl Fn(&Path)) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("inner.yaml"), "- key: home").unwrap();
    let sample = std::fs::read_to_string(fixture(sample)).unwrap().replace(", look: browse-as-a-guest-1", "");
    mangle::bytes(rounds, &[sample], |bytes| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        open(&folder.path().join(name));
    });
}

#[test]
fn a_session_and_rules_of_the_first_version_open_whole() {
    let session = Session::open(&fixture("session-1")).unwrap();
    assert_eq!((&*session.name(), session.step_count()), ("Every step", 27));
    assert!(session.tags() == ["fixture"] && session.picture("browse-as-a-guest-1").is_some());

    let words = |list: &str| list.split(',').map(String::from).collect();
    let region = Region { from: [0.0, 0.9], to: [1.0, 1.0], screen: Some("Shop".into()) };
    assert_eq!(
        Rules::open(&fixture("explore-1.yaml")).unwrap(),
        Rules {
            forbidden: words("pay,sign out"),
            allowed: words("Send feedback"),
            fenced_screens: words("Payment"),
            fenced_regions: vec![region]
        }
    );
}

#[test]
fn fuzz_a_flow_that_opens_is_exported_and_keeps_its_steps_when_they_move() {
    damaged(2000, "session-1/flow.yaml", "flow.yaml", |file| {
        let Ok(mut editor) = Editor::open(file) else { return };
        for format in [Format::Maestro, Format::Appium] {
            assert!(!export(editor.session(), format).text.is_empty());
        }
        let planned = Plan::of(editor.session(), None).session(file).unwrap();
        assert_eq!(planned.step_count(), editor.session().step_count());

        let sentences = |editor: &Editor| Vec::from_iter(editor.list().into_iter().map(|step| step.sentence));
        let mut steps = sentences(&editor);
        if editor.reorder(0, steps.len().saturating_sub(1)).is_ok() {
            steps.rotate_left(1);
        }
        assert_eq!(sentences(&editor), steps);
    });
}

#[test]
fn fuzz_rules_that_open_are_saved_as_they_are() {
    damaged(1000, "explore-1.yaml", "explore.yaml", |file| {
        let Ok(rules) = Rules::open(file) else { return };
        rules.save(file).unwrap();
        assert_eq!(Rules::open(file).unwrap().forbidden, rules.forbidden);
    });
}

#[test]
fn fuzz_a_plan_or_a_map_that_opens_can_be_shown() {
    damaged(1000, "plan-1.json", "plan.json", |file| {
        let Ok(plan) = Plan::open(file) else { return };
        assert!(plan.path().len() + plan.losses().len() < plan.to_text().len());
        plan.session(file).ok();
    });
    let earlier = Map::open(&fixture("map-2.json")).unwrap();
    assert_eq!(earlier.chart(None).counts()[0], 2);
    damaged(500, "map-1.json", "map.json", |file| {
        assert!(Map::open(file).into_iter().all(|map| !map.chart(Some(&earlier)).summary().is_empty()));
    });
}
