//! `tapsight import`, from Maestro.

use std::path::Path;

use tapsight_tests::EXAMPLES;
use tapsight_tests::daemon::Android;
use tempfile::TempDir;

use crate::command_line::tapsight;
use crate::language::on_adb;
use crate::plugged::Plugged;

const HEADER: &str = "appId: app.tapsight.fernway\n";

fn workspace(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        flow::write_in(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    folder
}

#[test]
fn a_workspace_with_sub_flows_hooks_and_scripts_is_imported_and_passes() {
    let buy = format!(
        "\u{feff}{HEADER}tags: [smoke]
env:
  PLANT: ${{PLANT || 'Monstera'}}
onFlowStart:
  - runScript: ../scripts/data.js
onFlowComplete:
  - takeScreenshot: shots/done.png
---
- launchApp:
    clearState: true
- runFlow:
    file: parts/sign-in.yml
    env:
      EMAIL: ${{output.user.email}}
- runFlow:
    when:
      platform: iOS
    commands:
      - tapOn: Never
# An icon, by its description.
- assertVisible: Search
- repeat:
    times: ${{output.count}}
    commands:
      - tapOn:
          text: add(ed)?
          childOf:
            containsChild: ${{PLANT}}
- openLink: fernway://cart
- assertVisible: \\$6[0-9]\\.00
- assertNotVisible: .*Snake.*
- copyTextFrom: Sub.*
- assertTrue: ${{maestro.copiedText == 'Subtotal'}}
"
    );
    let sign_in = format!(
        "{HEADER}---
- tapOn: Sign in
- tapOn: {{ id: 'e.*l' }}
- inputText: ${{EMAIL}}
- tapOn: {{ id: password }}
- inputText: ${{MAESTRO_PASSWORD}}
- hideKeyboard
- retry:
    commands:
      - tapOn: Sign in
"
    );
    let folder = workspace(&[
        (".maestro/flows/buy.yaml", &buy.replace('\n', "\r\n")),
        (".maestro/flows/parts/sign-in.yml", &sign_in),
        (".maestro/scripts/data.js", "output.user = { email: 'ada@example.com' }; output.count = 2"),
        (".maestro/config.yaml", "flows: [flows/*]"),
    ]);
    let ran = tapsight(folder.path(), "import .maestro --from maestro --out new");
    assert!(
        ran.status == 0 && ran.lines.len() == 2 && ran.errors.is_empty(),
        "{:?} {}",
        ran.lines,
        ran.errors
    );
    assert_eq!(
        [&ran.lines[0]["flow"], &ran.lines[0]["session"]],
        [".maestro/flows/buy.yaml", "new/flows/buy/flow.yaml"]
    );
    let read = |file: &str| std::fs::read_to_string(folder.path().join(file)).unwrap();
    assert!(
        read("new/flows/buy/flow.yaml").contains("# An icon, by")
            && read("new/flows/parts/sign-in.yaml").contains("secret: true")
    );

    let ran = on_adb(
        &Plugged::new(Android::default()),
        folder.path(),
        "run new --device adb --var MAESTRO_PASSWORD=fern-42",
    );
    assert_eq!((ran.status, ran.lines.len()), (0, 1), "{:#?} {}", ran.lines, ran.errors);
    assert!(folder.path().join("new/flows/buy/screenshots/shots-done.png").exists());

    std::fs::write(folder.path().join("new/flows/buy/flow.yaml"), "mine").unwrap();
    let ran = tapsight(folder.path(), "import .maestro --from maestro --out new");
    assert!(
        ran.status == 2
            && ran.errors.contains("Nothing was written")
            && read("new/flows/buy/flow.yaml") == "mine"
    );
}

#[test]
fn what_is_lost_names_its_line_and_fails() {
    let lost = [
        "assertWithAI: It looks right",
        "tapOn: { point: '100,200' }",
        "tapOn: { text: A, focused: true }",
        "assertVisible: (?!A).*",
        "runFlow: gone.yaml",
        "evalScript: ${output.a = faker.name()}",
        "assertTrue: ${a} == 1",
        "launchApp: { novel: true }",
    ];
    let flow = format!("{HEADER}---\n{}", String::from_iter(lost.map(|command| format!("- {command}\n"))));
    let folder = workspace(&[
        ("in/a.yaml", &flow),
        ("in/b.yaml", "appId: a.b\n---\n- tapOn: [A"),
        ("in/other.yaml", "name: no flow"),
    ]);
    let ran = tapsight(folder.path(), "import in --from maestro --out new");
    let lines = |flow: usize| {
        Vec::from_iter(
            ran.lines[flow]["losses"].as_array().unwrap().iter().map(|loss| loss["line"].as_u64().unwrap()),
        )
    };
    assert_eq!((ran.status, ran.lines.len(), lines(0), lines(1).len()), (0, 2, Vec::from_iter(3..11), 1));
    let test = std::fs::read_to_string(folder.path().join("new/a/flow.yaml")).unwrap();
    assert_eq!(test.matches("- fail: ").count(), lost.len());
    let ran = tapsight(folder.path(), "run new --device demo:540x1140");
    assert!(
        ran.lines.len() == 2 && ran.lines.iter().all(|line| line["verdict"] == "failed"),
        "{}",
        ran.errors
    );
    assert!(
        tapsight(folder.path(), "import in/other.yaml --from maestro --out more")
            .errors
            .contains("no Maestro flow")
    );
}

#[test]
fn a_text_is_a_pattern_as_in_maestro() {
    let cases = [
        ("Order #1.", "tap: \"Order #1.\""),
        ("'.*2 items.*'", "tap: { contains: \"2 items\" }"),
        ("'Pay \\$4\\.50'", "tap: Pay $4.50"),
        ("Delete it?", "tap: \"Delete it?\""),
        ("Cart (2)", r#"tap: { matches: "(?i)Cart (2)|Cart \\(2\\)" }"#),
        ("Yes|OK", "tap: { matches: \"(?i)Yes|OK\" }"),
        ("1) Start", "tap: \"1) Start\""),
        ("'\\$${price}'", "tap: \"${'$'}${price}\""),
        ("'\\${price}'", "tap: \"$${price}\""),
    ];
    let flow =
        format!("{HEADER}---\n{}", String::from_iter(cases.map(|(text, _)| format!("- tapOn: {text}\n"))))
            .replace("Order #1.", "'Order #1.'");
    let folder = workspace(&[("a.yaml", &flow)]);
    assert_eq!(tapsight(folder.path(), "import a.yaml --from maestro --out new").errors, "");
    let test = std::fs::read_to_string(folder.path().join("new/a/flow.yaml")).unwrap();
    assert_eq!(
        Vec::from_iter(test.lines().filter_map(|line| line.strip_prefix("  - "))),
        cases.map(|(_, step)| step)
    );
}

#[test]
fn the_examples_pass_after_a_round_trip() {
    let folder = workspace(&[("maestro/README", "")]);
    for example in ["buy-a-plant", "sign-in", "sign-out"] {
        let source = Path::new(EXAMPLES).join(example);
        assert_eq!(
            tapsight(
                folder.path(),
                &format!("export {} --to maestro --out maestro/{example}.yaml", source.display())
            )
            .status,
            0
        );
    }
    assert_eq!(tapsight(folder.path(), "import maestro --from maestro --out new").errors, "");
    let ran = tapsight(folder.path(), "run new --device demo");
    assert_eq!((ran.status, ran.lines.len()), (0, 3), "{:#?} {}", ran.lines, ran.errors);
}
