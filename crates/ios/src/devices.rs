//! The phones and simulators that this computer knows.

use std::time::Duration;

use crate::agent::Agent;
use crate::{Address, Error, simulator, usbmux};

/// Addresses of WebDriverAgents elsewhere, with commas between them.
const MORE: &str = "TAPSIGHT_IOS";
/// The window asks every few seconds.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Device {
    pub address: Address,
    pub name: String,
    /// Why it cannot be used now.
    pub problem: Option<Error>,
}

/// A computer with no usbmuxd has no phones on a cable, which is no fault.
pub fn devices() -> Result<Vec<Device>, Error> {
    let on_cables =
        usbmux::phones().unwrap_or_default().into_iter().map(|phone| Address::Usb { udid: phone.udid });
    let simulators = simulator::booted().into_iter().map(Address::from);
    let more = std::env::var(MORE).unwrap_or_default();
    let named = more.split(',').map(str::trim).filter(|url| !url.is_empty()).map(Address::parse);
    let all = on_cables.chain(simulators).map(Ok).chain(named);
    all.map(|address| address.map(Device::at)).collect()
}

impl Device {
    pub fn at(address: Address) -> Self {
        let agent = Agent::with_patience(address.clone(), PATIENCE);
        // Of the two, only the status is answered while another command is at work.
        let info = agent.ask::<serde_json::Value>("/status").map(|_| agent.info());
        let (name, problem) = match info {
            Ok(Ok(info)) => (Some(info.name), None),
            Ok(Err(Error::Unreachable(_))) => (None, None),
            Ok(Err(problem)) | Err(problem) => (None, Some(problem)),
        };
        let name = match &address {
            Address::Simulator { name, .. } => format!("{name} (simulator)"),
            _ => name.unwrap_or("iPhone".into()),
        };
        Self { address, name, problem }
    }
}
