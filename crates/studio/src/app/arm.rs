//! Rigs in the window: opening one, its set-up requests, and the open test as a plan for its arm.

use std::path::PathBuf;

use export::Plan;
use runner::Verdict;
use screen::Size;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::App;
use super::state::State;
use crate::plans::{self, ArmFormat, Blind};
use crate::rigs::NamedRig;
use crate::{Error, RigRequest, RigView, save_export};

/// The way that the stylus goes when a test is played blind.
#[derive(Debug, Serialize, TS)]
pub struct Preview {
    pub touches: Vec<PlannedTouch>,
    /// Each affected step, and what the plan loses of it.
    pub losses: Vec<(String, String)>,
}

/// In fractions of the screen.
#[derive(Debug, Serialize, TS)]
pub struct PlannedTouch {
    pub sentence: String,
    pub from: [f32; 2],
    pub to: [f32; 2],
}

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PlanRequest {
    Preview,
    SavePlan { path: PathBuf },
    SaveGcode { path: PathBuf },
    DryRun,
}

impl App {
    pub fn rig(&self) -> Option<RigView> {
        self.rig_setup.rig()
    }

    /// The camera's photo as a data URL.
    pub fn photo(&self, room: Size, straight: bool) -> Option<String> {
        self.rig_setup.photo(room, straight)
    }

    pub fn set_rig_up(&self, request: RigRequest) -> Result<(), Error> {
        self.refuse_while_taken()?;
        // A recorder keeps using the old hardware, so every request but Start ends the recording.
        let keeps_recording = matches!(request, RigRequest::Start);
        if keeps_recording { self.change(State::refuse_while_running) } else { self.drop_recorder() }?;
        self.rig_setup.serve(request, || self.change(|state| state.perception()))
    }

    /// Serves the request, and returns the plan's preview.
    pub fn plan(&self, request: PlanRequest) -> Result<Preview, Error> {
        let (session, variables) =
            self.with_idle(|open| Ok((open.editor.session().reopened()?, open.variables.clone())))?;
        let plan = Plan::of(&session, None);
        let mut losses = plan.losses();
        match request {
            PlanRequest::Preview => {}
            PlanRequest::SavePlan { path } => save_export(&session, &plan.to_text(), &path)?,
            PlanRequest::SaveGcode { path } => {
                let gcode = |rig: &NamedRig| {
                    plans::export(&session, ArmFormat::Gcode, Some((&rig.name, rig.hardware.rig())))
                };
                let export = self.rig_setup.with(gcode)?;
                save_export(&session, &export.text, &path)?;
                losses = export.losses;
            }
            PlanRequest::DryRun => {
                self.refuse_while_taken()?;
                let how = Blind { variables: &variables, dry: true, ask_user: None, stop: &false.into() };
                let play = |rig: &NamedRig| {
                    plans::play_blind(&plan, &rig.hardware, &how, || Ok(()), |_, _: Verdict| {})
                };
                self.rig_setup.with(play)?;
            }
        }
        let touch = |(sentence, stroke): (&str, robot::Stroke)| {
            let [from, to] = stroke.ends().map(Into::into);
            PlannedTouch { sentence: sentence.into(), from, to }
        };
        let losses = losses.into_iter().map(|loss| (loss.step, loss.what)).collect();
        Ok(Preview { touches: plan.path().into_iter().map(touch).collect(), losses })
    }
}
