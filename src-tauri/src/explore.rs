//! What the Explore view can call. `ui/src/api.ts` is the other side.

use studio::{Chart, Ending, Errand, Explorations, ExploreOptions, ExploreProgress, Rules};

use crate::commands::{App, Reply};

#[tauri::command]
pub(crate) async fn explorations(app: App<'_>) -> Reply<Explorations> {
    Ok(app.desk.explorations().await?)
}

#[tauri::command]
pub(crate) async fn chart(app: App<'_>, name: String, earlier: Option<String>) -> Reply<Chart> {
    Ok(app.desk.chart(name, earlier).await?)
}

#[tauri::command]
pub(crate) async fn save_rules(app: App<'_>, rules: Rules) -> Reply {
    Ok(app.desk.save_rules(rules).await?)
}

#[tauri::command]
pub(crate) async fn explore(
    app: App<'_>,
    errand: Errand,
    options: ExploreOptions,
) -> Reply<(String, Ending)> {
    Ok(app.desk.explore(errand, options).await?)
}

#[tauri::command]
pub(crate) fn explore_progress(app: App) -> Option<ExploreProgress> {
    app.desk.explore_progress()
}
