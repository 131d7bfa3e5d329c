//! All that can go wrong. Each message names the cause and the mend.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Image(#[from] screen::ImageError),
    #[error(transparent)]
    Write(#[from] screen::WriteError),
    #[error(transparent)]
    Model(#[from] detector::ModelError),
    #[error("the network failed: {0}")]
    Network(#[from] detector::NetworkError),
    #[error(transparent)]
    Dataset(#[from] dataset::Error),
    #[error(transparent)]
    Training(#[from] training::Error),
    #[error(transparent)]
    Phone(#[from] phone::Error),
    #[error(transparent)]
    Flow(#[from] flow::Error),
    #[error(transparent)]
    Locator(#[from] locator::Error),
    #[error("{}", .0.join("\n"))]
    Refused(Vec<String>),
    #[error("there is no session in {}. Name a folder that holds a flow.yaml, or a folder of those", .0.display())]
    NoSessions(PathBuf),
    #[error("the folder of {name} also holds the test {inner}. Delete or move that first")]
    HoldsAnother { name: String, inner: String },
    #[error("no session has the tag {0}. Check its spelling, or add it under `tags` in a flow")]
    NoTagged(String),
    #[error("{0:?} is not a device. Write demo, adb, adb:SERIAL or rig:NAME, as `tapsight devices` lists it")]
    BadDevice(String),
    #[error("{0:?} is not an option of the demo phone. Write demo:dark,720x1280,fault=crash,lag=1 or any part of it, and for the demo rig also mounting=1,pace=2. Sides are 320 to 4096, and the faults are {faults}", faults = phone::Fault::ALL.map(phone::Fault::name).join(", "))]
    BadDemo(String),
    #[error("{0:?} is not an Android phone. Write adb or adb:SERIAL; a rig is checked in the Rig view")]
    NotAndroid(String),
    #[error("several phones are connected. Choose by --device: {}", .0.join(", "))]
    WhichPhone(Vec<String>),
    #[error("{0} is not connected. Plug it in, and see that `tapsight devices` lists it")]
    NotConnected(String),
    #[error("{0} is named twice, and can run only one session at a time. Name it once")]
    NamedTwice(String),
    #[error("cannot make the folder {}: {cause}. Check that its place may be written to and has room", path.display())]
    Folder { path: PathBuf, cause: std::io::Error },
    #[error(r#"{0:?} cannot name a session or a rig. Use up to 60 characters, with none of < > : " / \ | ? * and no dot at either end"#)]
    BadName(String),
    #[error("the name {0:?} is taken. Choose another")]
    NameTaken(String),
    #[error("there is no session {0:?} in this workspace. Choose one from the list")]
    NoSuchSession(String),
    #[error(
        "{other:?} runs {name:?} by that name. Duplicate this session, rename the copy, and change that `run` step"
    )]
    RunByAnother { name: String, other: String },
    #[error("{other:?} runs {name:?}. Delete that `run` step first")]
    NeededByAnother { name: String, other: String },
    #[error("{} is the session's own flow. Choose another file", .0.display())]
    OwnFlow(PathBuf),
    #[error("no session is open. Open one, or press Record")]
    NoSession,
    #[error("a run is going on. Wait for its end, or press Stop")]
    Running,
    #[error("the explorer has the phone. Wait for its end, or press Stop")]
    Exploring,
    #[error(
        "without the text model, the explorer cannot tell Delete or Pay from any other button. Run `tapsight model get-text`, or agree to that by --without-text"
    )]
    CannotRead,
    #[error("there is no map in {} to resume. Start a new exploration", .0.display())]
    NothingToResume(PathBuf),
    #[error("exploring takes more than 0 minutes, and {0} at most. Name such a time")]
    BadExploringTime(f64),
    #[error("there is no failed target to accept. Run the step again")]
    NothingToAccept,
    #[error("nothing is shown yet. Choose a phone or open an image")]
    NothingShown,
    #[error("this is a still picture, so it takes no input. Unfreeze it, or choose a phone")]
    NoInput,
    #[error("the screen changed there before the touch, so it was dropped. Try again")]
    ScreenChanged,
    #[error("there is no rig {name:?}. Name one of these, or a rig's file: {known}")]
    NoSuchRig { name: String, known: String },
    #[error("the rig {} does not open: {cause}. Restore the file, or set the rig up again", path.display())]
    BadRig { path: PathBuf, cause: String },
    #[error("the rig {} was saved by a later Tapsight. Update this one", .0.display())]
    NewerRig(PathBuf),
    #[error("another program has changed {}, so it was not saved. Choose another phone and then this rig, to open it as it is now", .0.display())]
    RigChanged(PathBuf),
    #[error("no rig is open. Choose one, or set one up")]
    NoRig,
    #[error("the rig is busy. Wait for the arm, or press Stop")]
    RigBusy,
    #[error(
        "the arm of {0} does not home, so it cannot tell where it is. Put the stylus at its parking place, and pass --parked"
    )]
    NotParked(String),
    #[error("this plan was made for the rig {own}, not {given}. Play it there, or export it again")]
    OtherRig { own: String, given: String },
    #[error("G-code is written in one arm's coordinates. Name its rig by --rig")]
    GcodeNeedsRig,
    #[error(
        "no lit display was found in the photo. Wake the phone and open a light page, or drag the corners onto it"
    )]
    NoDisplay,
    #[error("no keyboard was seen. Tap a text field so that it comes up, or add its rows by hand")]
    NoKeyboardSeen,
    #[error("{0}")]
    Marks(&'static str),
    #[error("{} does not open: {cause}. Restore the file, or delete it", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} was saved by a later Tapsight. Update this one", .0.display())]
    Newer(PathBuf),
    #[error("{} would be over the limit of 2 MB, so it is left as it was. Take some boxes away", .0.display())]
    TooMuchToStore(PathBuf),
    #[error("cannot remove {}: {cause}. Check that its folder may be written to", path.display())]
    Remove { path: PathBuf, cause: std::io::Error },
    #[error("that frame is no longer in this workspace. Choose another")]
    NoSuchFrame,
    #[error("another program has changed this frame's labels, so this change was not saved. Make it again")]
    FrameChanged,
    #[error("the labels were not saved, as {0}. Mend or delete that box")]
    BadLabels(String),
    #[error("a class needs a name of 1 to {0} characters. Give one, such as Slider")]
    BadClass(usize),
    #[error("no frame has been corrected yet. Correct some in Review, or import labels there")]
    NothingCorrected,
    #[error(
        "no frame is complete, and other tools would take what has no box for background. Mark some as complete"
    )]
    NoCompleteFrames,
    #[error("retraining or an import is going on. Wait for its end, or cancel it")]
    Busy,
    #[error("retraining takes a time above 0 and up to {0} minutes. Give one, such as 3")]
    BadMinutes(f64),
    #[error("there is no model {0:?} in this workspace. Choose one from the list")]
    NoSuchModel(String),
    #[error("{} pins the model {name:?}, whose file under models/ is missing or is another. Fetch that file, or adopt a model in the Train view", pin.display())]
    NotAsPinned { pin: PathBuf, name: String },
    #[error(
        "these sessions are in workspaces that pin different models. Run them apart, or name one by --model"
    )]
    SeveralPins,
    #[error("Tapsight hit a fault of its own ({0}). Try again, and please report it")]
    Internal(String),
}

impl From<robot::Error> for Error {
    fn from(error: robot::Error) -> Self {
        Self::Phone(error.into())
    }
}

impl From<camera::Error> for Error {
    fn from(error: camera::Error) -> Self {
        Self::Phone(error.into())
    }
}

/// An error as a front end gets it.
#[derive(Debug, Serialize, TS)]
pub struct Failure {
    /// Stays the same from version to version, where `message` may not.
    pub code: &'static str,
    pub message: String,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Image(_) => "image",
            Error::OwnFlow(_)
            | Error::Write(_)
            | Error::Folder { .. }
            | Error::Remove { .. }
            | Error::TooMuchToStore(_) => "write",
            Error::Damaged { .. } | Error::Newer(_) => "file",
            Error::Model(_) | Error::NoSuchModel(_) | Error::NotAsPinned { .. } | Error::SeveralPins => {
                "model"
            }
            Error::FrameChanged => "frame-changed",
            Error::NoSuchFrame | Error::BadLabels(_) | Error::BadClass(_) | Error::NoCompleteFrames => {
                "labels"
            }
            Error::Dataset(_) => "dataset",
            Error::Training(_) | Error::NothingCorrected | Error::BadMinutes(_) => "training",
            Error::Phone(_) | Error::Flow(flow::Error::Phone(_)) => "phone",
            Error::BadDevice(_)
            | Error::BadDemo(_)
            | Error::NotAndroid(_)
            | Error::WhichPhone(_)
            | Error::NotConnected(_)
            | Error::NamedTwice(_) => "device",
            Error::Locator(_) | Error::Flow(flow::Error::Locator(_)) => "locator",
            Error::Flow(_) | Error::Refused(_) => "flow",
            Error::NoSessions(_) | Error::NoTagged(_) | Error::NoSuchSession(_) | Error::NoSession => {
                "no-session"
            }
            Error::BadName(_)
            | Error::NameTaken(_)
            | Error::RunByAnother { .. }
            | Error::NeededByAnother { .. }
            | Error::HoldsAnother { .. } => "name",
            Error::CannotRead => "cannot-read",
            Error::NothingToResume(_) | Error::BadExploringTime(_) => "explore",
            Error::Running | Error::Exploring | Error::NothingToAccept | Error::RigBusy | Error::Busy => {
                "not-now"
            }
            Error::NoSuchRig { .. }
            | Error::BadRig { .. }
            | Error::NewerRig(_)
            | Error::RigChanged(_)
            | Error::NoRig
            | Error::NotParked(_)
            | Error::OtherRig { .. }
            | Error::GcodeNeedsRig
            | Error::NoDisplay
            | Error::NoKeyboardSeen
            | Error::Marks(_) => "rig",
            Error::NothingShown | Error::NoInput => "no-input",
            Error::ScreenChanged => "screen-changed",
            Error::Network(_) | Error::Internal(_) => "internal",
        };
        let failure = Self { code, message: error.to_string() };
        crate::log::failure(&failure);
        failure
    }
}

/// Runs slow work off the async threads.
pub async fn blocking<T: Send + 'static, E: Into<Error> + Send + 'static>(
    work: impl FnOnce() -> Result<T, E> + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|panic| Error::Internal(panic.to_string()))?
        .map_err(Into::into)
}
