//! Rigs as files: `rigs/NAME.json` in a workspace.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use android::Adb;
use parking_lot::Mutex;
use rig::{CameraSetup, DEMO_HARDWARE, DemoOptions, Hardware, Lens, Rig};
use serde::Serialize;

use crate::devices::demo_options;
use crate::stored::{self, Unreadable, VERSION};
use crate::workspace::{Workspace, make_folder};
use crate::{Error, RigError};

pub(crate) const RIGS: &str = "rigs";

/// A rig by its name. The demo rig has no file.
#[derive(Clone)]
pub(crate) struct NamedRig {
    pub name: String,
    pub file: Option<RigFile>,
    pub hardware: Hardware,
}

#[derive(Clone)]
pub(crate) struct RigFile {
    path: PathBuf,
    /// As it was last read or written here.
    content: Arc<Mutex<Option<Vec<u8>>>>,
}

/// Where a rig is looked for: the workspace around `near`, the one around the current folder, and the usual one.
pub(crate) fn workspaces(near: &Path) -> Vec<Workspace> {
    let all = [Workspace::around(near), Workspace::around(Path::new(".")), Some(Workspace::default())];
    all.into_iter().flatten().inspect(Workspace::store_passwords).collect()
}

impl Workspace {
    pub(crate) fn rig_names(&self) -> Vec<String> {
        let name =
            |entry: std::fs::DirEntry| Some(entry.file_name().to_str()?.strip_suffix(".json")?.to_owned());
        let mut names: Vec<_> =
            self.folder.join(RIGS).read_dir().into_iter().flatten().flatten().filter_map(name).collect();
        names.retain(|name| !name.starts_with('.') && name != DEMO_HARDWARE);
        names.sort_by_key(|name| name.to_lowercase());
        names
    }

    pub(crate) fn store_passwords(&self) {
        self.rig_names().iter().for_each(|name| store_password(&self.rig_file(name)));
    }

    pub(crate) fn rig_file(&self, name: &str) -> PathBuf {
        self.folder.join(RIGS).join(format!("{name}.json"))
    }
}

enum Place {
    Demo(DemoOptions),
    File(PathBuf),
}

/// `id` is `demo` with any options, a name in one of `workspaces`, or the path of a rig's file.
fn find(id: &str, workspaces: &[Workspace]) -> Result<Place, Error> {
    if let (DEMO_HARDWARE, options) = id.split_once([',', ':']).unwrap_or((id, "")) {
        return Ok(Place::Demo(demo_options(options)?));
    }
    let named = workspaces.iter().find(|workspace| workspace.rig_names().iter().any(|name| name == id));
    let file = named
        .map(|workspace| workspace.rig_file(id))
        .or(Some(id.into()).filter(|path: &PathBuf| path.is_file()));
    let known = || {
        workspaces
            .iter()
            .flat_map(Workspace::rig_names)
            .chain([DEMO_HARDWARE.into()])
            .collect::<std::collections::BTreeSet<_>>()
    };
    Ok(file
        .map(Place::File)
        .ok_or_else(|| RigError::NoSuchRig { name: id.into(), known: Vec::from_iter(known()).join(", ") })?)
}

/// With its name. Nothing is connected, though the demo rig is calibrated.
pub(crate) fn describe(adb: &Adb, id: &str, workspaces: &[Workspace]) -> Result<(String, Rig), Error> {
    match find(id, workspaces)? {
        Place::Demo(options) => {
            Ok((DEMO_HARDWARE.into(), Hardware::demo(adb.clone(), options)?.rig().clone()))
        }
        Place::File(file) => {
            store_password(&file);
            Ok((name_of(&file), read(&file)?))
        }
    }
}

impl NamedRig {
    /// Connects all that it has. A real arm does not move yet.
    pub(crate) fn open(adb: &Adb, id: &str, workspaces: &[Workspace]) -> Result<Self, Error> {
        Ok(match find(id, workspaces)? {
            Place::Demo(options) => Self {
                name: DEMO_HARDWARE.into(),
                file: None,
                hardware: Hardware::demo(adb.clone(), options)?,
            },
            Place::File(file) => {
                let mut hardware = Hardware::new(adb.clone(), DemoOptions::default());
                store_password(&file);
                let content = Arc::new(Mutex::new(stored::bytes(&file).ok()));
                hardware.fit(read(&file)?);
                Self { name: name_of(&file), file: Some(RigFile { path: file, content }), hardware }
            }
        })
    }

    /// Refuses a rig that would show nothing, before its arm moves.
    pub(crate) fn check_can_see(&self) -> Result<(), Error> {
        match (&self.hardware.rig().camera, &self.hardware.rig().cable) {
            (None, None) => Err(rig::Error::Blind.into()),
            (None, Some(_)) => Ok(()),
            (Some(CameraSetup { framing: None, .. }), _) => Err(rig::Error::NotFramed.into()),
            (Some(_), _) => Ok(self.hardware.clear_photo().map(drop)?),
        }
    }

    /// Starts the arm for a command-line run. `parked` says that an arm without homing is at its parking place.
    pub(crate) fn start(&self, parked: bool) -> Result<(), Error> {
        let Some(arm) = &self.hardware.rig().arm else { return Ok(()) };
        self.hardware.rig().check_reach()?;
        match self.hardware.arm()?.halt() {
            None => Ok(()),
            Some(_) if !arm.connection.homes && !parked => Err(RigError::NotParked(self.name.clone()).into()),
            Some(_) => Ok(self.hardware.start()?),
        }
    }

    /// The one app that it was taught to open, where there is no cable to ask which is in front.
    pub(crate) fn only_app(&self) -> Option<String> {
        let rig = self.hardware.rig();
        if let ([only], None) = (&rig.apps()[..], &rig.cable) { Some(only.to_string()) } else { None }
    }

    /// The rig at full speed, if it has been slow so far.
    pub(crate) fn proven(&self) -> Option<Rig> {
        let mut rig = self.hardware.rig().clone();
        std::mem::take(&mut rig.arm.as_mut()?.stylus.slow).then_some(rig)
    }

    /// Refuses to overwrite what another program has saved.
    pub(crate) fn save(&self, rig: &Rig) -> Result<(), Error> {
        let Some(RigFile { path, content }) = &self.file else { return Ok(()) };
        let mut content = content.lock();
        if stored::bytes(path).ok() != *content {
            return Err(RigError::RigChanged(path.clone()).into());
        }
        write(path, rig).map(|()| *content = stored::bytes(path).ok())
    }
}

fn name_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// An older or edited file may have the camera's password in it. If that cannot be moved, the rig works as it is.
fn store_password(file: &Path) {
    if let Ok(mut rig) = read(file)
        && let Some(CameraSetup { source: Lens::Real(source), .. }) = &mut rig.camera
        && source.store_password() == Ok(true)
    {
        write(file, &rig).ok();
    }
}

fn read(file: &Path) -> Result<Rig, Error> {
    let damaged =
        |cause: &dyn std::fmt::Display| RigError::BadRig { path: file.into(), cause: cause.to_string() };
    let mut json: serde_json::Map<_, _> = stored::read(file).map_err(|unreadable| match unreadable {
        Unreadable::Damaged(cause) => damaged(&cause),
        Unreadable::Newer => RigError::NewerRig(file.into()),
    })?;
    json.remove("version");
    let rig: Rig = serde_json::from_value(json.into()).map_err(|cause| damaged(&cause))?;
    Ok(rig.check().map_err(|cause| damaged(&cause)).map(|()| rig)?)
}

pub(crate) fn write(file: &Path, rig: &Rig) -> Result<(), Error> {
    #[derive(Serialize)]
    struct Stored<'a> {
        version: u64,
        #[serde(flatten)]
        rig: &'a Rig,
    }
    let text = serde_json::to_string_pretty(&Stored { version: VERSION, rig })
        .map_err(|cause| Error::Internal(cause.to_string()))?;
    let numbers =
        regex::Regex::new(r"\[\n[-\d.e,\s]+\]").map_err(|cause| Error::Internal(cause.to_string()))?;
    let on_one_line = |list: &regex::Captures| list[0].split_whitespace().collect::<String>();
    make_folder(&file.with_file_name(""))?;
    Ok(screen::replace_file(file, format!("{}\n", numbers.replace_all(&text, on_one_line)).as_bytes())?)
}
