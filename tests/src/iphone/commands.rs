//! The routes of WebDriverAgent 16 that the stand-in has.

use base64::prelude::{BASE64_STANDARD, Engine};
use device::{Geometry, Key, Keystroke, Setup, keystrokes};
use screen::{Rect, Size};
use serde_json::{Value, json};

use super::{State, actions};

/// An error has its status and its code.
type Reply = Result<Value, (u16, &'static str)>;

const SESSIONLESS: [&str; 7] = [
    "/status",
    "/screenshot",
    "/source",
    "/wda/locked",
    "/wda/activeAppInfo",
    "/wda/device/info",
    "/wda/device/appearance",
];
const SETTINGS: [&str; 9] = [
    "screenshotQuality",
    "mjpegServerFramerate",
    "mjpegServerScreenshotQuality",
    "mjpegScalingFactor",
    "mjpegFixOrientation",
    "waitForIdleTimeout",
    "animationCoolOffTimeout",
    "respectSystemAlerts",
    "defaultAlertAction",
];
const OK: Reply = Ok(Value::Null);
const UNKNOWN_ERROR: Reply = Err((500, "unknown error"));
const INVALID_STATE: Reply = Err((400, "invalid element state"));

/// `None` for a request that it does not know.
pub(super) fn run(line: &str, body: &Value, state: &mut State) -> Option<Reply> {
    let [method, target, _] = Vec::from_iter(line.split(' '))[..] else { return None };
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let path = match path.strip_prefix("/session/") {
        Some(rest) => {
            let (id, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            if state.session.as_deref() != Some(id) {
                return Some(Err((404, "invalid session id")));
            }
            path.trim_end_matches('/')
        }
        None if (method, path) == ("POST", "/session") => return state.open_session(body),
        None => SESSIONLESS.into_iter().find(|own| *own == path)?,
    };
    match method {
        "GET" => state.get(path, query),
        "POST" => state.post(path, body),
        "DELETE" => ["", "/wda/simulatedLocation"].contains(&path).then_some(OK),
        _ => None,
    }
}

impl State {
    fn open_session(&mut self, body: &Value) -> Option<Reply> {
        body["capabilities"].as_object()?;
        self.sessions_opened += 1;
        self.session = Some(format!("6E2C62D3-9C3E-4108-81B0-{:012}", self.sessions_opened));
        self.settings.clear();
        Some(Ok(
            json!({ "sessionId": self.session, "capabilities": { "device": "iphone", "sdkVersion": "18.2" } }),
        ))
    }

    fn get(&self, path: &str, query: &str) -> Option<Reply> {
        Some(Ok(match path {
            "/status" => json!({
                "ready": true,
                "state": "success",
                "os": { "name": "iOS", "version": "18.2" },
                "build": { "version": "16.12.7" },
            }),
            "/wda/device/info" => {
                json!({ "name": "Test iPhone", "model": "iPhone", "isSimulator": self.is_simulator })
            }
            "/wda/locked" => json!(self.is_locked),
            "/wda/screen" => json!({ "scale": self.scale, "statusBarSize": { "width": 0, "height": 0 } }),
            "/window/size" => {
                let window = self.in_points(self.window());
                json!({ "width": window["width"], "height": window["height"] })
            }
            "/screenshot" => {
                let Ok(still) = self.phone.frames.still() else {
                    return Some(Err((500, "unable to capture screen")));
                };
                let is_lossless = self.settings.get("screenshotQuality") == Some(&json!(0));
                let size = still.frame.size();
                let picture = if is_lossless { still.frame.to_png() } else { still.frame.to_jpeg(size, 50) };
                json!(BASE64_STANDARD.encode(picture))
            }
            "/wda/activeAppInfo" => {
                let bundle = self.in_front().filter(|_| self.alert.is_empty());
                json!({ "pid": 1, "name": "", "bundleId": bundle.unwrap_or("com.apple.springboard") })
            }
            "/source" if query.split('&').any(|part| part == "format=json") => json!({
                "type": "Application",
                "rawIdentifier": null,
                "label": "App",
                "value": null,
                "rect": self.in_points(self.window()),
                "children": self.views,
            }),
            "/wda/alert/buttons" if self.alert.is_empty() => return Some(Err((404, "no such alert"))),
            "/wda/alert/buttons" => json!(self.alert),
            "/element/active" if self.keyboard().is_none() => return Some(Err((404, "no such element"))),
            "/element/active" => element("field"),
            "/element/keyboard/rect" => match self.keyboard() {
                Some(keyboard) => self.in_points(keyboard),
                None => return Some(Err((404, "stale element reference"))),
            },
            _ => return None,
        }))
    }

    fn post(&mut self, path: &str, body: &Value) -> Option<Reply> {
        self.calls.push((path.into(), body.clone()));
        let (keys, text) = (self.phone.keys.clone()?, |name: &str| body[name].as_str());
        let done = |result: Result<(), device::Error>| result.map_or(UNKNOWN_ERROR, |()| OK);
        Some(match path {
            "/appium/settings" => {
                let given = body["settings"].as_object()?;
                self.settings.extend(given.clone());
                given
                    .keys()
                    .all(|name| SETTINGS.contains(&name.as_str()))
                    .then(|| Ok(json!(self.settings)))?
            }
            "/actions" => {
                let gesture = actions::gesture(body, self.scale, self.window())?;
                done(self.phone.touch.as_ref()?.touch(gesture, self.geometry()))
            }
            "/elements" if (text("using")?, text("value")?) == ("class name", "XCUIElementTypeKeyboard") => {
                Ok(self.keyboard().map(|_| element("keyboard")).into_iter().collect())
            }
            "/element/field/clear" => done(keys.clear_text()),
            "/wda/keys" => {
                let typed: String =
                    body["value"].as_array()?.iter().map(Value::as_str).collect::<Option<_>>()?;
                done(keystrokes(&typed).ok()?.into_iter().try_for_each(|stroke| match stroke {
                    Keystroke::Text("\u{8}") => keys.press(Key::Backspace),
                    Keystroke::Text(run) => keys.type_text(run),
                    Keystroke::Key(key) => keys.press(key),
                }))
            }
            "/wda/keyboard/dismiss"
                if self.has_done_key && body["keyNames"].as_array()?.contains(&json!("Done")) =>
            {
                done(keys.press(Key::Back))
            }
            "/wda/keyboard/dismiss" => INVALID_STATE,
            "/wda/pressButton" => match text("name")?.to_lowercase().as_str() {
                "home" => done(keys.press(Key::Home)),
                name => ["volumeup", "volumedown"].contains(&name).then_some(OK)?,
            },
            "/alert/dismiss" => std::mem::take(&mut self.alert).contains(&text("name")?).then_some(OK)?,
            "/wda/apps/state" => Ok(json!(if self.in_front() == Some(text("bundleId")?) { 4 } else { 1 })),
            "/wda/apps/launch" | "/wda/apps/terminate" => {
                let is_launch = path.ends_with("launch");
                let bundle = text("bundleId")?;
                let Some((_, app)) = self.apps.iter().find(|(own, _)| own == bundle).cloned() else {
                    return Some(if is_launch { UNKNOWN_ERROR } else { Ok(json!(false)) });
                };
                // An app that runs is only brought to the front.
                let setup = match is_launch {
                    true if self.in_front() == Some(bundle) => return Some(OK),
                    true => Setup::launch(app),
                    false => Setup::Stop { app },
                };
                done(self.phone.apps.as_ref()?.set_up(&setup))
            }
            "/url" => done(self.phone.apps.as_ref()?.set_up(&Setup::OpenLink { url: text("url")?.into() })),
            "/rotation" => {
                (body["x"] == 0 && body["y"] == 0 && [0, 90, 180, 270].contains(&body["z"].as_u64()?))
                    .then_some(OK)?
            }
            "/wda/simulatedLocation" => {
                (body["latitude"].is_number() && body["longitude"].is_number()).then_some(OK)?
            }
            "/wda/device/appearance" => ["light", "dark"].contains(&text("name")?).then_some(OK)?,
            _ => return None,
        })
    }

    fn geometry(&self) -> Geometry {
        let shown = self.phone.frames.feed().borrow().picture.clone();
        shown.map_or_else(|| self.phone.frames.still().unwrap().geometry, |picture| picture.geometry)
    }

    /// In pixels.
    fn window(&self) -> Rect {
        let Size { width, height } = self.geometry().frame;
        if self.is_turning { Size::new(height, width) } else { Size::new(width, height) }.rect()
    }

    fn in_points(&self, pixels: Rect) -> Value {
        let [x, y, width, height] = [pixels.x0, pixels.y0, pixels.width(), pixels.height()]
            .map(|own| (own / self.scale).round() as i32);
        json!({ "x": x, "y": y, "width": width, "height": height })
    }

    fn keyboard(&self) -> Option<Rect> {
        self.phone.keys.as_ref()?.keyboard(self.geometry()).ok()?
    }

    fn in_front(&self) -> Option<&str> {
        let package = self.phone.apps.as_ref()?.app_in_front().ok()??;
        self.apps.iter().find(|(_, own)| *own == package).map(|(bundle, _)| bundle.as_str())
    }
}

fn element(id: &str) -> Value {
    json!({ "ELEMENT": id, "element-6066-11e4-a52e-4f735466cecf": id })
}
