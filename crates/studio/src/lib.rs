//! The use cases of Tapsight: the one API behind both the window and the command line.

mod agent;
pub mod api;
mod app;
mod checkup;
mod devices;
mod doctor;
mod draft;
mod draw;
mod error;
mod exploration;
mod history;
mod icons;
mod inspect;
mod job;
mod labels;
mod log;
mod mirror;
mod models;
mod plans;
mod probe;
mod reading;
mod reports;
mod retrain;
mod review;
mod rig_setup;
mod rigs;
mod selection;
mod stored;
mod suite;
mod targets;
mod threads;
mod workspace;

use review::Spot;

pub use agent::{Agent, AgentSetup};
pub use android::Adb;
pub use app::{
    App, ChangedTarget, Explorations, ExploreOptions, ExploreProgress, ExploreTask, Mark, Mode, PlanRequest,
    Preview, Reading, Request, RunEnd, SessionView, SuiteRequest, SuiteView, TestRow, Tried, UiState,
};
pub use checkup::diagnose_phone;
pub use dataset::Form as LabelForm;
pub use detector::{Architecture, DEFAULT_MIN_SCORE, Detector, ExtraHead, TaughtIcon};
pub use devices::{
    Device, DeviceEntry, DeviceList, Source, find_screen, list_devices, list_rigs, open_devices,
};
pub use doctor::{Diagnosis, Health, diagnose};
pub use draw::save_with_boxes;
pub use error::{
    AgentError, AppError, DeviceError, Error, ExploreError, Failure, RetrainError, ReviewError, RigError,
    WorkspaceError,
};
pub use exploration::{Exploration, explorer_model, explorer_rules, exploring_time};
pub use explorer::{Chart, Ending, ExploreConfig, Limits, MAP_PAGE, Map, Rules, RunRules};
pub use export::{Export, Format, HELPER_TAG, Import, ImportedFlow, Loss, export, import_maestro};
pub use flow::{Session, Variables, schema};
pub use history::{PastRun, RunResult};
pub use icons::{icons_for, taught_icons};
pub use inspect::{Inspection, Inspector};
pub use job::{Job, JobProgress};
pub use labels::{ClassCount, Inventory, PerSplit, check_labels, convert_labels};
pub use locator::{Candidate, Search};
pub use log::start_log;
pub use mirror::{ClassColour, Command, Mirror, Press, Scene, SceneElement, Seen, Settings, Status, Touch};
pub use models::{bench, detect_file, evaluate, export_onnx, load_detector, load_model, profile, train};
pub use perception::{ElementSummary, Perception, SCRIPTS, Script, Summary};
pub use plans::{ArmFormat, Blind, Player, export_for_arm, save_export};
pub use probe::Probe;
pub use reading::ReadElement;
pub use reports::Reports;
pub use retrain::{
    Change, ClassChange, FrameChange, Judgement, ModelEntry, Report, SessionChange, finetune, pinned_model,
};
pub use review::{
    Annotation, DetectorMistake, LabelEdit, LabelStatus, Labels, MistakeKind, OpenFrame, Queue, QueueEntry,
    Reason, Review, Stage, Suggestion, TransferSummary,
};
pub use rig_setup::{ArmView, Equipment, Fit, Landmark, Lens, RigRequest, RigView};
pub use robot::stop_all as stop_arms;
pub use runner::{AllowedHosts, Answer, Check, ManualStepHandler, Outcome, Redactor, Verdict};
pub use screen::{Element, Frame, Rect, Size};
pub use selection::{Selection, check_sessions, open_sessions};
pub use suite::Suite;
pub use targets::{get_text_model, load_perception, locate};
pub use threads::share_cores;
pub use training::{Budget, Design, Mix, Plan, Progress, Recipe, Scores, Shown, Start, States};
