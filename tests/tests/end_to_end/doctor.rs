//! `tapsight doctor` and `completions`.

use std::process::Command;

use tapsight_tests::daemon::Android;
use tapsight_tests::{no_adb_variables, program};

use crate::bench_top::Plugged;
use crate::command_line::{Ran, run, tapsight};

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
    for (subject, mend) in
        [("adb", "platform tools"), ("text model", "get-text"), ("workspace", "Fetch that file")]
    {
        assert!(says(&ill, subject, "problem", mend), "{:#?}", ill.lines);
    }
    assert!(says(&ill, "phone", "absent", "USB debugging"));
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
