//! What can be shown: the phones that adb knows, iPhones, the demo phone, rigs, and image files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use android::Adb;
use device::Phone;
use mockup::{Fault, Theme};
use rig::{DEMO_HARDWARE, DemoOptions};
use runner::Driver;
use screen::{Frame, Size};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rigs::{self, NamedRig};
use crate::{DeviceError, Error, Perception, Redactor};

const DEMO_SIDES: std::ops::RangeInclusive<u32> = 320..=4096;

/// What the mirror shows. `Game` is the demo app in a skin that the built-in model gets wrong, to try retraining on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Source {
    Demo,
    Game,
    Adb { serial: String },
    Ios { address: String },
    Image { path: PathBuf },
    Rig { name: String },
}

impl Source {
    pub(crate) fn open(&self, adb: &Adb) -> Result<Phone, Error> {
        Ok(match self {
            Self::Demo => demo("")?,
            Self::Game => demo("game")?,
            Self::Adb { serial } => adb.phone(serial),
            Self::Ios { address } => ios::phone(&ios::Address::parse(address)?),
            Self::Image { path } => Phone::picture(Frame::open(path)?),
            Self::Rig { name } => NamedRig::open(adb, name, &[])?.hardware.phone(),
        })
    }

    pub(crate) fn id(&self) -> String {
        match self {
            Self::Demo => "demo".into(),
            Self::Game => "demo:game".into(),
            Self::Adb { serial } => format!("adb:{serial}"),
            Self::Ios { address } => format!("ios:{address}"),
            Self::Rig { name } => format!("rig:{name}"),
            Self::Image { path } => path.file_name().unwrap_or_default().to_string_lossy().into(),
        }
    }
}

pub struct Device {
    pub(crate) id: String,
    pub(crate) phone: Phone,
    pub(crate) rig: Option<NamedRig>,
}

impl Device {
    pub fn driver(&self, perception: &Arc<Perception>, redactor: &Redactor) -> Driver {
        Driver::new(&self.id, self.phone.clone(), perception.clone(), redactor.clone())
    }
}

impl From<NamedRig> for Device {
    fn from(rig: NamedRig) -> Self {
        Self { id: format!("rig:{}", rig.name), phone: rig.hardware.phone(), rig: Some(rig) }
    }
}

/// Each is `demo`, `demo:OPTIONS`, `rig:NAME`, `adb:SERIAL`, `ios:UDID` or `ios:URL`, or `adb` or `ios` for the only such phone.
/// A rig is looked for in the workspace around `near` first. Its arm does not move yet.
pub fn open_devices(adb: &Adb, ids: &[String], near: &Path) -> Result<Vec<Device>, Error> {
    let mut devices = Vec::<Device>::new();
    for id in ids {
        let device = match id.split_once(':').unwrap_or((id, "")) {
            ("demo", options) => Device { id: id.clone(), phone: demo(options)?, rig: None },
            ("rig", name) => {
                let rig = NamedRig::open(adb, name, &rigs::workspaces(near))?;
                if let Some(arm) = &rig.hardware.rig().arm {
                    rig.hardware.arm()?;
                    arm.calibration.ok_or(rig::Error::NotCalibrated)?;
                }
                rig.into()
            }
            ("adb", serial) => {
                let serial = ready_serial(adb, serial)?;
                Device { id: format!("adb:{serial}"), phone: adb.phone(&serial), rig: None }
            }
            ("ios", address) => {
                let ios::Device { address, problem, .. } = iphone(address)?;
                problem.map_or(Ok(()), Err)?;
                Device { id: format!("ios:{address}"), phone: ios::phone(&address), rig: None }
            }
            _ => return Err(DeviceError::BadDevice(id.clone()).into()),
        };
        let is_a_phone = device.rig.is_none() && device.phone.lease_key.is_some();
        if is_a_phone && devices.iter().any(|earlier| earlier.id == device.id) {
            return Err(DeviceError::NamedTwice(device.id).into());
        }
        devices.push(device);
    }
    Ok(devices)
}

pub(crate) fn ready_serial(adb: &Adb, serial: &str) -> Result<String, Error> {
    let mut found = adb.devices()?;
    found.retain(|device| serial.is_empty() || device.serial == serial);
    match &found[..] {
        [] if serial.is_empty() => Err(DeviceError::NotConnected("an Android phone".into()).into()),
        [] => Err(DeviceError::NotConnected(format!("adb:{serial}")).into()),
        [only] if only.state.remedy().is_some() => Err(android::Error::NotReady(only.state).into()),
        [only] => Ok(only.serial.clone()),
        all => {
            Err(DeviceError::WhichPhone(all.iter().map(|device| format!("adb:{}", device.serial)).collect())
                .into())
        }
    }
}

/// With no `address`, the only one that is ready, or else the only one.
pub(crate) fn iphone(address: &str) -> Result<ios::Device, Error> {
    if !address.is_empty() {
        return Ok(ios::Device::at(ios::Address::parse(address)?));
    }
    let mut found = ios::devices()?;
    if found.iter().any(|device| device.problem.is_none()) {
        found.retain(|device| device.problem.is_none());
    }
    if found.len() > 1 {
        return Err(DeviceError::WhichPhone(
            found.iter().map(|own| format!("ios:{}", own.address)).collect(),
        )
        .into());
    }
    Ok(found.pop().ok_or(DeviceError::NoIphone)?)
}

fn demo(options: &str) -> Result<Phone, Error> {
    demo_options(options).map(|DemoOptions { size, theme, quirks, .. }| demo::phone(size, theme, quirks))
}

pub(crate) fn demo_options(options: &str) -> Result<DemoOptions, Error> {
    let DemoOptions { mut size, mut theme, mut quirks, mut mounting, mut pace } = DemoOptions::default();
    let side = |digits: &str| digits.parse().ok().filter(|side| DEMO_SIDES.contains(side));
    let mut take = |option: &str| {
        match option.split_once('=').unwrap_or((option, "")) {
            ("light", "") => theme = Theme::Light,
            ("dark", "") => theme = Theme::Dark,
            ("game", "") => theme = Theme::Game,
            ("fault", name) => {
                quirks.fault = Some(Fault::ALL.into_iter().find(|fault| fault.name() == name)?)
            }
            ("lag", seed) => quirks.lag = Some(seed.parse().ok()?),
            ("mounting", seed) => mounting = seed.parse().ok()?,
            ("pace", times) => pace = times.parse().ok().filter(|times| (0.1..=100.0).contains(times))?,
            _ => {
                size = option
                    .split_once('x')
                    .and_then(|(across, down)| Some(Size::new(side(across)?, side(down)?)))?
            }
        }
        Some(())
    };
    for option in options.split(',').filter(|option| !option.is_empty()) {
        take(option).ok_or_else(|| DeviceError::BadDemo(option.into()))?;
    }
    Ok(DemoOptions { size, theme, quirks, mounting, pace })
}

#[derive(Debug, Serialize, TS)]
pub struct DeviceEntry {
    /// `demo`, `adb:` and a serial, `ios:` and an address, or `rig:` and a name.
    pub id: String,
    pub name: String,
    pub state: &'static str,
    pub remedy: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct DeviceList {
    /// The demo phone is always there, and last.
    pub devices: Vec<DeviceEntry>,
    /// Why there are no others, if adb could not be asked.
    pub problem: Option<String>,
}

pub fn list_devices(adb: &Adb) -> DeviceList {
    let (listed, iphones) = (adb.devices(), ios::devices());
    let problem =
        iphones.as_ref().err().map(ToString::to_string).or(listed.as_ref().err().map(ToString::to_string));
    let entry = |android::Device { serial, model, state }| DeviceEntry {
        id: format!("adb:{serial}"),
        name: model.unwrap_or(serial),
        state: state.name(),
        remedy: state.remedy().map(String::from),
    };
    let iphones =
        iphones.unwrap_or_default().into_iter().map(|ios::Device { address, name, problem }| DeviceEntry {
            id: format!("ios:{address}"),
            name,
            state: if problem.is_some() { "no agent" } else { "ready" },
            remedy: problem.map(|problem| problem.to_string()),
        });
    let demo = DeviceEntry { id: "demo".into(), name: "Demo phone".into(), state: "ready", remedy: None };
    DeviceList {
        devices: listed.unwrap_or_default().into_iter().map(entry).chain(iphones).chain([demo]).collect(),
        problem,
    }
}

/// Those of the workspaces that a command started here would look in, and the demo rig.
pub fn list_rigs() -> Vec<DeviceEntry> {
    let names = rigs::workspaces(Path::new(".")).into_iter().flat_map(|workspace| workspace.rig_names());
    let entry = |name: &str, shown: &str, state| DeviceEntry {
        id: format!("rig:{name}"),
        name: shown.into(),
        state,
        remedy: None,
    };
    let saved =
        std::collections::BTreeSet::from_iter(names).into_iter().map(|name| entry(&name, &name, "saved"));
    saved.chain([entry(DEMO_HARDWARE, "Demo rig", "ready")]).collect()
}

/// The corners of the lit display in a photo, clockwise.
pub fn find_screen(photo: &Path) -> Result<Option<[[f32; 2]; 4]>, Error> {
    Ok(camera::find_display(&Frame::open(photo)?))
}
