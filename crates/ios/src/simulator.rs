//! The simulators of a Mac, by `simctl`.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::{Address, Error};

#[derive(Clone, Deserialize)]
pub(crate) struct Simulator {
    pub udid: String,
    pub name: String,
}

#[derive(Deserialize)]
struct Listing {
    /// By the name of their runtime.
    devices: BTreeMap<String, Vec<Simulator>>,
}

/// None where there is no Xcode.
pub(crate) fn booted() -> Vec<Simulator> {
    // Without Xcode, `xcrun` itself would offer to install it, in a dialog.
    let has_xcode = run(Command::new("xcode-select").arg("-p")).is_ok();
    let listed =
        has_xcode.then(|| simctl("list", &["devices", "booted", "--json"].map(OsStr::new)).ok()).flatten();
    let runtimes = listed
        .and_then(|json| serde_json::from_str::<Listing>(&json).ok())
        .into_iter()
        .flat_map(|all| all.devices);
    runtimes.filter(|(runtime, _)| runtime.contains(".iOS-")).flat_map(|(_, own)| own).collect()
}

impl From<Simulator> for Address {
    fn from(Simulator { udid, name }: Simulator) -> Self {
        Self::Simulator { udid, name }
    }
}

impl Simulator {
    pub(crate) fn install(&self, bundle: &Path) -> Result<(), Error> {
        // An absolute path cannot be taken for an option.
        let bundle = std::path::absolute(bundle).unwrap_or(bundle.into());
        simctl("install", &[self.udid.as_ref(), bundle.as_ref()]).map(drop)
    }

    /// By installing it anew, since the system keeps an app's preferences outside its folder too.
    pub(crate) fn clear_data(&self, app: &str) -> Result<(), Error> {
        let bundle = simctl("get_app_container", &[&self.udid[..], app, "app"].map(OsStr::new))?;
        let (bundle, failed) =
            (Path::new(bundle.trim_end()), |cause| Error::Simctl { command: "install".into(), cause });
        let folder = tempfile::tempdir().map_err(|cause| failed(cause.to_string()))?;
        let copy = folder.path().join(bundle.file_name().unwrap_or_default());
        run(Command::new("cp").arg("-R").args([bundle, &copy])).map_err(failed)?;
        simctl("uninstall", &[&self.udid[..], app].map(OsStr::new))?;
        self.install(&copy).map_err(|error| {
            let kept = folder.keep();
            failed(format!("{error}. The app is kept in {}", kept.display()))
        })
    }

    pub(crate) fn permit(&self, app: &str, service: &str, granted: bool) -> Result<(), Error> {
        simctl(
            "privacy",
            &[&self.udid[..], if granted { "grant" } else { "revoke" }, service, app].map(OsStr::new),
        )
        .map(drop)
    }
}

fn simctl(command: &str, arguments: &[&OsStr]) -> Result<String, Error> {
    let ran = run(Command::new("xcrun").args(["simctl", command]).args(arguments));
    ran.map_err(|cause| Error::Simctl { command: command.into(), cause })
}

fn run(command: &mut Command) -> Result<String, String> {
    let output = command.stdin(Stdio::null()).output().map_err(|cause| cause.to_string())?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    match output.status.success() {
        true => Ok(text(&output.stdout)),
        false => Err(Vec::from_iter(text(&output.stderr).split_whitespace()).join(" ")),
    }
}
