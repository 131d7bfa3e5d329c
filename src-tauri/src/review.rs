//! What the Review and Train views can call. `ui/src/api.ts` is the other side.

use std::path::PathBuf;

use studio::{
    Annotation, ClassColour, Exchanged, Flaw, JobProgress, LabelForm, Labels, ModelEntry, OpenFrame, Queue,
    Rect, Report, Size, Suggestion,
};

use crate::commands::{App, Reply};

#[tauri::command]
pub(crate) async fn flag(app: App<'_>) -> Reply {
    Ok(app.desk.flag().await?)
}

#[tauri::command]
pub(crate) async fn queue(app: App<'_>) -> Reply<Queue> {
    Ok(app.desk.review(|review| Ok(review.queue())).await?)
}

#[tauri::command]
pub(crate) async fn open_frame(app: App<'_>, id: String) -> Reply<OpenFrame> {
    Ok(app.desk.review(move |review| review.open(&id)).await?)
}

#[tauri::command]
pub(crate) async fn offers(app: App<'_>, id: String, annotations: Vec<Annotation>) -> Reply<Vec<Suggestion>> {
    Ok(app.desk.review(move |review| review.offers(&id, &annotations)).await?)
}

#[tauri::command]
pub(crate) async fn picture(app: App<'_>, id: String, room: Size) -> Reply<String> {
    Ok(app.desk.review(move |review| review.picture(&id, room)).await?)
}

#[tauri::command]
pub(crate) async fn save_labels(app: App<'_>, id: String, labels: Labels) -> Reply<(u32, Vec<Flaw>)> {
    Ok(app.desk.review(move |review| review.save(&id, labels)).await?)
}

#[tauri::command]
pub(crate) async fn snap(app: App<'_>, id: String, rough: Rect) -> Reply<Rect> {
    Ok(app.desk.review(move |review| review.snap(&id, rough)).await?)
}

#[tauri::command]
pub(crate) async fn remove_frame(app: App<'_>, id: String) -> Reply {
    Ok(app.desk.review(move |review| review.remove(&id)).await?)
}

#[tauri::command]
pub(crate) async fn class_named(app: App<'_>, name: String) -> Reply<ClassColour> {
    Ok(app.desk.review(move |review| review.class_named(&name)).await?)
}

#[tauri::command]
pub(crate) async fn import_labels(app: App<'_>, source: PathBuf) -> Reply<Exchanged> {
    Ok(app.desk.import_labels(source).await?)
}

#[tauri::command]
pub(crate) async fn export_labels(app: App<'_>, form: LabelForm, folder: PathBuf) -> Reply<Exchanged> {
    Ok(app.desk.export_labels(form, folder).await?)
}

#[tauri::command]
pub(crate) async fn models(app: App<'_>) -> Reply<Vec<ModelEntry>> {
    Ok(app.desk.models().await?)
}

#[tauri::command]
pub(crate) async fn report(app: App<'_>, name: String) -> Reply<Option<Report>> {
    Ok(app.desk.report(name).await?)
}

#[tauri::command]
pub(crate) async fn retrain(app: App<'_>, minutes: f64) -> Reply<Option<String>> {
    Ok(app.desk.retrain(minutes).await?)
}

#[tauri::command]
pub(crate) async fn adopt(app: App<'_>, name: Option<String>) -> Reply {
    Ok(app.desk.adopt(name).await?)
}

#[tauri::command]
pub(crate) fn progress(app: App) -> Option<JobProgress> {
    app.desk.job().progress()
}

#[tauri::command]
pub(crate) fn cancel(app: App) {
    app.desk.job().cancel();
}
