//! A flow's text to its steps.

use std::collections::BTreeMap;
use std::ops::Range;

use super::steps::{Word, block, steps};
use super::values::{Fields, Parsed};
use super::yaml::{self, Entry, Node, Value};
use crate::error::Problem;
use crate::step::{Flow, PLATFORMS};
use crate::text::Text;

pub const VERSION: usize = 1;

pub(super) const HEADER: [Word; 11] = [
    ("version", "version", "The version of this format"),
    ("name", "text", "The name in reports. Without it, the folder's"),
    (
        "app",
        "app",
        "The app that launch, stop, clear_data and grant mean. It may have a name for android and one for ios",
    ),
    ("tags", "texts", "For `tapsight run --tag`"),
    ("timeout", "time", "How long each step waits for its target"),
    ("variables", "variables", "Values for the variables that the run is not given"),
    (
        "secrets",
        "texts",
        "Variables to keep out of logs and pictures, besides those that are typed as secrets",
    ),
    ("hierarchy", "flag", "Also look for words in the texts and descriptions of the phone's views"),
    ("before", "steps", "What is done first"),
    ("steps", "steps", "What is done, in order"),
    ("after", "steps", "What is done last, also after a failure"),
];

/// Where the steps are written, for edits that leave the rest of the text alone.
#[derive(Clone, Default)]
pub(crate) struct Layout {
    /// The value of `steps`.
    pub list: Range<usize>,
    /// The line of the first key after it.
    pub next_key: Option<usize>,
    /// For each step, where its targets are, in the order of `Action::selectors`.
    pub selectors: Vec<Vec<Range<usize>>>,
}

pub(crate) fn flow(source: &str) -> Parsed<(Flow, Layout)> {
    let root = yaml::parse(source)?;
    let (mut flow, list, next_key) = match &root.value {
        Value::List(_) => (Flow::default(), &root, None),
        Value::Map(entries) => {
            let (flow, list) = header(entries)?;
            (
                flow,
                list,
                entries.iter().skip_while(|entry| entry.key != "steps").nth(1).map(|entry| entry.line),
            )
        }
        _ => return Err(root.expected("`steps:`, and under it steps such as `- tap: Sign in`")),
    };
    let app = flow.app.as_deref().and_then(Text::parse);
    let selectors;
    (flow.steps, selectors) = steps(list, app.as_ref())?.into_iter().unzip();
    Ok((flow, Layout { list: list.bytes.clone(), next_key, selectors }))
}

/// A file of `name: value` lines. Its values may be secrets, so no message quotes it.
pub(crate) fn variables(source: &str) -> Parsed<BTreeMap<String, String>> {
    let fix =
        "this does not set a variable. Write `name: value`, with quotes around a value that holds signs";
    yaml::parse(source).and_then(|root| values(&root)).map_err(|problem| Problem::new(problem.line, fix))
}

fn values(node: &Node) -> Parsed<BTreeMap<String, String>> {
    node.variables(Node::string).map(BTreeMap::from_iter)
}

/// The name that steps go by, and any other on iOS.
fn apps(node: &Node) -> Parsed<(Text, Option<String>)> {
    let Value::Map(entries) = &node.value else { return Ok((node.text()?, None)) };
    let fields = Fields::new(entries, "a platform", &PLATFORMS.map(|(name, _)| name))?;
    let name = |node: &Node| {
        node.scalar("an app's name, with no variable", |name| (!name.contains("${")).then(|| name.to_owned()))
    };
    let (android, ios) = (fields.get("android", name)?, fields.get("ios", name)?);
    let usual = android.or(ios.clone()).ok_or_else(|| node.expected("an app for `android` or `ios`"))?;
    Ok((Text::literal(&usual), ios))
}

fn header(entries: &[Entry]) -> Parsed<(Flow, &Node)> {
    // Check the version first, since a newer one explains any unknown key.
    if let Some(Entry { node, line, .. }) = entries.iter().find(|entry| entry.key == "version")
        && let newer = node.count()?
        && newer > VERSION
    {
        return Err(Problem::new(
            *line,
            format!(
                "this test has version {newer}, and this Tapsight reads up to {VERSION}. Update Tapsight"
            ),
        ));
    }
    let fields = Fields::new(entries, "a part of a test", &HEADER.map(|word| word.0))?;
    let (app, ios_app) = fields.get("app", apps)?.unzip();
    let hook = |key| fields.get(key, |list| block(list, app.as_ref())).map(Option::unwrap_or_default);
    let flow = Flow {
        name: fields.get("name", Node::string)?,
        app: app.as_ref().map(Text::to_string),
        ios_app: ios_app.flatten(),
        tags: fields.get("tags", Node::strings)?.unwrap_or_default(),
        timeout: fields.get("timeout", Node::duration)?,
        defaults: fields.get("variables", values)?.unwrap_or_default(),
        secrets: fields.get("secrets", |names| names.each(Node::variable_name))?.unwrap_or_default(),
        uses_hierarchy: fields.get("hierarchy", Node::flag)?.unwrap_or_default(),
        before: hook("before")?,
        steps: vec![],
        after: hook("after")?,
    };
    Ok((
        flow,
        fields
            .node("steps")
            .ok_or(Problem::new(1, "there are no steps. Add `steps:`, and list them under it"))?,
    ))
}
