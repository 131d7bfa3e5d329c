//! Errors of choosing a phone.

#[derive(Debug, thiserror::Error)]
pub enum DeviceError {
    #[error(
        "{0:?} is not a device. Write demo, adb, adb:SERIAL, ios, ios:UDID, ios:URL or rig:NAME, as `tapsight devices` lists it"
    )]
    BadDevice(String),
    #[error("{0:?} is not an option of the demo phone. Write demo:dark,720x1280,fault=crash,lag=1 or any part of it, and for the demo rig also mounting=1,pace=2. Sides are 320 to 4096, and the faults are {faults}", faults = mockup::Fault::ALL.map(mockup::Fault::name).join(", "))]
    BadDemo(String),
    #[error(
        "{0:?} is not a phone. Write adb, adb:SERIAL, ios, ios:UDID or ios:URL; a rig is checked in the Rig view"
    )]
    NotAPhone(String),
    #[error(
        "no iPhone is plugged in, and no simulator is booted. See `tapsight doctor`, or give WebDriverAgent's address: ios:http://HOST:8100"
    )]
    NoIphone,
    #[error("several phones are connected. Choose by --device: {}", .0.join(", "))]
    WhichPhone(Vec<String>),
    #[error("{0} is not connected. Plug it in, and see that `tapsight devices` lists it")]
    NotConnected(String),
    #[error("{0} is named twice, and can run only one test at a time. Name it once")]
    NamedTwice(String),
}
