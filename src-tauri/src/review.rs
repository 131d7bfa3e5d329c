//! What the Review and Train views can call. `ui/src/api.ts` is the other side.

use std::path::PathBuf;

use studio::{
    Annotation, ClassColour, DetectorMistake, JobProgress, LabelForm, Labels, ModelEntry, OpenFrame, Queue,
    Rect, Report, Size, Suggestion, TransferSummary,
};

use crate::commands::{Reply, Shell};

#[tauri::command]
pub(crate) async fn flag(app: Shell<'_>) -> Reply {
    Ok(app.app.flag().await?)
}

#[tauri::command]
pub(crate) async fn queue(app: Shell<'_>) -> Reply<Queue> {
    Ok(app.app.review(|review| Ok(review.queue())).await?)
}

#[tauri::command]
pub(crate) async fn open_frame(app: Shell<'_>, id: String) -> Reply<OpenFrame> {
    Ok(app.app.review(move |review| review.open(&id)).await?)
}

#[tauri::command]
pub(crate) async fn offers(
    app: Shell<'_>,
    id: String,
    annotations: Vec<Annotation>,
) -> Reply<Vec<Suggestion>> {
    Ok(app.app.review(move |review| review.offers(&id, &annotations)).await?)
}

#[tauri::command]
pub(crate) async fn picture(app: Shell<'_>, id: String, room: Size) -> Reply<String> {
    Ok(app.app.review(move |review| review.picture(&id, room)).await?)
}

#[tauri::command]
pub(crate) async fn save_labels(
    app: Shell<'_>,
    id: String,
    labels: Labels,
) -> Reply<(u32, Vec<DetectorMistake>)> {
    Ok(app.app.review(move |review| review.save(&id, labels)).await?)
}

#[tauri::command]
pub(crate) async fn snap(app: Shell<'_>, id: String, rough: Rect) -> Reply<Rect> {
    Ok(app.app.review(move |review| review.snap(&id, rough)).await?)
}

#[tauri::command]
pub(crate) async fn remove_frame(app: Shell<'_>, id: String) -> Reply {
    Ok(app.app.review(move |review| review.remove(&id)).await?)
}

#[tauri::command]
pub(crate) async fn class_named(app: Shell<'_>, name: String) -> Reply<ClassColour> {
    Ok(app.app.review(move |review| review.class_named(&name)).await?)
}

#[tauri::command]
pub(crate) async fn import_labels(app: Shell<'_>, source: PathBuf) -> Reply<TransferSummary> {
    Ok(app.app.import_labels(source).await?)
}

#[tauri::command]
pub(crate) async fn export_labels(
    app: Shell<'_>,
    form: LabelForm,
    folder: PathBuf,
) -> Reply<TransferSummary> {
    Ok(app.app.export_labels(form, folder).await?)
}

#[tauri::command]
pub(crate) async fn models(app: Shell<'_>) -> Reply<Vec<ModelEntry>> {
    Ok(app.app.models().await?)
}

#[tauri::command]
pub(crate) async fn report(app: Shell<'_>, name: String) -> Reply<Option<Report>> {
    Ok(app.app.report(name).await?)
}

#[tauri::command]
pub(crate) async fn retrain(app: Shell<'_>, minutes: f64) -> Reply<Option<String>> {
    Ok(app.app.retrain(minutes).await?)
}

#[tauri::command]
pub(crate) async fn adopt(app: Shell<'_>, name: Option<String>) -> Reply {
    Ok(app.app.adopt(name).await?)
}

#[tauri::command]
pub(crate) fn progress(app: Shell) -> Option<JobProgress> {
    app.app.job().progress()
}

#[tauri::command]
pub(crate) fn cancel(app: Shell) {
    app.app.job().cancel();
}
