//! Sessions to export, and the tools that read the exports.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use export::{Export, Format};
use flow::Session;
use locator::{Purpose, describe};
use mockup::Demo;
use perception::{Perception, Reader};
use screen::{Class, Point};
use serde_json::Value;
use tapsight_tests::{Appium, python};
use tempfile::TempDir;

pub(super) const SECRET: &str = "hunter2'\"${x}";
/// Every kind of step but the checks of state.
pub(super) const ORDER: &str = r#"
name: Buy a plant
app: app.tapsight.fernway
tags: [smoke, "007"]
variables: { plant: Agave, password: a default that is a secret }
steps:
  - install: app.apk
  - clear_data
  - grant: [CAMERA]
  - launch
  - run: ../sign-in
  - run: ../dismiss
    optional: true
  - tap: Not now
    optional: true
    timeout: 300ms
  - swipe: up
  - swipe: down
    from: Jade plant
  - drag: { at: [50%, 30%] }
    to: { at: [50%, 80%] }
  - scroll_to: ${plant}
  - tap: { text: Add, near: "${plant}" }
  - open_link: fernway://cart
  - repeat: 2
    steps:
      - double_tap: More
  - long_press: Fewer
  - read: { near: Subtotal }
    into: sum
  - tap: Check out
    timeout: 1s
  - type: "Elm\tOak\n"
    into: Street
  - assert_text: { near: Total }
    equals: ${sum}
    timeout: 1s
  - assert_text: { near: Total }
    matches: \$90\.\d+
  - tap: { class: Check Box, near: I accept the terms }
  - tap: place  ORDER
  - wait_for: Thank you
  - assert_absent: Place order
  - screenshot: done
  - key: recents
  - stop
"#;
const SIGN_IN: &str = r#"
variables: { email: ada@example.com }
steps:
  - tap: Sign in
  - type: typo
    into: Email
  - clear
  - type: ${email}
  - key: tab
  - type: ${password}
    secret: true
  - key: back
  - tap: Sign in
  - assert_visible: Monstera
    optional: true
    timeout: 0s
"#;

pub(super) struct Workspace {
    /// Where the exports are written and run.
    pub folder: TempDir,
    session: PathBuf,
}

impl Workspace {
    pub(super) fn new(flow: &str) -> Self {
        let workspace = Self::around(Path::new("top"));
        let dismiss = "- tap: Not now\n  timeout: 300ms\n- assert_absent: Hear of offers?";
        for (file, text) in [
            ("top/flow.yaml", flow),
            ("top/app.apk", "PK"),
            ("sign-in/flow.yaml", SIGN_IN),
            ("dismiss/flow.yaml", dismiss),
        ] {
            workspace.write(file, text);
        }
        workspace
    }

    pub(super) fn around(session: &Path) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { session: folder.path().join(session), folder }
    }

    pub(super) fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    /// Keeps the look of something that `demo` shows, as a recording would, and taps it.
    pub(super) fn record(&self, look: &str, demo: &mut Demo, (class, name): (Class, &str), selector: Value) {
        let widget =
            demo.widgets().into_iter().rfind(|widget| widget.label.class == class && widget.name == name);
        self.record_at(look, demo, widget.unwrap().label.bounds.centre(), selector);
    }

    pub(super) fn record_at(&self, look: &str, demo: &mut Demo, at: Point, selector: Value) {
        let reader = Reader::open(&Reader::folder()).unwrap();
        let perception = Perception::new(Arc::new(studio::load_detector(None).unwrap()), Some(reader));
        let target =
            describe(&perception.screen(Arc::new(demo.frame())).unwrap(), at, Purpose::Touch).unwrap();
        let (png, mut details) = target.look.unwrap().to_files();
        details["selector"] = selector;
        self.write(&format!("top/targets/{look}.png"), png);
        self.write(&format!("top/targets/{look}.json"), details.to_string());
        demo.tap(at);
    }

    pub(super) fn export(&self, format: Format) -> Export {
        export::export(&Session::open(&self.session).unwrap(), format)
    }

    /// The lines of the top flow that lose something.
    pub(super) fn lossy_lines(&self, format: Format) -> Vec<usize> {
        let losses =
            self.export(format).losses.into_iter().filter(|loss| loss.file.ends_with("top/flow.yaml"));
        let mut lines: Vec<_> = losses.map(|loss| loss.line).collect();
        lines.sort();
        lines.dedup();
        lines
    }

    /// The header and the commands, as Maestro would have them on a screen with these texts.
    pub(super) fn read_by_maestro(&self, shown: &[&str]) -> Vec<Value> {
        let flow = self.write("maestro.yaml", self.export(Format::Maestro).text);
        let parser = Path::new(env!("CARGO_MANIFEST_DIR")).join("reference/maestro.py");
        let ran = python()
            .arg(parser)
            .arg(flow)
            .args(shown)
            .envs([("MAESTRO_VAR_PASSWORD", SECRET), ("MAESTRO_VAR_SUM", "$90.00")])
            .output()
            .unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        serde_json::from_slice(&ran.stdout).unwrap()
    }

    /// On a failure, what pytest printed.
    pub(super) fn run_by_pytest(&self, appium: &Appium, secret: Option<&str>) -> Result<(), String> {
        let script = self.write("test_export.py", self.export(Format::Appium).text);
        let mut pytest = python();
        pytest
            .args(["-B", "-m", "pytest", "-p", "no:cacheprovider"])
            .arg(script)
            .current_dir(self.folder.path());
        pytest.envs([("APPIUM_URL", appium.url.as_str()), ("no_proxy", "127.0.0.1")]);
        let ran = pytest.envs(secret.map(|secret| ("TAPSIGHT_VAR_PASSWORD", secret))).output().unwrap();
        let printed = String::from_utf8_lossy(&ran.stdout).into_owned();
        if ran.status.success() && printed.contains("1 passed") { Ok(()) } else { Err(printed) }
    }
}
