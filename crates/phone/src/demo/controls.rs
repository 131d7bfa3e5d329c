//! The demo phone's keys, its one app and its log. Its clock is the number of events so far.

use mockup::{Demo, Event};
use screen::Rect;

use super::{DemoPhone, Input};
use crate::strokes::{self, Stroke};
use crate::{Controls, DEMO_APP, Error, Geometry, Key, LONGEST_LOG, LogMark, Node, Setup, Trouble};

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
            Setup::Launch { .. } => self.glass.change(Demo::launch),
            Setup::Stop { .. } => self.glass.change(Demo::stop),
            Setup::ClearData { .. } => self.glass.change(Demo::clear_data),
            Setup::OpenLink { url } => {
                self.glass.change(|demo| demo.open_link(url)).then_some(()).ok_or(Error::NothingOpensLink)?
            }
            // The app asks for no permission, and installing was refused above.
            Setup::Grant { .. } | Setup::Install { .. } => {}
        }
        Ok(())
    }

    fn app_in_front(&self) -> Result<Option<String>, Error> {
        Ok(self.glass.demo().is_in_front().then(|| DEMO_APP.into()))
    }

    fn keyboard(&self, _: Geometry) -> Result<Option<Rect>, Error> {
        Ok(self.glass.demo().keyboard())
    }

    fn hierarchy(&self, _: Geometry) -> Option<Vec<Node>> {
        None
    }

    fn mark_log(&self) -> Result<LogMark, Error> {
        Ok(LogMark(self.glass.demo().events().len() as u64))
    }

    fn log_since(&self, mark: &LogMark) -> Result<String, Error> {
        let lines: Vec<_> = since(&self.glass.demo(), mark).iter().flat_map(Event::lines).collect();
        Ok(lines[lines.len().saturating_sub(LONGEST_LOG)..].iter().map(|line| format!("{line}\n")).collect())
    }

    fn trouble_since(&self, mark: &LogMark, app: Option<&str>) -> Result<Option<Trouble>, Error> {
        let trouble = since(&self.glass.demo(), mark).iter().find_map(|event| match event {
            Event::Crashed { exception, message } => {
                Some(Trouble::Crashed { reason: format!("{exception}: {message}") })
            }
            Event::NotResponding => Some(Trouble::NotResponding),
            _ => None,
        });
        Ok(trouble.filter(|_| app.is_none_or(|app| app == DEMO_APP)))
    }
}

fn since<'a>(demo: &'a Demo, mark: &LogMark) -> &'a [Event] {
    demo.events().get(mark.0 as usize..).unwrap_or_default()
}
