//! An Android phone's keys, apps, log and views.

use device::{AppFailure, Apps, Error, Geometry, Hierarchy, Key, Keys, Log, LogMark, Node, Platform, Setup};
use screen::Rect;

use crate::link::AdbPhone;
use crate::{apps, hierarchy, logcat, typing, windows};

impl Keys for AdbPhone {
    fn press(&self, key: Key) -> Result<(), Error> {
        self.send(|shell, _| typing::press(shell, key))
    }

    fn type_text(&self, text: &str) -> Result<(), Error> {
        let plan = typing::plan(self.reachable()?, text)?;
        self.send(|shell, _| typing::type_text(shell, plan))
    }

    fn check_text(&self, text: &str) -> Result<(), Error> {
        Ok(typing::plan(&self.shell, text).map(drop)?)
    }

    fn clear_text(&self) -> Result<(), Error> {
        self.send(|shell, _| typing::clear(shell))
    }

    fn keyboard(&self, geometry: Geometry) -> Result<Option<Rect>, Error> {
        Ok(windows::keyboard(self.reachable()?, geometry)?)
    }
}

impl Apps for AdbPhone {
    fn check(&self, setup: &Setup) -> Result<(), Error> {
        Ok(apps::check(setup)?)
    }

    fn set_up(&self, setup: &Setup) -> Result<(), Error> {
        apps::check(setup)?;
        match setup {
            // Opening a link twice may act twice. The other set-up steps are safe to repeat.
            Setup::OpenLink { .. } => self.send(|shell, _| apps::set_up(shell, setup)),
            _ => Ok(apps::set_up(self.reachable()?, setup)?),
        }
    }

    fn app_in_front(&self) -> Result<Option<String>, Error> {
        Ok(windows::Focus::read(self.reachable()?)?.app().map(String::from))
    }

    fn installed(&self) -> Result<Vec<String>, Error> {
        Ok(apps::installed(self.reachable()?)?)
    }

    fn platform(&self) -> Option<Platform> {
        Some(Platform::Android)
    }

    fn model(&self) -> Option<String> {
        let shell = self.reachable().ok()?;
        Some(format!(
            "{}, API level {}",
            shell.text("getprop ro.product.model").ok()?.trim(),
            shell.api_level().ok()?
        ))
    }

    fn version_of(&self, app: &str) -> Option<String> {
        apps::version(self.reachable().ok()?, app)
    }
}

impl Log for AdbPhone {
    fn mark_log(&self) -> Result<LogMark, Error> {
        Ok(logcat::mark(self.reachable()?)?)
    }

    fn log_since(&self, mark: &LogMark) -> Result<String, Error> {
        Ok(logcat::since(self.reachable()?, mark)?)
    }

    fn failure_since(&self, mark: &LogMark, app: Option<&str>) -> Result<Option<AppFailure>, Error> {
        Ok(logcat::failure(self.reachable()?, mark, app)?)
    }
}

impl Hierarchy for AdbPhone {
    fn nodes(&self, geometry: Geometry) -> Option<Vec<Node>> {
        hierarchy::dump(self.reachable().ok()?, geometry)
    }
}
