//! The JSON Schema, made from the same tables as the parser.

use screen::Class;
use serde_json::{Map, Value, json};

use super::parse::{HEADER, VERSION};
use super::selector::PARTS;
use super::steps::{FOR_ANY_STEP, Verb, Word};
use super::verbs::{CLAUSES, verbs};
use crate::step::{DIRECTIONS, KEYS, PLATFORMS, ROTATIONS};

/// The JSON Schema of `flow.yaml`, for editors.
pub fn schema() -> String {
    let of = |kind: &str| json!({ "$ref": format!("#/definitions/{kind}") });
    let object = |words: &mut dyn Iterator<Item = &Word>, required: &[&str]| {
        let property =
            |&(key, kind, about): &Word| (key.into(), json!({ "description": about, "allOf": [of(kind)] }));
        let properties: Map<_, _> = words.map(property).collect();
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
    };
    let step = |Verb { word: verb, options, .. }: &Verb| {
        object(&mut [verb].into_iter().chain(*options).chain(&FOR_ANY_STEP), &[verb.0])
    };
    let bare: Vec<_> = verbs()
        .filter(|verb| verb.word.1.to_lowercase().ends_with("nothing"))
        .map(|verb| verb.word.0)
        .collect();
    let steps: Vec<Value> = verbs().map(step).chain([json!({ "enum": bare })]).collect();
    let ends = [("from", "place", "Where it starts"), ("to", "place", "Where it ends")];
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Tapsight test",
        "anyOf": [object(&mut HEADER.iter(), &["steps"]), of("steps")],
        "definitions": {
            "area": { "anyOf": [of("target"), object(&mut ends.iter(), &["from", "to"])] },
            "areas": { "anyOf": [of("area"), { "type": "array", "items": of("area") }] },
            "class": { "type": "string", "examples": Class::STANDARD },
            "condition": { "anyOf": [{ "type": "string" }, object(&mut CLAUSES.iter(), &[])] },
            "count": { "type": "integer", "minimum": 0 },
            "direction": { "enum": DIRECTIONS.map(|(word, _)| word) },
            "flag": { "type": "boolean" },
            "icon": { "type": "string", "examples": Vec::from_iter(detector::common_icons()) },
            "index": { "type": "integer" },
            "key": { "enum": KEYS.map(|(word, _)| word) },
            "location": { "anyOf": [{ "const": "auto" }, { "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 }] },
            "nothing": { "type": "null" },
            "percent": { "type": "string", "pattern": "^[0-9.]+ ?%$" },
            "place": { "type": "array", "items": of("percent"), "minItems": 2, "maxItems": 2 },
            "platform": { "enum": PLATFORMS.map(|(word, _)| word) },
            "rotation": { "enum": ROTATIONS.map(|(word, _)| word) },
            "steps": { "type": ["array", "null"], "items": { "anyOf": steps } },
            "swipe": { "anyOf": [of("direction"), object(&mut ends.iter(), &["from", "to"])] },
            "switch": { "enum": ["on", "off", true, false] },
            "target": { "anyOf": [of("text"), object(&mut PARTS.iter(), &[])] },
            "targetOrNothing": { "anyOf": [of("target"), { "type": "null" }] },
            "app": { "anyOf": [of("text"), {
                "type": "object",
                "properties": { "android": { "type": "string" }, "ios": { "type": "string" } },
                "additionalProperties": false,
                "minProperties": 1,
            }] },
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
