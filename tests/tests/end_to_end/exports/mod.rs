//! Exports: Maestro's by the rules of its parser, and Appium's by the real client on the demo app.

mod workspace;

use std::path::Path;

use export::Format;
use mockup::{Demo, Fault, Theme};
use screen::{Class, Size};
use serde_json::{Value, json};
use tapsight_tests::{Appium, EXAMPLES, python};

use self::workspace::{ORDER, SECRET, Workspace};

const SIZE: Size = Size::new(544, 1152);
/// Each is short enough for the demo app's field to show it whole.
const HOSTILE: [&str; 8] = [
    "No",
    "007",
    "$4.50 (a|b)* [c]? ^+",
    r#"It's "É" \ # x: {y}"#,
    "${1 + 1} \\${a} `b` }",
    "'] | //*['",
    "\"\"\"); exit(0) \\",
    "a\u{2028}b \u{202e}🌱",
];

fn appium(fault: Option<Fault>) -> Appium {
    Appium::start(Demo::with_fault(SIZE, Theme::Light, fault))
}

/// The options of each command of this name.
fn all<'a>(commands: &'a [Value], name: &str) -> Vec<&'a Value> {
    commands.iter().filter_map(|command| command.get(name)).collect()
}

fn line_of(start: &str) -> usize {
    ORDER.lines().position(|line| line.starts_with(&format!("  - {start}"))).unwrap() + 1
}

#[test]
fn appium_buys_a_plant_with_or_without_a_pop_up() {
    for fault in [None, Some(Fault::PopUp)] {
        let (workspace, appium) = (Workspace::new(ORDER), appium(fault));
        workspace.run_by_pytest(&appium, Some(SECRET)).unwrap_or_else(|printed| panic!("{printed}"));
        let typed = ["typo", "ada@example.com", SECRET, "Elm", "Oak"].map(|text| json!({ "text": text }));
        assert_eq!(appium.calls("type"), typed);
        assert_eq!(appium.calls("changePermissions")[0]["permissions"], json!(["android.permission.CAMERA"]));
        assert!(workspace.folder.path().join("done.png").is_file());
    }
}

#[test]
fn appiums_own_server_takes_every_step_and_a_link_arrives_whole() {
    let (workspace, appium) = (Workspace::new(ORDER), appium(None).behind_the_real_server());
    workspace.run_by_pytest(&appium, Some(SECRET)).unwrap_or_else(|printed| panic!("{printed}"));
    let link = "https://x/#Intent;a=b;end?c='d' \"$e\" `f`&g=é1\\|";
    let workspace = Workspace::new(&json!([{ "install": "splits" }, { "open_link": link }]).to_string());
    workspace.write("top/splits/base.apk", "PK");
    workspace.run_by_pytest(&appium, None).unwrap_or_else(|printed| panic!("{printed}"));
    assert_eq!(appium.calls("am start"), ["fernway://cart", link]);
}

#[test]
fn maestro_swipes_from_the_edge_by_position() {
    let flow = "- swipe: down\n  from: { text: Browse as a guest, look: low }\n- swipe: up\n  from: { text: Browse as a guest, look: low }";
    let workspace = Workspace::new(flow);
    workspace.record(
        "low",
        &mut Demo::new(SIZE, Theme::Light),
        (Class::BUTTON, "Browse as a guest"),
        Value::Null,
    );
    let commands = workspace.read_by_maestro(&["Browse as a guest"]);
    let [down, up] = all(&commands, "swipe")[..] else { panic!("{commands:?}") };
    assert!(down["start"].is_string() && up["from"].is_object(), "{commands:?}");
}

#[test]
fn appium_fails_on_a_missing_button_a_wrong_total_and_a_missing_secret() {
    for (fault, secret, message) in [
        (Some(Fault::MissingButton), Some(SECRET), "text “Check out”: it is not on the screen"),
        (Some(Fault::WrongTotal), Some(SECRET), "near “Total”: it says “$95.00”"),
        (None, None, "Give it in TAPSIGHT_VAR_PASSWORD"),
    ] {
        let printed = Workspace::new(ORDER).run_by_pytest(&appium(fault), secret).unwrap_err();
        assert!(printed.contains(message), "{printed}");
    }
}

#[test]
fn appium_taps_none_of_several_equal_buttons() {
    let (flow, appium) = ("- tap: Browse as a guest\n- tap: Add\n  timeout: 0s", appium(None));
    assert!(Workspace::new(flow).run_by_pytest(&appium, None).unwrap_err().contains("views match it"));
    assert_eq!(appium.calls("clickGesture").len(), 1);
}

#[test]
fn a_secret_is_in_no_export_and_in_no_failure() {
    for format in [Format::Maestro, Format::Appium] {
        assert!(!Workspace::new(ORDER).export(format).text.contains("a default that"));
    }
    for failing in ["open_link: nothing://${password}", "assert_visible: a${password}\n  timeout: 0s"] {
        let workspace = Workspace::new(&format!("- run: ../sign-in\n- {failing}"));
        let printed = workspace.run_by_pytest(&appium(None), Some(SECRET)).unwrap_err();
        assert!(printed.contains("${TAPSIGHT_VAR_PASSWORD}") && !printed.contains("hunter2"), "{printed}");
    }
}

#[test]
fn maestro_accepts_every_kind_of_step() {
    let commands = Workspace::new(ORDER).read_by_maestro(&["Agave", "Add", "Not now", "$90.00", "$90x00"]);
    assert_eq!(
        commands[0],
        json!({ "appId": mockup::DEMO_APP, "name": "Buy a plant", "tags": ["smoke", "007"] })
    );
    assert_eq!(
        commands[1]["assertTrue"],
        json!({ "condition": "true", "label": "MAESTRO_VAR_PASSWORD is set" })
    );
    assert_eq!(all(&commands, "launchApp")[0]["permissions"], json!({}));
    let secret = json!({ "text": SECRET, "label": "Type a secret" });
    assert_eq!(json!(all(&commands, "inputText")), json!(["typo", "ada@example.com", secret, "Elm", "Oak"]));
    assert_eq!(json!(all(&commands, "pressKey")), json!(["tab", "back", "tab", "enter"]));
    let wait = json!({ "extendedWaitUntil": { "visible": { "text": ["Not now"] }, "timeout": 300 } });
    let tap = json!({ "tapOn": { "text": ["Not now"], "retryTapIfNoChange": false } });
    assert_eq!(*all(&commands, "runFlow")[2], json!({ "optional": true, "commands": [wait, tap] }));
    assert_eq!(all(&commands, "repeat")[0]["times"], 2);
    let in_row = json!({ "containsChild": { "text": ["Agave"] } });
    assert!(
        all(&commands, "tapOn").iter().any(|tap| tap["text"] == json!(["Add"]) && tap["childOf"] == in_row)
    );
    let total = json!({ "text": ["$90.00"] });
    assert_eq!(all(&commands, "extendedWaitUntil")[1]["visible"], total);
    assert_eq!(*all(&commands, "assertVisible")[0], total);
    // The read, the check box and the key.
    assert_eq!(all(&commands, "assertTrue").iter().filter(|check| check["condition"] == "false").count(), 3);
}

#[test]
fn each_step_that_loses_something_is_listed() {
    let (workspace, total) = (Workspace::new(ORDER), line_of("assert_text"));
    let in_both =
        ["install", "tap: { text: Add", "read", "tap: { class", "assert_absent", "screenshot"].map(line_of);
    let in_maestro = ["swipe: down", "drag", "key: recents"].map(line_of);
    for (format, more) in [(Format::Appium, &[][..]), (Format::Maestro, &in_maestro)] {
        let mut lines = [&in_both, &[total, total + 3][..], more].concat();
        lines.sort();
        assert_eq!(workspace.lossy_lines(format), lines, "{format:?}");
    }
}

#[test]
fn a_recorded_target_goes_by_its_selector_or_its_text_or_its_position() {
    let flow = "- tap: { text: Sign in, look: button }
- type: a@b
  into: { look: email }
- assert_text: { look: email }
  equals: a@b
- key: back
- tap: { look: back }
- tap: { text: Browse as a guest, look: button }
- tap: { look: search }
  optional: true
- tap: { look: search }
- assert_visible: { look: search }";
    let (workspace, demo) = (Workspace::new(flow), &mut Demo::new(SIZE, Theme::Light));
    let id = format!("{}:id/email", mockup::DEMO_APP);
    workspace.record("button", demo, (Class::BUTTON, "Sign in"), json!({ "text": "Sign in" }));
    workspace.record("email", demo, (Class::TEXT_FIELD, "Email"), json!({ "id": id }));
    workspace.record("back", demo, (Class::ICON, "Back"), json!({ "description": "Back" }));
    demo.open_link("fernway://shop");
    workspace.record("search", demo, (Class::ICON, "Search"), Value::Null);
    assert_eq!(workspace.lossy_lines(Format::Appium), [9, 11, 12]);
    // Maestro also needs an app, which is a loss of the whole flow.
    assert_eq!(workspace.lossy_lines(Format::Maestro), [1, 9, 11, 12]);

    let commands = workspace.read_by_maestro(&["Sign in", &id, "Back", "Browse as a guest", "a@b", "A@B"]);
    let taps = all(&commands, "tapOn");
    let names = [&taps[0]["text"], &taps[1]["id"], &taps[2]["text"], &taps[3]["text"]];
    assert_eq!(json!(names), json!([["Sign in"], [id], ["Back"], ["Browse as a guest"]]));
    assert!(taps[4]["point"].as_str().unwrap().ends_with('%') && taps.len() == 5);
    assert_eq!(*all(&commands, "assertVisible")[0], json!({ "id": [id], "text": ["a@b"] }));

    let appium = appium(None);
    workspace.run_by_pytest(&appium, None).unwrap_or_else(|printed| panic!("{printed}"));
    assert!(appium.shows("Name of a plant") && appium.calls("clickGesture").len() == 5);
}

#[test]
fn maestro_tells_a_recorded_row_by_its_position_unless_it_was_edited() {
    let flow = "- tap: { text: Add, near: Monstera, look: add }
- tap: { text: Add, near: Aloe vera, look: add }
- tap: { text: Add, look: add }";
    let (workspace, demo) = (Workspace::new(flow), &mut Demo::new(SIZE, Theme::Light));
    demo.open_link("fernway://shop");
    let row = demo
        .widgets()
        .into_iter()
        .filter(|widget| widget.name == "Add" && widget.label.class == Class::BUTTON)
        .nth(1)
        .unwrap();
    workspace.record_at("add", demo, row.label.bounds.centre(), Value::Null);
    let commands = workspace.read_by_maestro(&["Add", "Monstera", "Aloe vera"]);
    let [recorded, edited, bare] = all(&commands, "tapOn")[..] else { panic!("{commands:?}") };
    assert_eq!(*all(&commands, "assertVisible")[0], json!({ "text": ["Monstera"] }));
    assert!(recorded["point"].is_string() && bare == recorded);
    assert_eq!(edited["childOf"]["containsChild"]["text"], json!(["Aloe vera"]));
}

#[test]
fn appium_reads_the_state_of_a_control_or_of_the_one_in_a_row() {
    let flow = "- open_link: fernway://settings
- assert_on: Watering reminders
- assert_off: { class: Switch, near: Save data }
- assert_off: { class: Radio Button, near: Inches, look: inches }
- tap: Inches
- assert_on: { class: Radio Button, near: Inches, look: inches }
- assert_off: { text: Centimetres, look: label }";
    let (workspace, demo) = (Workspace::new(flow), &mut Demo::new(SIZE, Theme::Light));
    demo.open_link("fernway://settings");
    workspace.record("inches", demo, (Class::RADIO_BUTTON, "Inches"), Value::Null);
    workspace.record("label", demo, (Class::TEXT, "Centimetres"), Value::Null);
    workspace.run_by_pytest(&appium(None), None).unwrap_or_else(|printed| panic!("{printed}"));
    for (step, message) in [
        ("assert_on: Dark theme", "it is off, not on"),
        ("assert_off: Centimetres", "it is on, not off"),
        ("assert_off: Units", "no control belongs to it"),
        ("assert_off: { class: Switch }", "controls belong to it"),
    ] {
        let workspace = Workspace::new(&format!("- open_link: fernway://settings\n- {step}\n  timeout: 0s"));
        let printed = workspace.run_by_pytest(&appium(None), None).unwrap_err();
        assert!(printed.contains(message), "{printed}");
    }
}

#[test]
fn parts_of_texts_ids_order_and_sides_are_exported() {
    let flow = "- tap: { matches: Sign i. }
- type: a@b
  into: { id: email }
- open_link: fernway://shop
- tap: { text: Add, index: 1 }
- tap: { text: Added, near: { contains: Monst } }
- open_link: fernway://cart
- assert_text: { right_of: Subtotal }
  equals: $68.00";
    let workspace = Workspace::new(flow);
    workspace.run_by_pytest(&appium(None), None).unwrap_or_else(|printed| panic!("{printed}"));
    let commands = workspace.read_by_maestro(&["Sign in", "email", "Add", "Added", "Monstera"]);
    let taps = all(&commands, "tapOn");
    assert_eq!(json!([taps[0]["text"], taps[1]["id"], taps[2]["index"]]), json!([["Sign in"], ["email"], 1]));
    assert_eq!(taps[3]["childOf"]["containsChild"]["text"], json!(["Monstera"]));
    assert!(!Workspace::new("- tap: { icon: back }").export(Format::Appium).is_complete);
}

#[test]
fn conditions_loops_retries_and_hooks_are_exported() {
    let flow = "app: app.tapsight.fernway
before:
  - set: { page: shop }
steps:
  - tap: Sign in
  - tap: { id: email }
  - hide_keyboard
  - if: { platform: android, absent: Nothing }
    then: [{ open_link: 'fernway://${page}' }]
    else: [{ fail: no }]
  - while: { absent: Cart (2) }
    timeout: 0s
    max: 2
    steps: [{ tap: { text: Add, index: 0 } }]
  - retry: 2
    steps:
      - tap: { text: Add, index: 0 }
      - assert_visible: Cart (4)
        timeout: 0s
  - assert_never: Nothing
    for: 100ms
  - fail: the end
after:
  - screenshot: done";
    let (workspace, appium) = (Workspace::new(flow), appium(None));
    let printed = workspace.run_by_pytest(&appium, None).unwrap_err();
    assert!(
        printed.contains("Missed: the end")
            && appium.shows("Cart (4)")
            && workspace.folder.path().join("done.png").is_file(),
        "{printed}"
    );

    let script = "  - script: output.twice = page + page\n  - type: ${output.twice.length}\n";
    let commands = Workspace::new(&flow.replace("  - assert_never: Nothing\n    for: 100ms\n", script))
        .read_by_maestro(&["Nothing"]);
    assert_eq!(commands[0]["onFlowComplete"], json!([{ "takeScreenshot": "done" }]));
    let branch = all(&commands, "runFlow")[0];
    assert_eq!(branch["when"], json!({ "platform": "android", "notVisible": { "text": ["Nothing"] } }));
    assert_eq!(branch["commands"][1]["openLink"], "fernway://shop");
    assert_eq!(
        json!([all(&commands, "retry")[0]["maxRetries"], all(&commands, "inputText")[0]]),
        json!([2, "8"])
    );
}

#[test]
fn real_losses_come_before_notes() {
    let losses = Workspace::new("- clear\n- key: recents\n- stop: a.b").export(Format::Maestro).losses;
    assert_eq!(Vec::from_iter(losses.iter().map(|loss| (loss.line, loss.is_minor))), [(2, false), (1, true)]);
}

#[test]
fn maestro_selects_a_control_by_checked() {
    let flow = "- assert_on: { look: switch }
- assert_on: { class: Switch, near: Save data }
- assert_off: { class: Radio Button, near: Inches }
- assert_on: Inches
  timeout: 1s
- assert_off: { class: Switch }";
    let (workspace, demo) = (Workspace::new(flow), &mut Demo::new(SIZE, Theme::Light));
    demo.open_link("fernway://settings");
    workspace.record("switch", demo, (Class::SWITCH, "Save data"), json!({ "id": "save" }));
    let inches = |checked: bool| json!({ "text": ["Inches"], "checked": checked });
    let expected = [
        json!({ "assertVisible": { "id": ["save"], "checked": true } }),
        json!({ "assertVisible": { "childOf": { "containsChild": { "text": ["Save data"] } }, "checked": true } }),
        json!({ "assertVisible": inches(false) }),
        json!({ "assertNotVisible": inches(true) }),
        json!({ "extendedWaitUntil": { "visible": inches(true), "timeout": 1000 } }),
    ];
    assert_eq!(workspace.read_by_maestro(&["save", "Save data", "Inches"])[1..], expected);
    assert_eq!(workspace.lossy_lines(Format::Maestro), [1, 2, 3, 4, 6]);
}

#[test]
fn the_examples_are_accepted_by_maestro_and_pass_in_appium() {
    let folders = Path::new(EXAMPLES).read_dir().unwrap().map(|entry| entry.unwrap().path());
    for example in folders.filter(|path| path.is_dir()) {
        let workspace = Workspace::around(&example);
        assert!(!all(&workspace.read_by_maestro(&[]), "tapOn").is_empty());
        workspace.run_by_pytest(&appium(None), None).unwrap_or_else(|printed| panic!("{printed}"));
    }
}

#[test]
fn text_stays_text_as_it_is_written_in_a_variable_and_when_read() {
    let written = |text: &str| text.replace("${", "$${");
    let (mut steps, mut variables) =
        (vec![json!({ "tap": "Sign in" }), json!({ "tap": "Email" })], json!({}));
    for (index, text) in HOSTILE.into_iter().enumerate() {
        variables[format!("v{index}")] = text.into();
        for text in [written(text), format!("${{v{index}}}")] {
            steps.extend([json!("clear"), json!({ "type": text }), json!({ "assert_visible": text })]);
        }
    }
    let name = format!("{} test_session\n    # The steps go here.", HOSTILE.join(" "));
    let workspace =
        Workspace::new(&json!({ "name": name, "variables": variables, "steps": steps }).to_string());
    let twice: Vec<_> = HOSTILE.into_iter().flat_map(|text| [text; 2]).collect();

    let commands = workspace.read_by_maestro(&[&HOSTILE[..], &["2", "$4x50 a c"]].concat());
    assert_eq!(commands[0]["name"], name);
    assert_eq!(json!(all(&commands, "inputText")), json!(twice));
    let matches: Vec<_> = twice.iter().map(|text| json!({ "text": [text] })).collect();
    assert_eq!(json!(all(&commands, "assertVisible")), json!(matches));

    let appium = appium(None);
    workspace.run_by_pytest(&appium, None).unwrap_or_else(|printed| panic!("{printed}"));
    assert_eq!(appium.calls("type").iter().map(|call| &call["text"]).collect::<Vec<_>>(), twice);

    let flow = json!([{ "read": HOSTILE[2], "into": "class" }, { "assert_visible": "\\${class}}" }]);
    let wanted = format!("\\{}}}", HOSTILE[2]);
    let commands = Workspace::new(&flow.to_string()).read_by_maestro(&[HOSTILE[2], &wanted]);
    assert_eq!(all(&commands, "assertVisible")[0]["text"], json!([wanted]));
}

#[test]
fn maestro_is_given_nothing_that_the_phones_shell_would_run() {
    let flow = json!([
        { "open_link": "a://\"$(b)`c`\\?d=${password}" },
        { "stop": "a.b; reboot" },
        { "grant": "CAMERA; reboot", "app": "a.b" },
    ]);
    let commands = Workspace::new(&flow.to_string()).read_by_maestro(&[]);
    assert_eq!(commands[0]["appId"], "a.b");
    assert_eq!(commands[2]["openLink"], "a://%22%24(b)%60c%60%5C?d=hunter2'%22%24{x}");
    assert_eq!([&commands[3], &commands[4]].map(|refused| &refused["assertTrue"]["condition"]), ["false"; 2]);
}

#[test]
fn blocks_with_nothing_in_them_are_still_valid() {
    let workspace =
        Workspace::new("- repeat: 0\n  steps: [{ key: back }]\n- repeat: 2\n  optional: true\n  steps: []");
    assert_eq!(workspace.read_by_maestro(&[])[1..], ["waitForAnimationToEnd"]);
    workspace.run_by_pytest(&appium(None), None).unwrap();
}

#[test]
fn the_script_passes_a_linter() {
    let workspace = Workspace::new(ORDER);
    let script = workspace.write("test_export.py", workspace.export(Format::Appium).text);
    let ran = python()
        .args(["-m", "ruff", "check", "--isolated", "--no-cache"])
        .arg(script)
        .current_dir(workspace.folder.path())
        .output()
        .unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stdout));
}
