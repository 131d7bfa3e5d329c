//! The demo phone's keys, its one app and its log. Its clock is the number of events so far.

use device::{
    AppFailure, Apps, Error, Geometry, Key, Keys, Keystroke, Log, LogMark, MAX_LOG_LINES, Platform, Setup,
    keystrokes,
};
use mockup::{DEMO_APP, Demo, Event};
use screen::Rect;

use crate::{DemoPhone, Input};

impl Keys for DemoPhone {
    fn press(&self, key: Key) -> Result<(), Error> {
        app_key(key).into_iter().for_each(|key| self.send(Input::Press(key)));
        Ok(())
    }

    fn type_text(&self, text: &str) -> Result<(), Error> {
        for stroke in keystrokes(text)? {
            match stroke {
                Keystroke::Text(text) => self.send(Input::Type(text.into())),
                Keystroke::Key(key) => self.press(key)?,
            }
        }
        Ok(())
    }

    fn clear_text(&self) -> Result<(), Error> {
        self.send(Input::ClearText);
        Ok(())
    }

    fn check_text(&self, text: &str) -> Result<(), Error> {
        keystrokes(text).map(drop)
    }

    fn keyboard(&self, _: Geometry) -> Result<Option<Rect>, Error> {
        Ok(self.display.demo.lock().keyboard())
    }
}

impl Apps for DemoPhone {
    fn installed(&self) -> Result<Vec<String>, Error> {
        Ok(vec![DEMO_APP.into()])
    }

    fn check(&self, setup: &Setup) -> Result<(), Error> {
        setup.check_form(Platform::Android)?;
        match (setup, setup.app()) {
            (Setup::Install { .. }, _) => {
                Err(Error::Backend("the demo phone cannot install apps. Use an Android phone".into()))
            }
            (Setup::Change(_), _) => {
                Err(Error::Backend("the demo phone has no such setting. Use an Android phone".into()))
            }
            (_, Some(app)) if app != DEMO_APP => Err(Error::Backend(format!(
                "the demo phone has only {DEMO_APP}, not {app}. Use an Android phone"
            ))),
            _ => Ok(()),
        }
    }

    fn set_up(&self, setup: &Setup) -> Result<(), Error> {
        self.check(setup)?;
        if let Some(lag) = &self.lag {
            lag.catch_up();
        }
        match setup {
            Setup::Launch { restart: false, .. } if self.app_in_front()?.is_some() => {}
            Setup::Launch { .. } => self.display.change(Demo::launch),
            Setup::Stop { .. } => self.display.change(Demo::stop),
            Setup::ClearData { .. } => self.display.change(Demo::clear_data),
            Setup::OpenLink { url } => self
                .display
                .change(|demo| demo.open_link(url))
                .then_some(())
                .ok_or(Error::NothingOpensLink)?,
            // The app asks for no permission, and the others were refused above.
            Setup::Permit { .. } | Setup::Install { .. } | Setup::Change(_) => {}
        }
        Ok(())
    }

    fn app_in_front(&self) -> Result<Option<String>, Error> {
        Ok(self.display.demo.lock().is_in_front().then(|| DEMO_APP.into()))
    }

    fn platform(&self) -> Option<Platform> {
        Some(Platform::Android)
    }
}

impl Log for DemoPhone {
    fn mark_log(&self) -> Result<LogMark, Error> {
        Ok(LogMark(self.display.demo.lock().events().len() as u64))
    }

    fn log_since(&self, mark: &LogMark) -> Result<String, Error> {
        let lines: Vec<_> = since(&self.display.demo.lock(), mark).iter().flat_map(Event::lines).collect();
        Ok(lines[lines.len().saturating_sub(MAX_LOG_LINES)..]
            .iter()
            .map(|line| format!("{line}\n"))
            .collect())
    }

    fn failure_since(&self, mark: &LogMark, app: Option<&str>) -> Result<Option<AppFailure>, Error> {
        let failure = since(&self.display.demo.lock(), mark).iter().find_map(|event| match event {
            Event::Crashed { exception, message } => {
                Some(AppFailure::Crashed { reason: format!("{exception}: {message}") })
            }
            Event::NotResponding => Some(AppFailure::NotResponding),
            _ => None,
        });
        Ok(failure.filter(|_| app.is_none_or(|app| app == DEMO_APP)))
    }
}

/// `None` for a key that the app ignores.
pub fn app_key(key: Key) -> Option<mockup::Key> {
    Some(match key {
        Key::Back => mockup::Key::Back,
        Key::Home => mockup::Key::Home,
        Key::Recents => mockup::Key::Recents,
        Key::Enter => mockup::Key::Enter,
        Key::Backspace => mockup::Key::Backspace,
        Key::Tab => mockup::Key::Tab,
        _ => return None,
    })
}

fn since<'a>(demo: &'a Demo, mark: &LogMark) -> &'a [Event] {
    demo.events().get(mark.0 as usize..).unwrap_or_default()
}
