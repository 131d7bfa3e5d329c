//! The demo phone's keys, its one app and its log. Its clock is the number of events so far.

use mockup::{Demo, Event};
use screen::Rect;

use super::{DemoPhone, Input};
use crate::strokes::{self, Stroke};
use crate::{AppFailure, Controls, DEMO_APP, Error, Geometry, Key, LogMark, MAX_LOG_LINES, Node, Setup};

impl Controls for DemoPhone {
    fn press(&self, key: Key) -> Result<(), Error> {
        self.send(Input::Press(key));
        Ok(())
    }

    fn type_text(&self, text: &str) -> Result<(), Error> {
        for stroke in strokes::split(text)? {
            self.send(match stroke {
                Stroke::Text(text) => Input::Type(text.into()),
                Stroke::Key(key) => Input::Press(key),
            });
        }
        Ok(())
    }

    fn clear_text(&self) -> Result<(), Error> {
        self.send(Input::ClearText);
        Ok(())
    }

    fn check_text(&self, text: &str) -> Result<(), Error> {
        strokes::split(text).map(drop)
    }

    fn check(&self, setup: &Setup) -> Result<(), Error> {
        setup.check_form()?;
        match (setup, setup.app()) {
            (Setup::Install { .. }, _) => Err(Error::DemoCannotInstall),
            (_, Some(app)) if app != DEMO_APP => Err(Error::NotOnDemo(app.into())),
            _ => Ok(()),
        }
    }

    fn set_up(&self, setup: &Setup) -> Result<(), Error> {
        self.check(setup)?;
        if let Some(lag) = &self.lag {
            lag.catch_up();
        }
        match setup {
            Setup::Launch { .. } => self.display.change(Demo::launch),
            Setup::Stop { .. } => self.display.change(Demo::stop),
            Setup::ClearData { .. } => self.display.change(Demo::clear_data),
            Setup::OpenLink { url } => self
                .display
                .change(|demo| demo.open_link(url))
                .then_some(())
                .ok_or(Error::NothingOpensLink)?,
            // The app asks for no permission, and installing was refused above.
            Setup::Grant { .. } | Setup::Install { .. } => {}
        }
        Ok(())
    }

    fn app_in_front(&self) -> Result<Option<String>, Error> {
        Ok(self.display.demo().is_in_front().then(|| DEMO_APP.into()))
    }

    fn keyboard(&self, _: Geometry) -> Result<Option<Rect>, Error> {
        Ok(self.display.demo().keyboard())
    }

    fn hierarchy(&self, _: Geometry) -> Option<Vec<Node>> {
        None
    }

    fn mark_log(&self) -> Result<LogMark, Error> {
        Ok(LogMark(self.display.demo().events().len() as u64))
    }

    fn log_since(&self, mark: &LogMark) -> Result<String, Error> {
        let lines: Vec<_> = since(&self.display.demo(), mark).iter().flat_map(Event::lines).collect();
        Ok(lines[lines.len().saturating_sub(MAX_LOG_LINES)..]
            .iter()
            .map(|line| format!("{line}\n"))
            .collect())
    }

    fn failure_since(&self, mark: &LogMark, app: Option<&str>) -> Result<Option<AppFailure>, Error> {
        let failure = since(&self.display.demo(), mark).iter().find_map(|event| match event {
            Event::Crashed { exception, message } => {
                Some(AppFailure::Crashed { reason: format!("{exception}: {message}") })
            }
            Event::NotResponding => Some(AppFailure::NotResponding),
            _ => None,
        });
        Ok(failure.filter(|_| app.is_none_or(|app| app == DEMO_APP)))
    }
}

fn since<'a>(demo: &'a Demo, mark: &LogMark) -> &'a [Event] {
    demo.events().get(mark.0 as usize..).unwrap_or_default()
}
