//! What the page can call. `ui/src/api.ts` is the other side.

use std::path::PathBuf;

use studio::{
    Command, DeviceList, Diagnosis, Equipment, Error, Failure, Format, PlanRequest, Preview, Request,
    RigRequest, RigView, RunEnd, Scene, Seen, Settings, Size, Source, UiState, blocking,
};

pub(crate) type Shell<'a> = tauri::State<'a, crate::Shell>;
pub(crate) type Reply<T = ()> = Result<T, Failure>;

/// What is wrong with the model, and whether the command line named a workspace.
#[tauri::command]
pub(crate) fn start(app: Shell) -> (Option<String>, bool) {
    (app.model_problem.clone(), app.has_workspace)
}

#[tauri::command]
pub(crate) fn settings(app: Shell) -> Settings {
    app.app.mirror().settings()
}

#[tauri::command]
pub(crate) async fn devices(app: Shell<'_>) -> Reply<DeviceList> {
    let adb = app.adb.clone();
    Ok(blocking(move || Ok::<_, Error>(studio::list_devices(&adb))).await?)
}

#[tauri::command]
pub(crate) async fn diagnose(app: Shell<'_>) -> Reply<Vec<Diagnosis>> {
    Ok(app.app.diagnose().await?)
}

#[tauri::command]
pub(crate) async fn connect(app: Shell<'_>, address: String) -> Reply<String> {
    let adb = app.adb.clone();
    Ok(blocking(move || adb.connect(&address)).await?)
}

#[tauri::command]
pub(crate) async fn pair(app: Shell<'_>, address: String, code: String) -> Reply {
    let adb = app.adb.clone();
    Ok(blocking(move || adb.pair(&address, &code)).await?)
}

#[tauri::command]
pub(crate) async fn open(app: Shell<'_>, source: Source) -> Reply {
    Ok(app.app.show(source).await?)
}

/// The frame channel. The page asks when it is ready, so a slow page skips frames and never lags.
#[tauri::command]
pub(crate) async fn next_scene(app: Shell<'_>, seen: Seen) -> Reply<(Scene, Option<String>)> {
    Ok(app.app.mirror().next_scene(seen).await?)
}

#[tauri::command]
pub(crate) async fn command(app: Shell<'_>, command: Command) -> Reply {
    Ok(app.app.command(command).await?)
}

#[tauri::command]
pub(crate) fn freeze(app: Shell, frozen: bool) {
    app.app.mirror().freeze(frozen);
}

#[tauri::command]
pub(crate) async fn save_screenshot(app: Shell<'_>, path: PathBuf) -> Reply {
    Ok(app.app.mirror().save_screenshot(path).await?)
}

#[tauri::command]
pub(crate) async fn next_ui_state(app: Shell<'_>, seen: u32) -> Reply<UiState> {
    Ok(app.app.next_ui_state(seen).await?)
}

#[tauri::command]
pub(crate) async fn request(app: Shell<'_>, request: Request) -> Reply {
    Ok(app.app.request(request).await?)
}

#[tauri::command]
pub(crate) async fn run(app: Shell<'_>, from: usize, to: Option<usize>) -> Reply<RunEnd> {
    Ok(app.app.run(from, to).await?)
}

#[tauri::command]
pub(crate) fn stop(app: Shell) {
    app.app.stop();
}

#[tauri::command]
pub(crate) async fn thumbnail(app: Shell<'_>, look: String) -> Reply<Option<String>> {
    Ok(app.app.thumbnail(look).await?)
}

#[tauri::command]
pub(crate) async fn get_text_model(app: Shell<'_>) -> Reply {
    Ok(app.app.get_text_model().await?)
}

#[tauri::command]
pub(crate) fn rig(app: Shell) -> Option<RigView> {
    app.app.rig()
}

#[tauri::command]
pub(crate) async fn equipment() -> Reply<Equipment> {
    Ok(blocking(|| Ok::<_, Error>(Equipment::plugged_in())).await?)
}

#[tauri::command]
pub(crate) async fn set_rig_up(app: Shell<'_>, request: RigRequest) -> Reply {
    Ok(app.app.set_rig_up(request).await?)
}

#[tauri::command]
pub(crate) async fn photo(app: Shell<'_>, room: Size, straight: bool) -> Reply<Option<String>> {
    Ok(app.app.photo(room, straight).await?)
}

#[tauri::command]
pub(crate) async fn plan(app: Shell<'_>, request: PlanRequest) -> Reply<Preview> {
    Ok(app.app.plan(request).await?)
}

#[tauri::command]
pub(crate) async fn export(
    app: Shell<'_>,
    format: Format,
    path: PathBuf,
) -> Reply<(Vec<(String, String)>, bool)> {
    Ok(app.app.export(format, path).await?)
}
