//! Checking one phone, and the report of that for a bug.

use std::path::Path;

use android::Adb;
use device::{Check, CheckResult};

use crate::{DeviceError, Diagnosis, Error, Health, devices, stored};

/// The file `report` gets the results, and an Android phone's replies, without personal data.
pub fn diagnose_phone(adb: &Adb, device: &str, report: Option<&Path>) -> Result<Vec<Diagnosis>, Error> {
    report.map(screen::check_writable).transpose()?;
    let checkup = match device.split_once(':').unwrap_or((device, "")) {
        ("adb", serial) => adb.check_up(&devices::ready_serial(adb, serial)?),
        ("ios", address) => {
            android::Checkup { checks: ios::check_up(&devices::iphone(address)?.address), replies: vec![] }
        }
        _ => return Err(DeviceError::NotAPhone(device.into()).into()),
    };
    report.map(|file| stored::write(file, &checkup)).transpose()?;
    let diagnosis = |Check { subject, result, message }| {
        let health = match result {
            CheckResult::Works => Health::Ok,
            CheckResult::Lacking => Health::Absent,
            CheckResult::Broken => Health::Problem,
        };
        Diagnosis { subject, health, message }
    };
    Ok(checkup.checks.into_iter().map(diagnosis).collect())
}
