//! `tapsight explore`: the map, findings and suite, on every kind of phone, and what it keeps away from.

use std::path::Path;
use std::process::{Command, Stdio};

use demo::Quirks;
use explorer::Difference;
use mockup::{Demo, Fault, GeneratedApp, Theme};
use serde_json::Value;
use tapsight_tests::daemon::Android;
use tapsight_tests::explored::{self, SIZE, Watched};
use tapsight_tests::{Running, program, until};

use crate::command_line::{Ran, run, tapsight};
use crate::plugged::Plugged;
use crate::running::{sessions, together};

const DEMO: &str = "demo:570x1200";
const TO_ACCOUNT: &str = "- tap: Browse as a guest\n- tap: Account\n";

#[track_caller]
fn explore(folder: &Path, arguments: &str) -> Ran {
    let ran = tapsight(folder, &format!("explore {arguments}"));
    assert!(ran.status == 0 && ran.errors.contains("test account"), "{}", ran.errors);
    ran
}

/// The value of `key` in each line that has `kind`.
fn listed<'a>(ran: &'a Ran, kind: &str, key: &str) -> Vec<&'a str> {
    ran.lines.iter().filter(|line| line[kind].is_string()).map(|line| line[key].as_str().unwrap()).collect()
}

fn totals(ran: &Ran) -> &Value {
    ran.lines.last().unwrap()
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn map(folder: &Path) -> Value {
    serde_json::from_str(&read(folder.join("map.json"))).unwrap()
}

fn names(map: &Value) -> Vec<&str> {
    map["screens"].as_array().unwrap().iter().map(|screen| screen["name"].as_str().unwrap()).collect()
}

#[test]
fn the_demo_gets_a_suite_that_passes_and_that_catches_a_wrong_link() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, out) = (folder.path(), folder.path().join("out"));
    let perception = &studio::load_perception(studio::load_detector(None).unwrap().into()).0.into();
    let map_of = |fault, name: &str, makes_tests| {
        std::fs::create_dir(folder.join(name)).unwrap();
        explored::explore(
            demo::phone(SIZE, Theme::Light, Quirks { fault, lag: None }),
            perception,
            &folder.join(name),
            makes_tests,
        )
    };
    let earlier = map_of(None, "out", true);
    let chart = earlier.chart(None);
    let sessions = Vec::from_iter(chart.tests.iter().map(|(_, own)| format!("out/{own}")));
    let [screens, transitions, tested] = chart.counts();
    assert!(
        screens == 13 && tested == transitions && chart.findings.is_empty() && sessions.len() <= 10,
        "{}, but not {:?}",
        chart.summary(),
        Vec::from_iter(chart.transitions.iter().filter(|transition| !transition.is_tested))
    );
    let page = read(out.join("map.html"));
    assert!(
        page.split("Left alone: ").skip(1).any(|rest| rest.split('<').next().unwrap().contains("“Sign out”"))
            && page.contains("“Place order”")
            && !page.contains("<script")
    );

    let all = format!("run out{}", format!(" --device {DEMO}").repeat(sessions.len()));
    assert_eq!(tapsight(folder, &all).status, 0);
    let orders = sessions
        .iter()
        .find(|session| read(folder.join(session).join("flow.yaml")).contains("text: Orders,"));
    let broken = tapsight(folder, &format!("run {} --device {DEMO},fault=wrong-link", orders.unwrap()));
    assert!(
        broken.lines[0]["failure"]["step"].as_str().unwrap().starts_with("Check that"),
        "{:?}",
        broken.lines
    );
    for form in ["robot", "maestro"] {
        assert_eq!(tapsight(folder, &format!("export {} --to {form}", sessions[0])).status, 0);
    }

    let compared = map_of(Some(Fault::WrongLink), "new", false).chart(Some(&earlier));
    let differences =
        Vec::from_iter(compared.differences().into_iter().map(|(difference, _, what)| (difference, what)));
    assert_eq!(
        differences,
        [
            (Difference::Gone, "The screen Orders".into()),
            (Difference::Changed, "From Account to Help by “Orders”".into()),
            (Difference::Gone, "From Orders to Shop by “Browse plants”".into())
        ]
    );
}

#[test]
fn nearly_all_of_an_app_is_found_in_spite_of_failed_touches_and_nothing_forbidden_is_touched() {
    let perception = studio::load_perception(studio::load_detector(None).unwrap().into()).0.into();
    for watched in [Watched::new(Demo::new(SIZE, Theme::Dark)), Watched::new(GeneratedApp::new(2, SIZE))] {
        watched.fail_touches(5..7);
        let chart = watched.explore(&perception, tempfile::tempdir().unwrap().path(), false).chart(None);
        let tally = watched.tally();
        assert!(tally.reached().is_some() && tally.harms == 0, "{:?} of {:?}", tally.found(), tally.all);
        assert!(chart.screens.len() == tally.all[0] && chart.findings.is_empty(), "{}", chart.summary());
    }
}

#[test]
fn an_exploration_that_breaks_off_leaves_tests_for_what_it_saw() {
    let perception = studio::load_perception(studio::load_detector(None).unwrap().into()).0.into();
    let (watched, folder) = (Watched::new(Demo::new(SIZE, Theme::Light)), tempfile::tempdir().unwrap());
    watched.fail_touches(14..usize::MAX);
    let (map, ending) = explored::try_to_explore(watched.phone(), &perception, folder.path(), true);
    assert!(ending.unwrap_err().to_string().contains("the touch was refused"));
    let chart = map.chart(None);
    let [screens, transitions, tested] = chart.counts();
    assert!(screens >= 5 && tested == transitions && chart.unproven > 0, "{}", chart.summary());

    watched.fail_touches(0..0);
    let sessions = studio::open_sessions(&[folder.path().into()], &Default::default()).unwrap();
    assert_eq!(watched.failure_in(&sessions, &perception), None);
}

#[test]
fn each_planted_fault_is_found_with_a_flow_that_brings_it_about() {
    let pay =
        "- tap: Browse as a guest\n- tap: { text: Add, near: Monstera }\n- tap: Cart (1)\n- tap: Check out\n";
    let folder = sessions(&[
        ("account", TO_ACCOUNT),
        ("settings", &format!("{TO_ACCOUNT}- tap: Settings")),
        ("pay", pay),
    ]);
    let cases = [
        ("crash", "--first pay --allow place-order --actions 20", "Crash after “Place order” on Payment"),
        ("freeze", "--fence Shop --actions 25", "Freeze after “Sign in” on Welcome back"),
        (
            "dead-switch",
            "--first settings --forbid dark,watering --fence Account --actions 8",
            "No effect of “Save data” on Settings",
        ),
        (
            "dead-link",
            "--first account --fence Shop --fence Cart --actions 45",
            "No effect of “Help” on Account",
        ),
        (
            "blank-page",
            "--first account --forbid orders,settings,help --fence Shop --fence Cart --actions 3",
            "Blank screen after “Notifications” on Account",
        ),
    ];
    crate::arms::each(cases, |(fault, options, what)| {
        let ran = explore(
            folder.path(),
            &format!("--device {DEMO},fault={fault} --out {fault} --no-tests {options}"),
        );
        assert_eq!(listed(&ran, "finding", "what"), [what]);
        if ["crash", "freeze"].contains(&fault) {
            let flow = listed(&ran, "finding", "flow")[0];
            together([(format!(",fault={fault}"), 1), (String::new(), 0)], |(fault, status)| {
                assert_eq!(
                    tapsight(folder.path(), &format!("run {flow} --device {DEMO}{fault}")).status,
                    status
                );
            });
        }
    });
}

#[test]
fn values_go_in_by_label_a_secret_is_kept_nowhere_and_fences_hold() {
    let folder = tempfile::tempdir().unwrap();
    let rules =
        "fenced_screens: Shop\nfenced_regions:\n- { from: [0%, 0%], to: [20%, 12%], screen: Welcome back }";
    std::fs::write(folder.path().join("rules.yaml"), rules).unwrap();
    let values = "--var email=grace@example.org --var password=hunter-2-hunter";
    let ran = explore(folder.path(), &format!("--device {DEMO} --out out --rules rules.yaml {values}"));
    let (out, map) = (folder.path().join("out"), map(&folder.path().join("out")));
    assert_eq!(names(&map).len(), 3, "{:?}", names(&map));
    assert!(read(out.join("map.html")).contains("Left alone: the icon at the top left"));
    assert!(read(out.join("explore.yaml")).contains("forbidden:"));
    assert!(!Command::new("grep").args(["-rqi", "grace@"]).arg(&out).status().unwrap().success());
    assert!(!listed(&ran, "test", "test").is_empty());

    let ran = explore(
        folder.path(),
        &format!("--device {DEMO} --out out --forbid guest --actions 18 --plain email {values}"),
    );
    let flows = String::from_iter(
        listed(&ran, "test", "session").iter().map(|own| read(folder.path().join(own).join("flow.yaml"))),
    );
    assert!(
        flows.contains("email: grace@example.org") && flows.contains("type: ${password}\n    secret: true"),
        "{flows}"
    );
    assert!(!Command::new("grep").args(["-rq", "hunter-2"]).arg(&out).status().unwrap().success());
    // The first exploration's sessions have made way.
    let kept = studio::open_sessions(&[out], &Default::default()).unwrap();
    assert_eq!(kept.len(), listed(&ran, "test", "test").len());
}

#[test]
fn a_seed_repeats_and_a_stopped_exploration_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let walks = ["a", "b"].map(|out| {
        let ran =
            explore(folder.path(), &format!("--device {DEMO} --out {out} --seed 7 --actions 10 --no-tests"));
        assert!(
            totals(&ran)["ending"] == "out_of_actions" && totals(&ran)["actions"] == 10,
            "{}",
            totals(&ran)
        );
        map(&folder.path().join(out))["walks"].clone()
    });
    assert_eq!(walks[0], walks[1]);
    let shorter = explore(
        folder.path(),
        &format!("--device {DEMO} --out d --seed 7 --actions 1 --no-tests --compare a/map.html"),
    );
    assert!(listed(&shorter, "difference", "difference").contains(&"gone"), "{:?}", shorter.lines);

    let mut command = Command::new(program("tapsight"));
    command.current_dir(&folder).args(format!("explore --device {DEMO},lag=1 --out c").split(' '));
    let mut running = Running::start(command.stdout(Stdio::null()).stderr(Stdio::null()));
    let out = folder.path().join("c");
    until("a screen", || out.join("map.json").exists() && !names(&map(&out)).is_empty());
    Command::new("kill").args(["-INT", &running.0.id().to_string()]).status().unwrap();
    assert!(running.0.wait().unwrap().success() && out.join("map.html").exists());
    let before = map(&out);
    explore(folder.path(), &format!("--device {DEMO} --out c --resume --actions 15 --no-tests"));
    let after = map(&out);
    assert!(names(&after).starts_with(&names(&before)) && names(&after).len() > names(&before).len());
}

#[test]
fn a_resumed_exploration_keeps_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rules.yaml"), "forbidden: sign in").unwrap();
    for options in ["--rules rules.yaml --forbid guest --actions 1", "--resume"] {
        explore(folder.path(), &format!("--device {DEMO} --out out --no-tests {options}"));
    }
    assert_eq!(names(&map(&folder.path().join("out"))), ["Fernway"]);
}

#[test]
fn a_map_of_the_first_version_resumes_with_the_data_cleared_at_each_start() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.json"), include_str!("../../fixtures/map-1.json")).unwrap();
    let before = map(folder.path());
    let ran = explore(folder.path(), &format!("--device {DEMO} --out . --resume --clear-data --actions 6"));
    assert!(names(&map(folder.path())).starts_with(&names(&before)) && names(&before).len() > 1);
    assert!(map(folder.path())["walks"][1]["start"] == 0, "the first screen was not known again");
    let flow = read(folder.path().join(listed(&ran, "test", "session")[0]).join("flow.yaml"));
    assert!(flow.contains("steps:\n  - clear_data:"), "{flow}");
}

#[test]
fn it_explores_over_adb_and_by_camera_and_arm() {
    let (plugged, folder) = (Plugged::new(Android::default()), tempfile::tempdir().unwrap());
    together([("adb", "adb"), ("rig:demo,pace=20", "rig")], |(device, out)| {
        let mut command = Command::new(program("tapsight"));
        command.current_dir(&folder).envs(plugged.server.variables());
        let ran = run(command.args([
            "explore",
            "--device",
            device,
            "--out",
            out,
            "--actions",
            "4",
            "--forbid",
            "guest",
        ]));
        assert!(
            ran.status == 0 && totals(&ran)["tested"].as_u64() > Some(0),
            "{:?} {}",
            ran.lines,
            ran.errors
        );
        assert_eq!(names(&map(&folder.path().join(out))), ["Fernway", "Welcome back"]);
    });
}

#[test]
fn what_cannot_work_is_refused_with_its_mend() {
    let folder = sessions(&[("first", "- type: ${code}")]);
    for (name, text) in [
        ("bad.yaml", "forbidden: pay, buy"),
        ("damaged/map.json", "{"),
        ("newer/map.json", "{\"version\":9}"),
    ] {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (arguments, fix) in [
        ("--out out --rules bad.yaml", "bad.yaml, line 1"),
        ("--out out --resume", "Start a new exploration"),
        ("--out out --compare nowhere", "Name the folder"),
        ("--out out --minutes 0", "more than 0 minutes"),
        ("--out out --first first", "--var code=VALUE"),
        ("--out out --app com.example.other", "com.example.other"),
        ("--out damaged", "Restore it"),
        ("--out newer", "Update Tapsight"),
    ] {
        let ran = tapsight(folder.path(), &format!("explore --device {DEMO} {arguments}"));
        assert!(ran.status == 2 && ran.errors.contains(fix), "{arguments}: {}", ran.errors);
    }
    assert_eq!(read(folder.path().join("damaged/map.json")), "{");

    let unread = |more: &[&str]| {
        let mut command = Command::new(program("tapsight"));
        command.current_dir(&folder).env("TAPSIGHT_OCR", "nowhere").stdin(Stdio::null());
        run(command.args(["explore", "--device", DEMO, "--out", "unread", "--actions", "6"]).args(more))
    };
    let refused = unread(&[]);
    assert!(
        refused.status == 2
            && refused.errors.contains("--without-text")
            && !folder.path().join("unread").exists()
    );
    for (answer, status) in [("", 2), ("y", 0)] {
        let line = format!("\"$PROGRAM\" explore --device {DEMO} --out asked --actions 1 --no-tests");
        let mut terminal = Command::new("sh");
        terminal.args([
            "-c",
            "echo \"$0\" | script --quiet --return --command \"$1\" /dev/null",
            answer,
            &line,
        ]);
        terminal.current_dir(&folder).env("TAPSIGHT_OCR", "nowhere").env("PROGRAM", program("tapsight"));
        let asked = terminal.output().unwrap();
        assert!(String::from_utf8_lossy(&asked.stdout).contains("Explore anyway?"), "{asked:?}");
        assert_eq!(asked.status.code(), Some(status));
    }
    let agreed = unread(&["--without-text"]);
    assert!(agreed.status == 0 && totals(&agreed)["screens"].as_u64() > Some(1), "{}", agreed.errors);
}
