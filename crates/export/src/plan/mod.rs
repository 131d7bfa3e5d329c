//! A test for a robot arm, in one file: the test itself, for a rig that sees, and its steps as bare
//! points, for one that does not.

mod blind;
mod packed;
mod steps;

use std::io::Read;
use std::path::Path;

use flow::Session;
use flow::target::Pixels;
use robot::Stroke;
use serde::{Deserialize, Serialize};

use self::packed::Packed;
use self::steps::{Act, Planned};
use crate::{Error, Loss};

pub use self::blind::BlindStep;

const FORMAT: &str = "tapsight-plan";
const VERSION: u64 = 1;
const MAX_MEGABYTES: u64 = 100;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    format: String,
    version: u64,
    /// The only rig that plays it, if it was made for one.
    pub rig: Option<String>,
    steps: Vec<Planned>,
    session: Packed,
}

impl Plan {
    pub fn of(session: &Session, rig: Option<&str>) -> Self {
        let (steps, rig) = (steps::of(session), rig.map(String::from));
        Self { format: FORMAT.into(), version: VERSION, rig, steps, session: Packed::of(session) }
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let refusal = |cause: String| Error::Plan { path: path.into(), cause };
        let (mut text, most) = (String::new(), MAX_MEGABYTES * 1_000_000);
        let read = std::fs::File::open(path).and_then(|file| file.take(most + 1).read_to_string(&mut text));
        if read.map_err(|cause| flow::Error::Read { path: path.into(), cause })? as u64 > most {
            return Err(refusal(format!("it is over the limit of {MAX_MEGABYTES} MB. Split the test")));
        }
        let damaged = |cause| {
            refusal(format!("this is not a whole plan ({cause}). Make one by `tapsight export --to robot`"))
        };
        let json: serde_json::Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|cause| damaged(cause.to_string()))?;
        match (json["format"].as_str(), json["version"].as_u64()) {
            (Some(FORMAT), Some(VERSION)) => {
                serde_json::from_value(json).map_err(|cause| damaged(cause.to_string()))
            }
            (Some(FORMAT), Some(newer)) if newer > VERSION => Err(refusal(format!(
                "this plan has version {newer}, and this Tapsight reads {VERSION}. Update Tapsight"
            ))),
            _ => Err(damaged("it names no format and version".into())),
        }
    }

    /// JSON, with a step to a line.
    pub fn to_text(&self) -> String {
        let rig = serde_json::json!(self.rig);
        let steps =
            self.steps.iter().map(|step| format!("    {}", line(step))).collect::<Vec<_>>().join(",\n");
        let head = format!(
            "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},\n  \"rig\": {rig},\n  \"steps\": [\n{steps}\n  ],\n  \"session\": "
        );
        // The pictures are most of it, so they are written in place.
        let mut text = head.into_bytes();
        text.reserve(self.session.size());
        serde_json::to_writer(&mut text, &self.session).expect("a plan has only text for keys");
        text.extend(b"\n}\n");
        String::from_utf8(text).expect("JSON is UTF-8")
    }

    /// `path` is the plan's own.
    pub fn session(&self, path: &Path) -> Result<Session, Error> {
        self.session.unpack(path, &mut Pixels::default())
    }

    /// Each step that has a recorded place, as a sentence and a gesture.
    pub fn path(&self) -> Vec<(&str, Stroke)> {
        let touch = |step: &Planned| if let Act::Touch(stroke) = step.act { Some(stroke) } else { None };
        self.steps.iter().filter_map(|step| Some((&*step.says, touch(step)?))).collect()
    }

    /// How playing it blind differs from the test.
    pub fn losses(&self) -> Vec<Loss> {
        let mut losses = vec![];
        for loss in self.steps.iter().filter_map(|step| Some(step.loses(&step.act.loss()?))) {
            if !losses.contains(&loss) {
                losses.push(loss);
            }
        }
        losses.sort_by_key(|loss| loss.is_minor);
        losses
    }
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a plan has only text for keys")
}
