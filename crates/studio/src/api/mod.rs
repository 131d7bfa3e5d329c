//! All that the window's page can call. `ui/src/api.ts` and `ui/src/bindings.ts` are made from this list.

mod typescript;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;

use screen::{Rect, Size};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub use self::typescript::TypeScript;
use crate::error::blocking;
use crate::*;

/// The JSON of a call's result, once that has come.
pub type Reply = Pin<Box<dyn Future<Output = Result<String, Error>> + Send>>;

/// The largest size that the page can show a picture at.
#[derive(Deserialize, TS)]
struct Room(#[ts(type = "{ width: number, height: number }")] Size);

#[derive(Serialize, Deserialize, TS)]
struct Bounds(#[ts(type = "[number, number, number, number]")] Rect);

#[derive(Deserialize, TS)]
struct LabelFormat(#[ts(type = "'yolo' | 'coco' | 'voc'")] LabelForm);

/// Each call is `now` (on the caller's thread), `slow` (on a thread that may block) or `waits` (async, for a change).
macro_rules! calls {
    ($app:ident; $($(#[doc = $doc:literal])* $how:ident $name:ident($($argument:ident: $kind:ty),*) -> $result:ty = $work:expr;)*) => {
        /// Starts the call `name`, unless there is none or `arguments` do not fit it.
        pub fn call($app: Arc<App>, name: &str, arguments: &Value) -> Result<Reply, Error> {
            match name {
                $(stringify!($name) => {
                    $(let $argument: $kind = argument(arguments, stringify!($argument))?;)*
                    Ok(calls!(@$how json::<$result>($work)))
                })*
                _ => Err(Error::Internal(format!("there is no call {name:?}"))),
            }
        }

        pub fn typescript() -> TypeScript {
            let mut script = TypeScript::default();
            $(
                let arguments = [$((stringify!($argument), script.name::<$kind>())),*];
                script.add_call::<$result>(&[$($doc),*], stringify!($name), &arguments);
            )*
            script
        }
    };
    (@now $work:expr) => { Box::pin(std::future::ready($work)) };
    (@slow $work:expr) => { Box::pin(blocking(move || $work)) };
    (@waits $work:expr) => { Box::pin(async move { $work }) };
}

calls! { app;
    /// What is wrong with the model, and whether the command line named a workspace.
    now start() -> (Option<String>, bool) = app.startup.clone();
    now settings() -> Settings = app.mirror.settings();
    slow devices() -> DeviceList = list_devices(&app.mirror.adb());
    slow diagnose() -> Vec<Diagnosis> = diagnose(&app.mirror.adb(), Some(app.workspace().folder));
    slow connect(address: String) -> String = app.mirror.adb().connect(&address)?;
    slow pair(address: String, code: String) -> () = app.mirror.adb().pair(&address, &code)?;
    slow open(source: Source) -> () = app.show(source)?;
    /// With its picture as a data URL, unless that is the one that was seen. A slow page skips frames, and never lags.
    waits next_scene(seen: Seen) -> (Scene, Option<String>) = app.mirror.next_scene(seen).await?;
    slow command(command: Command) -> () = app.command(command)?;
    now freeze(frozen: bool) -> () = app.mirror.freeze(frozen);
    slow save_screenshot(path: PathBuf) -> () = app.mirror.save_screenshot(&path)?;

    waits next_ui_state(seen: u32) -> UiState = app.next_ui_state(seen).await?;
    slow request(request: Request) -> () = app.request(request)?;
    slow run(from: usize, to: Option<usize>) -> RunEnd = app.run(from, to)?;
    now stop() -> () = app.stop();
    slow thumbnail(look: String) -> Option<String> = app.thumbnail(&look);
    slow get_text_model() -> () = app.get_text_model()?;
    slow export_session(format: Format, path: PathBuf) -> (Vec<(String, String)>, bool) = app.export(format, path)?;

    slow apps() -> Vec<String> = app.apps()?;
    slow source() -> String = app.source()?;
    now vocabulary() -> flow::file::Vocabulary = flow::file::vocabulary();
    /// The line and the message of the first error in some steps, or in a whole file.
    slow problem_in(source: String, whole: bool) -> Option<(usize, String)> = app.problem_in(&source, whole)?;

    slow read_screen() -> Reading = app.read_screen()?;
    slow selectors_at(at: [f32; 2]) -> Vec<String> = app.selectors_at(at)?;
    slow probe(source: String) -> Probe = app.probe(&source)?;
    slow try_steps(source: String) -> Tried = app.try_steps(&source)?;

    slow tests() -> Vec<TestRow> = app.tests();
    now suite() -> SuiteView = app.suite();
    /// The variables that lack a value, each with whether it is a secret. If there are any, nothing was run.
    slow run_suite(request: SuiteRequest) -> BTreeMap<String, bool> = app.run_suite(request)?;
    slow open_report(name: String) -> () = app.open_report(&name)?;
    now changed_targets() -> Vec<ChangedTarget> = app.changed_targets();
    /// The old screen and the new one, as data URLs.
    slow change_pictures(id: u32) -> (Option<String>, String) = app.change_pictures(id)?;
    /// Accepts the target that is `at` these shares of the new screen. With none, the old one stays.
    slow settle_change(id: u32, at: Option<[f32; 2]>) -> () = app.settle_change(id, at)?;

    now rig() -> Option<RigView> = app.rig();
    slow equipment() -> Equipment = Equipment::plugged_in();
    slow set_rig_up(request: RigRequest) -> () = app.set_rig_up(request)?;
    /// What the rig's camera sees, as a data URL: the whole photo, or the display straightened.
    slow photo(room: Room, straight: bool) -> Option<String> = app.photo(room.0, straight);
    slow plan(request: PlanRequest) -> Preview = app.plan(request)?;

    slow explorations() -> Explorations = app.explorations()?;
    slow chart(name: String, earlier: Option<String>) -> Chart = app.chart(name, earlier)?;
    slow save_rules(rules: Rules) -> () = app.save_rules(rules)?;
    slow explore(task: ExploreTask, options: ExploreOptions) -> (String, Ending) = app.explore(task, options)?;
    now explore_progress() -> Option<ExploreProgress> = app.explore_progress();

    slow flag() -> () = app.flag()?;
    slow queue() -> Queue = app.review.queue();
    slow open_frame(id: String) -> OpenFrame = app.review.open(&id)?;
    slow offers(id: String, annotations: Vec<Annotation>) -> Vec<Suggestion> = app.review.offers(&id, &annotations)?;
    /// A data URL.
    slow picture(id: String, room: Room) -> String = app.review.picture(&id, room.0)?;
    now edit_labels(annotations: Vec<Annotation>, edit: LabelEdit) -> Vec<Annotation> = edit.apply(annotations);
    slow save_labels(id: String, labels: Labels) -> (u32, Vec<DetectorMistake>) = app.review.save(&id, labels)?;
    slow snap(id: String, rough: Bounds) -> Bounds = Bounds(app.review.snap(&id, rough.0)?);
    slow remove_frame(id: String) -> () = app.review.remove(&id)?;
    slow class_named(name: String) -> ClassColour = app.review.class_named(&name)?;
    slow icon_name(id: String, bounds: Bounds) -> Option<String> = app.review.icon_name(&id, bounds.0)?;
    /// An empty name forgets the one that was taught.
    slow teach_icon(id: String, bounds: Bounds, name: String) -> () = app.teach_icon(&id, bounds.0, &name)?;
    slow import_labels(source: PathBuf) -> TransferSummary = app.import_labels(source)?;
    slow export_labels(format: LabelFormat, folder: PathBuf) -> TransferSummary = app.review.export(format.0, &folder)?;

    slow models() -> Vec<ModelEntry> = app.models();
    slow report(name: String) -> Option<Report> = app.report(&name)?;
    slow retrain(minutes: f64) -> Option<String> = app.retrain(minutes)?;
    slow adopt(name: Option<String>) -> () = app.adopt(name)?;
    now progress() -> Option<JobProgress> = app.job.progress();
    now cancel() -> () = app.job.cancel();
}

fn argument<T: DeserializeOwned>(arguments: &Value, name: &str) -> Result<T, Error> {
    // The cause is left out, since it may quote a secret.
    T::deserialize(&arguments[name]).map_err(|_| Error::Internal(format!("the argument {name} does not fit")))
}

fn json<T: Serialize>(result: T) -> Result<String, Error> {
    serde_json::to_string(&result).map_err(|cause| Error::Internal(cause.to_string()))
}
