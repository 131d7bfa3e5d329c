//! A pass means what it says, and the reports say what happened.

use std::path::Path;
use std::process::{Command, Stdio};

use screen::Class;
use tapsight_tests::daemon::Android;
use tapsight_tests::{Running, program, until};

use crate::command_line::{Ran, run, tapsight};
use crate::plugged::Plugged;
use crate::running::{sessions, together};

const TO_EMAIL: &str = "- tap: Sign in\n- tap: Email\n";

pub(crate) fn on(plugged: &Plugged, folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program("tapsight"));
    command.current_dir(folder).envs(plugged.server.variables());
    command.args(arguments.split(' ')).args(["--device", "adb"]);
    command
}

/// Nothing, if the test passed.
fn why(ran: &Ran, test: usize) -> &str {
    assert!(ran.lines.len() > test, "{}", ran.errors);
    ran.lines[test]["failure"]["message"].as_str().unwrap_or_default()
}

fn read(folder: impl AsRef<Path>, file: &str) -> String {
    std::fs::read_to_string(folder.as_ref().join(file)).unwrap_or_default()
}

#[test]
fn a_frozen_video_is_neither_tapped_on_nor_judged() {
    let plugged = Plugged::new(Android { video_freezes: true, ..Android::default() });
    let guest = "- tap: Browse as a guest\n  timeout: 0s\n";
    let folder = sessions(&[
        ("absent", &format!("{guest}- assert_absent: Monstera\n  timeout: 0s")),
        ("twice", &format!("{guest}- assert_visible: Monstera\n{guest}")),
    ]);
    let ran = run(&mut on(&plugged, folder.path(), "run ."));
    assert_eq!([why(&ran, 0), why(&ran, 1)], ["it is on the screen", "it is not on the screen"]);
    assert_eq!(plugged.inputs().iter().filter(|input| input.starts_with("tap")).count(), 2);
}

#[test]
fn a_run_does_not_pass_while_the_log_cannot_be_read() {
    together([0, 1], |status| {
        let plugged = Plugged::new(Android { logcat_fails_with: Some(status), ..Android::default() });
        let folder = sessions(&[("one", "")]);
        let ran = run(&mut on(&plugged, folder.path(), "run ."));
        assert!(ran.status == 1 && why(&ran, 0).starts_with("crashes cannot be watched"), "{:?}", ran.lines);
    });
}

#[test]
fn absence_means_anywhere_unless_it_is_asked_of_the_whole() {
    let folder = sessions(&[
        ("anywhere", "- assert_absent: at your door\n  timeout: 0s"),
        ("whole", "- assert_absent: at your door\n  whole: true\n- assert_absent: at your window"),
    ]);
    let ran = tapsight(folder.path(), "run . --device demo");
    assert!(why(&ran, 0).starts_with("its words are on the screen, in “Picked by hand"), "{:?}", ran.lines);
    assert_eq!(why(&ran, 1), "");
}

#[test]
fn typing_passes_once_the_text_has_arrived_and_is_unverified_where_nothing_shows() {
    let folder = sessions(&[
        (
            "field",
            &format!("{TO_EMAIL}- type: \"ada@example.com\\tmarzipan\\n\"\n- assert_visible: Monstera"),
        ),
        ("nothing", "- type: Hello there\n  timeout: 0s"),
    ]);
    let ran = tapsight(folder.path(), "run . --device demo");
    assert!(why(&ran, 0).is_empty() && ran.lines[0]["unverified"].is_null(), "{:?}", ran.lines);
    assert!(why(&ran, 1).starts_with("the text did not arrive"), "{:?}", ran.lines);

    let plugged = Plugged::new(Android { secure: true, ..Android::default() });
    let ran = run(&mut on(&plugged, folder.path(), "run nothing --junit out/junit.xml --report out"));
    assert_eq!(ran.status, 0, "{:?}", ran.lines);
    for said in [ran.lines[0].to_string(), read(&folder, "out/junit.xml"), read(&folder, "out/report.html")] {
        assert!(said.contains("unverified: the screen is black"), "{said}");
    }
}

#[test]
fn what_could_only_pass_is_refused_and_leaves_no_green_report() {
    let folder = sessions(&[
        ("fine", ""),
        ("script", "- assert_absent: Ошибка"),
        ("near", "- assert_absent: { text: Add, near: 결제 }"),
        ("empty", "- assert_absent: Error ${code}"),
        ("runs-none", "- run: ../none.yaml"),
    ]);
    std::fs::write(folder.path().join("none.yaml"), "steps: []").unwrap();
    for (arguments, cause) in [
        ("script", "--script cyrillic"),
        ("near", "--script korean"),
        ("empty --var code=", "${code} is empty"),
        ("none.yaml", "has no steps"),
        ("runs-none", "has no steps"),
        ("nowhere", "cannot read nowhere"),
        ("--device phone", "is not a device"),
    ] {
        std::fs::write(folder.path().join("junit.xml"), "<testsuites failures=\"0\"/>").unwrap();
        let ran = tapsight(folder.path(), &format!("run fine {arguments} --device demo --junit junit.xml"));
        assert!(ran.status == 2 && ran.lines.is_empty() && ran.errors.contains(cause), "{}", ran.errors);
        let junit = read(&folder, "junit.xml");
        assert!(junit.contains("errors=\"1\"") && junit.contains(cause), "{junit}");
    }
}

#[test]
fn every_test_in_a_folder_runs_under_its_own_name() {
    let folder = sessions(&[("outer", "- run: part.yaml")]);
    let launch = format!("- launch: {}", mockup::DEMO_APP);
    for (file, text) in [
        ("outer/part.yaml", &*launch),
        ("outer/inner/flow.yaml", &launch),
        ("short/flow.yml", &launch),
        ("capital/Flow.yaml", &launch),
        ("files/cart.yaml", &launch),
        ("files/login.yml", &launch),
        ("files/finding.yaml", &launch),
        ("files/vars.yaml", "name: Ada"),
        ("1/2/3/4/5/6/7/8/9/deep/flow.yaml", &launch),
    ] {
        std::fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(file), text).unwrap();
    }
    let names = |path: &str| {
        let sessions = studio::open_sessions(&[folder.path().join(path)], &Default::default())
            .map_err(|error| error.to_string())?;
        Ok::<_, String>(Vec::from_iter(sessions.iter().map(|session| session.name())).join(" "))
    };
    assert_eq!(names(".").unwrap(), "deep capital cart login outer inner short");
    assert_eq!(names("outer").unwrap(), "outer inner");
    std::fs::write(folder.path().join("files/typo.yaml"), "- tap: Cart\n- tpa: Pay").unwrap();
    assert!(names("files").unwrap_err().contains("typo.yaml, line 2"));
    std::os::unix::fs::symlink("../files", folder.path().join("short/more")).unwrap();
    assert!(names("short").unwrap_err().contains("is a link"));
}

#[test]
fn a_second_run_is_told_who_has_the_phone_and_a_kill_loses_no_finished_test() {
    let plugged = Plugged::new(Android::default());
    let folder = sessions(&[("a", ""), ("b", "- tap: Sign in\n- wait_for: Never\n  timeout: 10m")]);
    let first = Running::start(
        on(&plugged, folder.path(), "run . --junit junit.xml --report out").stdout(Stdio::null()),
    );
    plugged.drawn(Class::TEXT_FIELD, "Email");
    for second in ["run a", "explore --out map"] {
        let ran = run(&mut on(&plugged, folder.path(), second));
        let holder = format!("in use by a test run (Tapsight process {}", first.0.id());
        assert!(ran.status == 2 && ran.errors.contains(&holder), "{}", ran.errors);
    }
    drop(first);
    let junit = read(&folder, "junit.xml");
    let junit = roxmltree::Document::parse(&junit).unwrap();
    let cases = junit.descendants().filter(|node| node.has_tag_name("testcase"));
    let has_error = |case: roxmltree::Node| case.children().any(|child| child.has_tag_name("error"));
    assert_eq!(Vec::from_iter(cases.map(has_error)), [false, true]);
    assert!(read(&folder, "out/report.html").contains("1 stopped, 1 passed"));
    until("the phone to be free", || run(&mut on(&plugged, folder.path(), "run a")).status == 0);
}

#[test]
fn an_export_that_would_not_run_to_its_end_is_written_and_fails() {
    let folder = sessions(&[("whole", "- tap: Cart"), ("short", "- key: recents")]);
    std::fs::write(folder.path().join("no-app.yaml"), "- tap: Cart").unwrap();
    for (arguments, status, loss) in [
        ("whole --to maestro", 0, ""),
        ("short --to maestro", 1, "the export fails here"),
        ("no-app.yaml --to maestro", 1, "unknown.app"),
        ("whole --to gcode --rig demo", 1, "the G-code ends here"),
    ] {
        let ran = tapsight(folder.path(), &format!("export {arguments}"));
        assert!(ran.status == status && ran.errors.contains(loss), "{arguments}: {}", ran.errors);
        assert!(ran.lines[0]["text"].is_string());
    }
}
