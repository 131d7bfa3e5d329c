//! What the page can call. `ui/src/api.ts` is the other side.

use std::path::PathBuf;

use studio::{Command, DeviceList, Error, Failure, Seen, Settings, Source, blocking};
use tauri::ipc::Response;

type App<'a> = tauri::State<'a, crate::App>;
type Reply<T = ()> = Result<T, Failure>;

#[tauri::command]
pub(crate) fn start(app: App) -> (Settings, Option<String>) {
    (app.mirror.settings(), app.model_problem.clone())
}

#[tauri::command]
pub(crate) async fn devices(app: App<'_>) -> Reply<DeviceList> {
    let adb = app.adb.clone();
    Ok(blocking(move || Ok::<_, Error>(studio::list_devices(&adb))).await?)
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
    Ok(app.mirror.open(source).await?)
}

/// The frame channel. The page asks when it is ready, so a slow page skips frames and never lags.
/// The reply is raw, to keep pixels off JSON: the scene's length, the scene, and the JPEG if any.
#[tauri::command]
pub(crate) async fn next_scene(app: App<'_>, seen: Seen) -> Reply<Response> {
    let (scene, jpeg) = app.mirror.next_scene(seen).await?;
    let json = serde_json::to_vec(&scene).map_err(|error| Error::Internal(error.to_string()))?;
    Ok(Response::new([&(json.len() as u32).to_be_bytes()[..], &json, &jpeg].concat()))
}

#[tauri::command]
pub(crate) async fn command(app: App<'_>, command: Command) -> Reply {
    Ok(app.mirror.command(command).await?)
}

#[tauri::command]
pub(crate) fn freeze(app: App, frozen: bool) {
    app.mirror.freeze(frozen);
}

#[tauri::command]
pub(crate) async fn save_screenshot(app: App<'_>, path: PathBuf) -> Reply {
    Ok(app.mirror.save_screenshot(path).await?)
}
