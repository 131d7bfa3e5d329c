//! Grants and revokes run-time permissions.

use std::time::Duration;

use device::ALL_PERMISSIONS;

use crate::Error;
use crate::apps::reason;
use crate::shell::{Shell, quote};

pub(crate) fn set(shell: &Shell, app: &str, permission: &str, granted: bool) -> Result<(), Error> {
    if permission != ALL_PERMISSIONS {
        let prefix = if permission.contains('.') { "" } else { "android.permission." };
        return set_one(shell, app, &format!("{prefix}{permission}"), granted);
    }
    let package = shell.text(&format!("dumpsys package {}", quote(app)))?;
    to_change(&package, granted).try_for_each(|permission| match set_one(shell, app, permission, granted) {
        // Only `pm` knows which of them the user is asked for.
        Err(Error::Device(device::Error::NoSuchPermission(_))) => Ok(()),
        changed => changed,
    })
}

/// Of the permissions that `dumpsys package` lists as requested, those that are not yet as wanted.
fn to_change(package: &str, granted: bool) -> impl Iterator<Item = &str> {
    let listed = package.lines().map(str::trim).skip_while(|line| *line != "requested permissions:").skip(1);
    let names = listed
        .map(|line| line.split([':', ',']).next().unwrap_or(line))
        .take_while(|name| name.contains('.') && !name.contains(' '));
    names.filter(move |name| package.contains(&format!(" {name}: granted=true")) != granted)
}

fn set_one(shell: &Shell, app: &str, permission: &str, granted: bool) -> Result<(), Error> {
    let (verb, done) = if granted { ("grant", "granted") } else { ("revoke", "revoked") };
    let reply = shell.attempt(&format!("pm {verb} {} {}", quote(app), quote(permission)), Duration::ZERO)?;
    if reply.succeeded && !reply.words().contains("Exception") {
        return Ok(());
    }
    let fix = "Name a run-time permission that the app's manifest asks for";
    Err(match reply.is_restricted() {
        true => Error::Restricted,
        false => {
            device::Error::NoSuchPermission(format!("{permission} was not {done}: {}. {fix}", reason(&reply)))
                .into()
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_requested_permissions_that_differ_are_changed() {
        let package = "    requested permissions:\n      a.NET\n      a.SMS: restricted=true\n      a.CAMERA, maxSdkVersion=32\n    \
            install permissions:\n      a.NET: granted=true\n      runtime permissions:\n        a.SMS: granted=false, flags=[]\n";
        assert_eq!(Vec::from_iter(to_change(package, true)), ["a.SMS", "a.CAMERA"]);
        assert_eq!(Vec::from_iter(to_change(package, false)), ["a.NET"]);
    }
}
