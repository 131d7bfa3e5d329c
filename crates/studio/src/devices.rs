//! What can be shown: the phones that adb knows, the demo phone, and image files.

use std::path::PathBuf;

use phone::{Adb, Phone, Theme};
use screen::{Frame, Size};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Error;

const DEMO_SIZE: Size = Size::new(810, 1710);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Source {
    Demo,
    Adb { serial: String },
    Image { path: PathBuf },
}

impl Source {
    pub(crate) fn open(&self, adb: &Adb) -> Result<Phone, Error> {
        Ok(match self {
            Self::Demo => Phone::demo(DEMO_SIZE, Theme::Light),
            Self::Adb { serial } => adb.phone(serial),
            Self::Image { path } => Phone::picture(Frame::open(path)?),
        })
    }
}

#[derive(Debug, Serialize, TS)]
pub struct DeviceEntry {
    /// `demo`, or `adb:` and a serial.
    pub id: String,
    pub name: String,
    pub state: &'static str,
    pub remedy: Option<&'static str>,
}

#[derive(Debug, Serialize, TS)]
pub struct DeviceList {
    /// The demo phone is always there, and last.
    pub devices: Vec<DeviceEntry>,
    /// Why there are no others, if adb could not be asked.
    pub problem: Option<String>,
}

pub fn list_devices(adb: &Adb) -> DeviceList {
    let listed = adb.devices();
    let problem = listed.as_ref().err().map(ToString::to_string);
    let entry = |phone::Device { serial, model, state }| DeviceEntry {
        id: format!("adb:{serial}"),
        name: model.unwrap_or(serial),
        state: state.name(),
        remedy: state.remedy(),
    };
    let demo = DeviceEntry { id: "demo".into(), name: "Demo phone".into(), state: "ready", remedy: None };
    DeviceList { devices: listed.unwrap_or_default().into_iter().map(entry).chain([demo]).collect(), problem }
}
