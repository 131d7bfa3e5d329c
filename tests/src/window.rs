//! The real window, on a display of its own.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use screen::{Label, Point, Rect, Size};
use serde_json::json;
use tempfile::TempDir;

use crate::server::NO_PROGRAM;
use crate::{Driver, Running, eventually, free_port, program, until};

pub struct Window {
    // Dropped in this order: the window before what it runs on.
    pub driver: Driver,
    /// The parent of the program and its web view.
    pub driver_process: Running,
    _display: Running,
    _home: TempDir,
}

impl Window {
    pub fn open(variables: &[(&str, String)], arguments: &[&str]) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]);
        let (mut display, mut number) =
            (Running::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null())), String::new());
        BufReader::new(display.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();

        let home = tempfile::tempdir().unwrap();
        let (driver_process, port) = Running::serve(|port| {
            let mut driver = Command::new("WebKitWebDriver");
            driver.arg(format!("--port={port}")).envs(variables.iter().cloned()).env("HOME", home.path());
            driver.env("DISPLAY", format!(":{}", number.trim())).env("GDK_BACKEND", "x11");
            driver
                .env("TAURI_WEBVIEW_AUTOMATION", "true")
                .env("NO_AT_BRIDGE", "1")
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            driver
        });
        let driver = Driver::open(port, &program("tapsight-studio"), arguments);
        Self { driver, driver_process, _display: display, _home: home }
    }

    pub fn without_adb(arguments: &[&str]) -> Self {
        Self::open(
            &[("ANDROID_ADB_SERVER_PORT", free_port().to_string()), ("ADB", NO_PROGRAM.into())],
            arguments,
        )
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
