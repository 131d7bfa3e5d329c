//! The desk's part in rigs: opening one, passing its set-up on, and the open session as a plan for its arm.

use std::path::PathBuf;

use flow::{Plan, Variables, Verdict};
use screen::Size;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{App, OpenSession};
use crate::plans::{self, ArmFormat, Blind};
use crate::rigs::NamedRig;
use crate::{Error, RigRequest, RigView, blocking, save_export};

/// The way that the stylus goes when a session is played blind.
#[derive(Debug, Serialize, TS)]
pub struct Preview {
    pub touches: Vec<PlannedTouch>,
    /// Each a step, and what becomes of it.
    pub losses: Vec<(String, String)>,
}

/// In shares of the screen.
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
        self.shared.rig_setup.rig()
    }

    /// What the rig's camera sees, arm and all, as a data URL.
    pub async fn photo(&self, room: Size, straight: bool) -> Result<Option<String>, Error> {
        let shared = self.shared.clone();
        blocking(move || Ok::<_, Error>(shared.rig_setup.photo(room, straight))).await
    }

    pub async fn set_rig_up(&self, request: RigRequest) -> Result<(), Error> {
        let shared = self.shared.clone();
        blocking(move || {
            shared.refuse_while_exploring()?;
            // A recorder holds the phone as it was, and goes on only through a Start.
            let keeps_recording = matches!(request, RigRequest::Start);
            shared.change(|state| {
                if keeps_recording { state.refuse_while_running() } else { state.drop_recorder() }
            })?;
            shared.rig_setup.serve(request, || shared.change(|state| state.locator()))
        })
        .await
    }

    pub(super) async fn show_rig(&self, name: String) -> Result<(), Error> {
        let (shared, adb) = (self.shared.clone(), self.mirror.adb());
        blocking(move || {
            shared.rig_setup.close()?;
            shared.rig_setup.open(NamedRig::open(&adb, &name, &[shared.workspace()])?)
        })
        .await
    }

    /// Answers with the session's way, whatever else it does.
    pub async fn plan(&self, request: PlanRequest) -> Result<Preview, Error> {
        let shared = self.shared.clone();
        blocking(move || {
            let opened = |open_session: &mut OpenSession| {
                Ok::<_, Error>((open_session.editor.session().reopened()?, open_session.variables.clone()))
            };
            let (session, variables): (_, Variables) = shared.change(|state| opened(state.idle()?))?;
            let plan = Plan::of(&session, None);
            let mut losses = plan.losses();
            match request {
                PlanRequest::Preview => {}
                PlanRequest::SavePlan { path } => save_export(&session, &plan.to_text(), &path)?,
                PlanRequest::SaveGcode { path } => {
                    let gcode = |rig: &NamedRig| {
                        plans::export(&session, ArmFormat::Gcode, Some((&rig.name, rig.hardware.rig())))
                    };
                    let export = shared.rig_setup.with(gcode)?;
                    save_export(&session, &export.text, &path)?;
                    losses = export.losses;
                }
                PlanRequest::DryRun => {
                    shared.refuse_while_exploring()?;
                    let how = Blind { variables: &variables, dry: true, ask_user: None, stop: &false.into() };
                    let play = |rig: &NamedRig| {
                        plans::play_blind(&plan, &rig.hardware, &how, || Ok(()), |_, _: Verdict| {})
                    };
                    shared.rig_setup.with(play)?;
                }
            }
            let touch = |(sentence, stroke): (&str, robot::Stroke)| {
                let [from, to] = stroke.ends().map(Into::into);
                PlannedTouch { sentence: sentence.into(), from, to }
            };
            let losses = losses.into_iter().map(|loss| (loss.step, loss.what)).collect();
            Ok::<_, Error>(Preview { touches: plan.path().into_iter().map(touch).collect(), losses })
        })
        .await
    }
}
