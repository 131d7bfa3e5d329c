//! Checks what this computer has of what Tapsight can use, and says how to fix the rest.

use std::path::{Path, PathBuf};

use android::Adb;
use perception::Reader;
use serde::Serialize;
use ts_rs::TS;

use crate::workspace::Workspace;

#[derive(Debug, Serialize, TS)]
pub struct Diagnosis {
    /// `adb`, `phone`, `iphone`, `camera`, `port`, `text model`, `workspace` or `log`, or a part of one phone.
    pub subject: String,
    pub health: Health,
    /// Unless all is well, it ends with what to do.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Ok,
    /// There is none, and not everyone needs one.
    Absent,
    Problem,
}

type Checked = Result<String, String>;

/// No camera or port is opened. Without a `workspace`, it is the one around the current folder, or else the usual one.
pub fn diagnose(adb: &Adb, workspace: Option<PathBuf>) -> Vec<Diagnosis> {
    let workspace =
        workspace.map(|folder| Workspace { folder }).or_else(|| Workspace::around(Path::new(".")));
    let phones = adb.devices();
    let server = phones.as_ref().map(|_| "answers".into()).map_err(ToString::to_string);
    let phone = |android::Device { serial, model, state }| {
        let name = model.unwrap_or(serial);
        state.remedy().map_or(Ok(format!("{name} is ready")), |fix| Err(format!("{name}: {fix}")))
    };
    let subjects = [
        ("adb", vec![server], ""),
        (
            "phone",
            phones.unwrap_or_default().into_iter().map(phone).collect(),
            "none is connected. Plug one in with USB debugging on, or use the demo phone",
        ),
        ("camera", cameras(), "none was found. Only a rig needs one"),
        ("port", ports(), "no USB serial port. Only a robot arm needs one"),
        ("text model", vec![text_model()], ""),
        ("workspace", vec![writable(&workspace.unwrap_or_default())], ""),
        ("log", vec![Ok(crate::log::folder().display().to_string())], ""),
    ];
    let diagnoses = |(subject, found, absence): (&'static str, Vec<Checked>, &str)| {
        let none = found.is_empty().then(|| (Health::Absent, absence.into()));
        let each =
            found.into_iter().map(|one| one.map_or_else(|fix| (Health::Problem, fix), |it| (Health::Ok, it)));
        each.chain(none).map(move |(health, message)| Diagnosis { subject: subject.into(), health, message })
    };
    subjects.into_iter().flat_map(diagnoses).chain(iphones()).collect()
}

/// One with no WebDriverAgent is no problem, since it may only be charging.
fn iphones() -> Vec<Diagnosis> {
    let check = |ios::Device { address, name, problem }| match problem {
        None => (Health::Ok, format!("{name} is ready")),
        Some(ios::Error::Unreachable(_)) => (
            Health::Absent,
            format!("{name} has no WebDriverAgent running. {}", iphone_steps(Some(&address))),
        ),
        Some(problem) => (Health::Absent, format!("{name}: {problem}")),
    };
    let checks = match ios::devices() {
        Ok(all) if all.is_empty() => {
            vec![(Health::Absent, format!("none was found. {}", iphone_steps(None)))]
        }
        Ok(all) => all.into_iter().map(check).collect(),
        Err(error) => vec![(Health::Problem, error.to_string())],
    };
    checks
        .into_iter()
        .map(|(health, message)| Diagnosis { subject: "iphone".into(), health, message })
        .collect()
}

fn iphone_steps(address: Option<&ios::Address>) -> String {
    format!("To test on iOS:\n{}", ios::setup_steps(address).join("\n"))
}

/// A camera that may not be used has no name.
fn cameras() -> Vec<Checked> {
    let devices = Path::new("/dev").read_dir().into_iter().flatten().flatten();
    let mut cameras = devices.filter(|device| device.file_name().to_string_lossy().starts_with("video"));
    let refusal = cameras.find_map(|device| permitted(&device.path(), "video").err());
    camera::cameras().into_iter().map(Ok).chain(refusal.map(Err)).collect()
}

fn ports() -> Vec<Checked> {
    let check = |(path, name): (String, String)| {
        permitted(path.as_ref(), "dialout").map(|()| format!("{path}, {name}"))
    };
    robot::usb_ports().into_iter().map(check).collect()
}

/// Asks and does not try, since opening a port restarts many boards.
fn permitted(device: &Path, group: &str) -> Result<(), String> {
    #[cfg(target_os = "linux")]
    let is_refused = {
        use nix::unistd::{AccessFlags, access};
        access(device, AccessFlags::R_OK | AccessFlags::W_OK) == Err(nix::errno::Errno::EACCES)
    };
    #[cfg(not(target_os = "linux"))]
    let is_refused = false;
    let fix = format!("Join its group (sudo usermod -aG {group} $USER), and log in again");
    if is_refused { Err(format!("you may not open {}. {fix}", device.display())) } else { Ok(()) }
}

fn text_model() -> Checked {
    Reader::open(&Reader::folder()).map(|_| "installed".into()).map_err(|error| error.to_string())
}

/// A workspace is created with its first test, so until then its parent folder is checked.
fn writable(workspace: &Workspace) -> Checked {
    let folder = Path::new(".").join(&workspace.folder);
    let nearest = folder.ancestors().find(|above| above.exists()).unwrap_or(&folder);
    screen::check_writable(&nearest.join(flow::WORKSPACE_FILE)).map_err(|error| error.to_string())?;
    let pinned = workspace.pin().and_then(|pin| pin.map(|pin| workspace.pinned_file(&pin)).transpose());
    pinned.map(|_| workspace.folder.display().to_string()).map_err(|error| error.to_string())
}
