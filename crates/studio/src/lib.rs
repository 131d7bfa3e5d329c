//! The use cases of Tapsight: the one API behind both the window and the command line.

mod app;
mod bindings;
mod checkup;
mod devices;
mod doctor;
mod draw;
mod error;
mod exploration;
mod job;
mod labels;
mod log;
mod mirror;
mod models;
mod plans;
mod reports;
mod retrain;
mod review;
mod rig_setup;
mod rigs;
mod stored;
mod suite;
mod targets;
mod threads;
mod workspace;

use review::Spot;

pub use app::{
    App, Check, Explorations, ExploreOptions, ExploreProgress, ExploreTask, FailedStep, Mark, Mode,
    PlanRequest, PlannedTouch, Preview, Reply, Request, RunEnd, SessionView, StepView, UiState,
};
pub use bindings::typescript;
pub use checkup::diagnose_phone;
pub use dataset::Form as LabelForm;
pub use detector::{Architecture, DEFAULT_MIN_SCORE, Detector, ExtraHead};
pub use devices::{
    Device, DeviceEntry, DeviceList, Source, find_screen, list_devices, list_rigs, open_devices,
};
pub use doctor::{Diagnosis, Health, diagnose};
pub use draw::save_with_boxes;
pub use error::{Error, Failure, blocking};
pub use exploration::{Exploration, explorer_model, explorer_rules, exploring_time};
pub use flow::{
    Answer, Chart, ChartFinding, ChartLink, ChartScreen, ChartTransition, Difference, Ending, ExploreConfig,
    Export, FindingKind, Format, Limits, Loss, MAP_PAGE, ManualStepHandler, Map, Outcome, Phase, Redactor,
    Region, Rules, RunRules, Session, Variables, Verdict, export, schema,
};
pub use job::{Job, JobProgress};
pub use labels::{ClassCount, Inventory, PerSplit, check_labels, convert_labels};
pub use locator::{Candidate, Locator, Search};
pub use log::start_log;
pub use mirror::{
    ClassColour, Command, Mirror, PhoneKey, Press, Scene, SceneElement, Seen, Settings, Status, Touch,
};
pub use models::{bench, detect_file, evaluate, export_onnx, load_detector, load_model, profile, train};
pub use phone::Adb;
pub use plans::{ArmFormat, Blind, Player, export_for_arm, save_export};
pub use reports::Reports;
pub use retrain::{
    Change, ClassChange, FrameChange, Judgement, ModelEntry, Report, SessionChange, finetune, pinned_model,
};
pub use review::{
    Annotation, DetectorMistake, LabelStatus, Labels, MistakeKind, OpenFrame, Queue, QueueEntry, Reason,
    Review, Stage, Suggestion, TransferSummary,
};
pub use rig_setup::{
    ArmView, Connection, Equipment, Fit, KeyRow, Landmark, Lens, PageName, RigRequest, RigView, Stylus,
};
pub use robot::stop_all as stop_arms;
pub use screen::{Element, Frame, Rect, Size};
pub use suite::{Suite, open_sessions};
pub use targets::{get_text_model, load_locator, locate};
pub use threads::share_cores;
pub use training::{Budget, Design, Mix, Plan, Progress, Recipe, Scores, Shown, Start, States};
