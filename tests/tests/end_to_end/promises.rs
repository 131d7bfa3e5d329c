//! The commands, flags and JSON that scripts may count on, and the commands that the docs show.
//!
//! `UPDATE_PROMISES=1` adds what is new to the fixtures. A flag or a key that has gone from them breaks a promise.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use mockup::{Demo, Theme};
use screen::Size;
use serde_json::Value;
use tapsight_tests::{EXAMPLES, no_adb_variables, program, reached, write_set};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Gives all that the fixture promises, among which `found` must be.
fn promised(fixture: &str, found: &BTreeSet<String>) -> BTreeSet<String> {
    static FILES: Mutex<()> = Mutex::new(());
    let (_turn, file) = (
        FILES.lock().unwrap_or_else(PoisonError::into_inner),
        Path::new(ROOT).join("tests/fixtures").join(fixture),
    );
    let mut all = BTreeSet::from_iter(std::fs::read_to_string(&file).unwrap().lines().map(String::from));
    if std::env::var_os("UPDATE_PROMISES").is_some() {
        all.extend(found.iter().cloned());
        std::fs::write(file, String::from_iter(all.iter().map(|line| format!("{line}\n")))).unwrap();
    }
    let new = Vec::from_iter(found.difference(&all));
    assert!(
        new.is_empty(),
        "not in {fixture}: {new:#?}. Unless a key has gone or changed its type, set UPDATE_PROMISES=1"
    );
    all
}

/// Every line that any test gets from the command line comes here: each object's keys, and each value's type.
pub(crate) fn check_json(command: &str, lines: &[Value]) {
    fn describe(path: &str, value: &Value, shapes: &mut BTreeSet<String>) {
        let shape = match value {
            Value::Null => return,
            Value::Bool(_) => "boolean".into(),
            Value::Number(_) => "number".into(),
            Value::String(_) => "string".into(),
            Value::Array(items) => {
                return items.iter().for_each(|item| describe(&format!("{path}[]"), item, shapes));
            }
            Value::Object(fields) => {
                fields.iter().for_each(|(key, value)| describe(&format!("{path}.{key}"), value, shapes));
                format!(
                    "{{{}}}",
                    Vec::from_iter(BTreeSet::from_iter(fields.keys().map(String::as_str))).join(",")
                )
            }
        };
        shapes.insert(format!("{path} {shape}"));
    }
    let mut shapes = BTreeSet::new();
    lines.iter().for_each(|line| describe(command, line, &mut shapes));
    promised("json.txt", &shapes);
}

/// Each command with each of its arguments and flags, from the help.
fn usages(command: &[&str]) -> BTreeSet<String> {
    let help = Command::new(program(command[0])).args(&command[1..]).arg("-h").output().unwrap().stdout;
    let (help, mut all) = (String::from_utf8(help).unwrap(), BTreeSet::from([command.join(" ")]));
    for section in help.split("\n\n") {
        let entries = section.lines().skip(1).filter(|line| !line.starts_with("        ")).map(str::trim);
        for entry in
            entries.filter_map(|line| line.split("  ").next()).filter(|entry| !entry.contains("help"))
        {
            match section.starts_with("Commands:") {
                true => all.extend(usages(&[command, &[entry]].concat())),
                false => _ = all.insert(format!("{} {entry}", command.join(" "))),
            }
        }
    }
    all
}

#[test]
fn no_command_or_flag_has_gone() {
    let found = &usages(&["tapsight"]) | &usages(&["tapsight-studio"]);
    let gone = &promised("commands.txt", &found) - &found;
    assert!(gone.is_empty(), "{gone:#?}");
}

/// The arguments of each `tapsight` in a block of shell.
fn shown_in(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let lines = text.split("```sh\n").skip(1).flat_map(|rest| rest.split("```").next().unwrap().lines());
    let commands =
        lines.filter_map(|line| line.trim_start_matches("target/release/").strip_prefix("tapsight "));
    commands.map(|command| command.split(['#', '>']).next().unwrap().trim().into()).collect()
}

#[test]
fn the_quick_commands_in_the_docs_work_and_the_others_are_well_formed() {
    const SLOW_OR_ON_HARDWARE: [&str; 12] = [
        "ios", "train", "finetune", "explore", "shop", "adb", "rig:", "--rig", "pair", "connect", "--script",
        "imported",
    ];
    let folder = tempfile::tempdir().unwrap();
    let here = |name: &str| folder.path().join(name);
    assert!(Command::new("cp").args(["-r", EXAMPLES]).arg(folder.path()).status().unwrap().success());
    for name in ["recorded.png", "today.png"] {
        std::fs::write(here(name), Demo::new(Size::new(1080, 2400), Theme::Light).frame().to_png()).unwrap();
    }
    let frames = [reached("", Size::new(384, 640))];
    write_set(&frames, &frames, &here("export"));
    std::fs::copy(Path::new(ROOT).join("models/yolov5-mgc-nano.safetensors"), here("my.safetensors"))
        .unwrap();

    let folders = ["docs", "docs/reference", "docs/contributing"].map(|folder| Path::new(ROOT).join(folder));
    let pages = folders.iter().flat_map(|folder| folder.read_dir().unwrap()).map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|kind| kind == "md"));
    let all = BTreeSet::from_iter(
        pages.chain([PathBuf::from(ROOT).join("README.md")]).flat_map(|page| shown_in(&page)),
    );
    assert!(all.len() > 20, "{all:#?}");
    for shown in all {
        let mut command = Command::new(program("tapsight"));
        command.current_dir(&folder).envs(no_adb_variables()).args(shown.split_whitespace());
        // The help comes only after all before it has been understood.
        command.args(SLOW_OR_ON_HARDWARE.iter().any(|word| shown.contains(word)).then_some("--help"));
        let output = command.output().unwrap();
        // There is no adb here for the doctor to find.
        assert_eq!(output.status.code(), Some((shown == "doctor").into()), "{shown}: {output:?}");
    }
}
