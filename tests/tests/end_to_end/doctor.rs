//! `tapsight doctor` and `completions`.

use std::path::Path;
use std::process::Command;

use tapsight_tests::daemon::Android;
use tapsight_tests::{no_adb_variables, program};

use crate::command_line::{Ran, run, tapsight};
use crate::plugged::Plugged;

fn says(ran: &Ran, subject: &str, health: &str, words: &str) -> bool {
    let mut lines = ran.lines.iter().filter(|line| line["subject"] == subject && line["health"] == health);
    lines.any(|line| line["message"].as_str().unwrap().contains(words))
}

#[test]
fn the_doctor_names_each_lack_with_its_mend_and_changes_nothing() {
    let (plugged, home) = (Plugged::new(Android::default()), tempfile::tempdir().unwrap());
    let doctor = || {
        let mut command = Command::new(program("tapsight"));
        command.arg("doctor").current_dir(&home).env("HOME", home.path());
        command
    };
    let well = run(doctor().envs(plugged.server.variables()));
    assert!(
        says(&well, "phone", "ok", "is ready") && says(&well, "text model", "ok", ""),
        "{:#?}",
        well.lines
    );
    assert!(says(&well, "workspace", "ok", "Tapsight") && home.path().read_dir().unwrap().count() == 0);

    std::fs::write(home.path().join("tapsight.yaml"), "version: 1").unwrap();
    std::fs::write(home.path().join("model.json"), include_str!("../../fixtures/pin-1.json")).unwrap();
    let ill = run(doctor().envs(no_adb_variables()).env("TAPSIGHT_OCR", "nowhere"));
    assert_eq!(ill.status, 1);
    for (subject, fix) in
        [("adb", "platform tools"), ("text model", "get-text"), ("workspace", "Fetch that file")]
    {
        assert!(says(&ill, subject, "problem", fix), "{:#?}", ill.lines);
    }
    assert!(says(&ill, "phone", "absent", "USB debugging"));
}

fn check_up(android: Android, report: &Path) -> (Plugged, Ran) {
    let plugged = Plugged::new(android);
    let mut doctor = Command::new(program("tapsight"));
    doctor.args(["doctor", "--device", "adb", "--report"]).arg(report).envs(plugged.server.variables());
    (plugged, run(&mut doctor))
}

#[test]
fn a_phone_is_checked_harmlessly_and_its_report_tells_nothing_of_its_owner() {
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("report.json");
    let mut android = Android { real_shell: true, has_adb_keyboard: true, ..Android::default() };
    android.log.write('I', "Chat", "Ada says hello");
    let (plugged, ran) = check_up(android, &report);
    assert!(ran.status == 0 && ran.lines.len() == 9, "{:#?}", ran.lines);
    assert!(ran.lines.iter().all(|line| line["health"] == "ok"), "{:#?}", ran.lines);
    assert_eq!(plugged.inputs(), ["keyevent KEYCODE_UNKNOWN"]);
    assert!(plugged.daemon.look(|android| android.files.is_empty()));
    let saved = std::fs::read_to_string(&report).unwrap();
    assert!(saved.contains("Physical size: 544x1152") && saved.contains("<node"), "{saved}");
    for personal in ["Ada", "fernway", "Sign in", "nexuslauncher", &plugged.daemon.address] {
        assert!(!saved.contains(personal), "{personal}: {saved}");
    }
}

#[test]
fn what_a_phone_lacks_comes_with_its_fix() {
    let folder = tempfile::tempdir().unwrap();
    let android = Android {
        restricted: true,
        no_video: true,
        never_idle: true,
        logcat_fails_with: Some(0),
        locked: true,
        ..Android::default()
    };
    let (_plugged, ran) = check_up(android, &folder.path().join("report.json"));
    assert_eq!(ran.status, 1);
    for (subject, health, words) in [
        ("display", "problem", "Unlock it"),
        ("input", "problem", "Security settings"),
        ("log", "problem", "Logcat read failure"),
        ("video", "absent", "unable to configure"),
        ("keyboard", "absent", "adb install ADBKeyboard.apk"),
        ("hierarchy", "absent", "Stop Appium"),
    ] {
        assert!(says(&ran, subject, health, words), "{subject}: {:#?}", ran.lines);
    }
}

/// A report from a user becomes a test by being put into this folder, with its checks as they should be.
#[test]
fn each_reported_phone_is_understood_as_its_report_says() {
    let (reports, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/phones"), tempfile::tempdir().unwrap());
    let checks = |file: &Path| {
        let report: serde_json::Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
        let mut checks = report["checks"].as_array().unwrap().clone();
        checks.retain(|check| check["subject"] != "stills" && check["subject"] != "video");
        checks
    };
    let (files, again) = (Vec::from_iter(reports.read_dir().unwrap()), folder.path().join("again.json"));
    assert!(!files.is_empty());
    for file in files.into_iter().map(|entry| entry.unwrap().path()) {
        check_up(Android::from_report(&file).unwrap(), &again);
        assert_eq!(checks(&again), checks(&file), "{}", file.display());
    }
}

#[test]
fn bash_completes_commands_and_flags() {
    let ran = tapsight(".".as_ref(), "completions bash");
    let ask = "COMP_WORDS=(tapsight run --jun); COMP_CWORD=2; _tapsight tapsight --jun run; echo $COMPREPLY";
    let mut script = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(
        &mut script,
        format!("{}\n{ask}", ran.lines[0]["script"].as_str().unwrap()).as_bytes(),
    )
    .unwrap();
    assert_eq!(Command::new("bash").arg(script.path()).output().unwrap().stdout, b"--junit\n");
}
