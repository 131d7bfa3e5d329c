//! A plan as bare motion, for a rig that does not look and for G-code.

use std::time::Duration;

use device::BY_HAND_FIX;
use flow::{ENVIRONMENT_PREFIX, KEYS, Text, Variables, is_blank};
use rig::{Purpose, Rig};
use robot::{Move, Stroke};

use super::Plan;
use super::steps::{Act, Planned};
use crate::{Error, Export};

/// Time for the phone to respond to a gesture.
const PAUSE: Duration = Duration::from_millis(1200);
/// A screen whose shape differs by more is laid out otherwise.
const SAME_SHAPE: f32 = 0.03;

pub struct BlindStep {
    pub says: String,
    /// `None` for a step that must be done by hand.
    pub moves: Option<Vec<Move>>,
}

impl Plan {
    /// The motion of every step, or an error for the first that this rig cannot do. A dry run skips steps that need a
    /// camera or a person.
    pub fn blind(
        &self,
        rig: &Rig,
        variables: &Variables,
        dry: bool,
        can_ask: bool,
    ) -> Result<Vec<BlindStep>, Error> {
        let play = |step: &Planned| match (&step.act, step.moves(rig, variables, dry)?) {
            (_, None) if dry => Ok(Some(vec![])),
            (Act::NeedsSight(why), _) => Err(step.refused(format!("it cannot be played blind: {why}"))),
            (_, None) if !can_ask => Err(step.refused(format!("{}. {BY_HAND_FIX}", device::Error::ByHand))),
            (_, moves) => Ok(moves),
        };
        self.steps.iter().map(|step| Ok(BlindStep { says: step.says.clone(), moves: play(step)? })).collect()
    }

    /// It ends before the first step that needs sight, since the rest would act on the wrong screen.
    pub fn gcode(&self, rig: &Rig) -> Result<Export, Error> {
        if let Some(secret) =
            self.steps.iter().find(|step| matches!(step.act, Act::Type { secret: true, .. }))
        {
            return Err(secret.refused("G-code would hold the secret for anyone to read. Export a plan, which is given it when it is played"));
        }
        let (mut blocks, mut losses) = (vec![], vec![]);
        for step in &self.steps {
            let moves = step.moves(rig, &Variables::default(), false)?;
            let loss = match (&step.act, &moves) {
                (Act::NeedsSight(why), _) => Some(format!("the G-code ends here: {why}")),
                (_, None) => Some("it is dropped: do it by hand".into()),
                (act, _) => act.loss(),
            };
            let note = if loss.is_some() { "Not as in the test: " } else { "" };
            blocks.push((format!("{note}{}", step.says), moves.unwrap_or_default()));
            losses.extend(loss.map(|what| step.loses(&what)).filter(|loss| !losses.contains(loss)));
            if let Act::NeedsSight(_) = step.act {
                break;
            }
        }
        let arm = rig.arm.as_ref().ok_or(rig::Error::NoArm)?;
        let text = robot::gcode(&arm.connection, &arm.limits.ok_or(rig::Error::NotCalibrated)?, &blocks);
        let is_complete = !self.steps.iter().any(|step| matches!(step.act, Act::NeedsSight(_)));
        Ok(Export { text: text.map_err(rig::Error::from)?, losses, is_complete })
    }
}

impl Planned {
    fn refused(&self, cause: impl ToString) -> Error {
        Error::Blind { line: self.line, step: self.says.clone(), cause: cause.to_string() }
    }

    /// `None` if the step needs a camera or a person.
    fn moves(&self, rig: &Rig, variables: &Variables, dry: bool) -> Result<Option<Vec<Move>>, Error> {
        let apart = |strokes: Vec<Stroke>| strokes.into_iter().map(|stroke| vec![stroke]).collect();
        let is_other = |(own, theirs): (f32, f32)| (own / theirs - 1.0).abs() > SAME_SHAPE;
        let motions: Vec<Vec<Stroke>> = match &self.act {
            Act::Touch(_) if self.shape.zip(rig.shape()).is_some_and(is_other) => {
                return Err(self.refused("it was recorded on a screen of another shape, so its point would miss. Record it on this phone, or use a camera"));
            }
            Act::Touch(stroke) => vec![vec![*stroke]],
            Act::Type { text, secret, defaults } => {
                let text = Text::parse(text).ok_or_else(|| {
                    self.refused("its text has a ${ that starts no variable. Export the plan again")
                })?;
                let typed = match text.filled(|name| {
                    variables
                        .get(name)
                        .or(defaults.get(name).map(String::as_str))
                        .filter(|value| !is_blank(value))
                }) {
                    // Hovering over its keys would spell a secret out for nothing.
                    _ if dry && *secret => String::new(),
                    Ok(typed) => typed,
                    Err(name) => {
                        let variable = format!("{ENVIRONMENT_PREFIX}{}", name.to_uppercase());
                        return Err(self.refused(format!("${{{name}}} has no value. Give it one under `variables`, or to a plan by --var or in {variable}")));
                    }
                };
                vec![
                    rig.keyboard
                        .blind_text(&typed)
                        .map_err(|error| self.refused(device::Error::from(error).hiding_text_if(*secret)))?,
                ]
            }
            Act::Key(name) => {
                let key = KEYS
                    .iter()
                    .find(|(word, _)| word == name)
                    .ok_or_else(|| self.refused("there is no such key. Export the plan again"))?;
                apart(rig.strokes_for(key.1).map_err(|error| self.refused(error))?)
            }
            Act::Launch(app) => match rig.gesture(Purpose::Open(app)) {
                Ok(strokes) => apart(strokes.into()),
                Err(_) => return Ok(None),
            },
            Act::WaitMs(time) => return Ok(Some(vec![Move::Dwell(Duration::from_millis((*time).into()))])),
            Act::Dropped(_) => vec![],
            Act::ByHand | Act::NeedsSight(_) => return Ok(None),
        };
        let mut moves = vec![];
        for strokes in motions {
            moves.extend(rig.moves(&strokes, dry).map_err(|error| self.refused(error))?);
            moves.extend((!dry).then_some(Move::Dwell(PAUSE)));
        }
        Ok(Some(moves))
    }
}
