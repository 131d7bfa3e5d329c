//! `tapsight mcp`, through the official Python client.

use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};
use tapsight_tests::{no_adb_variables, program, python};

use crate::command_line::tapsight;

const SECRET: &str = "marzipan-77";

/// Each call has its tool, its arguments, whether it should fail, and words of its answer. Returns the answers.
fn converse(workspace: &Path, options: &[&str], calls: &[(&str, Value, bool, &str)]) -> Vec<Value> {
    let mut client = python();
    client.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/reference/mcp_client.py")).arg(program("tapsight"));
    client.args(["mcp", "--workspace"]).arg(workspace).args(options);
    client.envs(no_adb_variables()).env("TAPSIGHT_VAR_WORD", SECRET);
    let mut client = client.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines = String::from_iter(
        calls.iter().map(|(tool, arguments, ..)| format!("{}\n", json!([tool, arguments]))),
    );
    client.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let printed = String::from_utf8(client.wait_with_output().unwrap().stdout).unwrap();
    assert!(!printed.contains("marzipan") && !printed.contains("napizram"), "{printed}");
    let answers =
        Vec::from_iter(printed.lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(answers.len(), calls.len(), "{printed}");
    for ((tool, arguments, fails, words), answer) in calls.iter().zip(&answers) {
        let text = answer["text"].as_str().unwrap();
        assert!(answer["failed"] == *fails && text.contains(words), "{tool} {arguments}: {text}");
    }
    answers
}

fn step<'a>(source: &str, fails: bool, words: &'a str) -> (&'a str, Value, bool, &'a str) {
    ("run_step", json!({ "step": source }), fails, words)
}

#[test]
fn an_agents_steps_become_a_test_that_replays_without_it() {
    let workspace = tempfile::tempdir().unwrap();
    let calls = [
        ("save_test", json!({ "name": "Buy" }), true, "Call run_step"),
        step("launch: app.tapsight.fernway", false, "\"Browse as a guest\""),
        step("- tap: Browse as a guest", false, "kept as step 2"),
        ("read_screen", json!({ "picture": true }), false, "\"Monstera\""),
        ("try_selector", json!({ "selector": "Add" }), false, "{ text: Add, near: Monstera }"),
        step("tap: Monstra\ntimeout: 0s", true, "“Monstera”"),
        step("tpa: Add", true, "step_reference"),
        step("- key: back\n- key: back", true, "exactly one"),
        step("tap: { text: Add, near: Monstera }", false, "kept as step 3"),
        step("tap: { contains: Cart }", false, "Subtotal"),
        (
            "run_step",
            json!({ "step": "read: { near: Subtotal }\ninto: total", "keep": false }),
            false,
            "total = \"$34.00\"",
        ),
        step("{ assert_text: { near: Subtotal }, equals: $34.00 }", false, "kept as step 5"),
        step("key: back", false, "kept as step 6"),
        ("forget_steps", json!({ "last": 1 }), false, "5 steps"),
        ("save_test", json!({ "name": "../Buy" }), true, "cannot name"),
        ("save_test", json!({ "name": "Buy" }), false, "near: Monstera, look: add-monstera-1"),
        ("save_test", json!({ "name": "Buy" }), false, "{ contains: Cart }"),
        step("clear_data: app.tapsight.fernway", false, ""),
        ("run_tests", json!({ "names": ["Sell"] }), true, "\"Buy\""),
        ("run_tests", json!({}), false, "Passed \"Buy\""),
    ];
    let answers = converse(workspace.path(), &["--device", "demo"], &calls);
    assert!(answers[3]["pictures"] == 1 && answers[3]["text"].as_str().unwrap().len() < 3500);
    let names = workspace.path().join("sessions").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(
        std::collections::BTreeSet::from_iter(names),
        ["Buy", "flow.schema.json"].map(Into::into).into()
    );
    assert_eq!(tapsight(workspace.path(), "run sessions --device demo:1080x2400,dark").status, 0);

    let again = [step("key: back", false, ""), ("save_test", json!({ "name": "Buy" }), true, "is taken")];
    converse(workspace.path(), &["--device", "demo"], &again);
}

#[test]
fn an_agent_gets_no_secret_no_arm_and_no_file_outside_its_workspace() {
    let workspace = tempfile::tempdir().unwrap();
    let calls = [
        ("read_screen", json!({}), true, "list_devices"),
        ("list_devices", json!({}), false, "demo"),
        ("use_device", json!({ "device": "rig:demo" }), true, "--device rig:demo"),
        ("use_device", json!({ "device": "demo:720x1520" }), false, ""),
        ("step_reference", json!({}), false, "${word}"),
        step("tap: Sign in", false, "Email"),
        step("type: ${word}\ninto: Email", false, "Password"),
        step("set: { other: \"${[...word].reverse().join('')}\" }", false, "other = \"•••\""),
        step("assert_visible: ${other}\ntimeout: 0s", true, "not on the screen"),
        step("type: ${pin}", true, "has no value"),
        step("run: ../../../elsewhere.yaml", true, "outside the workspace"),
        step("screenshot: ../../../shot", true, "no folder"),
        ("save_test", json!({ "name": "Sign in" }), false, "secrets: [word]"),
    ];
    converse(workspace.path(), &[], &calls);
    let other = [("use_device", json!({ "device": "demo:dark" }), true, "for demo alone")];
    converse(workspace.path(), &["--device", "demo"], &other);
}
