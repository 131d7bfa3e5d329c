//! WebDriver's requests, and the `mobile:` commands with the arguments that appium-uiautomator2-driver 8.7
//! lists for them.

use std::path::Path;
use std::process::Command;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use mockup::{DEMO_APP, Key};
use roxmltree::{Document, Node};
use screen::Point;
use serde_json::{Value, json};

use super::{State, xpath};
use crate::daemon::dump;

const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

/// Nothing, if the request is not understood.
pub(super) fn run(request: &str, body: &Value, state: &mut State) -> Option<Value> {
    let words: Vec<_> =
        request.strip_suffix(" HTTP/1.1")?.split([' ', '/']).filter(|word| !word.is_empty()).collect();
    let (method, path) = match words[..] {
        ["POST", "session"] => {
            let wanted = &body["capabilities"]["alwaysMatch"];
            let is = |key: &str, name: &str| {
                wanted[key].as_str().is_some_and(|given| given.eq_ignore_ascii_case(name))
            };
            state.is_open = is("platformName", "Android") && is("appium:automationName", "UiAutomator2");
            return state.is_open.then(|| json!({ "sessionId": "one", "capabilities": wanted }));
        }
        [method, "session", "one", ref path @ ..] if state.is_open => (method, path),
        _ => return None,
    };
    let (size, xml) = (state.demo.size(), dump::of_demo(&state.demo, 0));
    let document = Document::parse(&xml).unwrap();
    let views: Vec<_> = document.descendants().filter(|node| node.has_tag_name("node")).collect();
    let reference = |view: &Node| json!({ ELEMENT: id(view) });
    Some(match (method, path) {
        ("DELETE", []) => {
            state.is_open = false;
            Value::Null
        }
        ("GET", ["window", "rect"]) => json!({ "x": 0, "y": 0, "width": size.width, "height": size.height }),
        ("GET", ["screenshot"]) => BASE64_STANDARD.encode(state.demo.frame().to_png()).into(),
        ("POST", ["execute", "sync"]) => {
            let [arguments] = &body["args"].as_array()?[..] else { return None };
            mobile(body["script"].as_str()?.strip_prefix("mobile: ")?, arguments, state)?
        }
        ("POST", ["actions"]) => swipe(body, state)?,
        ("POST", ["elements"]) => {
            let (using, value) = (body["using"].as_str()?, body["value"].as_str()?);
            let fits = |view: &Node| match using {
                "id" => Some(view.attribute("resource-id") == Some(value)),
                "accessibility id" => Some(view.attribute("content-desc") == Some(value)),
                "xpath" => xpath::matches(value, *view),
                _ => None,
            };
            fits(&views[0])?;
            views.iter().filter(|view| fits(view) == Some(true)).map(reference).collect()
        }
        ("GET", ["element", "active"]) => {
            let focused = views.iter().find(|view| view.attribute("focused") == Some("true"));
            focused.map_or(error("no such element"), reference)
        }
        (_, ["element", known, part @ ..]) => {
            match (method, part, views.iter().find(|view| id(view) == *known)) {
                (.., None) => error("stale element reference"),
                ("GET", ["text"], Some(view)) => view.attribute("text").into(),
                ("GET", ["attribute", name], Some(view)) => view.attribute(*name)?.into(),
                ("GET", ["rect"], Some(view)) => {
                    let [x0, y0, x1, y1] = corners(view);
                    json!({ "x": x0, "y": y0, "width": x1 - x0, "height": y1 - y0 })
                }
                ("POST", ["clear"], Some(view)) if view.attribute("focused") == Some("true") => {
                    state.demo.clear_text();
                    Value::Null
                }
                _ => return None,
            }
        }
        _ => return None,
    })
}

fn mobile(command: &str, arguments: &Value, State { demo, actions, .. }: &mut State) -> Option<Value> {
    let mut names: Vec<_> = arguments.as_object()?.keys().map(String::as_str).collect();
    names.sort();
    let (text, size) = (|name: &str| arguments[name].as_str(), demo.size());
    let within =
        |name: &str, end: u32| arguments[name].as_u64().filter(|&at| at < end.into()).map(|at| at as f32);
    let point = |x, y| Some(Point::new(within(x, size.width)?, within(y, size.height)?));
    let is_ours = text("appId").or(text("appPackage")) == Some(DEMO_APP);
    match (command, &names[..]) {
        ("clickGesture", ["x", "y"]) | ("longClickGesture", ["duration", "x", "y"]) => {
            demo.tap(point("x", "y")?)
        }
        ("doubleClickGesture", ["x", "y"]) => [point("x", "y")?; 2].into_iter().for_each(|at| demo.tap(at)),
        ("dragGesture", ["endX", "endY", "startX", "startY"]) => {
            demo.drag(point("endX", "endY")?.y - point("startX", "startY")?.y)
        }
        ("isKeyboardShown", []) => return Some(demo.keyboard().is_some().into()),
        ("type", ["text"]) => demo.type_text(text("text")?),
        ("pressKey", ["keycode"]) => demo.press(match arguments["keycode"].as_u64()? {
            3 => Key::Home,
            4 => Key::Back,
            61 => Key::Tab,
            66 => Key::Enter,
            67 => Key::Backspace,
            187 => Key::Recents,
            _ => return None,
        }),
        ("terminateApp", ["appId", "timeout"]) if is_ours => demo.stop(),
        // It does not restart an app that is running.
        ("activateApp", ["appId"]) if is_ours && demo.is_in_front() => {}
        ("activateApp", ["appId"]) if is_ours => demo.launch(),
        ("clearApp", ["appId"]) if is_ours => demo.clear_data(),
        ("changePermissions", ["action", "appPackage", "permissions"]) if is_ours => {}
        ("installApp", ["allowTestPackages", "appPath"]) if Path::new(text("appPath")?).is_file() => {}
        ("installMultipleApks", ["apks", "options"])
            if Path::new(arguments["apks"][0].as_str()?).is_file() => {}
        ("deepLink", ["url"]) => {
            let url = &as_the_phone_reads(text("url")?)?;
            actions.push(("am start".into(), json!(url)));
            if !demo.open_link(url) && !url.starts_with("https://") {
                return Some(
                    json!({ "error": "unknown error", "message": format!("Unable to resolve {url}") }),
                );
            }
        }
        _ => return None,
    }
    actions.push((command.into(), arguments.clone()));
    Some(Value::Null)
}

/// appium-adb escapes only `&`, and the phone's shell makes of the rest what it will.
fn as_the_phone_reads(url: &str) -> Option<String> {
    let line = format!("print -rn -- {}", url.replace('&', r"\&"));
    let ran = Command::new("/bin/mksh").args(["-r", "-c", &line]).env("PATH", "/nowhere").output().ok()?;
    String::from_utf8(ran.stdout).ok().filter(|_| ran.status.success())
}

/// One finger that moves, goes down, moves and goes up.
fn swipe(body: &Value, state: &mut State) -> Option<Value> {
    let [finger] = &body["actions"].as_array()?[..] else { return None };
    let [start, down, end, up] = &finger["actions"].as_array()?[..] else { return None };
    let is_swipe = finger["parameters"]["pointerType"] == "touch"
        && down["type"] == "pointerDown"
        && up["type"] == "pointerUp";
    let height =
        |place: &Value| place["y"].as_u64().filter(|&y| is_swipe && y < state.demo.size().height.into());
    state.demo.drag(height(end)? as f32 - height(start)? as f32);
    Some(Value::Null)
}

/// A view that has moved is stale.
fn id(view: &Node) -> String {
    let [x0, y0, x1, y1] = corners(view);
    format!("{}-{x0}-{y0}-{x1}-{y1}", view.attribute("class").unwrap())
}

fn corners(view: &Node) -> [i32; 4] {
    serde_json::from_str(&view.attribute("bounds").unwrap().replace("][", ",")).unwrap()
}

fn error(name: &str) -> Value {
    json!({ "error": name, "message": name })
}
