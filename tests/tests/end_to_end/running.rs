//! `tapsight run` and `locate`: the examples, failures, reports and refusals.

use std::path::Path;
use std::process::{Command, Stdio};

use mockup::{Demo, Theme};
use screen::{Class, Frame, Point, Size};
use serde_json::Value;
use tapsight_tests::daemon::Android;
use tapsight_tests::{EXAMPLES, Running, program, until};
use tempfile::TempDir;

use crate::command_line::{Ran, run, tapsight};
use crate::plugged::Plugged;

/// A folder with a session for each name. Each starts with the demo app's launch, on line 3.
pub(crate) fn sessions(flows: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, steps) in flows {
        std::fs::create_dir(folder.path().join(name)).unwrap();
        let flow = format!("app: {}\nsteps:\n- launch\n{steps}", mockup::DEMO_APP);
        std::fs::write(folder.path().join(name).join("flow.yaml"), flow).unwrap();
    }
    folder
}

fn verdicts(ran: &Ran) -> Vec<String> {
    let verdict = |line: &Value| format!("{} {}", line["session"], line["verdict"]).replace('"', "");
    let mut verdicts: Vec<_> = ran.lines.iter().map(verdict).collect();
    verdicts.sort();
    verdicts
}

/// They wait far more than they compute, so they go side by side.
pub(crate) fn together<T: Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    std::thread::scope(|scope| cases.into_iter().for_each(|case| _ = scope.spawn(|| test(case))));
}

#[test]
fn the_examples_pass_in_both_themes_at_three_resolutions() {
    for theme in ["light", "dark"] {
        together(["720x1280", "1080x2400", "1200x1920"], |size| {
            let ran = tapsight(EXAMPLES.as_ref(), &format!("run . --device demo:{theme},{size}"));
            assert!(ran.status == 0 && ran.lines.len() >= 3, "{:#?} {}", ran.lines, ran.errors);
        });
    }
}

#[test]
fn the_examples_pass_with_delays_and_a_pop_up() {
    let devices = "--device demo:lag=1 --device demo:lag=2,dark";
    let ran = tapsight(EXAMPLES.as_ref(), &format!("run . {devices}"));
    assert_eq!(ran.status, 0, "{:#?} {}", ran.lines, ran.errors);
    assert!(ran.lines.iter().any(|line| line["device"] != ran.lines[0]["device"]), "one phone did all");
    let ran = tapsight(EXAMPLES.as_ref(), "run . --tag account --device demo:fault=pop-up");
    assert_eq!(verdicts(&ran), ["sign-out passed"], "{:#?}", ran.lines);
}

#[test]
fn a_fault_fails_the_example_and_the_reports_say_why() {
    let cases = [
        ("buy-a-plant", "wrong-total", "it says “$91.00”"),
        ("buy-a-plant", "missing-button", "Tap “Check out”: it is not on the screen"),
        ("buy-a-plant", "crash", "crashed: java.lang.IllegalStateException"),
        ("sign-in", "freeze", "app.tapsight.fernway is not responding"),
    ];
    together(cases, |(session, fault, why)| {
        let out = tempfile::tempdir().unwrap();
        let arguments = format!("--device demo:fault={fault} --junit ci/junit.xml --report ci");
        let mut command = Command::new(program("tapsight"));
        let ran = run(command
            .current_dir(&out)
            .arg("run")
            .arg(Path::new(EXAMPLES).join(session))
            .args(arguments.split(' ')));
        assert_eq!((ran.status, verdicts(&ran)), (1, vec![format!("{session} failed")]), "{}", ran.errors);

        let [junit, page] = ["ci/junit.xml", "ci/report.html"]
            .map(|file| std::fs::read_to_string(out.path().join(file)).unwrap());
        let junit = roxmltree::Document::parse(&junit).unwrap();
        let failure = junit.descendants().find(|node| node.has_tag_name("failure")).unwrap();
        assert!(failure.attribute("message").unwrap().contains(why), "{failure:?}");
        assert!(page.contains(why.rsplit(": ").next().unwrap()) && page.contains("The phone's log"));
        assert!(page.matches("src=\"data:image/jpeg").count() > 4 && !page.contains("src=\"http"));
    });
}

#[test]
fn twins_and_what_is_dimmed_or_absent_are_not_tapped() {
    let plugged = Plugged::new(Android::default());
    let shop = "- open_link: fernway://shop\n";
    let folder = sessions(&[
        ("absent", "- tap: <script>alert(1)</script>\n  timeout: 0s"),
        ("dimmed", &format!("{shop}- tap: Account\n- tap: Sign out\n- tap: Orders\n  timeout: 0s")),
        ("twins", &format!("{shop}- tap: Add\n  timeout: 0s")),
    ]);
    let mut command = Command::new(program("tapsight"));
    command.current_dir(&folder).envs(plugged.server.variables());
    let ran = run(command.args("run . --device adb --report out".split(' ')));
    for (line, why) in ran.lines.iter().zip(["not on the screen", "dimmed", "equally well"]) {
        assert!(line["failure"]["message"].as_str().unwrap().contains(why), "{line}");
    }
    assert_eq!((ran.status, ran.lines.len()), (1, 3), "{}", ran.errors);
    assert_eq!(plugged.inputs().iter().filter(|input| input.starts_with("tap")).count(), 2);
    assert!(!std::fs::read_to_string(folder.path().join("out/report.html")).unwrap().contains("<script"));
}

#[test]
fn a_class_at_a_place_is_tapped_only_if_it_is_there_and_lit() {
    let (shop, title) = ("- open_link: fernway://shop\n", "at: [33%, 21%]");
    let tap = |class: &str| format!("- tap: {{ class: {class}, {title} }}\n  timeout: 0s\n");
    let folder = sessions(&[
        ("another", &format!("{shop}{}", tap("Switch"))),
        (
            "dimmed",
            &format!(
                "{shop}- tap: Account\n- tap: Sign out\n- tap: {{ class: Text, at: [83%, 97.7%] }}\n  timeout: 0s"
            ),
        ),
        ("there", &format!("{shop}{}- assert_visible: Add to cart", tap("Text"))),
    ]);
    let ran = tapsight(folder.path(), "run . --device demo");
    assert_eq!(verdicts(&ran), ["another failed", "dimmed failed", "there passed"], "{:#?}", ran.lines);
    for (line, why) in ran.lines.iter().zip(["not on the screen", "dimmed"]) {
        assert!(line["failure"]["message"].as_str().unwrap().contains(why), "{line}");
    }
}

#[test]
fn variables_come_from_flags_the_environment_a_file_and_the_screen() {
    let folder = sessions(&[(
        "one",
        "- open_link: fernway://${page}
- read: { near: '${plant}', class: Button }
  into: label
- repeat: 2
  steps:
    - tap: { class: Button, near: '${plant}' }
- assert_visible: { text: '${label}', near: Snake plant }
- open_link: fernway://cart
- assert_text: { near: Subtotal }
  equals: ${total}
- assert_text: { near: Subtotal }
  matches: '\\$\\d+\\.00'
- screenshot: cart",
    )]);
    std::fs::write(folder.path().join("vars.yaml"), "\u{feff}page: shop\r\nplant: Yucca\r\ntotal: $1\r\n")
        .unwrap();
    let mut command = Command::new(program("tapsight"));
    command.current_dir(&folder).envs([("TAPSIGHT_VAR_PLANT", "Monstera"), ("TAPSIGHT_VAR_TOTAL", "$2")]);
    let ran =
        run(command.args("run one --device demo:540x1140 --vars vars.yaml --var total=$68.00".split(' ')));
    assert_eq!(ran.status, 0, "{:?} {}", ran.lines, ran.errors);
    assert_eq!(
        Frame::open(&folder.path().join("one/screenshots/cart.png")).unwrap().size(),
        Size::new(540, 1140)
    );
}

#[test]
fn a_secret_is_in_no_output_and_its_field_and_the_keyboard_are_blanked() {
    // Into a field that shows it, which is the worst case.
    let steps = "- tap: Sign in\n- type: ${key}\n  into: Email\n  secret: true\n- screenshot: typed
- assert_text: ${key}\n  equals: other\n  timeout: 0s";
    let folder = sessions(&[("one", steps)]);
    let ran = tapsight(
        folder.path(),
        "run one --device demo:720x1520 --var key=marzipan --junit out/junit.xml --report out",
    );
    assert_eq!(ran.lines[0]["failure"]["message"], "it says “•••”");
    let [junit, page] = ["junit.xml", "report.html"]
        .map(|file| std::fs::read_to_string(folder.path().join("out").join(file)).unwrap());
    assert!(![junit, page, ran.errors, ran.lines[0].to_string()].concat().contains("marzipan"));

    let mut twin = Demo::new(Size::new(720, 1520), Theme::Light);
    twin.tap(middle(&twin, Class::BUTTON, "Sign in"));
    twin.tap(middle(&twin, Class::TEXT_FIELD, "Email"));
    twin.type_text("marzipan");
    let typed = twin.widgets().into_iter().find(|widget| widget.name == "marzipan").unwrap().label.bounds;
    let kept = Frame::open(&folder.path().join("out/screenshots/one/typed.png")).unwrap();
    for area in [typed, twin.keyboard().unwrap().grown(-1.0)] {
        assert!(kept.cropped(&area).rgb().iter().all(|&value| value == 0x80), "{area:?} shows");
    }
}

#[test]
fn nothing_runs_unless_all_can() {
    let folder = sessions(&[
        ("fine", "- screenshot: ran"),
        ("install", "- install: app.apk"),
        ("unset", "- type: ${name}"),
        ("typo", "- tpa: A"),
        ("typo2", "- key: bakc"),
    ]);
    std::fs::write(folder.path().join("install/app.apk"), "PK").unwrap();
    for (arguments, why) in [
        ("install --device demo", "line 4: Install app.apk: the demo phone cannot install"),
        ("unset --device demo", "line 4: ${name} has no value"),
        ("typo typo2 --device demo", "Did you mean `tap`?\nerror: typo2/flow.yaml, line 4"),
        ("nowhere --device demo", "cannot read nowhere"),
        ("--device demo --tag smoke", "no test has the tag smoke"),
        ("--device phone", "is not a device"),
        ("--device demo:9x9", "not an option of the demo phone"),
        ("--device demo --var name", "does not set a variable"),
        ("--device demo --junit fine/flow.yaml/junit.xml", "cannot make the folder"),
    ] {
        let ran = tapsight(folder.path(), &format!("run fine {arguments}"));
        assert!(
            ran.status == 2 && ran.lines.is_empty() && ran.errors.contains(why),
            "{arguments}: {}",
            ran.errors
        );
    }
    let mut command = Command::new(program("tapsight"));
    command.current_dir(EXAMPLES).env("TAPSIGHT_OCR", folder.path());
    assert!(
        run(command.args(["run", "sign-in", "--device", "demo"]))
            .errors
            .contains("line 12: Tap “Sign in”: reading text needs")
    );
    assert!(!folder.path().join("fine/screenshots").exists());
}

#[test]
fn ctrl_c_still_writes_the_reports() {
    let folder = sessions(&[("a", "- screenshot: began\n- wait_for: Never\n  timeout: 10m"), ("b", "")]);
    let mut command = Command::new(program("tapsight"));
    command.current_dir(&folder).args("run . --device demo --junit junit.xml --report out".split(' '));
    let mut running = Running::start(command.stdout(Stdio::null()));
    until("the run", || folder.path().join("out/screenshots/a/began.png").exists());
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", running.0.id())]).status().unwrap().success()
    );
    assert_eq!(running.0.wait().unwrap().code(), Some(1));
    let read = |file: &str| std::fs::read_to_string(folder.path().join(file)).unwrap();
    assert!(read("out/report.html").contains("2 stopped") && read("out/report.html").contains("Launch app."));
    assert_eq!(read("junit.xml").matches("<skipped").count(), 2);
}

fn middle(demo: &Demo, class: Class, name: &str) -> Point {
    let mut widgets = demo.widgets().into_iter();
    widgets.find(|widget| widget.label.class == class && widget.name == name).unwrap().label.bounds.centre()
}

#[test]
fn locate_finds_a_tap_again_or_says_why_not() {
    let folder = tempfile::tempdir().unwrap();
    let save =
        |name: &str, demo: &Demo| std::fs::write(folder.path().join(name), demo.frame().to_png()).unwrap();
    let (light, mut dark) =
        (Demo::new(Size::new(720, 1520), Theme::Light), Demo::new(Size::new(1200, 1920), Theme::Dark));
    save("light.png", &light);
    save("dark.png", &dark);
    let Point { x, y, .. } = middle(&light, Class::BUTTON, "Browse as a guest");
    let ran =
        tapsight(folder.path(), &format!("locate light.png --at {x},{y} --in dark.png --draw drawn.png"));
    let [x_now, y_now] = serde_json::from_value(ran.lines[0]["point"].clone()).unwrap();
    let meant = dark.target_at(middle(&dark, Class::BUTTON, "Browse as a guest")).unwrap();
    assert!(ran.status == 0 && ran.lines[0]["found"] == true && meant.contains(Point::new(x_now, y_now)));
    assert_ne!(Frame::open(&folder.path().join("drawn.png")).unwrap(), dark.frame());

    dark.open_link("fernway://settings");
    save("dark.png", &dark);
    let ran = tapsight(folder.path(), &format!("locate light.png --at {x},{y} --in dark.png"));
    assert!(ran.status == 1 && ran.lines[0]["point"].is_null() && ran.lines[0]["reason"] == "absent");
    let ran = tapsight(folder.path(), "locate light.png --at 9000,-1 --in dark.png");
    assert!(ran.status == 2 && ran.errors.contains("not on the screen"), "{}", ran.errors);
}
