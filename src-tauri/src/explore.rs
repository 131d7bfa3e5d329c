//! What the Explore view can call. `ui/src/api.ts` is the other side.

use studio::{Chart, Ending, Explorations, ExploreOptions, ExploreProgress, ExploreTask, Rules};

use crate::commands::{Reply, Shell};

#[tauri::command]
pub(crate) async fn explorations(app: Shell<'_>) -> Reply<Explorations> {
    Ok(app.app.explorations().await?)
}

#[tauri::command]
pub(crate) async fn chart(app: Shell<'_>, name: String, earlier: Option<String>) -> Reply<Chart> {
    Ok(app.app.chart(name, earlier).await?)
}

#[tauri::command]
pub(crate) async fn save_rules(app: Shell<'_>, rules: Rules) -> Reply {
    Ok(app.app.save_rules(rules).await?)
}

#[tauri::command]
pub(crate) async fn explore(
    app: Shell<'_>,
    task: ExploreTask,
    options: ExploreOptions,
) -> Reply<(String, Ending)> {
    Ok(app.app.explore(task, options).await?)
}

#[tauri::command]
pub(crate) fn explore_progress(app: Shell) -> Option<ExploreProgress> {
    app.app.explore_progress()
}
