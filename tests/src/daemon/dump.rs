//! The XML that `uiautomator dump` writes: made for the demo app, and read and moved for a trace.

use mockup::{DEMO_APP, Demo, Widget};
use screen::{Class, Rect, Scaling, Screen};

/// Parts of the names of the packages that share the screen with an app.
const NOT_APPS: [&str; 3] = [".systemui", KEYBOARD, ".uiautomator"];
const KEYBOARD: &str = ".inputmethod.";

pub(crate) fn of_demo(demo: &Demo, quarter_turns: u8) -> String {
    let (mut widgets, keyboard) = (demo.widgets(), demo.keyboard());
    // Only the app's own window is dumped.
    widgets.retain(|widget| keyboard.is_none_or(|keyboard| !keyboard.contains(widget.label.bounds.centre())));
    let is_own_view = |widget: &&Widget| !widgets.iter().any(|owner| is_text_of(owner, widget));
    let nodes: String = widgets.iter().filter(is_own_view).map(|widget| node(widget, &widgets)).collect();
    format!(
        "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation=\"{quarter_turns}\">\
         <node class=\"android.widget.FrameLayout\" package=\"{DEMO_APP}\" bounds=\"{}\">{nodes}</node></hierarchy>",
        written(demo.size().rect())
    )
}

/// A button or a field is one view with its words.
fn is_text_of(owner: &Widget, text: &Widget) -> bool {
    let class = &owner.label.class;
    text.label.class == Class::TEXT
        && owner.label.bounds.contains(text.label.bounds.centre())
        && (*class == Class::TEXT_FIELD || (*class == Class::BUTTON && owner.name == text.name))
}

fn node(widget: &Widget, all: &[Widget]) -> String {
    let name = widget.name.as_str();
    let shown = all.iter().rfind(|text| is_text_of(widget, text)).map_or("", |text| &text.name);
    let field_id = format!("{DEMO_APP}:id/{}", name.to_lowercase().replace(' ', "_"));
    let (class, id, text, description) = match widget.label.class.name() {
        "Text" => ("TextView", "", name, ""),
        "Button" => ("Button", "", name, ""),
        "Others" => ("EditText", field_id.as_str(), shown, ""),
        "Switch" => ("Switch", "", "", name),
        "Check Box" => ("CheckBox", "", "", name),
        "Radio Button" => ("RadioButton", "", "", name),
        _ => ("ImageView", "", "", name),
    };
    let [id, text, description] = [id, text, description]
        .map(|words| words.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;"));
    format!(
        "<node text=\"{text}\" resource-id=\"{id}\" class=\"android.widget.{class}\" package=\"{DEMO_APP}\" \
         content-desc=\"{description}\" checkable=\"{}\" checked=\"{}\" clickable=\"{}\" focused=\"{}\" \
         password=\"{}\" bounds=\"{}\" />",
        matches!(class, "Switch" | "CheckBox" | "RadioButton"),
        widget.label.on == Some(true),
        !matches!(class, "TextView" | "ImageView"),
        widget.focused,
        class == "EditText" && name == "Password",
        written(widget.label.bounds)
    )
}

pub(super) fn moved(dump: &str, scaling: Scaling<Screen, Screen>) -> String {
    let node = |node: &str| match attribute(node, "bounds").zip(bounds(node)) {
        Some((old, area)) => {
            node.replace(&format!("\"{old}\""), &format!("\"{}\"", written(scaling.rect(&area))))
        }
        None => node.into(),
    };
    dump.split_inclusive('<').map(node).collect()
}

pub(super) fn app(dump: &str) -> Option<&str> {
    let mut packages = dump.split('<').filter_map(|node| attribute(node, "package"));
    packages.find(|package| package.contains('.') && !NOT_APPS.iter().any(|part| package.contains(part)))
}

pub(super) fn keyboard(dump: &str) -> Option<Rect> {
    let is_keyboard = |node: &&str| attribute(node, "package").is_some_and(|name| name.contains(KEYBOARD));
    dump.split('<').find(is_keyboard).and_then(bounds)
}

fn attribute<'a>(node: &'a str, name: &str) -> Option<&'a str> {
    node.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

fn bounds(node: &str) -> Option<Rect> {
    serde_json::from_str(&attribute(node, "bounds")?.replace("][", ",")).ok()
}

fn written(area: Rect) -> String {
    let [x0, y0, x1, y1] = area.corners().map(|value| value.round() as i32);
    format!("[{x0},{y0}][{x1},{y1}]")
}
