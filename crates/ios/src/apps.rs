//! Starting and preparing apps, the phone's settings, and noticing that an app has died.

use device::{AppFailure, Apps, Argument, Log, LogMark, Platform, Setting, Setup, ios_permission};
use serde_json::{Value, json};

use crate::agent::Agent;
use crate::simulator::{self, Simulator};
use crate::{Address, Error, Iphone};

const HOME_SCREEN: &str = "com.apple.springboard";
/// Two of XCTest's states of an app.
const NOT_RUNNING: u8 = 1;
const IN_FRONT: u8 = 4;

const NO_CLEARING: &str = "only a simulator on this Mac can clear an app's data. Have the app reset itself, by `arguments` of `launch` or by a link";
const NO_INSTALLING: &str =
    "only a simulator on this Mac can install. Install the app first, with Xcode or ideviceinstaller";
const NO_PERMITTING: &str = "only a simulator on this Mac can set permissions, and not the camera or notifications. Answer the alert by an optional step, such as `tap: Allow`";

impl Apps for Iphone {
    fn check(&self, setup: &Setup) -> Result<(), device::Error> {
        setup.check_form(Platform::Ios)?;
        Ok(match setup {
            Setup::ClearData { .. } => self.agent.simulator(NO_CLEARING).map(drop),
            Setup::Install { apk } if apk.extension().is_none_or(|kind| kind != "app") => Err(Error::Cannot(
                "a simulator installs only an .app. Put the step under `if: { platform: android }`",
            )),
            Setup::Install { .. } => self.agent.simulator(NO_INSTALLING).map(drop),
            Setup::Permit { permission, .. } => {
                service(permission).and(self.agent.simulator(NO_PERMITTING)).map(drop)
            }
            Setup::Change(Setting::AirplaneMode(_)) => Err(Error::Cannot(
                "iOS lets no tool switch airplane mode. Tap it in Control Centre, on a phone with a cable",
            )),
            Setup::Launch { .. } | Setup::Stop { .. } | Setup::OpenLink { .. } | Setup::Change(_) => Ok(()),
        }?)
    }

    fn set_up(&self, setup: &Setup) -> Result<(), device::Error> {
        self.check(setup)?;
        // All of these may end the app.
        if !matches!(setup, Setup::OpenLink { .. } | Setup::Change(_)) {
            self.launched.lock().take_if(|own| setup.app().is_none_or(|app| app == own));
        }
        let agent = &self.agent;
        Ok(match setup {
            Setup::Launch { app, arguments, restart } => {
                agent.launch(app, arguments, *restart).map(|()| *self.launched.lock() = Some(app.clone()))
            }
            Setup::Stop { app } => agent.stop(app),
            Setup::ClearData { app } => agent.simulator(NO_CLEARING)?.clear_data(app),
            Setup::Install { apk } => agent.simulator(NO_INSTALLING)?.install(apk),
            Setup::Permit { app, permission, granted } => {
                agent.simulator(NO_PERMITTING)?.permit(app, service(permission)?, *granted)
            }
            Setup::OpenLink { url } => agent.send("/url", json!({ "url": url })),
            Setup::Change(setting) => agent.change(*setting),
        }?)
    }

    fn app_in_front(&self) -> Result<Option<String>, device::Error> {
        let info: Value = self.agent.get("/wda/activeAppInfo")?;
        Ok(match (info["bundleId"].as_str(), self.launched.lock().clone()) {
            // The system's alerts belong to the home screen, though the app stays in front under them.
            (Some(HOME_SCREEN), Some(app)) => (self.agent.state(&app)? == IN_FRONT).then_some(app),
            (Some(HOME_SCREEN), None) => None,
            (app, _) => app.map(String::from),
        })
    }

    fn platform(&self) -> Option<Platform> {
        Some(Platform::Ios)
    }

    fn model(&self) -> Option<String> {
        self.agent.model().ok()
    }
}

/// WebDriverAgent gives no log. But an app that a step has launched, and that no longer runs, has died.
impl Log for Iphone {
    fn mark_log(&self) -> Result<LogMark, device::Error> {
        Ok(LogMark(0))
    }

    fn log_since(&self, _: &LogMark) -> Result<String, device::Error> {
        Err(Error::Cannot("an iPhone gives no log. Read it in the Console app of a Mac").into())
    }

    fn failure_since(&self, _: &LogMark, app: Option<&str>) -> Result<Option<AppFailure>, device::Error> {
        let launched = self.launched.lock().clone().filter(|own| app.is_none_or(|app| app == own));
        let Some(launched) = launched else { return Ok(None) };
        if self.agent.state(&launched)? != NOT_RUNNING {
            return Ok(None);
        }
        *self.launched.lock() = None;
        Ok(Some(AppFailure::Crashed { reason: "it no longer runs".into() }))
    }
}

/// `simctl` has no name for some.
fn service(permission: &str) -> Result<&'static str, Error> {
    let service = ios_permission(permission).filter(|service| !["camera", "notifications"].contains(service));
    service.ok_or(Error::Cannot(NO_PERMITTING))
}

impl Agent {
    pub(crate) fn model(&self) -> Result<String, Error> {
        let (info, status) = (self.info()?, self.ask::<Value>("/status")?);
        let [system, version] = ["name", "version"].map(|key| status["os"][key].as_str().unwrap_or_default());
        Ok(format!("{}{}, {system} {version}", info.model, if info.is_simulator { " simulator" } else { "" }))
    }

    /// The booted simulator that it runs in, if there is no doubt. `otherwise` is the way round.
    pub(crate) fn simulator(&self, otherwise: &'static str) -> Result<Simulator, Error> {
        if let Address::Simulator { udid, name } = self.address.clone() {
            return Ok(Simulator { udid, name });
        }
        let info = self.info()?;
        let mut named =
            if self.address.is_local() && info.is_simulator { simulator::booted() } else { vec![] };
        named.retain(|own| own.name == info.name);
        named.pop().filter(|_| named.is_empty()).ok_or(Error::Cannot(otherwise))
    }

    fn state(&self, app: &str) -> Result<u8, Error> {
        self.post("/wda/apps/state", json!({ "bundleId": app })).map_err(Error::before_any_input)
    }

    fn stop(&self, app: &str) -> Result<(), Error> {
        self.send("/wda/apps/terminate", json!({ "bundleId": app }))
    }

    /// The app finds each argument in its `UserDefaults`.
    fn launch(&self, app: &str, arguments: &[(String, Argument)], restart: bool) -> Result<(), Error> {
        let words = arguments.iter().flat_map(|(name, argument)| {
            let value = match argument {
                Argument::Text(text) => text.clone(),
                Argument::Flag(flag) => if *flag { "YES" } else { "NO" }.into(),
                Argument::Integer(number) => number.to_string(),
                Argument::Decimal(number) => number.to_string(),
            };
            [format!("-{name}"), value]
        });
        if restart {
            self.stop(app)?;
        }
        let launch =
            json!({ "bundleId": app, "arguments": Vec::from_iter(words), "shouldWaitForQuiescence": false });
        match self.send("/wda/apps/launch", launch) {
            Ok(()) if self.state(app)? == IN_FRONT => Ok(()),
            Ok(()) | Err(Error::Refused { .. }) => Err(Error::NotLaunched(app.into())),
            failed => failed,
        }
    }

    fn change(&self, setting: Setting) -> Result<(), Error> {
        match setting {
            // Nothing locks the rotation, so `auto` only turns it back. iOS counts clockwise.
            Setting::Rotation(turns) => {
                let degrees = (360 - 90 * u32::from(turns.unwrap_or(0))) % 360;
                self.send("/rotation", json!({ "x": 0, "y": 0, "z": degrees }))
            }
            Setting::Location(Some([latitude, longitude])) => {
                self.send("/wda/simulatedLocation", json!({ "latitude": latitude, "longitude": longitude }))
            }
            Setting::Location(None) => self.delete("/wda/simulatedLocation"),
            Setting::DarkTheme(on) => {
                self.tell("/wda/device/appearance", json!({ "name": if on { "dark" } else { "light" } }))
            }
            Setting::AirplaneMode(_) => unreachable!("`check` refuses it"),
        }
    }
}
