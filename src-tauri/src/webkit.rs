//! WebKitGTK's defaults are a browser's. These suit a mirror that runs all day.

use tauri::Manager;
use webkit2gtk::{CacheModel, WebContextExt, WebViewExt};

/// With no GPU, as in a virtual machine, WebKitGTK would emulate one, and halve the mirror's rate.
/// Its setting for this breaks the mouse wheel once the view exists, hence the variable, set before
/// any thread starts.
pub(crate) fn paint_directly_without_a_gpu() {
    if !std::path::Path::new("/dev/dri").exists() {
        glib::setenv("WEBKIT_DISABLE_COMPOSITING_MODE", "1", false).ok();
    }
}

/// Or else each thumbnail and picture would stay in memory after it has left the page.
pub(crate) fn cache_nothing(app: &mut tauri::App) -> Result<(), Box<dyn std::error::Error>> {
    for window in app.webview_windows().values() {
        window.with_webview(|view| {
            view.inner().context().inspect(|context| context.set_cache_model(CacheModel::DocumentViewer));
        })?;
    }
    Ok(())
}
