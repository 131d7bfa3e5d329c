//! Two models side by side.

use screen::{Class, Label};
use serde::{Deserialize, Serialize};
use training::Mistake;
use ts_rs::TS;

use super::trial::{SearchResult, Trial, Tried};
use crate::{DetectorMistake, SceneElement};

/// With fewer elements on the screens that were held out, chance would decide.
const MIN_LABELS: usize = 15;
/// A sign test at the 5% level.
const SIGNIFICANT: f32 = 1.645;
const MAX_FRAMES_SHOWN: usize = 12;

/// Each pair is the model that was in use, then the new one.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Report {
    pub judgement: Judgement,
    pub trained_frames: usize,
    /// Of the frames held out. Where there are none, all figures are of frames that it trained on.
    pub judged_frames: usize,
    pub fixed: usize,
    pub worse: usize,
    pub all: Change,
    pub classes: Vec<ClassChange>,
    /// On synthetic screens of other apps, which it was not trained on.
    pub elsewhere: Change,
    pub sessions: Vec<SessionChange>,
    /// Those that changed most.
    pub frames: Vec<FrameChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Judgement {
    Better,
    Worse,
    Unclear,
    TooFewFrames,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Change {
    pub labels: usize,
    pub missed: [usize; 2],
    pub extra: [usize; 2],
    pub wrong_class: [usize; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ClassChange {
    #[ts(type = "string")]
    pub class: Class,
    #[serde(flatten)]
    pub change: Change,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SessionChange {
    pub session: String,
    pub targets: usize,
    pub found: [usize; 2],
    /// The looks that only the model before found.
    pub lost: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct FrameChange {
    /// The picture's name, without its extension.
    pub id: String,
    pub width: u32,
    pub height: u32,
    pub elements: [Vec<SceneElement>; 2],
    pub fixed: Vec<DetectorMistake>,
    pub worse: Vec<DetectorMistake>,
    pub remaining: Vec<DetectorMistake>,
}

impl Report {
    pub(super) fn new([before, after]: [&Trial; 2], trained_frames: usize, judged_frames: usize) -> Self {
        let mut frames: Vec<_> = before.frames.iter().zip(&after.frames).map(frame_change).collect();
        frames.sort_by_key(|frame| std::cmp::Reverse(frame.fixed.len() + 2 * frame.worse.len()));
        let fixed = frames.iter().map(|frame| frame.fixed.len()).sum::<usize>();
        let worse = frames.iter().map(|frame| frame.worse.len()).sum::<usize>();
        frames.truncate(MAX_FRAMES_SHOWN);

        let own = [&before.frames[..], &after.frames];
        let all = change(own, |_| true);
        let judgement = match (fixed as f32 - worse as f32) / ((fixed + worse).max(1) as f32).sqrt() {
            _ if judged_frames == 0 || all.labels < MIN_LABELS => Judgement::TooFewFrames,
            SIGNIFICANT.. => Judgement::Better,
            lead if lead <= -SIGNIFICANT => Judgement::Worse,
            _ => Judgement::Unclear,
        };
        let of_class = |class: &Class| ClassChange {
            class: class.clone(),
            change: change(own, |label| label.class == *class),
        };
        let occurs = |ClassChange { change, .. }: &ClassChange| change.labels > 0 || change.extra != [0, 0];
        Self {
            judgement,
            trained_frames,
            judged_frames,
            fixed,
            worse,
            all,
            classes: after.classes.iter().map(of_class).filter(occurs).collect(),
            elsewhere: change([&before.elsewhere, &after.elsewhere], |_| true),
            sessions: before.sessions.iter().zip(&after.sessions).map(session_change).collect(),
            frames,
        }
    }
}

fn change(sides: [&[Tried]; 2], counts: impl Fn(&Label) -> bool) -> Change {
    let labels = sides[0].iter().flat_map(|frame| &frame.labels).filter(|label| counts(label)).count();
    let mut change = Change { labels, ..Change::default() };
    for (side, frames) in sides.into_iter().enumerate() {
        for mistake in
            frames.iter().flat_map(|frame| &frame.mistakes).filter(|mistake| counts(mistake.label()))
        {
            let tally = match mistake {
                Mistake::Missed(_) => &mut change.missed,
                Mistake::Extra(_) => &mut change.extra,
                Mistake::WrongClass { .. } => &mut change.wrong_class,
            };
            tally[side] += 1;
        }
    }
    change
}

fn frame_change((before, after): (&Tried, &Tried)) -> FrameChange {
    let mut fixed = before.mistakes.clone();
    let (remaining, worse): (Vec<_>, Vec<_>) = after.mistakes.iter().partition(|mistake| {
        fixed.iter().position(|old| old.is_like(mistake)).map(|index| fixed.remove(index)).is_some()
    });
    FrameChange {
        id: before.name.clone(),
        width: before.size.width,
        height: before.size.height,
        elements: [before, after].map(|side| side.elements.iter().map(SceneElement::from).collect()),
        fixed: fixed.iter().map(DetectorMistake::from).collect(),
        worse: worse.into_iter().map(DetectorMistake::from).collect(),
        remaining: remaining.into_iter().map(DetectorMistake::from).collect(),
    }
}

fn session_change((before, after): (&SearchResult, &SearchResult)) -> SessionChange {
    let lost = before.looks.iter().filter(|(look, found)| **found && after.looks.get(*look) != Some(&true));
    SessionChange {
        session: before.session.clone(),
        targets: before.looks.len(),
        found: [before, after].map(|side| side.looks.values().filter(|found| **found).count()),
        lost: lost.map(|(look, _)| look.clone()).collect(),
    }
}
