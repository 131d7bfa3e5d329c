//! The real window, on a display of its own.

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use screen::{Label, Point, Rect, Size};
use serde_json::json;
use tempfile::TempDir;

use crate::{Driver, Family, Running, eventually, no_adb_variables, program, until};

pub struct Window {
    // Dropped in this order: the window before what it runs on.
    pub driver: Driver,
    /// The parent of the program and its web view.
    driver_process: Running,
    port: u16,
    _display: Running,
    display_name: String,
    /// What axe-core has found.
    faults: RefCell<Vec<String>>,
    home: TempDir,
}

impl Window {
    pub fn open(variables: &[(&str, String)], arguments: &[&str]) -> Self {
        Self::of(&program("tapsight-studio"), variables, arguments)
    }

    pub fn of(studio: &Path, variables: &[(&str, String)], arguments: &[&str]) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]);
        let (mut display, mut number) =
            (Running::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null())), String::new());
        BufReader::new(display.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();

        let display_name = format!(":{}", number.trim());
        let home = tempfile::tempdir().unwrap();
        let (driver_process, port) = Running::serve(|port| {
            let mut driver = Command::new("WebKitWebDriver");
            driver.arg(format!("--port={port}")).envs(variables.iter().cloned()).env("HOME", home.path());
            driver.env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
            driver.env("DISPLAY", &display_name).env("GDK_BACKEND", "x11");
            driver
                .env("TAURI_WEBVIEW_AUTOMATION", "true")
                .env("NO_AT_BRIDGE", "1")
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            driver
        });
        let driver = Driver::open(port, studio, arguments);
        Self {
            driver,
            driver_process,
            port,
            _display: display,
            display_name,
            faults: RefCell::default(),
            home,
        }
    }

    pub fn without_adb(arguments: &[&str]) -> Self {
        Self::open(&no_adb_variables(), arguments)
    }

    /// For the same user, and with no arguments.
    pub fn restarted(mut self) -> Self {
        self.driver.close();
        self.driver = Driver::open(self.port, &program("tapsight-studio"), &[]);
        self
    }

    /// The program and its web view.
    pub fn family(&self) -> Family {
        Family::of(self.driver_process.0.id()).without_its_head()
    }

    pub fn log(&self) -> String {
        let files = self.home.path().join(".local/share/tapsight/logs").read_dir().unwrap();
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect()
    }

    /// Whatever axe-core finds fails the test at its end. The folder `TAPSIGHT_SHOTS`, if there is one, gets a picture to look at.
    pub fn audit(&self, name: &str) {
        if let Some(folder) = std::env::var_os("TAPSIGHT_SHOTS") {
            let mut grab = Command::new("ffmpeg");
            grab.args([
                "-v",
                "error",
                "-y",
                "-f",
                "x11grab",
                "-draw_mouse",
                "0",
                "-i",
                &self.display_name,
                "-frames:v",
                "1",
            ]);
            assert!(grab.arg(Path::new(&folder).join(format!("{name}.png"))).status().unwrap().success());
        }
        let axe = std::fs::read_to_string(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../ui/node_modules/axe-core/axe.min.js"
        ));
        let faults = "return (await axe.run()).violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`))";
        let found = self.driver.script(&format!("{}\n{faults}", axe.unwrap()), json!([]));
        self.faults
            .borrow_mut()
            .extend(found.as_array().unwrap().iter().map(|fault| format!("{name}: {fault}")));
    }

    #[track_caller]
    pub fn says(&self, selector: &str, text: &str) {
        until(text, || self.driver.text(selector).contains(text));
    }

    pub fn with_elements_listed(self) -> Self {
        self.driver.click(self.driver.place_of("nav button", "Elements"));
        self
    }

    /// The elements in the list, each with its class.
    pub fn listed(&self) -> Vec<(String, Rect)> {
        let body = "return [...document.querySelectorAll('[data-box]')].map(({ dataset }) => [dataset.class, dataset.box.split(',').map(Number)])";
        let rows: Vec<(String, [f32; 4])> =
            serde_json::from_value(self.driver.script(body, json!([]))).unwrap();
        rows.into_iter().map(|(class, [x0, y0, x1, y1])| (class, Rect::new(x0, y0, x1, y1))).collect()
    }

    /// Waits until the detector has found what `label` describes, and gives its box.
    pub fn detected(&self, label: &Label) -> Rect {
        let same =
            |(class, bounds): &(String, Rect)| class == label.class.name() && bounds.iou(&label.bounds) > 0.5;
        eventually(&format!("{label:?} to be detected"), || self.listed().into_iter().find(same)).1
    }

    /// Where a point of a frame of `size` is in the window.
    pub fn place(&self, point: Point, size: Size) -> [f64; 2] {
        self.driver.place_in("main canvas", [point.x / size.width as f32, point.y / size.height as f32])
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let faults = self.faults.take();
        assert!(faults.is_empty() || std::thread::panicking(), "{}", faults.join("\n"));
    }
}
