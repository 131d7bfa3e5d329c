//! Touches, text and keys.

use std::time::Duration;

use crate::file::steps::{Verb, Written, verb};
use crate::file::{Fields, Node, Parsed, Value};
use crate::{Action, DIRECTIONS, Direction, KEYS, Problem, Selector, Touch};

pub(in crate::file) const SWIPE_TIME: Duration = Duration::from_millis(400);
const SWIPE_SHARE: f32 = 0.4;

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
        &[
            ("direction", "direction", "Where it lies"),
            ("in", "target", "The list or carousel to scroll, or one of its items"),
            ("centre", "flag", "Bring it to the middle"),
            ("either_way", "flag", "Turn round where the page ends"),
        ],
        |step| {
            let direction = step.fields.get("direction", |node| node.one_of("a direction", &DIRECTIONS))?;
            Ok(Action::ScrollTo {
                selector: step.value.search_target()?,
                direction: direction.unwrap_or(Direction::Down),
                list: step.fields.get("in", Node::search_target)?,
                centre: step.fields.get("centre", Node::flag)?.unwrap_or_default(),
                either_way: step.fields.get("either_way", Node::flag)?.unwrap_or_default(),
            })
        },
    ),
    verb(
        ("set_slider", "target", "Move the slider that has this label"),
        &[("to", "percent", "How far along its track")],
        |step| {
            Ok(Action::SetSlider {
                selector: step.value.search_target()?,
                to: step.required("to", Node::percent, "a share such as 70%")?,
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
    verb(("hide_keyboard", "nothing", "Close the keyboard, if it is up"), &[], |step| {
        step.value
            .unless_nothing()
            .map_or(Ok(Action::HideKeyboard), |value| Err(value.expected("nothing after `hide_keyboard`")))
    }),
];

fn typing(Written { verb, value, fields, .. }: &Written) -> Parsed<Action> {
    let (text, secret) = (value.text()?, fields.get("secret", Node::flag)?.unwrap_or_default());
    if secret && !text.is_one_value() {
        let message =
            "a secret does not belong in the test. Write `type: ${password}`, and give the value to the run";
        return Err(Problem::new(verb.line, message));
    }
    Ok(Action::Type { text, into: fields.get("into", Node::selector)?, secret })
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
