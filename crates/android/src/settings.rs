//! Turns the screen, moves the phone, and flips its switches.

use std::time::Duration;

use device::Setting;

use crate::Error;
use crate::apps::reason;
use crate::shell::Shell;

/// An app may ask any of these for the location.
const PROVIDERS: [&str; 3] = ["gps", "network", "fused"];

pub(crate) fn change(shell: &Shell, setting: Setting) -> Result<(), Error> {
    for command in commands(setting) {
        let reply = shell.attempt(&command, Duration::ZERO)?;
        if !reply.succeeded
            || ["Exception", "Unknown command", "No shell command"]
                .iter()
                .any(|sign| reply.words().contains(sign))
        {
            return Err(Error::CannotChange(reason(&reply)));
        }
    }
    Ok(())
}

fn commands(setting: Setting) -> Vec<String> {
    let put = |name: &str, value: u8| format!("settings put system {name} {value}");
    match setting {
        Setting::Rotation(None) => vec![put("accelerometer_rotation", 1)],
        Setting::Rotation(Some(turns)) => vec![put("accelerometer_rotation", 0), put("user_rotation", turns)],
        Setting::DarkTheme(on) => vec![format!("cmd uimode night {}", if on { "yes" } else { "no" })],
        Setting::AirplaneMode(on) => {
            vec![format!("cmd connectivity airplane-mode {}", if on { "enable" } else { "disable" })]
        }
        Setting::Location(place) => {
            let each = |provider: &str| match place {
                None => vec![format!("remove-test-provider {provider}")],
                Some([latitude, longitude]) => vec![
                    format!("add-test-provider {provider}"),
                    format!("set-test-provider-enabled {provider} true"),
                    format!("set-test-provider-location {provider} --location '{latitude},{longitude}'"),
                ],
            };
            let changes =
                PROVIDERS.into_iter().flat_map(each).map(|change| format!("cmd location providers {change}"));
            ["cmd appops set com.android.shell android:mock_location allow".into()]
                .into_iter()
                .chain(changes)
                .collect()
        }
    }
}
