//! iPhones, iPads and simulators, through the WebDriverAgent that runs on them.

mod address;
mod agent;
mod apps;
mod capture;
mod checkup;
mod devices;
mod error;
mod hierarchy;
mod keys;
mod simulator;
mod touch;
mod transport;
mod usbmux;

use std::sync::Arc;

use device::{Feed, LeaseKey, Phone};
use parking_lot::Mutex;
use tokio::sync::watch;

use self::agent::Agent;

pub use self::address::Address;
pub use self::checkup::{check_up, setup_steps};
pub use self::devices::{Device, devices};
pub use self::error::Error;

struct Iphone {
    agent: Agent,
    feed: watch::Sender<Feed>,
    /// The app that was launched last, unless a step has ended it since.
    launched: Mutex<Option<String>>,
}

/// Follows the phone for as long as the result is kept, whether or not it is there now.
pub fn phone(address: &Address) -> Phone {
    let iphone = Arc::new(Iphone {
        agent: Agent::new(address.clone()),
        feed: watch::Sender::default(),
        launched: Mutex::default(),
    });
    capture::follow(&iphone);
    Phone {
        log: Some(iphone.clone()),
        hierarchy: Some(iphone.clone()),
        lease_key: Some(LeaseKey { id: format!("ios {}", address.place()), name: format!("ios:{address}") }),
        ..Phone::interactive(iphone)
    }
}
