//! Parses steps. [`VERBS`] has a row for each, from which the schema and the error messages are made too.

use std::ops::Range;
use std::time::Duration;

use locator::Scope;

use super::values::{Fields, Parsed, unknown_key};
use super::yaml::{Entry, Node, Value};
use crate::Selector;
use crate::error::Problem;
use crate::step::{Action, DIRECTIONS, Direction, Expected, KEYS, SetupStep, Step, Touch};
use crate::text::{Part, Text};

pub(super) const SWIPE_TIME: Duration = Duration::from_millis(400);
const SWIPE_SHARE: f32 = 0.4;

/// A key, the kind of its value among the definitions in `schema.rs`, and a description for editors.
pub(super) type Word = (&'static str, &'static str, &'static str);

pub(super) struct Verb {
    pub word: Word,
    pub options: &'static [Word],
    parse: fn(&Written) -> Parsed<Action>,
}

/// A step as it stands in the file.
struct Written<'a> {
    verb: &'a Entry,
    value: &'a Node,
    fields: &'a Fields<'a>,
    /// The one that is named at the top of the file.
    app: Option<&'a Text>,
}

pub(super) const FOR_ANY_STEP: [Word; 2] = [
    ("optional", "flag", "Skip this step if its target does not come"),
    ("timeout", "time", "How long this step waits for its target"),
];

const fn verb(word: Word, options: &'static [Word], parse: fn(&Written) -> Parsed<Action>) -> Verb {
    Verb { word, options, parse }
}

pub(super) const VERBS: &[Verb] = &[
    verb(("tap", "target", "Tap a target"), &[], |step| {
        Ok(Action::Touch(Touch::Tap, step.value.selector()?))
    }),
    verb(("double_tap", "target", "Tap a target twice"), &[], |step| {
        Ok(Action::Touch(Touch::DoubleTap, step.value.selector()?))
    }),
    verb(("long_press", "target", "Hold a target"), &[], |step| {
        Ok(Action::Touch(Touch::LongPress, step.value.selector()?))
    }),
    verb(
        ("swipe", "swipe", "Move a finger in a direction, or between two places"),
        &[
            ("from", "target", "Where it starts"),
            ("by", "percent", "How far it goes"),
            ("duration", "time", "How long the finger moves"),
        ],
        swipe,
    ),
    verb(
        ("drag", "target", "Hold a target, and drop it on another"),
        &[("to", "target", "Where it is dropped")],
        |step| {
            Ok(Action::Drag {
                from: step.value.selector()?,
                to: step.required("to", Node::selector, "a target")?,
            })
        },
    ),
    verb(
        ("scroll_to", "target", "Scroll until a target is visible"),
        &[("direction", "direction", "Where it lies")],
        |step| {
            let direction = step.fields.get("direction", |node| node.one_of("a direction", &DIRECTIONS))?;
            Ok(Action::ScrollTo {
                selector: search_target(step.value)?,
                direction: direction.unwrap_or(Direction::Down),
            })
        },
    ),
    verb(
        ("type", "text", "Type into the focused field"),
        &[
            ("into", "target", "A field to tap first"),
            ("secret", "flag", "Keep the value out of logs and pictures"),
        ],
        typing,
    ),
    verb(("clear", "targetOrNothing", "Empty a field, or the focused one"), &[], |step| {
        Ok(Action::Clear(step.value.unless_nothing().map(Node::selector).transpose()?))
    }),
    verb(("key", "key", "Press a key"), &[], |step| Ok(Action::Key(step.value.one_of("a key", &KEYS)?))),
    verb(("wait_for", "target", "Wait until a target is visible"), &[], |step| {
        Ok(Action::WaitFor(search_target(step.value)?))
    }),
    verb(("assert_visible", "target", "Fail unless a target is visible"), &[], |step| {
        Ok(Action::AssertVisible(search_target(step.value)?))
    }),
    verb(
        ("assert_absent", "target", "Fail unless a target is gone"),
        &[("whole", "flag", "Let its words stand within a longer text")],
        |step| {
            let is_whole = step.fields.get("whole", Node::flag)?.unwrap_or_default();
            Ok(Action::AssertAbsent(
                search_target(step.value)?,
                if is_whole { Scope::Whole } else { Scope::Anywhere },
            ))
        },
    ),
    verb(
        ("assert_text", "target", "Fail unless a target says this"),
        &[
            ("equals", "text", "Its whole text"),
            ("matches", "text", "A regular expression for its whole text"),
        ],
        |step| match (step.fields.get("equals", Node::text)?, step.fields.get("matches", Node::pattern)?) {
            (Some(text), None) => Ok(Action::AssertText(search_target(step.value)?, Expected::Equals(text))),
            (None, Some(pattern)) => {
                Ok(Action::AssertText(search_target(step.value)?, Expected::Matches(pattern)))
            }
            _ => Err(step.lacks("either `equals:` or `matches:` under it")),
        },
    ),
    verb(("assert_on", "target", "Fail unless a switch, a check box or a radio button is on"), &[], |step| {
        Ok(Action::AssertState { selector: control(step.value)?, on: true })
    }),
    verb(
        ("assert_off", "target", "Fail unless a switch, a check box or a radio button is off"),
        &[],
        |step| Ok(Action::AssertState { selector: control(step.value)?, on: false }),
    ),
    verb(
        ("read", "target", "Read a target's text"),
        &[("into", "text", "The variable that gets it")],
        |step| {
            let selector = search_target(step.value)?;
            Ok(Action::Read {
                selector,
                into: step.required("into", Node::variable_name, "a variable's name")?,
            })
        },
    ),
    verb(("screenshot", "text", "Save the screen under this name"), &[], |step| {
        Ok(Action::Screenshot(step.value.file_name()?))
    }),
    verb(
        ("repeat", "count", "Do steps this many times"),
        &[("steps", "steps", "What is repeated")],
        |step| {
            let list = step.fields.node("steps").ok_or_else(|| step.lacks("`steps:` under it"))?;
            let steps = steps(list, step.app)?.into_iter().map(|(step, _)| step).collect();
            Ok(Action::Repeat { times: step.value.count()?, steps })
        },
    ),
    verb(("run", "text", "Run the test in this folder"), &[], |step| Ok(Action::Run(step.value.string()?))),
    verb(("launch", "textOrNothing", "Start an app afresh"), &[], |step| {
        Ok(Action::Setup(SetupStep::Launch(step.app(step.value.unless_nothing())?)))
    }),
    verb(("stop", "textOrNothing", "Stop an app"), &[], |step| {
        Ok(Action::Setup(SetupStep::Stop(step.app(step.value.unless_nothing())?)))
    }),
    verb(("clear_data", "textOrNothing", "Delete all that an app has stored"), &[], |step| {
        Ok(Action::Setup(SetupStep::ClearData(step.app(step.value.unless_nothing())?)))
    }),
    verb(
        ("grant", "texts", "Grant permissions, such as CAMERA"),
        &[("app", "text", "The app that gets them")],
        |step| {
            let app = step.app(step.fields.node("app"))?;
            let permissions = Some(step.value.strings()?).filter(|all| !all.is_empty());
            let permissions = permissions.ok_or_else(|| step.lacks("a permission, such as CAMERA"))?;
            Ok(Action::Setup(SetupStep::Grant { app, permissions }))
        },
    ),
    verb(("open_link", "text", "Open a link"), &[], |step| {
        Ok(Action::Setup(SetupStep::OpenLink(step.value.text()?)))
    }),
    verb(("install", "text", "Install this APK, or this folder of split APKs"), &[], |step| {
        Ok(Action::Setup(SetupStep::Install(step.value.text()?)))
    }),
];

impl Written<'_> {
    fn lacks(&self, what: &str) -> Problem {
        Problem::new(self.verb.line, format!("`{}` needs {what}", self.verb.key))
    }

    fn required<T>(&self, key: &str, parse: fn(&Node) -> Parsed<T>, what: &str) -> Parsed<T> {
        self.fields.get(key, parse)?.ok_or_else(|| self.lacks(&format!("`{key}:` under it, with {what}")))
    }

    fn app(&self, named: Option<&Node>) -> Parsed<Text> {
        let lacking = || self.lacks("an app. Put `app: com.example.app` at the top of the test");
        named.map_or_else(|| self.app.cloned().ok_or_else(lacking), Node::text)
    }
}

pub(super) fn steps(list: &Node, app: Option<&Text>) -> Parsed<Vec<(Step, Vec<Range<usize>>)>> {
    match &list.value {
        Value::Nothing => Ok(vec![]),
        Value::List(nodes) => nodes.iter().map(|node| step(node, app)).collect(),
        _ => Err(list.expected("a list of steps, each starting with `- `")),
    }
}

/// Also returns where each of its targets is in the source, for editing.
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
    let mut verbs =
        entries.iter().filter_map(|entry| Some((entry, VERBS.iter().find(|verb| verb.word.0 == entry.key)?)));
    let Some((verb, Verb { word, options, parse })) = verbs.next() else {
        if let Some((verb, rest)) = entries[0]
            .key
            .split_once([' ', ':'])
            .filter(|(word, _)| VERBS.iter().any(|verb| verb.word.0 == *word))
        {
            return Err(Problem::new(
                node.line,
                format!("a colon and a space are missing. Write `{verb}: {rest}`"),
            ));
        }
        return Err(unknown_key(&entries[0], "a step", VERBS.iter().map(|verb| verb.word.0)));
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
        action: parse(&Written { verb, value: &verb.node, fields: &fields, app })?,
        optional: fields.get("optional", Node::flag)?.unwrap_or_default(),
        timeout: fields.get("timeout", Node::duration)?,
        line: node.line,
    };
    let keys = [word].into_iter().chain(*options).filter(|(_, kind, _)| kind.starts_with("target"));
    let nodes = keys.filter_map(|(key, ..)| fields.node(key)).take(step.action.selectors().len());
    Ok((step, nodes.map(|node| node.bytes.clone()).collect()))
}

fn typing(Written { verb, value, fields, .. }: &Written) -> Parsed<Action> {
    let (text, secret) = (value.text()?, fields.get("secret", Node::flag)?.unwrap_or_default());
    if secret && !matches!(text.0[..], [Part::Variable(_)]) {
        let message =
            "a secret does not belong in the test. Write `type: ${password}`, and give the value to the run";
        return Err(Problem::new(verb.line, message));
    }
    Ok(Action::Type { text, into: fields.get("into", Node::selector)?, secret })
}

/// A target to search for. A bare position is refused, since it is always there.
fn search_target(value: &Node) -> Parsed<Selector> {
    let selector = Some(value.selector()?).filter(|selector| selector.at.is_none());
    selector.ok_or(Problem::new(value.line, "`at` is only for touches. Name this target by `text` or `near`"))
}

/// A target that can be on or off, or the text of its row.
fn control(value: &Node) -> Parsed<Selector> {
    match search_target(value)? {
        mut row if !row.has_subject() && row.is_simple() => Ok(row.relations.remove(0).1),
        ref selector @ Selector { class: Some(ref class), look: None, .. }
            if !selector.has_words() && !class.has_state() =>
        {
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

fn swipe(Written { value, fields, .. }: &Written) -> Parsed<Action> {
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
