//! Secrets stay out of reports, recordings, kept frames and rigs.

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::Command as Program;
use std::sync::{Arc, LazyLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use mockup::{Demo, Theme, text_page};
use perception::Perception;
use screen::{Class, Frame, Size};
use serde_json::Value;
use studio::{Command, Redactor, Request, Source};
use tapsight_tests::daemon::Android;
use tapsight_tests::{Tester, no_adb, program};

use crate::command_line::{run, tapsight};
use crate::plugged::Plugged;
use crate::running::sessions;
use crate::window::{DEMO, label};

static PERCEPTION: LazyLock<Perception> =
    LazyLock::new(|| studio::load_perception(studio::load_detector(None).unwrap().into()).0);

fn text_in(frame: Arc<Frame>) -> String {
    let lines = PERCEPTION.screen(frame).unwrap().lines().unwrap();
    Vec::from_iter(lines.iter().filter(|line| line.is_legible()).map(|line| line.text())).join(" ")
}

fn text_in_file(file: &Path) -> String {
    text_in(Frame::open(file).unwrap().into())
}

#[test]
fn a_secret_is_blanked_when_it_is_regrouped_in_capitals_or_wrapped() {
    let rows = ["Review", "", "Card | 4242 4242 4242 4242", "", "Your key is MARZIPAN-TI", "GER", "", "Pay"];
    let (page, redactor) =
        (Arc::new(text_page(Size::new(720, 1520), Theme::Light, &rows)), Redactor::default());
    ["4242424242424242", "marzipan-tiger"].iter().for_each(|secret| redactor.hide(secret));
    assert_eq!(text_in(redactor.picture(&page, None, &PERCEPTION)), "Review Card Pay");
    // Any of the text may be a secret that cannot be read.
    redactor.hide("пароль");
    assert_eq!(text_in(redactor.picture(&page, None, &PERCEPTION)), "");
}

#[test]
fn a_secret_stays_hidden_in_the_later_tests_of_a_run() {
    let folder =
        sessions(&[("a", "- tap: Sign in\n- type: ${key}\n  into: Email\n  secret: true"), ("b", "")]);
    let later = "- screenshot: later\n- assert_text: MARZIPAN\n  equals: other\n  timeout: 0s";
    std::fs::write(folder.path().join("b/flow.yaml"), later).unwrap();
    let ran = tapsight(folder.path(), "run . --device demo:720x1520 --var key=marzipan --report out");
    assert_eq!(ran.lines[1]["failure"]["message"], "it says “•••”");
    let page = std::fs::read_to_string(folder.path().join("out/report.html")).unwrap();
    let shown = text_in_file(&folder.path().join("out/screenshots/b/later.png"));
    assert!(shown.contains("Welcome back") && !(shown + &page).to_lowercase().contains("marzipan"));
}

#[test]
fn what_is_typed_on_a_black_screen_with_no_hierarchy_is_recorded_as_a_secret() {
    let plugged = Plugged::new(Android { never_idle: true, ..Android::default() });
    let (workspace, serial) = (tempfile::tempdir().unwrap(), plugged.daemon.address.clone());
    let tester = Tester::new(plugged.adb.clone(), Source::Adb { serial }, workspace.path());
    tester.ask(Request::Record { on: true }).unwrap();
    plugged.touch_by_hand(Class::BUTTON, "Sign in");
    plugged.touch_by_hand(Class::TEXT_FIELD, "Password");
    plugged.daemon.change(|android| android.secure = true);
    tester.command(Command::Type { text: "marzipan".into() }).unwrap();
    tester.ask(Request::Record { on: false }).unwrap();
    assert_eq!(tester.sentences()[1], "Type the secret ${password}");
}

#[test]
fn what_is_typed_outside_a_recording_is_in_no_kept_frame() {
    let (workspace, mut twin) = (tempfile::tempdir().unwrap(), Demo::new(DEMO, Theme::Light));
    let tester = Tester::at(no_adb(), workspace.path());
    tester.show(Source::Demo);
    for (class, name) in [(Class::BUTTON, "Sign in"), (Class::TEXT_FIELD, "Email")] {
        let point = label(&twin, class, name).bounds.centre();
        tester.click(point);
        twin.tap(point);
    }
    "marzipan".chars().for_each(|key| tester.command(Command::Type { text: key.into() }).unwrap());
    tester.command(Command::Press { key: device::Key::Tab }).unwrap();
    tester.scene();
    tester.app.flag().unwrap();
    let files = workspace.path().join("frames").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let shown =
        String::from_iter(files.filter(|file| Frame::open(file).is_ok()).map(|file| text_in_file(&file)));
    assert!(shown.contains("Remember me") && !shown.contains("marzipan"), "{shown}");
}

#[test]
fn a_cameras_password_moves_out_of_the_workspace_and_still_reaches_the_camera() {
    let camera = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let (address, (heard, requests)) = (camera.local_addr().unwrap(), std::sync::mpsc::sync_channel(1000));
    std::thread::spawn(move || {
        for client in camera.incoming().flatten() {
            let lines = BufReader::new(&client).lines().map_while(Result::ok);
            heard.send(String::from_iter(lines.take_while(|line| !line.is_empty()))).ok();
        }
    });
    let (folder, [mine, theirs]) = (sessions(&[("one", "")]), [(); 2].map(|()| tempfile::tempdir().unwrap()));
    let (file, mut rig): (_, Value) = (
        folder.path().join("rigs/bench.json"),
        serde_json::from_str(include_str!("../../fixtures/rig-1.json")).unwrap(),
    );
    let source = |password: &str| serde_json::json!({ "mjpeg": { "url": format!("http://ada:{password}@{address}/video") } });
    rig["camera"]["source"] = source("hunter2");
    std::fs::create_dir(folder.path().join("rigs")).unwrap();
    std::fs::write(&file, rig.to_string()).unwrap();
    std::fs::write(folder.path().join("tapsight.yaml"), "version: 1").unwrap();
    let run_as = |user: &Path, password: &str| {
        let mut command = Program::new(program("tapsight"));
        command.current_dir(&folder).env("XDG_DATA_HOME", user).env("TAPSIGHT_CAMERA_PASSWORD", password);
        let errors = run(command.args("run one --device rig:bench --skip-setup".split(' '))).errors;
        let basic = BASE64_STANDARD.encode("ada:hunter2");
        (errors, requests.try_iter().filter(|request| request.contains(&basic)).count() > 0)
    };

    assert!(run_as(mine.path(), "").1);
    rig["camera"]["source"] = source("***");
    let stored = |json: &str| {
        serde_json::from_str::<Value>(json).map(|mut rig| {
            rig.as_object_mut().unwrap().remove("version");
            serde_json::from_value::<rig::Rig>(rig).unwrap()
        })
    };
    assert_eq!(stored(&std::fs::read_to_string(&file).unwrap()).unwrap(), stored(&rig.to_string()).unwrap());
    assert!(run_as(mine.path(), "").1 && run_as(theirs.path(), "hunter2").1);
    assert!(run_as(theirs.path(), "").0.contains("does not have the camera's password"));
}
