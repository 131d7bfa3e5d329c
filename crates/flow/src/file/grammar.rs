//! The words of a flow, for the parser's messages and for the JSON Schema.

use screen::Class;
use serde_json::{Map, Value, json};

use super::parse::VERSION;
use crate::step::{DIRECTIONS, KEYS};

/// A key, the schema's name for its value, and what it is for.
pub(super) type Word = (&'static str, &'static str, &'static str);

pub(super) const HEADER: [Word; 7] = [
    ("version", "version", "The version of this format"),
    ("name", "text", "The name in reports. Without it, the folder's"),
    ("app", "text", "The package that launch, stop, clear_data and grant mean"),
    ("tags", "texts", "For `tapsight run --tag`"),
    ("timeout", "time", "How long each step waits for its target"),
    ("variables", "variables", "Values for the variables that the run is not given"),
    ("steps", "steps", "What is done, in order"),
];

pub(super) const FOR_ANY_STEP: [Word; 2] = [
    ("optional", "flag", "Skip this step if its target does not come"),
    ("timeout", "time", "How long this step waits for its target"),
];

const DURATION: Word = ("duration", "time", "How long the finger moves");

/// Each with the options that may stand under it.
pub(super) const VERBS: [(Word, &[Word]); 25] = [
    (("tap", "target", "Tap a target"), &[]),
    (("double_tap", "target", "Tap a target twice"), &[]),
    (("long_press", "target", "Hold a target"), &[]),
    (
        ("swipe", "swipe", "Move a finger in a direction, or between two places"),
        &[("from", "target", "Where it starts"), ("by", "percent", "How far it goes"), DURATION],
    ),
    (("drag", "target", "Hold a target, and drop it on another"), &[("to", "target", "Where it is dropped")]),
    (
        ("scroll_to", "target", "Scroll until a target is visible"),
        &[("direction", "direction", "Where it lies")],
    ),
    (
        ("type", "text", "Type into the focused field"),
        &[
            ("into", "target", "A field to tap first"),
            ("secret", "flag", "Keep the value out of logs and pictures"),
        ],
    ),
    (("clear", "targetOrNothing", "Empty a field, or the focused one"), &[]),
    (("key", "key", "Press a key"), &[]),
    (("wait_for", "target", "Wait until a target is visible"), &[]),
    (("assert_visible", "target", "Fail unless a target is visible"), &[]),
    (
        ("assert_absent", "target", "Fail unless a target is gone"),
        &[("whole", "flag", "Let its words stand within a longer text")],
    ),
    (
        ("assert_text", "target", "Fail unless a target says this"),
        &[
            ("equals", "text", "Its whole text"),
            ("matches", "text", "A regular expression for its whole text"),
        ],
    ),
    (("assert_on", "target", "Fail unless a switch, a check box or a radio button is on"), &[]),
    (("assert_off", "target", "Fail unless a switch, a check box or a radio button is off"), &[]),
    (("read", "target", "Read a target's text"), &[("into", "text", "The variable that gets it")]),
    (("screenshot", "text", "Save the screen under this name"), &[]),
    (("repeat", "count", "Do steps this many times"), &[("steps", "steps", "What is repeated")]),
    (("run", "text", "Run the session in this folder"), &[]),
    (("launch", "textOrNothing", "Start an app afresh"), &[]),
    (("stop", "textOrNothing", "Stop an app"), &[]),
    (("clear_data", "textOrNothing", "Delete all that an app has stored"), &[]),
    (("grant", "texts", "Grant permissions, such as CAMERA"), &[("app", "text", "The app that gets them")]),
    (("open_link", "text", "Open a link"), &[]),
    (("install", "text", "Install this APK, or this folder of split APKs"), &[]),
];

/// The JSON Schema of `flow.yaml`, for editors.
pub fn schema() -> String {
    let of = |kind: &str| json!({ "$ref": format!("#/definitions/{kind}") });
    let object = |words: &mut dyn Iterator<Item = &Word>, required: &[&str]| {
        let property =
            |&(key, kind, about): &Word| (key.into(), json!({ "description": about, "allOf": [of(kind)] }));
        let properties: Map<_, _> = words.map(property).collect();
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
    };
    let step = |(verb, options): &(Word, &[Word])| {
        object(&mut [verb].into_iter().chain(*options).chain(&FOR_ANY_STEP), &[verb.0])
    };
    let bare: Vec<_> =
        VERBS.iter().filter(|(verb, _)| verb.1.ends_with("OrNothing")).map(|(verb, _)| verb.0).collect();
    let steps: Vec<Value> = VERBS.iter().map(step).chain([json!({ "enum": bare })]).collect();
    let target = [
        ("text", "text", "Its whole text"),
        ("class", "class", "Its kind"),
        ("near", "text", "A text in its row, or beside it"),
        ("look", "text", "Its recorded picture in `targets`"),
        ("at", "place", "A place: whatever is there, or with `class` only an element of that kind"),
    ];
    let ends = [("from", "place", "Where it starts"), ("to", "place", "Where it ends")];
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Tapsight flow",
        "anyOf": [object(&mut HEADER.iter(), &["steps"]), of("steps")],
        "definitions": {
            "class": { "type": "string", "examples": Class::STANDARD },
            "count": { "type": "integer", "minimum": 0 },
            "direction": { "enum": DIRECTIONS.map(|(word, _)| word) },
            "flag": { "type": "boolean" },
            "key": { "enum": KEYS.map(|(word, _)| word) },
            "percent": { "type": "string", "pattern": "^[0-9.]+ ?%$" },
            "place": { "type": "array", "items": of("percent"), "minItems": 2, "maxItems": 2 },
            "steps": { "type": ["array", "null"], "items": { "anyOf": steps } },
            "swipe": { "anyOf": [of("direction"), object(&mut ends.iter(), &["from", "to"])] },
            "target": { "anyOf": [of("text"), object(&mut target.iter(), &[])] },
            "targetOrNothing": { "anyOf": [of("target"), { "type": "null" }] },
            "text": { "type": ["string", "number", "boolean"] },
            "textOrNothing": { "anyOf": [of("text"), { "type": "null" }] },
            "texts": { "anyOf": [of("text"), { "type": "array", "items": of("text") }] },
            "time": { "type": "string", "pattern": "^[0-9.]+ ?(ms|s|m)$" },
            "variables": { "type": "object", "additionalProperties": of("text") },
            "version": { "const": VERSION },
        },
    });
    format!("{schema:#}\n")
}
