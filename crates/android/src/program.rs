//! Where `adb` is. A program that is started from the desktop often has no Android SDK on its path.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::PathBuf;

/// `ADB` names it. Otherwise it is the first on the path, in an SDK, or among Homebrew's programs.
pub(crate) fn find(variable: impl Fn(&str) -> Option<OsString>) -> String {
    let set = |name: &str| variable(name).filter(|value| !value.is_empty());
    // Where Android Studio puts it: on Linux, macOS and Windows.
    let usual = [("HOME", "Android/Sdk"), ("HOME", "Library/Android/sdk"), ("LOCALAPPDATA", "Android/Sdk")];
    let sdks = [("ANDROID_HOME", ""), ("ANDROID_SDK_ROOT", "")].into_iter().chain(usual);
    let tools =
        sdks.filter_map(|(name, sdk)| Some(PathBuf::from(set(name)?).join(sdk).join("platform-tools")));
    let path = set("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path)
        .chain(tools)
        .chain(["/opt/homebrew/bin", "/usr/local/bin"].map(PathBuf::from));
    let mut programs =
        folders.filter(|folder| folder.is_absolute()).map(|folder| folder.join(format!("adb{EXE_SUFFIX}")));
    let found = set("ADB").or_else(|| programs.find(|program| program.is_file()).map(OsString::from));
    found.map_or("adb".into(), |program| program.to_string_lossy().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variable_comes_before_the_path_and_that_before_an_sdk() {
        let home = tempfile::tempdir().unwrap();
        let mut variables = vec![];
        for (name, value, folder) in [
            ("HOME", "", "Android/Sdk/platform-tools"),
            ("ANDROID_HOME", "sdk", "sdk/platform-tools"),
            ("PATH", "bin", "bin"),
            ("ADB", &format!("own/adb{EXE_SUFFIX}"), "own"),
        ] {
            let program = home.path().join(folder).join(format!("adb{EXE_SUFFIX}"));
            std::fs::create_dir_all(home.path().join(folder)).unwrap();
            std::fs::write(&program, "").unwrap();
            variables.push((name, OsString::from(home.path().join(value))));
            let found = find(|wanted| Some(variables.iter().find(|(name, _)| *name == wanted)?.1.clone()));
            assert_eq!(PathBuf::from(found), program, "{name}");
        }
    }
}
