//! As much of WebDriver as the window's tests use.

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// WebDriver's characters for keys that type none.
pub mod key {
    pub const TAB: char = '\u{e004}';
    pub const ENTER: char = '\u{e006}';
    pub const ESCAPE: char = '\u{e00c}';
    pub const PAGE_DOWN: char = '\u{E00F}';
    pub const END: char = '\u{e010}';
    pub const DELETE: char = '\u{e017}';
    pub const DOWN: char = '\u{e015}';
    pub const RIGHT: char = '\u{e014}';
    pub const F1: char = '\u{e031}';
    pub const SHIFT: char = '\u{e008}';
    pub const CONTROL: char = '\u{e009}';
}

const PATIENCE: Duration = Duration::from_secs(180);

pub struct Driver {
    agent: ureq::Agent,
    session: String,
    /// When the program was asked for.
    pub opened: Instant,
}

impl Driver {
    pub(crate) fn open(port: u16, binary: &Path, arguments: &[&str]) -> Self {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(PATIENCE)).max_idle_connections(0).build().into();
        let mut driver =
            Self { agent, session: format!("http://127.0.0.1:{port}/session"), opened: Instant::now() };
        let options = json!({ "webkitgtk:browserOptions": { "binary": binary, "args": arguments } });
        let opened = driver.post("", json!({ "capabilities": { "alwaysMatch": options } }));
        driver.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        driver.post("/timeouts", json!({ "script": PATIENCE.as_millis() as u64 }));
        driver
    }

    pub(crate) fn close(&self) {
        self.agent.delete(&self.session).call().ok();
    }

    /// Runs the body of an async function in the page, with `args`.
    pub fn script(&self, body: &str, arguments: Value) -> Value {
        let script = format!(
            "const args = [...arguments], done = args.pop(); (async () => {{ {body} }})().then(done, (e) => done({{ error: e.message ?? e }}));"
        );
        self.post("/execute/async", json!({ "script": script, "args": arguments }))
    }

    /// The text of everything that `selector` matches.
    pub fn text(&self, selector: &str) -> String {
        let body = "return [...document.querySelectorAll(args[0])].map((node) => node.innerText).join('\\n')";
        self.script(body, json!([selector])).as_str().unwrap().into()
    }

    /// The middle of the first match of `selector` that shows `text`, once there is one.
    pub fn place_of(&self, selector: &str, text: &str) -> [f64; 2] {
        let body = "const node = [...document.querySelectorAll(args[0])].find((node) => node.textContent.includes(args[1]));
            const box = node?.getBoundingClientRect();
            return box ? [box.x + box.width / 2, box.y + box.height / 2] : null";
        crate::eventually(selector, || {
            serde_json::from_value(self.script(body, json!([selector, text]))).ok()
        })
    }

    /// The place at these shares of the first match of `selector`.
    pub fn place_in(&self, selector: &str, [x, y]: [f32; 2]) -> [f64; 2] {
        let body = "const box = document.querySelector(args[0]).getBoundingClientRect();
            return [box.x + args[1] * box.width, box.y + args[2] * box.height]";
        serde_json::from_value(self.script(body, json!([selector, x, y]))).unwrap()
    }

    pub fn hover(&self, at: [f64; 2]) {
        self.pointer(&[moved(at)]);
    }

    pub fn click(&self, at: [f64; 2]) {
        self.drag(at, at, 0);
    }

    /// As an event, since WebKit's driver never lets go of the right button.
    pub fn right_click(&self, at: [f64; 2]) {
        let body = "const [clientX, clientY] = args;
            document.elementFromPoint(clientX, clientY).dispatchEvent(new MouseEvent('contextmenu', { clientX, clientY, bubbles: true }))";
        self.script(body, json!(at));
    }

    pub fn drag(&self, from: [f64; 2], to: [f64; 2], hold_ms: u32) {
        let button = |kind: &str| json!({ "type": kind, "button": 0 });
        let pause = json!({ "type": "pause", "duration": hold_ms });
        self.pointer(&[moved(from), button("pointerDown"), pause, moved(to), button("pointerUp")]);
    }

    pub fn wheel(&self, [x, y]: [f64; 2], down: i32) {
        let scroll = json!({ "type": "scroll", "x": x as i32, "y": y as i32, "deltaX": 0, "deltaY": down });
        self.post(
            "/actions",
            json!({ "actions": [{ "type": "wheel", "id": "wheel", "actions": [scroll] }] }),
        );
    }

    pub fn keys(&self, keys: impl IntoIterator<Item = char>) {
        let stroke = |key: char| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key }));
        self.keyboard(keys.into_iter().flat_map(stroke).collect());
    }

    /// Strikes `key` while `held` is down.
    pub fn chord(&self, held: char, key: char) {
        let actions = [("keyDown", held), ("keyDown", key), ("keyUp", key), ("keyUp", held)];
        self.keyboard(actions.map(|(kind, key)| json!({ "type": kind, "value": key })).into());
    }

    fn keyboard(&self, actions: Vec<Value>) {
        self.post(
            "/actions",
            json!({ "actions": [{ "type": "key", "id": "keyboard", "actions": actions }] }),
        );
    }

    fn pointer(&self, actions: &[Value]) {
        self.post(
            "/actions",
            json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": actions }] }),
        );
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let mut reply = self.agent.post(format!("{}{path}", self.session)).send_json(body).unwrap();
        let value = reply.body_mut().read_json::<Value>().unwrap()["value"].take();
        assert!(value.get("error").is_none(), "{path}: {value}");
        value
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.close();
    }
}

fn moved([x, y]: [f64; 2]) -> Value {
    json!({ "type": "pointerMove", "x": x.round() as i32, "y": y.round() as i32 })
}
