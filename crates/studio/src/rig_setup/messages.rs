//! Messages between `RigSetup` and the window. Points are fractions of the photo or of the screen.

use std::collections::BTreeMap;

use rig::{KeyRow, PageName};
use robot::{Connection, Stylus};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(
    type = "'demo' | { usb: { name: string, resolution: { width: number, height: number } | null } } | { mjpeg: { url: string } } | { folder: { path: string } }"
)]
pub struct Lens(pub rig::Lens);

#[derive(Clone, Debug, Serialize, TS)]
pub struct RigView {
    pub name: String,
    /// Changes to the demo rig are not saved.
    pub is_saved: bool,
    pub camera: Option<Lens>,
    /// Clockwise from the screen's top left.
    pub corners: Option<[[f32; 2]; 4]>,
    pub cable: Option<String>,
    pub arm: Option<ArmView>,
    pub pages: Vec<(PageName, Vec<KeyRow>)>,
    /// How many strokes each has.
    pub gestures: BTreeMap<String, usize>,
    /// The gesture that is being shown to it.
    pub teaching: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ArmView {
    pub connection: Connection,
    pub is_connected: bool,
    /// Why it will not move now.
    pub halt: Option<String>,
    pub position: Option<[f32; 3]>,
    /// What has been marked towards new limits, each with its X and Y. The latest is last.
    pub marked: Vec<(Landmark, [f32; 2])>,
    /// The minimum and maximum of each axis.
    pub limits: Option<[[f32; 3]; 2]>,
    /// How many points have been touched by hand.
    pub contacts: usize,
    /// The percent done, while it calibrates itself.
    pub progress: Option<u8>,
    pub calibration: Option<Fit>,
    pub stylus: Stylus,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Fit {
    pub worst_mm: f32,
    pub mean_mm: f32,
    pub sides_mm: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Landmark {
    Park,
    Surface,
    Area,
}

#[derive(Debug, Serialize, TS)]
pub struct Equipment {
    pub cameras: Vec<(String, Vec<[u32; 2]>)>,
    /// Each a path and a description.
    pub ports: Vec<(String, String)>,
    /// Each an id and a name.
    pub firmwares: Vec<(&'static str, &'static str)>,
    /// The default values of the connection form.
    pub usual_connection: Connection,
}

/// One action in the Rig view. `RigDraft::serve` does each. `Teach` without a name ends the gesture that is being
/// recorded, and `Page` without rows forgets the page.
#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RigRequest {
    Camera { source: Option<Lens> },
    Cable { serial: Option<String> },
    FindDisplay,
    Corners { corners: [[f32; 2]; 4] },
    Turn,

    Arm { connection: Option<Connection> },
    Start,
    Jog { by_mm: [f32; 3] },
    Park,
    Mark { landmark: Landmark },
    UndoMark,
    UseLimits { below_mm: f32 },
    ForgetLimits,
    Calibrate { serial: String },
    Contact { at: [f32; 2] },
    Stylus { stylus: Stylus },

    ReadPage { page: PageName },
    Page { page: PageName, rows: Vec<KeyRow> },
    Teach { name: Option<String> },
    ForgetGesture { name: String },
}

impl Equipment {
    pub fn plugged_in() -> Self {
        let sizes = |name: &str| {
            camera::resolutions(name)
                .unwrap_or_default()
                .iter()
                .map(|size| [size.width, size.height])
                .collect()
        };
        let (firmware, port) = (robot::FIRMWARES[0].id.into(), String::new());
        Self {
            cameras: camera::cameras().into_iter().map(|name| (name.clone(), sizes(&name))).collect(),
            ports: robot::ports(),
            firmwares: robot::FIRMWARES.iter().map(|firmware| (firmware.id, firmware.name)).collect(),
            usual_connection: Connection {
                firmware,
                port,
                baud: None,
                homes: true,
                servo: Default::default(),
            },
        }
    }
}
