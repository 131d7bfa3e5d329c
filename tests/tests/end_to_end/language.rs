//! Scripts, conditions, retries, hooks and the other steps that are only written by hand.

use std::path::Path;
use std::process::Command;

use screen::{Frame, Rect};
use tapsight_tests::daemon::Android;
use tapsight_tests::program;

use crate::command_line::{Ran, run, tapsight};
use crate::plugged::Plugged;
use crate::running::{sessions, together};

const SHOP: &str = "- open_link: fernway://shop\n";

fn read(folder: &Path, file: &str) -> String {
    std::fs::read_to_string(folder.join(file)).unwrap()
}

pub(crate) fn on_adb(plugged: &Plugged, folder: &Path, arguments: &str) -> Ran {
    run(Command::new(program("tapsight"))
        .current_dir(folder)
        .envs(plugged.server.variables())
        .args(arguments.split(' ')))
}

#[test]
fn a_test_computes_branches_loops_and_passes_arguments() {
    let folder = sessions(&[(
        "one",
        "- run_script: data.js
  with: { count: 3 }
- if: { platform: ios }
  then:
    - install: ${no_such_variable}
  else:
    - open_link: fernway://shop
- if: { visible: Not now }
  timeout: 0s
  then:
    - fail: there is no pop-up
- while: ${output.left-- > 0}
  steps:
    - run: add.yaml
      with: { plant: '${output.plant}' }
- assert_true: ${typeof output.left == 'number' && platform == 'android'}
- if: ${plant ?? false}
  then:
    - fail: an argument has outlasted its test
- hide_keyboard
- open_link: fernway://cart
- read: { near: Subtotal }
  into: total
- set:
    each: ${number(total) / 3}
- assert_true: ${each == 34}
- assert_text: { near: Subtotal }
  matches: '${total}|${RegExp(\"x+\")}'
- assert_enabled: Check out
- assert_never: Error
  for: 1s
- wait: 100ms",
    )]);
    std::fs::write(
        folder.path().join("one/data.js"),
        "\u{feff}output.left = Number(count);\r\noutput.plant = 'Mon' + 'stera';\r\nconsole.log('ready');",
    )
    .unwrap();
    std::fs::write(folder.path().join("one/add.yaml"), "- tap: { matches: Add(ed)?, near: '${plant}' }")
        .unwrap();
    let ran = tapsight(folder.path(), "run . --device demo --report out");
    assert_eq!((ran.status, ran.lines.len()), (0, 1), "{:#?} {}", ran.lines, ran.errors);
    let report = read(folder.path(), "out/report.html");
    for part in ["ready", "it does not hold", "UTC", "built-in", "<dt>Screen", "Legend"] {
        assert!(report.contains(part), "{part}");
    }
}

#[test]
fn nothing_passes_on_a_doubt_or_runs_without_end() {
    let cases = [
        ("- assert_true: ${totl != 5}", "it uses totl, which has no value"),
        ("- set: { a: 2 }\n- assert_true: ${a > 2}", "it is false, ${a} is “2”"),
        ("- assert_absent: ${output.nothing}", "the script gave undefined"),
        ("- assert_absent: \"${''}\"", "no words to look for"),
        ("- while: ${1 < 2}\n  max: 2\n  steps: [{ set: { a: 1 } }]", "still holds after 2 rounds"),
        ("- script: for (;;);\n  timeout: 200ms", "did not end within 200ms"),
        ("- script: http.get('http://127.0.0.1:9/')", "pass --allow-host 127.0.0.1"),
        ("- assert_never: Sign in\n  for: 5s", "it appeared"),
        ("- assert_disabled: Sign in\n  timeout: 0s", "but it is enabled"),
        ("- read_slider: Sign in\n  into: a\n  timeout: 0s", "no single slider"),
        ("- if: { absent: Plants for every rooom }\n  timeout: 0s\n  then: [hide_keyboard]", "unsure"),
    ];
    together(cases, |(steps, why)| {
        let ran = tapsight(sessions(&[("one", steps)]).path(), "run . --device demo:540x1140");
        assert!(
            ran.status == 1 && ran.lines[0]["failure"]["message"].as_str().unwrap().contains(why),
            "{steps}: {:?} {}",
            ran.lines,
            ran.errors
        );
    });
}

#[test]
fn a_block_is_retried_but_not_after_a_crash_and_the_steps_after_always_run() {
    let after = "after:\n- launch\n- screenshot: cleaned";
    let retried =
        "- retry: 2\n  steps:\n    - assert_true: ${(output.tries = (output.tries ?? 0) + 1) == 3}\n";
    let crashes = "- retry: 2\n  steps:\n    - launch\n    - tap: Sign in\n    - type: a@b.c\n      into: Email\n    - type: \"x\\n\"\n      into: Password\n    - wait: 0s\n- key: home\n";
    let folder = sessions(&[("a", &format!("{retried}{after}")), ("b", &format!("{crashes}{after}"))]);
    let ran =
        tapsight(folder.path(), "run . --device demo:540x1140,fault=freeze --report out --junit junit.xml");
    assert!(ran.lines[0]["verdict"] == "passed" && ran.lines[0]["failure"].is_null(), "{:?}", ran.lines);
    assert!(
        ran.lines[1]["failure"]["message"].as_str().unwrap().contains("not responding"),
        "{:?}",
        ran.lines
    );
    let junit = read(folder.path(), "junit.xml");
    assert_eq!([junit.matches("Retried: ").count(), junit.matches("Not run: Press home").count()], [2, 1]);
    assert!(
        ["a", "b"]
            .iter()
            .all(|name| folder.path().join(format!("out/screenshots/{name}/cleaned.png")).exists())
    );

    let probe = Command::new("ffprobe").args("-v error -count_frames -show_entries stream=codec_name,nb_read_frames -of csv=p=0 out/videos/b.mp4".split(' ')).current_dir(&folder).output().unwrap();
    let stream = String::from_utf8(probe.stdout).unwrap();
    assert!(
        probe.stderr.is_empty() && stream.strip_prefix("h264,").unwrap().trim().parse::<u32>().unwrap() > 4,
        "{stream}"
    );
    assert!(
        read(folder.path(), "out/report.html").contains("<video")
            && !folder.path().join("out/videos/a.mp4").exists()
    );
}

#[test]
fn what_is_computed_from_a_secret_is_in_no_output() {
    let steps = "- tap: Sign in
- script: output.code = [...token].reverse().join(''); console.log(output.code)
- run: enter.yaml
  with: { text: '${output.code}' }
- assert_text: { class: Others, index: 0 }
  equals: other
  timeout: 0s
secrets: [token]";
    let folder = sessions(&[("one", steps)]);
    std::fs::write(folder.path().join("one/enter.yaml"), "- type: ${text}\n  into: Email").unwrap();
    let ran = tapsight(
        folder.path(),
        "run one --device demo:720x1520 --var token=napizram --junit junit.xml --report out",
    );
    assert_eq!(ran.lines[0]["failure"]["message"], "it says “•••”", "{}", ran.errors);
    let all = [read(folder.path(), "junit.xml"), read(folder.path(), "out/report.html")].concat();
    assert!(
        !all.contains("marzipan") && !all.contains("<video") && !folder.path().join("out/videos").exists()
    );
}

#[test]
fn a_test_that_passes_on_a_retry_is_flaky_and_shards_and_tags_choose_tests() {
    // The cart is kept from one try to the next.
    let flaky = format!(
        "{SHOP}- tap: {{ matches: Add(ed)?, near: Monstera }}\n- assert_visible: Cart (2)\n  timeout: 0s"
    );
    let folder = sessions(&[("a", &flaky), ("b", "tags: [slow]"), ("c", "- fail: always"), ("d", "")]);
    std::fs::write(folder.path().join("a/flow.yaml"), flaky).unwrap();
    let ran = tapsight(
        folder.path(),
        "run . --device demo:540x1140 --retries 1 --exclude-tag slow --junit junit.xml --report out",
    );
    let ends =
        Vec::from_iter(ran.lines.iter().map(|line| {
            format!("{} {} {}", line["session"], line["verdict"], line["flaky"]).replace('"', "")
        }));
    assert_eq!(ends, ["a passed true", "c failed false", "d passed null"], "{:?}", ran.lines);
    let junit = read(folder.path(), "junit.xml");
    assert!(
        junit.contains("<flakyFailure")
            && junit.contains("<rerunFailure")
            && read(folder.path(), "out/report.html").contains("1 failed, 1 flaky, 1 passed")
    );

    let ran = tapsight(folder.path(), "run . --device demo:540x1140 --shard 2/2");
    assert_eq!(Vec::from_iter(ran.lines.iter().map(|line| &line["session"])), ["b", "d"]);
    assert_eq!(tapsight(folder.path(), "run . --device demo --shard 5/5").status, 0);
    assert!(tapsight(folder.path(), "run . --device demo --shard 0/2").errors.contains("from 1/4"));
}

#[test]
fn a_screen_is_compared_with_its_approved_picture_but_for_what_is_ignored() {
    let check = "- assert_screenshot: start\n  timeout: 0s\n";
    let folder = sessions(&[("one", check)]);
    let run = |more: &str| tapsight(folder.path(), &format!("run one --device demo:540x1140{more}"));
    assert!(run("").lines[0]["failure"]["message"].as_str().unwrap().contains("no approved picture"));
    assert!(run(" --approve").lines[0]["unverified"].is_array());
    assert!(run("").lines[0]["verdict"] == "passed");

    let file = folder.path().join("one/approved/start.png");
    let mut approved = Frame::open(&file).unwrap();
    approved.fill(&Rect::new(100.0, 600.0, 104.0, 604.0), [255, 0, 255]);
    std::fs::write(file, approved.to_png()).unwrap();
    assert!(
        run(" --report out").lines[0]["failure"]["message"]
            .as_str()
            .unwrap()
            .contains("0.01% of the pixels differ")
    );
    assert!(read(folder.path(), "out/report.html").contains("<figcaption>Difference"));
    for (option, status) in [
        ("tolerance: 1%", 0),
        ("ignore: { from: [0%, 50%], to: [30%, 55%] }", 0),
        ("ignore: { from: [0%, 0%], to: [100%, 100%] }", 1),
    ] {
        std::fs::write(folder.path().join("one/flow.yaml"), format!("{check}  {option}")).unwrap();
        assert_eq!(run("").status, status, "{option}");
    }
}

#[test]
fn an_android_phone_takes_arguments_settings_permissions_and_more_keys() {
    let plugged = Plugged::new(Android { real_shell: true, ..Android::default() });
    let folder = sessions(&[(
        "one",
        "- grant: all
- revoke: CAMERA
- grant: READ_SMS
  optional: true
- launch:
  arguments: { debug: true, count: 7, zip: '007', name: \"a'; b\" }
- tap: Sign in
- tap: Email
- hide_keyboard
- hide_keyboard
- launch:
  restart: false
- assert_visible: Password
- key: volume_up
- location: [51.5, -0.12]
- rotate: landscape
- open_link: fernway://shop
- scroll_to: Olive tree
  in: Snake plant
  centre: true
  timeout: 2m",
    )]);
    let ran = on_adb(&plugged, folder.path(), "run . --device adb --report out");
    assert_eq!(ran.status, 0, "{:#?} {}", ran.lines, ran.errors);
    plugged.daemon.look(|android| {
        assert_eq!(
            android.apps.extras,
            ["--ez debug true", "--ei count 7", "--es zip 007", "--es name a'; b"]
        );
        assert!(android.apps.granted.len() == 2 && android.quarter_turns == 1, "{:?}", android.apps.granted);
        assert_eq!(android.apps.location.as_deref(), Some("51.5,-0.12"));
        assert_eq!(android.inputs.iter().filter(|input| input.ends_with("BACK")).count(), 1);
    });
    let report = read(folder.path(), "out/report.html");
    assert!(report.contains("Stand-in, API level 34") && report.contains("fernway 2.4.1"));
}

#[test]
fn check_needs_no_phone_and_no_values_and_names_each_fault() {
    let folder = sessions(&[("a", "- type: ${unset}"), ("b", "- tpa: A"), ("c", "- run_script: gone.js")]);
    assert_eq!(tapsight(folder.path(), "check a").status, 0);
    let ran = tapsight(folder.path(), "check .");
    assert!(
        ran.status == 1
            && ran.lines[0]["error"].is_null()
            && ran.errors.contains("`tap`?")
            && ran.errors.contains("gone.js is missing")
    );
    assert_eq!(tapsight(folder.path(), "check nowhere").status, 2);
}

#[test]
fn scroll_to_turns_round_only_if_it_may() {
    let upwards = "- tap: Browse as a guest\n- scroll_to: Olive tree\n  direction: up";
    let folder = sessions(&[("one-way", upwards), ("either-way", &format!("{upwards}\n  either_way: true"))]);
    crate::running::together([("one-way", 1), ("either-way", 0)], |(test, status)| {
        assert_eq!(
            crate::command_line::tapsight(folder.path(), &format!("run {test} --device demo")).status,
            status
        );
    });
}
