//! A test's steps, one after another, each as far as it can be done without looking.

use std::collections::BTreeMap;
use std::path::PathBuf;

use flow::{
    Action, KEYS, Selector, Session, SetupStep, Step, StepContext, Text, Touch, Variables, variable_value,
    word,
};
use robot::Stroke;
use screen::{Point, Scaling, Shares};
use serde::{Deserialize, Serialize};

use crate::Loss;

/// What a `wait_for` becomes.
const WAIT_MS: u32 = 3000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Planned {
    pub says: String,
    pub file: PathBuf,
    pub line: usize,
    #[serde(rename = "do")]
    pub act: Act,
    /// The width over the height of the screen that its point was recorded on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<f32>,
}

/// Later steps still work after a `Dropped` one, but not after one that `NeedsSight`. Each holds the reason.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Act {
    Touch(Stroke),
    Type { text: String, secret: bool, defaults: BTreeMap<String, String> },
    Key(String),
    Launch(String),
    WaitMs(u32),
    ByHand,
    Dropped(String),
    NeedsSight(String),
}

impl Planned {
    pub(super) fn loses(&self, what: &str) -> Loss {
        Loss {
            file: self.file.clone(),
            line: self.line,
            step: self.says.clone(),
            what: what.into(),
            is_minor: matches!(self.act, Act::WaitMs(_)),
        }
    }
}

impl Act {
    pub(super) fn loss(&self) -> Option<String> {
        match self {
            Self::Dropped(why) => Some(format!("played blind, it is dropped: {why}")),
            Self::NeedsSight(why) => Some(format!("it cannot be played blind: {why}")),
            Self::WaitMs(time) => {
                Some(format!("played blind, it is a pause of {} seconds", *time as f32 / 1000.0))
            }
            _ => None,
        }
    }
}

pub(super) fn of(top: &Session) -> Vec<Planned> {
    let mut planned = vec![];
    test(top, StepContext::top(top), &mut planned);
    planned
}

fn test(top: &Session, context: StepContext, planned: &mut Vec<Planned>) {
    let sections = context.session.sections(0..context.session.step_count());
    sections.into_iter().for_each(|steps| walk(top, steps, context, planned));
}

fn walk(top: &Session, steps: &[Step], context: StepContext, planned: &mut Vec<Planned>) {
    for step in steps {
        let inner = context.step(step);
        match &step.action {
            Action::Repeat { times, steps } => (0..*times).for_each(|_| walk(top, steps, inner, planned)),
            // Played blind, nothing fails.
            Action::Retry { steps, .. } => walk(top, steps, inner, planned),
            Action::Run { with, .. } if with.is_empty() => test(top, inner, planned),
            action => {
                let session = context.session;
                let acts = match inner.optional {
                    true => vec![Act::Dropped("nothing tells whether it is needed".into())],
                    false => {
                        acts(action, top, session).unwrap_or_else(|why| vec![Act::NeedsSight(why.into())])
                    }
                };
                let recorded = action
                    .selectors()
                    .first()
                    .and_then(|selector| session.targets.get(selector.look.as_ref()?));
                let shape = recorded
                    .map(|recorded| recorded.look().screen_size())
                    .map(|size| size.width as f32 / size.height as f32);
                let file = session
                    .file
                    .iter()
                    .rev()
                    .take(2)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .rev()
                    .collect::<PathBuf>();
                planned.extend(acts.into_iter().map(|act| Planned {
                    says: step.to_string(),
                    file: file.clone(),
                    line: step.line,
                    act,
                    shape,
                }));
            }
        }
    }
}

fn acts(action: &Action, top: &Session, session: &Session) -> Result<Vec<Act>, &'static str> {
    let (none_given, secrets) = (Variables::default(), top.secrets());
    let default =
        |name: &str| variable_value(name, &none_given, top, session).filter(|_| !secrets.contains(name));
    let place = |selector: &Selector| {
        let look = session.as_recorded(selector).map(|recorded| recorded.look());
        let recorded =
            look.map(|look| Scaling::new(Shares::WHOLE, look.screen_size().rect()).point(look.point()));
        selector
            .at
            .map(Point::from)
            .or(recorded)
            .ok_or("its target is named by words, and has no recorded place")
    };
    let dropped = |why: &str| Act::Dropped(why.into());
    let act = match action {
        Action::Touch(Touch::Tap, selector) => Act::Touch(Stroke::Tap(place(selector)?)),
        Action::Touch(Touch::DoubleTap, selector) => Act::Touch(Stroke::DoubleTap(place(selector)?)),
        Action::Touch(Touch::LongPress, selector) => Act::Touch(Stroke::LongPress(place(selector)?)),
        Action::Drag { from, to } => Act::Touch(Stroke::Drag { from: place(from)?, to: place(to)? }),
        Action::Swipe { from, by: [x, y], duration } => {
            let from = place(from)?;
            let to = Point::new((from.x + x).clamp(0.0, 1.0), (from.y + y).clamp(0.0, 1.0));
            Act::Touch(Stroke::Swipe { from, to, milliseconds: duration.as_millis() as u32 })
        }
        Action::Type { text, into, secret } => {
            if text.scripts().next().is_some() || text.variables().any(|name| top.assigned().contains(name)) {
                return Err("its text is read from the screen, or computed");
            }
            let defaults =
                text.variables().filter_map(|name| Some((name.into(), default(name)?.into()))).collect();
            let secret = *secret || text.variables().any(|name| secrets.contains(name));
            let typing = Ok(Act::Type { text: text.to_string(), secret, defaults });
            return into
                .iter()
                .map(|field| Ok(Act::Touch(Stroke::Tap(place(field)?))))
                .chain([typing])
                .collect();
        }
        Action::Key(key) => Act::Key(word(&KEYS, *key).into()),
        Action::Setup(SetupStep::Launch { app, arguments, .. }) if arguments.is_empty() => {
            Text::filled(app, default).map_or(Act::ByHand, Act::Launch)
        }
        Action::ScrollTo { .. } => return Err("nothing tells how far to scroll. Record swipes in its place"),
        Action::Clear(_) => return Err("nothing tells when the field is empty"),
        Action::HideKeyboard => return Err("nothing tells whether the keyboard is up"),
        Action::SetSlider { .. } => {
            return Err("nothing tells where the slider is. Record a swipe in its place");
        }
        Action::If { .. } | Action::While { .. } => return Err("nothing tells whether its condition holds"),
        Action::Set(_) | Action::Script { .. } | Action::Run { .. } => {
            return Err("no values are computed or passed on");
        }
        Action::Fail(_) => return Err("the test fails here"),
        Action::Wait(time) => Act::WaitMs(time.as_millis() as u32),
        Action::WaitFor(_) => Act::WaitMs(WAIT_MS),
        Action::AssertVisible(_)
        | Action::AssertAbsent(..)
        | Action::AssertNever { .. }
        | Action::AssertTrue(_)
        | Action::AssertScreenshot { .. }
        | Action::AssertText(..)
        | Action::AssertState { .. } => dropped("an assertion needs a camera"),
        Action::Read { .. } | Action::ReadSlider { .. } | Action::Screenshot(_) => {
            dropped("it needs a camera")
        }
        Action::Setup(_) => Act::ByHand,
        Action::Repeat { .. } | Action::Retry { .. } => unreachable!("`walk` opens these"),
    };
    Ok(vec![act])
}
