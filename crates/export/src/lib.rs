//! A test in another tool's language: Maestro, Appium, a plan for an arm, or G-code. And Maestro's flows as tests.

mod appium;
mod error;
mod finder;
mod import;
mod maestro;
mod plan;
mod quote;
mod scope;
mod walk;

use std::path::PathBuf;

use device::Platform;
use flow::Session;

pub use self::error::Error;
pub use self::import::{HELPER_TAG, Import, ImportedFlow, import_maestro};
pub use self::plan::{BlindStep, Plan};

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Maestro,
    Appium,
    MaestroIos,
    AppiumIos,
}

/// One way in which an exported or imported step differs from the test's.
#[derive(Debug, PartialEq, serde::Serialize)]
pub struct Loss {
    pub file: PathBuf,
    pub line: usize,
    pub step: String,
    pub what: String,
    /// The step most likely does what it did. These come last.
    #[serde(skip)]
    pub is_minor: bool,
}

pub struct Export {
    /// One file, which also holds the tests that this one runs.
    pub text: String,
    pub losses: Vec<Loss>,
    /// Whether it can run to its end unedited. If not, one of its losses says why.
    pub is_complete: bool,
}

pub fn export(session: &Session, format: Format) -> Export {
    match format {
        Format::Maestro => walk::write(session, &maestro::Maestro, Platform::Android),
        Format::Appium => walk::write(session, &appium::Appium, Platform::Android),
        Format::MaestroIos => walk::write(session, &maestro::Maestro, Platform::Ios),
        Format::AppiumIos => walk::write(session, &appium::Appium, Platform::Ios),
    }
}
