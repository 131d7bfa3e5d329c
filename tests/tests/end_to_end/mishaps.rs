//! Full disks, second windows, strangers' sessions and files past the limits: nothing is lost, and nothing gets out.

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;
use studio::{Error, Request, RigError, RigRequest, Source, WorkspaceError};
use tapsight_tests::{EXAMPLES, Tester, no_adb, program};

use crate::command_line::tapsight;
use crate::running::sessions;

/// On the demo's first screen.
fn aim_at_sign_in(tester: &Tester) -> (u32, studio::Touch) {
    let button = crate::window::label(
        &mockup::Demo::new(crate::window::DEMO, mockup::Theme::Light),
        screen::Class::BUTTON,
        "Sign in",
    );
    tester.aim(button.bounds.centre())
}

fn touch_the_screen(tester: &Tester) -> Result<(), Error> {
    let (version, touch) = aim_at_sign_in(tester);
    tester.ask(Request::Check { check: studio::Check::Visible, version, touch })
}

fn add(tester: &Tester, step: &str) -> Result<(), Error> {
    tester.ask(Request::Splice { from: 0, to: 0, source: step.into() })
}

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let of = |path: PathBuf| {
        if path.is_dir() { files_in(&path) } else { [(path.clone(), std::fs::read(path).unwrap())].into() }
    };
    folder.read_dir().unwrap().flat_map(|entry| of(entry.unwrap().path())).collect()
}

/// A small disk of its own needs a mount namespace, so the test runs itself again in one.
#[test]
fn a_full_or_read_only_disk_is_named_and_all_stays_as_it_was() {
    let Some(disk) = std::env::var_os("TAPSIGHT_SMALL_DISK").map(PathBuf::from) else {
        let in_a_namespace = |program: &Path| {
            let mut command = Command::new("unshare");
            command.args(["--map-root-user", "--mount"]).arg(program);
            command
        };
        if !in_a_namespace("true".as_ref()).status().unwrap().success() {
            return tapsight_tests::skip("the full disk: this user may make no mount namespace");
        }
        let (disk, mut again) =
            (tempfile::tempdir().unwrap(), in_a_namespace(&std::env::current_exe().unwrap()));
        again
            .args(["--exact", std::thread::current().name().unwrap()])
            .env("TAPSIGHT_SMALL_DISK", disk.path());
        let said = String::from_utf8(again.output().unwrap().stdout).unwrap();
        return assert!(said.contains("1 passed"), "{said}");
    };
    let mount = |options: &str| {
        assert!(
            Command::new("mount")
                .args(["-t", "tmpfs", "-o", options, "small"])
                .arg(&disk)
                .status()
                .unwrap()
                .success()
        )
    };
    mount("size=4m");
    let tester = Tester::new(no_adb(), Source::Demo, &disk.join("workspace"));
    tester.ask(Request::CreateRig { name: "bench".into() }).unwrap();
    add(&tester, "- key: back").unwrap();
    touch_the_screen(&tester).unwrap();
    let (before, steps) = (files_in(&disk.join("workspace")), tester.sentences());
    let all_fails = |cause: &str| {
        for done in [
            add(&tester, "- key: home"),
            touch_the_screen(&tester),
            tester.ask(Request::Duplicate),
            tester.ask(Request::CreateRig { name: "second".into() }),
            tester.app.flag().map(drop),
        ] {
            assert!(done.as_ref().is_err_and(|error| error.to_string().contains(cause)), "{done:?}");
        }
        let export = tapsight(&tester.folder, "export . --to maestro --out ../../rigs/bench.json");
        assert!(export.status == 2 && export.errors.contains(cause), "{}", export.errors);
        assert_eq!(Vec::from_iter(files_in(&disk.join("workspace")).keys()), Vec::from_iter(before.keys()));
        assert!(files_in(&disk.join("workspace")) == before && tester.sentences() == steps);
    };
    std::fs::write(disk.join("filler"), vec![1; 5_000_000]).unwrap_err();
    all_fails("No space left");
    std::fs::remove_file(disk.join("filler")).unwrap();
    mount("remount,ro");
    all_fails("Read-only");
    mount("remount,rw");
    add(&tester, "- key: home").unwrap();
    assert_eq!(tester.sentences()[1..], steps);
}

#[test]
fn two_windows_never_overwrite_each_other_unseen() {
    let workspace = tempfile::tempdir().unwrap();
    let (first, second) =
        (Tester::new(no_adb(), Source::Demo, workspace.path()), Tester::at(no_adb(), workspace.path()));
    second.ask(Request::Open { name: "Test 1".into() }).unwrap();
    add(&first, "- key: back").unwrap();
    assert!(add(&second, "- key: home").unwrap_err().to_string().contains("another program"));
    add(&second, "- key: home").unwrap();
    assert!(first.ask(Request::Undo).is_err());
    assert_eq!(first.sentences(), ["Press home", "Press back"]);

    first.ask(Request::CreateRig { name: "bench".into() }).unwrap();
    let cable =
        |window: &Tester, serial: &str| window.set_rig_up(RigRequest::Cable { serial: Some(serial.into()) });
    [&first, &second].into_iter().for_each(|window| window.open(Source::Rig { name: "bench".into() }));
    ["one", "two"].into_iter().for_each(|serial| cable(&first, serial).unwrap());
    assert!(matches!(cable(&second, "three"), Err(Error::Rig(RigError::RigChanged(_)))));
    second.open(Source::Demo);
    second.open(Source::Rig { name: "bench".into() });
    assert_eq!(second.rig().cable.unwrap(), "two");
    cable(&second, "three").unwrap();
}

#[test]
fn the_window_exports_anywhere_but_over_the_flow() {
    let workspace = tempfile::tempdir().unwrap();
    let tester = Tester::new(no_adb(), Source::Demo, workspace.path());
    add(&tester, "- tap: Cart").unwrap();
    let export = |name: &str| tester.app.export(studio::Format::Maestro, tester.folder.join(name));
    assert!(matches!(export("flow.yaml"), Err(Error::Workspace(WorkspaceError::OwnFlow(_)))));
    export("maestro.yaml").unwrap();
    assert!(std::fs::read_to_string(tester.folder.join("maestro.yaml")).unwrap().contains("tapOn"));
}

#[test]
fn a_strangers_session_reaches_nothing_outside_its_workspace() {
    let outside = tempfile::tempdir().unwrap();
    let private = outside.path().join("private.yaml");
    std::fs::write(&private, "- key: hunter2").unwrap();
    let (absolute, up) = (private.display(), format!("../..{}", private.display()));
    let cases = [
        ("run", format!("- run: {absolute}"), "outside the workspace"),
        ("up", format!("- run: ../{up}"), "outside the workspace"),
        ("install", format!("- install: {absolute}"), "outside the workspace"),
        (
            "default",
            format!("- install: ${{apk}}\nvariables: {{ apk: {absolute} }}"),
            "outside the workspace",
        ),
        (
            "read",
            "- read: { near: Path }\n  into: apk\n- install: ${apk}".into(),
            "a step sets this variable",
        ),
        ("shot", "- screenshot: ../../a".into(), "no folder"),
        ("screenshots", "- screenshot: a".into(), "is a link"),
        ("targets", "- tap: { look: private }".into(), "outside the workspace"),
        ("flow", String::new(), "is a link"),
    ];
    let folder = sessions(&Vec::from_iter(cases.iter().map(|(name, steps, _)| (*name, steps.as_str()))));
    ["screenshots/screenshots", "targets/targets"]
        .iter()
        .for_each(|link| symlink(&outside, folder.path().join(link)).unwrap());
    std::fs::write(outside.path().join("private.png"), "").unwrap();
    std::fs::remove_file(folder.path().join("flow/flow.yaml")).unwrap();
    symlink(&private, folder.path().join("flow/flow.yaml")).unwrap();
    let before = files_in(outside.path());
    for (name, _, why) in cases {
        let ran = tapsight(folder.path(), &format!("run {name} --device demo"));
        assert!(
            ran.status == 2 && ran.errors.contains(why) && !ran.errors.contains("hunter2"),
            "{name}: {}",
            ran.errors
        );
    }

    let tester = Tester::new(no_adb(), Source::Demo, folder.path());
    symlink(&outside, tester.folder.join("targets")).unwrap();
    assert!(touch_the_screen(&tester).unwrap_err().to_string().contains("outside the workspace"));
    assert!(tester.ask(Request::Duplicate).unwrap_err().to_string().contains("is a link"));
    assert!(tester.ui_state().sessions == ["Test 1"] && files_in(outside.path()) == before);
}

#[test]
fn a_refused_name_keeps_the_way_back_and_a_copy_takes_no_deleted_look() {
    let workspace = tempfile::tempdir().unwrap();
    let tester = Tester::new(no_adb(), Source::Demo, workspace.path());
    touch_the_screen(&tester).unwrap();
    let steps = tester.sentences();
    tester.ask(Request::Splice { from: 0, to: 1, source: String::new() }).unwrap();
    tester.ask(Request::Rename { to: "../out".into() }).unwrap_err();
    tester.ask(Request::Undo).unwrap();
    assert_eq!(tester.sentences(), steps);

    tester.ask(Request::Redo).unwrap();
    tester.ask(Request::Duplicate).unwrap();
    let left = files_in(&workspace.path().join("sessions")).into_keys();
    assert_eq!(
        Vec::from_iter(left.filter(|file| file.parent().unwrap().ends_with("targets"))),
        [] as [PathBuf; 0]
    );
}

#[test]
fn picking_a_target_again_never_drops_a_comment_inside_it() {
    let workspace = tempfile::tempdir().unwrap();
    let tester = Tester::new(no_adb(), Source::Demo, workspace.path());
    let (version, touch) = aim_at_sign_in(&tester);
    for newline in ["\n", "\r\n", "\r"] {
        let flow = ["- tap:", "    text: A # mine", "    near: B", ""].join(newline);
        std::fs::write(tester.folder.join("flow.yaml"), &flow).unwrap();
        tester.ask(Request::Open { name: "Test 1".into() }).unwrap();
        let refusal = tester.ask(Request::PickAgain { step: 0, version, touch }).unwrap_err();
        assert!(refusal.to_string().contains("would be dropped"), "{refusal}");
        assert_eq!(std::fs::read_to_string(tester.folder.join("flow.yaml")).unwrap(), flow);
    }
}

/// Each is of 16 megapixels, in a small file.
fn write_vast_looks(folder: &Path, count: usize) {
    let example = std::fs::read(format!("{EXAMPLES}/buy-a-plant/targets/continue-1.json")).unwrap();
    let mut details: serde_json::Value = serde_json::from_slice(&example).unwrap();
    (details["face"], details["neighbours"], details["pictures"]) =
        (json!(null), json!([]), json!([[4000, 4000]]));
    let png = screen::Frame::filled(screen::Size::new(4000, 4000), [0; 3]).to_png();
    std::fs::create_dir(folder).unwrap();
    for number in 0..count {
        std::fs::write(folder.join(format!("vast-{number}.png")), &png).unwrap();
        std::fs::write(folder.join(format!("vast-{number}.json")), details.to_string()).unwrap();
    }
}

#[test]
fn what_is_past_a_limit_is_refused_within_a_cap_on_memory() {
    let nested = |open: &str, close: &str| open.repeat(200_000) + &close.repeat(200_000);
    let repeats =
        String::from_iter((0..8).map(|depth| format!("{0}- repeat: 99\n{0}  steps:\n", "  ".repeat(depth))));
    let folder = sessions(&[
        ("deep", &format!("- tap: {}", nested("[", "]"))),
        ("repeats", &format!("{repeats}{}- key: back", "  ".repeat(8))),
        ("aliases", "- &a [x, x]\n- &b [*a, *a]\n- [*b, *b]"),
        ("looks", &String::from_iter((0..100).map(|number| format!("- tap: {{ look: vast-{number} }}\n")))),
    ]);
    write_vast_looks(&folder.path().join("looks/targets"), 100);
    for name in ["huge.yaml", "huge.png", "huge.safetensors", "huge.json"] {
        std::fs::File::create(folder.path().join(name)).unwrap().set_len(20_000_000_000).unwrap();
    }
    let mut vast =
        screen::Frame::filled(screen::Size::new(1, 1), [0; 3]).to_jpeg(screen::Size::new(1, 1), 50);
    let header = vast.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    vast[header + 5..][..4].copy_from_slice(&[0x3F, 0xFF, 0x3F, 0xFF]);
    std::fs::write(folder.path().join("vast.jpg"), vast).unwrap();
    std::fs::create_dir(folder.path().join("voc")).unwrap();
    std::fs::write(
        folder.path().join("voc/a.xml"),
        format!("<annotation>{}</annotation>", nested("<a>", "</a>")),
    )
    .unwrap();
    std::fs::write(folder.path().join("deep.json"), format!("{{\"images\": {}}}", nested("[", "]"))).unwrap();
    for (arguments, limit) in [
        ("run huge.yaml --device demo", "2 MB"),
        ("run deep --device demo", "deep"),
        ("run repeats --device demo", "10000 steps"),
        ("run aliases --device demo", "aliases are not read"),
        ("run looks --device demo", "200 megapixels"),
        ("detect huge.png", "100 MB"),
        ("detect vast.jpg", "50 megapixels"),
        ("detect vast.jpg --model huge.safetensors", "500 MB"),
        ("labels check huge.json", "200 MB"),
        ("labels check deep.json", "deep.json"),
        ("labels check voc", "a.xml"),
        ("robot play huge.json --rig demo", "100 MB"),
        ("explore --device demo --out out --compare huge.json", "100 MB"),
    ] {
        let mut capped = Command::new("prlimit");
        capped
            .arg("--data=1500000000")
            .arg(program("tapsight"))
            .args(arguments.split(' '))
            .current_dir(&folder);
        let output = capped.output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)) && said.contains(limit), "{arguments}: {said}");
    }
}
