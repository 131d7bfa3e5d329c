//! The window's tools for writing tests and running many, without the window.

use std::collections::BTreeMap;

use screen::Point;
use studio::{Request, RunEnd, RunResult, Source, SuiteRequest};
use tapsight_tests::daemon::Android;
use tapsight_tests::{Tester, no_adb};

use crate::plugged::Plugged;

const SHOP: &str = "- clear_data: app.tapsight.fernway\n- open_link: fernway://shop";

fn place_of(tester: &Tester, text: &str, index: usize) -> [f32; 2] {
    tester.scene();
    let mut read = tester.app.read_screen().unwrap().elements;
    read.retain(|element| element.text.as_deref() == Some(text));
    let [x0, y0, x1, y1] = read[index].bounds;
    [x0.midpoint(x1), y0.midpoint(y1)]
}

fn write(tester: &Tester, source: &str) {
    tester.ask(Request::Splice { from: 0, to: tester.sentences().len(), source: source.into() }).unwrap();
}

fn run_suite(tester: &Tester, devices: &[&str], tag: Option<&str>) -> [usize; 3] {
    let devices = devices.iter().map(|id| id.to_string()).collect();
    let request = SuiteRequest { devices, tag: tag.map(String::from), retries: 1, values: BTreeMap::new() };
    assert_eq!(tester.app.run_suite(request).unwrap(), BTreeMap::new());
    let view = tester.app.suite();
    [view.passed, view.failed, view.not_run]
}

#[test]
fn an_element_is_named_and_what_is_typed_is_tried_and_run() {
    let workspace = tempfile::tempdir().unwrap();
    let tester = Tester::at(no_adb(), workspace.path());
    tester.show(Source::Demo);
    assert!(tester.app.try_steps("- open_link: fernway://shop").unwrap().has_passed);
    let selectors = tester.app.selectors_at(place_of(&tester, "Add", 0)).unwrap();
    assert_eq!(selectors[0], "{ text: Add, near: Snake plant }");
    for selector in &selectors {
        assert_eq!(tester.app.probe(selector).unwrap().answer, Some("found"), "{selector}");
    }
    let many = tester.app.probe("tap: Add").unwrap();
    assert!(many.answer == Some("ambiguous") && many.boxes.len() > 3 && many.step == "- tap: Add");
    assert!(tester.app.probe("Monstra").unwrap().reason.contains("“Monstera”"));
    assert!(tester.app.probe("{ icon: bakc }").unwrap_err().to_string().contains("back"));
    let failed = tester.app.try_steps("- tap: Add\n  timeout: 0s").unwrap();
    assert!(!failed.has_passed && failed.message.contains("equally well"), "{failed:?}");
    assert_eq!(workspace.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_test_starts_with_a_listed_app_is_recorded_into_and_is_split() {
    let (workspace, plugged) = (tempfile::tempdir().unwrap(), Plugged::new(Android::default()));
    let tester = Tester::at(plugged.adb.clone(), workspace.path());
    tester.show(Source::Adb { serial: plugged.daemon.address.clone() });
    let app = tester.app.apps().unwrap().into_iter().next();
    tester.ask(Request::Create { name: None, app }).unwrap();
    let was = tester.app.source().unwrap();
    let source = format!("{was}  - assert_visible: Monstera\ntags: [smoke]\nafter:\n  - key: home\n");
    assert_eq!(tester.app.problem_in(&source.replace("key:", "kye:"), true).unwrap().unwrap().0, 8);
    assert_eq!(tester.app.problem_in("- key: back\n- kye: back", false).unwrap().unwrap().0, 2);
    tester.ask(Request::Rewrite { was: was.clone(), source: source.clone() }).unwrap();
    assert!(tester.ask(Request::Rewrite { was, source }).is_err());

    tester.ask(Request::RecordAfter { step: 0 }).unwrap();
    tester.click(Point::from(place_of(&tester, "Browse as a guest", 0)));
    tester.ask(Request::Record { on: false }).unwrap();
    let steps =
        ["Launch app.tapsight.fernway", "Tap “Browse as a guest”", "Check that “Monstera” is visible"];
    assert_eq!(tester.sentences(), steps);

    assert!(tester.ask(Request::Extract { from: 0, to: 2, name: "test 1".into() }).is_err());
    tester.ask(Request::Extract { from: 0, to: 2, name: "Enter".into() }).unwrap();
    let own = std::fs::read_to_string(workspace.path().join("sessions/Enter/flow.yaml")).unwrap();
    assert!(own.ends_with("look: browse-as-a-guest-1 }\n") && tester.sentences().len() == 2, "{own}");
    assert!(matches!(tester.run(0, None), RunEnd::Passed { .. }));
    assert!(tester.session().verdict.unwrap().starts_with("Passed in"));
}

#[test]
fn a_suite_keeps_each_tests_history_and_queues_the_targets_that_changed() {
    let workspace = tempfile::tempdir().unwrap();
    let tester = Tester::new(no_adb(), Source::Demo, workspace.path());
    write(&tester, SHOP);
    tester.run(0, None);
    tester.ask(Request::Record { on: true }).unwrap();
    tester.click(Point::from(place_of(&tester, "Shade", 0)));
    tester.ask(Request::Create { name: Some("Flaky".into()), app: None }).unwrap();
    // The cart is kept from one try to the next.
    let flaky = "tags: [cart]\nsteps:\n- open_link: fernway://shop\n- tap: { matches: Add(ed)?, near: Monstera }\n- assert_visible: Cart (2)\n  timeout: 0s\n";
    tester.ask(Request::Rewrite { was: tester.app.source().unwrap(), source: flaky.into() }).unwrap();
    tester.ask(Request::Create { name: Some("Empty".into()), app: None }).unwrap();

    assert_eq!(run_suite(&tester, &["demo", "demo:720x1520"], None), [2, 0, 1]);
    assert_eq!(run_suite(&tester, &["demo:540x1140"], Some("cart")), [1, 0, 1]);
    let [empty, flaky, steady] = &tester.app.tests()[..] else { panic!("three tests") };
    assert!(empty.problem.is_some() && flaky.is_flaky && !steady.is_flaky);
    assert_eq!([flaky.runs[1].result, steady.runs[1].result], [RunResult::Flaky, RunResult::Passed]);
    assert!(tester.folder.join(".results/report.html").exists());

    // The same app, redrawn.
    run_suite(&tester, &["demo:game"], None);
    let [change] = &tester.app.changed_targets()[..] else { panic!("{:?}", tester.app.changed_targets()) };
    assert!(change.step == 2 && tester.app.change_pictures(change.id).unwrap().0.is_some());
    tester.app.settle_change(change.id, change.at.or(Some([0.8, 0.13]))).unwrap();
    run_suite(&tester, &["demo:game"], None);
    assert_eq!(tester.app.tests()[2].runs.last().unwrap().result, RunResult::Passed);
    assert!(tester.app.changed_targets().is_empty());
}
