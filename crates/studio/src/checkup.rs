//! Checking one phone, and the report of that for a bug.

use std::path::Path;

use android::{Adb, Check, CheckResult};

use crate::{DeviceError, Diagnosis, Error, Health, devices, stored};

/// `device` is `adb` or `adb:SERIAL`. The file `report` gets the phone's replies, without personal data.
pub fn diagnose_phone(adb: &Adb, device: &str, report: Option<&Path>) -> Result<Vec<Diagnosis>, Error> {
    let ("adb", serial) = device.split_once(':').unwrap_or((device, "")) else {
        return Err(DeviceError::NotAndroid(device.into()).into());
    };
    report.map(screen::check_writable).transpose()?;
    let checkup = adb.check_up(&devices::ready_serial(adb, serial)?);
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
