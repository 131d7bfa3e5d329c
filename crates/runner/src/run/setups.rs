//! The steps that put an app or the phone into a state.

use std::path::Path;

use device::{Argument, Setup};
use flow::{Session, SetupStep, Variables};

use super::{Answer, Run, Runner, StepError};
use crate::{Error, Input};

impl Run<'_, '_> {
    pub(super) fn set_up(&mut self, step: &SetupStep, session: &Session) -> Result<(), StepError> {
        let texts =
            step.texts().into_iter().map(|text| self.fill(text, session)).collect::<Result<_, _>>()?;
        for setup in self.runner.setups(step, texts, self.top, session).map_err(StepError::Failed)? {
            let input = Input::Setup(&setup);
            if let (Err(Error::Device(device::Error::ByHand)), Some(ask)) =
                (self.driver.check(input), self.runner.ask_user)
            {
                let answer = ask(&step.to_string());
                self.watcher.note_input();
                return match answer {
                    Answer::Done => Ok(()),
                    Answer::Skip => Err(StepError::LeftOut),
                    Answer::Stop => Err(StepError::Stopped),
                };
            }
            if let Setup::Launch { app, .. } = &setup {
                self.app = Some(app.clone());
            }
            let give = |run: &mut Self| {
                run.retry_on_outage(|run| Ok(run.driver.send(input)?)).map(|()| run.watcher.note_input())
            };
            match setup {
                // The system's own launch returns once the app has drawn itself, but an arm's tap on its icon does not.
                Setup::Launch { .. } if self.driver.platform().is_some() => {
                    give(self)?;
                    self.settle_ahead()?;
                }
                Setup::Launch { .. } | Setup::OpenLink { .. } | Setup::Change(_) => _ = self.send(input)?,
                _ => give(self)?,
            }
        }
        Ok(())
    }
}

impl Runner<'_> {
    /// What `step` asks of this phone. `texts` are its own, filled in.
    pub(super) fn setups(
        &self,
        step: &SetupStep,
        mut texts: Vec<String>,
        top: &Session,
        session: &Session,
    ) -> Result<Vec<Setup>, String> {
        if let Some(app) = texts.first_mut().filter(|_| step.app().is_some())
            && let Some(own) = [session, top].iter().find_map(|test| test.flow.app_on(self.platform(), app))
        {
            *app = own.into();
        }
        setups(step, texts, session, &self.variables)
    }
}

fn setups(
    step: &SetupStep,
    texts: Vec<String>,
    session: &Session,
    given: &Variables,
) -> Result<Vec<Setup>, String> {
    let mut texts = texts.into_iter();
    let text = texts.next().unwrap_or_default();
    Ok(match step {
        SetupStep::Launch { arguments, restart, .. } => {
            let mut filled = |argument: &Argument<_>| match *argument {
                Argument::Text(_) => Argument::Text(texts.next().unwrap_or_default()),
                Argument::Flag(flag) => Argument::Flag(flag),
                Argument::Integer(number) => Argument::Integer(number),
                Argument::Decimal(number) => Argument::Decimal(number),
            };
            let arguments =
                arguments.iter().map(|(name, argument)| (name.clone(), filled(argument))).collect();
            vec![Setup::Launch { app: text, arguments, restart: *restart }]
        }
        SetupStep::Stop(_) => vec![Setup::Stop { app: text }],
        SetupStep::ClearData(_) => vec![Setup::ClearData { app: text }],
        SetupStep::Permit { permissions, granted, .. } => permissions
            .iter()
            .map(|name| Setup::Permit { app: text.clone(), permission: name.clone(), granted: *granted })
            .collect(),
        SetupStep::Change(setting) => vec![Setup::Change(*setting)],
        SetupStep::OpenLink(_) => vec![Setup::OpenLink { url: text }],
        // A path that the user gives to the run may lead anywhere, and starts from their current folder.
        SetupStep::Install(path) if path.variables().any(|name| given.get(name) == Some(&text)) => {
            match Path::new(&text).exists() {
                true => vec![Setup::Install { apk: text.into() }],
                false => return Err(format!("{text} is missing. Check the variable's value")),
            }
        }
        SetupStep::Install(_) => vec![Setup::Install { apk: session.inside(text.as_ref())? }],
    })
}
