//! All that an Android phone does besides showing and touching.

use screen::Rect;

use super::link::AdbPhone;
use super::shell::Shell;
use super::{apps, hierarchy, logcat, typing, windows};
use crate::{AppFailure, Controls, Error, Geometry, Key, Lease, LogMark, Node, Setup};

impl Controls for AdbPhone {
    fn press(&self, key: Key) -> Result<(), Error> {
        self.send(|shell, _| typing::press(shell, key))
    }

    fn type_text(&self, text: &str) -> Result<(), Error> {
        let plan = typing::plan(self.reachable()?, text)?;
        self.send(|shell, _| typing::type_text(shell, plan))
    }

    fn clear_text(&self) -> Result<(), Error> {
        self.send(|shell, _| typing::clear(shell))
    }

    fn check_text(&self, text: &str) -> Result<(), Error> {
        typing::plan(&self.shell, text).map(drop)
    }

    fn check(&self, setup: &Setup) -> Result<(), Error> {
        apps::check(setup)
    }

    fn set_up(&self, setup: &Setup) -> Result<(), Error> {
        apps::check(setup)?;
        match setup {
            // A link may act, as a tap does. The rest can be done twice.
            Setup::OpenLink { .. } => self.send(|shell, _| apps::set_up(shell, setup)),
            _ => apps::set_up(self.reachable()?, setup),
        }
    }

    fn app_in_front(&self) -> Result<Option<String>, Error> {
        Ok(windows::Focus::read(self.reachable()?)?.app().map(String::from))
    }

    fn keyboard(&self, geometry: Geometry) -> Result<Option<Rect>, Error> {
        windows::keyboard(self.reachable()?, geometry)
    }

    fn hierarchy(&self, geometry: Geometry) -> Option<Vec<Node>> {
        hierarchy::dump(self.reachable().ok()?, geometry)
    }

    fn lease(&self, purpose: &str) -> Result<Option<Lease>, Error> {
        let Shell { adb, serial, .. } = &self.shell;
        Lease::take(&format!("adb {} {serial}", adb.address.port()), &format!("adb:{serial}"), purpose)
            .map(Some)
    }

    fn mark_log(&self) -> Result<LogMark, Error> {
        logcat::mark(self.reachable()?)
    }

    fn log_since(&self, mark: &LogMark) -> Result<String, Error> {
        logcat::since(self.reachable()?, mark)
    }

    fn failure_since(&self, mark: &LogMark, app: Option<&str>) -> Result<Option<AppFailure>, Error> {
        logcat::failure(self.reachable()?, mark, app)
    }
}
