//! What the page can call. `ui/src/api.ts` is the other side.

use std::path::PathBuf;

use studio::{
    Board, Command, DeviceList, Diagnosis, Equipment, Error, Failure, Format, OpenRig, PlanRequest, Preview,
    Request, RigRequest, RunEnd, Scene, Seen, Settings, Size, Source, blocking,
};

pub(crate) type App<'a> = tauri::State<'a, crate::App>;
pub(crate) type Reply<T = ()> = Result<T, Failure>;

/// What is wrong with the model, and whether the command line named a workspace.
#[tauri::command]
pub(crate) fn start(app: App) -> (Option<String>, bool) {
    (app.model_problem.clone(), app.has_workspace)
}

#[tauri::command]
pub(crate) fn settings(app: App) -> Settings {
    app.desk.mirror().settings()
}

#[tauri::command]
pub(crate) async fn devices(app: App<'_>) -> Reply<DeviceList> {
    let adb = app.adb.clone();
    Ok(blocking(move || Ok::<_, Error>(studio::list_devices(&adb))).await?)
}

#[tauri::command]
pub(crate) async fn diagnose(app: App<'_>) -> Reply<Vec<Diagnosis>> {
    Ok(app.desk.diagnose().await?)
}

#[tauri::command]
pub(crate) async fn connect(app: App<'_>, address: String) -> Reply<String> {
    let adb = app.adb.clone();
    Ok(blocking(move || adb.connect(&address)).await?)
}

#[tauri::command]
pub(crate) async fn pair(app: App<'_>, address: String, code: String) -> Reply {
    let adb = app.adb.clone();
    Ok(blocking(move || adb.pair(&address, &code)).await?)
}

#[tauri::command]
pub(crate) async fn open(app: App<'_>, source: Source) -> Reply {
    Ok(app.desk.show(source).await?)
}

/// The frame channel. The page asks when it is ready, so a slow page skips frames and never lags.
#[tauri::command]
pub(crate) async fn next_scene(app: App<'_>, seen: Seen) -> Reply<(Scene, Option<String>)> {
    Ok(app.desk.mirror().next_scene(seen).await?)
}

#[tauri::command]
pub(crate) async fn command(app: App<'_>, command: Command) -> Reply {
    Ok(app.desk.command(command).await?)
}

#[tauri::command]
pub(crate) fn freeze(app: App, frozen: bool) {
    app.desk.mirror().freeze(frozen);
}

#[tauri::command]
pub(crate) async fn save_screenshot(app: App<'_>, path: PathBuf) -> Reply {
    Ok(app.desk.mirror().save_screenshot(path).await?)
}

#[tauri::command]
pub(crate) async fn next_board(app: App<'_>, seen: u32) -> Reply<Board> {
    Ok(app.desk.next_board(seen).await?)
}

#[tauri::command]
pub(crate) async fn request(app: App<'_>, request: Request) -> Reply {
    Ok(app.desk.request(request).await?)
}

#[tauri::command]
pub(crate) async fn run(app: App<'_>, from: usize, to: Option<usize>) -> Reply<RunEnd> {
    Ok(app.desk.run(from, to).await?)
}

#[tauri::command]
pub(crate) fn stop(app: App) {
    app.desk.stop();
}

#[tauri::command]
pub(crate) async fn thumbnail(app: App<'_>, look: String) -> Reply<Option<String>> {
    Ok(app.desk.thumbnail(look).await?)
}

#[tauri::command]
pub(crate) async fn get_text_model(app: App<'_>) -> Reply {
    Ok(app.desk.get_text_model().await?)
}

#[tauri::command]
pub(crate) fn rig(app: App) -> Option<OpenRig> {
    app.desk.rig()
}

#[tauri::command]
pub(crate) async fn equipment() -> Reply<Equipment> {
    Ok(blocking(|| Ok::<_, Error>(Equipment::plugged_in())).await?)
}

#[tauri::command]
pub(crate) async fn set_rig_up(app: App<'_>, request: RigRequest) -> Reply {
    Ok(app.desk.set_rig_up(request).await?)
}

#[tauri::command]
pub(crate) async fn photo(app: App<'_>, room: Size, straight: bool) -> Reply<Option<String>> {
    Ok(app.desk.photo(room, straight).await?)
}

#[tauri::command]
pub(crate) async fn plan(app: App<'_>, request: PlanRequest) -> Reply<Preview> {
    Ok(app.desk.plan(request).await?)
}

#[tauri::command]
pub(crate) async fn export(
    app: App<'_>,
    format: Format,
    path: PathBuf,
) -> Reply<(Vec<(String, String)>, bool)> {
    Ok(app.desk.export(format, path).await?)
}
