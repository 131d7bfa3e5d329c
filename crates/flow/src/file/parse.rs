//! A flow's text to its steps.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use locator::Scope;

use super::grammar::{FOR_ANY_STEP, HEADER, VERBS};
use super::values::{Fields, Parsed, unknown_key};
use super::yaml::{self, Entry, Node, Value};
use crate::error::Problem;
use crate::step::{Action, AppAction, DIRECTIONS, Direction, Expected, Flow, KEYS, Selector, Step, Touch};
use crate::text::{Part, Text, is_variable_name};

pub(crate) const VERSION: usize = 1;
pub(super) const SWIPE_TIME: Duration = Duration::from_millis(400);
const SWIPE_SHARE: f32 = 0.4;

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
    let value = |Entry { key, line, node }: &Entry| match is_variable_name(key) {
        true => Ok((key.clone(), node.string()?)),
        false => {
            Err(Problem::new(*line, format!("`{key}` cannot name a variable. Use letters, digits and _")))
        }
    };
    match &node.value {
        Value::Nothing => Ok(BTreeMap::new()),
        Value::Map(entries) => entries.iter().map(value).collect(),
        _ => Err(node.expected("lines of `name: value`")),
    }
}

fn header(entries: &[Entry]) -> Parsed<(Flow, &Node)> {
    // First, since a newer version explains any unknown word.
    if let Some(Entry { node, line, .. }) = entries.iter().find(|entry| entry.key == "version")
        && let newer = node.count()?
        && newer > VERSION
    {
        return Err(Problem::new(
            *line,
            format!(
                "this flow has version {newer}, and this Tapsight reads up to {VERSION}. Update Tapsight"
            ),
        ));
    }
    let fields = Fields::new(entries, "a part of a flow", &HEADER.map(|word| word.0))?;
    let flow = Flow {
        name: fields.get("name", Node::string)?,
        app: fields.get("app", Node::text)?.map(|app| app.to_string()),
        tags: fields.get("tags", Node::strings)?.unwrap_or_default(),
        timeout: fields.get("timeout", Node::duration)?,
        defaults: fields.get("variables", values)?.unwrap_or_default(),
        steps: vec![],
    };
    Ok((
        flow,
        fields
            .node("steps")
            .ok_or(Problem::new(1, "there are no steps. Add `steps:`, and list them under it"))?,
    ))
}

fn steps(list: &Node, app: Option<&Text>) -> Parsed<Vec<(Step, Vec<Range<usize>>)>> {
    match &list.value {
        Value::Nothing => Ok(vec![]),
        Value::List(nodes) => nodes.iter().map(|node| step(node, app)).collect(),
        _ => Err(list.expected("a list of steps, each starting with `- `")),
    }
}

fn step(node: &Node, app: Option<&Text>) -> Parsed<(Step, Vec<Range<usize>>)> {
    let bare;
    let entries = match &node.value {
        Value::Map(entries) if !entries.is_empty() => &entries[..],
        Value::Text(key) => {
            bare = [Entry {
                key: key.clone(),
                line: node.line,
                node: Node { value: Value::Nothing, line: node.line, bytes: 0..0 },
            }];
            &bare
        }
        _ => return Err(node.expected("a step, such as `- tap: Sign in`")),
    };
    let mut verbs = entries
        .iter()
        .filter_map(|entry| Some((entry, VERBS.iter().find(|(verb, _)| verb.0 == entry.key)?.1)));
    let Some((verb, options)) = verbs.next() else {
        if let Some((verb, rest)) = entries[0]
            .key
            .split_once([' ', ':'])
            .filter(|(word, _)| VERBS.iter().any(|(verb, _)| verb.0 == *word))
        {
            return Err(Problem::new(
                node.line,
                format!("a colon and a space are missing. Write `{verb}: {rest}`"),
            ));
        }
        return Err(unknown_key(&entries[0], "a step", VERBS.iter().map(|(verb, _)| verb.0)));
    };
    if let Some((second, _)) = verbs.next() {
        return Err(Problem::new(
            second.line,
            format!("`{}` is a step of its own. Start it with `- `", second.key),
        ));
    }
    let known: Vec<_> =
        options.iter().chain(&FOR_ANY_STEP).map(|word| word.0).chain([verb.key.as_str()]).collect();
    let fields = Fields::new(entries, &format!("an option of `{}`", verb.key), &known)?;
    let step = Step {
        action: action(verb, &fields, app)?,
        optional: fields.get("optional", Node::flag)?.unwrap_or_default(),
        timeout: fields.get("timeout", Node::duration)?,
        line: node.line,
    };
    let keys: &[&str] = match verb.key.as_str() {
        "swipe" => &["from"],
        "type" => &["into"],
        "drag" => &["drag", "to"],
        own => &[own],
    };
    let selectors = keys.iter().filter_map(|key| fields.node(key)).take(step.action.selectors().len());
    let selectors = selectors.map(|node| node.bytes.clone()).collect();
    Ok((step, selectors))
}

fn action(
    Entry { key: verb, line, node: value }: &Entry,
    fields: &Fields,
    app: Option<&Text>,
) -> Parsed<Action> {
    let lacks = |what: &str| Problem::new(*line, format!("`{verb}` needs {what}"));
    let app = |named: Option<&Node>| match named {
        Some(named) => named.text(),
        None => {
            app.cloned().ok_or_else(|| lacks("an app. Put `app: com.example.app` at the top of the flow"))
        }
    };
    Ok(match verb.as_str() {
        "tap" => Action::Touch(Touch::Tap, value.selector()?),
        "double_tap" => Action::Touch(Touch::DoubleTap, value.selector()?),
        "long_press" => Action::Touch(Touch::LongPress, value.selector()?),
        "swipe" => swipe(value, fields)?,
        "drag" => Action::Drag {
            from: value.selector()?,
            to: fields.get("to", Node::selector)?.ok_or_else(|| lacks("`to:` under it, with a target"))?,
        },
        "scroll_to" => {
            let direction = fields.get("direction", |node| node.one_of("a direction", &DIRECTIONS))?;
            Action::ScrollTo { selector: sought(value)?, direction: direction.unwrap_or(Direction::Down) }
        }
        "type" => {
            let (text, secret) = (value.text()?, fields.get("secret", Node::flag)?.unwrap_or_default());
            if secret && !matches!(text.0[..], [Part::Variable(_)]) {
                return Err(Problem::new(
                    *line,
                    "a secret does not belong in the flow. Write `type: ${password}`, and give the value to the run",
                ));
            }
            Action::Type { text, into: fields.get("into", Node::selector)?, secret }
        }
        "clear" => Action::Clear(value.unless_nothing().map(Node::selector).transpose()?),
        "key" => Action::Key(value.one_of("a key", &KEYS)?),
        "wait_for" => Action::WaitFor(sought(value)?),
        "assert_visible" => Action::AssertVisible(sought(value)?),
        "assert_absent" => {
            let is_whole = fields.get("whole", Node::flag)?.unwrap_or_default();
            Action::AssertAbsent(sought(value)?, if is_whole { Scope::Whole } else { Scope::Anywhere })
        }
        "assert_text" => match (fields.get("equals", Node::text)?, fields.get("matches", Node::pattern)?) {
            (Some(text), None) => Action::AssertText(sought(value)?, Expected::Equals(text)),
            (None, Some(pattern)) => Action::AssertText(sought(value)?, Expected::Matches(pattern)),
            _ => return Err(lacks("either `equals:` or `matches:` under it")),
        },
        "assert_on" => Action::AssertState { selector: control(value)?, on: true },
        "assert_off" => Action::AssertState { selector: control(value)?, on: false },
        "read" => Action::Read {
            selector: sought(value)?,
            into: fields
                .get("into", Node::variable_name)?
                .ok_or_else(|| lacks("`into:` under it, with a variable's name"))?,
        },
        "screenshot" => Action::Screenshot(value.file_name()?),
        "repeat" => {
            let list = fields.node("steps").ok_or_else(|| lacks("`steps:` under it"))?;
            let steps = steps(list, app(None).ok().as_ref())?.into_iter().map(|(step, _)| step).collect();
            Action::Repeat { times: value.count()?, steps }
        }
        "run" => Action::Run(value.string()?),
        "launch" => Action::App(AppAction::Launch, app(value.unless_nothing())?),
        "stop" => Action::App(AppAction::Stop, app(value.unless_nothing())?),
        "clear_data" => Action::App(AppAction::ClearData, app(value.unless_nothing())?),
        "grant" => Action::Grant {
            app: app(fields.node("app"))?,
            permissions: Some(value.strings()?)
                .filter(|all| !all.is_empty())
                .ok_or_else(|| lacks("a permission, such as CAMERA"))?,
        },
        "open_link" => Action::OpenLink(value.text()?),
        _ => Action::Install(value.text()?),
    })
}

/// A target that is looked for, which a bare place is not: it is always there.
fn sought(value: &Node) -> Parsed<Selector> {
    let selector = Some(value.selector()?).filter(|selector| selector.at.is_none());
    selector.ok_or(Problem::new(value.line, "`at` is only for touches. Name this target by `text` or `near`"))
}

/// A target that can be on or off, or the text of its row.
fn control(value: &Node) -> Parsed<Selector> {
    match sought(value)? {
        Selector { text: None, class: None, look: None, near, .. } => {
            Ok(Selector { text: near, ..Selector::default() })
        }
        Selector { text: None, class: Some(class), look: None, .. } if !class.has_state() => {
            Err(Problem::new(
                value.line,
                format!(
                    "the class `{class}` is neither on nor off. Use Switch, Check Box or Radio Button, or the text of its row"
                ),
            ))
        }
        selector => Ok(selector),
    }
}

fn swipe(value: &Node, fields: &Fields) -> Parsed<Action> {
    let duration = fields.get("duration", Node::duration)?.unwrap_or(SWIPE_TIME);
    let (from, share) = (fields.get("from", Node::selector)?, fields.get("by", Node::percent)?);
    if let Value::Map(entries) = &value.value {
        let ends = Fields::new(entries, "an end of a swipe", &["from", "to"])?;
        return match (ends.get("from", Node::place)?, ends.get("to", Node::place)?, from, share) {
            (Some(from), Some(to), None, None) => Ok(Action::Swipe {
                from: Selector::place(from),
                by: [to[0] - from[0], to[1] - from[1]],
                duration,
            }),
            _ => Err(value.expected("a direction, or only { from: [50%, 80%], to: [50%, 30%] }")),
        };
    }
    let by = value.one_of("a direction", &DIRECTIONS)?.by(share.unwrap_or(SWIPE_SHARE));
    Ok(Action::Swipe {
        from: from.unwrap_or(Selector::place(by.map(|share| 0.5 - share / 2.0))),
        by,
        duration,
    })
}
