//! Flows as people write them, well and badly, and what editing does to their text.
#![cfg(test)]

use std::path::{Path, PathBuf};

use tapsight_flow::{Editor, Session};
use tempfile::TempDir;

fn session(text: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let workspace = tempfile::tempdir().unwrap();
    let folder = workspace.path().join("sessions/one");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("flow.yaml"), text).unwrap();
    (workspace, folder)
}

fn sentences(folder: &Path) -> Vec<String> {
    Editor::open(folder).unwrap().list().into_iter().map(|step| step.sentence).collect()
}

fn text(folder: &Path) -> String {
    std::fs::read_to_string(folder.join("flow.yaml")).unwrap()
}

#[test]
fn a_bad_flow_is_refused_with_its_line_and_the_fix() {
    let deep = format!("- tap: {}", "[".repeat(5000));
    for (flow, line, fix) in [
        ("- key: back\n- tpa: Go", 2, "Did you mean `tap`?"),
        ("- tap Go", 1, "Write `tap: Go`"),
        ("- tap: Go\n  timeuot: 2s", 2, "Did you mean `timeout`?"),
        ("- tap: Go\n  timeout: 5", 2, "such as 500ms"),
        ("- tap: Go\n  key: back", 2, "Start it with `- `"),
        ("- tap: [Go]", 1, "Write a target"),
        ("- tap:", 1, "Write a target"),
        ("- tap: Order #1", 1, "Put quotes"),
        ("- tap: *Required", 1, "quote"),
        ("steps:\n\t- tap: Go", 2, "Indent with spaces"),
        ("- repeat: often\n  steps: []", 1, "a whole number"),
        ("- repeat: 200\n  steps:\n    - repeat: 200\n      steps: [{ key: back }]", 1, "Repeat less"),
        ("- key: back\n- tap: { look: gone-1 }", 2, "gone-1.png is missing. Restore it"),
        ("- tap: { look: ../../x }", 1, "with no folder"),
        ("- screenshot: ../x", 1, "with no folder"),
        ("- run: ../one", 1, "cycle: one runs one"),
        ("- run: ../../../elsewhere", 1, "outside the workspace"),
        ("- install: /etc/hostname", 1, "outside the workspace"),
        ("- key: back\n<<<<<<< ours\n- tap: A\n=======\n- tap: B\n>>>>>>> theirs", 2, "merge conflict"),
        ("- key: back\r<<<<<<< ours\r- tap: A\r=======\r- tap: B\r>>>>>>> theirs", 2, "merge conflict"),
        ("name: A\nversion: 2\nsteps:\n  - hover: A", 2, "Update Tapsight"),
        ("- launch", 1, "Put `app:"),
        ("- type: hunter2\n  secret: true", 1, "Write `type: ${password}`"),
        ("- assert_text: A\n  matches: (", 2, "no regular expression"),
        ("- assert_on:", 1, "Write a target"),
        ("- assert on: A", 1, "Did you mean `assert_on`?"),
        ("- assert_on: { at: [5%, 5%] }", 1, "only for touches"),
        ("- assert_off: { class: Button }", 1, "`Button` is neither on nor off. Use Switch"),
        ("- assert_on: A\n  on: false", 2, "or `- assert_off: TARGET`"),
        ("- assert_visible: { text: A, state: on }", 1, "write `- assert_on: TARGET`"),
        ("- assert_checked: A", 1, "write `- assert_on: TARGET`"),
        ("- if: Not now\n  then: []", 1, "Write a condition"),
        ("- if: { visible: A }\n  steps: []", 2, "then"),
        ("- assert_true: total == 5", 1, "one variable or script"),
        ("- type: ${1 +}", 1, "not JavaScript"),
        ("- key: back\n- script: |\n    let a = 1;\n    let = = 2;", 4, "not JavaScript"),
        ("- script: setup.js", 1, "`run_script`"),
        ("- run_script: ../../../a.js", 1, "outside the workspace"),
        ("- set:\n    first name: A", 2, "cannot name a variable"),
        ("- while: ${go}\n  max: 99999\n  steps: []", 2, "up to 10000"),
        ("- assert_never: A", 1, "`for:`"),
        ("- location: [91, 0]", 1, "a latitude"),
        ("after:\n  - tpa: A\nsteps: []", 2, "Did you mean `tap`?"),
        ("", 1, "`steps:`"),
        (&deep, 1, ""),
    ] {
        let (_workspace, folder) = session(flow);
        let message = Editor::open(&folder).err().unwrap_or_else(|| panic!("{flow} opened")).to_string();
        assert!(
            message.contains(&format!("flow.yaml, line {line}: ")) && message.contains(fix),
            "{flow}: {message}"
        );
        assert!(!message.contains("hunter2"));
        assert_eq!(text(&folder), flow);
    }
    let refusal = |bytes: &[u8]| Session::open(&session(bytes).1).err().unwrap().to_string();
    assert!(refusal(b"- key: back\n- tap: Caf\xe9").contains("line 2: this is not UTF-8"));
    assert!(refusal(b"- key: back\r- tap: Caf\xe9").contains("line 2: this is not UTF-8"));
    assert!(refusal(&b"- key: back\n".repeat(200_000)).contains("limit of 2 MB"));
}

const COMMENTED: &str = "\u{feff}# Mine
steps:
    # First
    -   tap:   'A'   # odd, and meant

    - type: |
        two
        # lines
    # Last
    - key: back
# Afterwards
tags: [x]
";

#[test]
fn edits_leave_every_other_character_alone() {
    for newline in ["\n", "\r\n"] {
        let original = COMMENTED.replace('\n', newline);
        let (_workspace, folder) = session(&original);
        let mut editor = Editor::open(&folder).unwrap();
        editor.splice(3..3, "- tap: B\n  optional: true").unwrap();
        let added = COMMENTED.replace("back\n", "back\n    - tap: B\n      optional: true\n");
        assert_eq!(text(&folder), added.replace('\n', newline));

        editor.reorder(2, 0).unwrap();
        let last = "    # Last\n    - key: back\n";
        let moved = added.replace(last, "").replace("    # First", &format!("{last}    # First"));
        assert_eq!(text(&folder), moved.replace('\n', newline));

        for index in 0..4 {
            let source = editor.list().swap_remove(index).source;
            editor.splice(index..index + 1, &source).unwrap();
        }
        assert_eq!(text(&folder), moved.replace('\n', newline));
        editor.splice(0..4, "").unwrap();
        assert!(sentences(&folder).is_empty() && text(&folder).contains("# Afterwards"));

        (0..3).for_each(|_| editor.undo().unwrap());
        assert_eq!((text(&folder), editor.history()), (original, [false, true]));
        editor.redo().unwrap();
        assert_eq!(text(&folder), added.replace('\n', newline));
    }
}

#[test]
fn a_carriage_return_on_its_own_ends_a_line() {
    let (_workspace, folder) = session("steps:\r- key: back\n\r- key: home\r");
    Editor::open(&folder).unwrap().reorder(0, 1).unwrap();
    assert_eq!(text(&folder), "steps:\n\n- key: home\n- key: back\n");
}

#[test]
fn a_step_can_be_added_to_any_empty_or_unfinished_flow() {
    for flow in ["steps:", "steps: []\n", "steps:\n# To do\ntags: a\n", "[]", "- key: home"] {
        let (_workspace, folder) = session(flow);
        let mut editor = Editor::open(&folder).unwrap();
        let count = editor.session().step_count();
        editor.splice(count..count, "- key: back").unwrap_or_else(|error| panic!("{flow}: {error}"));
        assert_eq!(sentences(&folder).last().unwrap(), "Press back", "{flow}");
        editor.splice(0..count + 1, "").unwrap();
        assert!(sentences(&folder).is_empty());
    }
}

#[test]
fn what_is_on_disk_is_never_overwritten_unseen() {
    let (_workspace, folder) = session("- tap: A\n");
    let mut editor = Editor::open(&folder).unwrap();
    assert!(editor.splice(0..1, "- tpa: B").unwrap_err().to_string().contains("Did you mean"));
    assert_eq!(text(&folder), "- tap: A\n");
    for (theirs, refusal) in [
        ("- tap: Theirs\n", "another program changed"),
        ("<<<<<<< ours\n", "merge conflict"),
        ("steps: [{ tap: A }]\n", "another program changed"),
        ("steps: [{ tap: A }]\n", "saving would drop"),
    ] {
        std::fs::write(folder.join("flow.yaml"), theirs).unwrap();
        assert!(editor.splice(0..1, "- tap: Ours").unwrap_err().to_string().contains(refusal), "{theirs}");
        assert_eq!(text(&folder), theirs);
    }
}

#[test]
fn the_examples_have_the_schema_of_today() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../sessions/flow.schema.json");
    let kept = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(kept == tapsight_flow::schema(), "renew it: tapsight schema > sessions/flow.schema.json");
}
