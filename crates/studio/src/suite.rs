//! Runs many sessions, shared out over several phones.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use flow::{Assistant, FLOW_FILE, Outcome, Runner, Session, Variables, Verdict};
use locator::Locator;
use phone::Condition;

use crate::rigs::Named;
use crate::workspace::{SCREENSHOTS, make_folder, sessions_under};
use crate::{Device, Error};

const REPORT_FILE: &str = "report.html";

pub struct Suite<'a> {
    pub devices: &'a [Device],
    pub locator: &'a Locator,
    pub variables: &'a Variables,
    pub junit: Option<&'a Path>,
    /// The folder for the HTML report and the screenshots.
    pub report: Option<&'a Path>,
    pub stop: &'a AtomicBool,
    pub assistant: Option<Assistant<'a>>,
    /// The user's word that arms which do not home are at their parking places.
    pub parked: bool,
}

struct Job<'a> {
    session: &'a Session,
    screenshots: PathBuf,
    /// The devices that can do all of its steps, by index.
    able: Vec<usize>,
}

/// The sessions at or under `paths` that have one of `tags`, if any are given. Or all that is wrong with them.
pub fn open_sessions(paths: &[PathBuf], tags: &[String]) -> Result<Vec<Session>, Error> {
    let expand = |path: &PathBuf| match path.is_dir() && !path.join(FLOW_FILE).exists() {
        true => Some(sessions_under(path)).filter(|found| !found.is_empty()).ok_or(path.clone()),
        false => Ok(vec![path.clone()]),
    };
    let found = paths.iter().map(expand).collect::<Result<Vec<_>, _>>().map_err(Error::NoSessions)?;
    let mut sessions = all(found.concat().iter().map(|path| Session::open(path)))?;
    sessions.retain(|session| tags.is_empty() || session.tags().iter().any(|tag| tags.contains(tag)));
    if sessions.is_empty() { Err(Error::NoTagged(tags.join(" or "))) } else { Ok(sessions) }
}

impl Suite<'_> {
    /// Runs none unless all can be tried. `ended` hears of each at once, and the reports come at the end.
    pub fn run(&self, sessions: &[Session], ended: impl Fn(&Outcome) + Sync) -> Result<Vec<Outcome>, Error> {
        let mut names = HashSet::new();
        let jobs = all(sessions.iter().map(|session| self.job(session, &mut names)))?;
        // Empty ones first: an unwritable path shows now, and no earlier run's verdict outlives a kill.
        self.write_reports(&[])?;
        let mut rigs = self
            .devices
            .iter()
            .flat_map(|device| &device.rig)
            .take_while(|_| !self.stop.load(Ordering::Relaxed));
        rigs.clone().try_for_each(Named::check_sight)?;
        rigs.try_for_each(|rig| rig.start(self.parked))?;
        let waiting = Mutex::new(jobs.into_iter().enumerate().collect::<Vec<_>>());
        let next = |device: usize| {
            let mut waiting = waiting.lock().unwrap_or_else(PoisonError::into_inner);
            let first = waiting.iter().position(|(_, job)| job.able.contains(&device));
            first.filter(|_| !self.stop.load(Ordering::Relaxed)).map(|first| waiting.remove(first))
        };
        let work = |(index, device): (usize, &Device)| {
            let mut done = vec![];
            while let Some((order, Job { session, screenshots, .. })) = next(index) {
                let outcome = self.runner(device, screenshots).run(session, 0..session.step_count(), drop)?;
                ended(&outcome);
                // A phone that has gone, or an arm that has halted, would fail the sessions that the others can pass.
                let is_gone = outcome.verdict == Verdict::Failed
                    && matches!(device.phone.shows.feed().borrow().condition, Condition::Lost(_))
                    || device.rig.iter().flat_map(|rig| rig.hardware.arm()).any(|arm| arm.halt().is_some());
                done.push((order, outcome));
                if is_gone {
                    break;
                }
            }
            Ok(done)
        };
        let done = std::thread::scope(|scope| {
            let workers: Vec<_> =
                self.devices.iter().enumerate().map(|device| scope.spawn(move || work(device))).collect();
            all(workers.into_iter().map(|worker| worker.join().expect("a run does not panic")))
        })?;
        let left = waiting.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter();
        let left =
            left.map(|(order, job)| (order, Outcome::not_run(job.session, &self.devices[job.able[0]].id)));
        let mut outcomes: Vec<_> = left.inspect(|(_, outcome)| ended(outcome)).chain(done.concat()).collect();
        outcomes.sort_by_key(|(order, _)| *order);
        let outcomes: Vec<_> = outcomes.into_iter().map(|(_, outcome)| outcome).collect();
        self.write_reports(&outcomes)?;
        let has_passed = |device: &&Device| {
            outcomes.iter().any(|run| run.device == device.id && run.verdict == Verdict::Passed)
        };
        for rig in self.devices.iter().filter(has_passed).flat_map(|device| &device.rig) {
            match rig.proven().map(|proven| rig.save(&proven)) {
                // The run has not proven what is in the file now.
                None | Some(Err(Error::RigChanged(_))) => {}
                Some(saved) => saved?,
            }
        }
        Ok(outcomes)
    }

    pub fn report_file(&self) -> Option<PathBuf> {
        self.report.map(|folder| folder.join(REPORT_FILE))
    }

    fn job<'s>(&self, session: &'s Session, names: &mut HashSet<String>) -> Result<Job<'s>, flow::Error> {
        let check = |device| self.runner(device, PathBuf::new()).check(session, 0..session.step_count());
        let checks: Vec<_> = self.devices.iter().map(check).collect();
        let able: Vec<_> = (0..checks.len()).filter(|&index| checks[index].is_ok()).collect();
        if able.is_empty() {
            checks.into_iter().collect::<Result<(), _>>()?;
        }
        let own = session.folder().file_name().unwrap_or_default().to_string_lossy();
        let mut numbered = std::iter::once(own.to_string()).chain((2..).map(|copy| format!("{own}-{copy}")));
        let name = numbered.find(|name| names.insert(name.clone())).unwrap_or_default();
        let screenshots = match self.report {
            Some(report) => report.join(SCREENSHOTS).join(name),
            None => session.folder().join(SCREENSHOTS),
        };
        Ok(Job { session, screenshots, able })
    }

    fn runner<'s>(&'s self, Device { id, phone, .. }: &'s Device, screenshots: PathBuf) -> Runner<'s> {
        let (locator, variables, stop) = (self.locator, self.variables.clone(), self.stop);
        Runner {
            phone,
            device: id,
            locator,
            variables,
            screenshots,
            stop,
            assistant: self.assistant,
            overlooked: &drop,
        }
    }

    fn write_reports(&self, outcomes: &[Outcome]) -> Result<(), Error> {
        let write = |file: &Path, text: String| {
            make_folder(&file.with_file_name(""))?;
            Ok::<_, Error>(screen::replace_file(file, text.as_bytes())?)
        };
        self.junit.map_or(Ok(()), |file| write(file, flow::junit_report(outcomes)))?;
        self.report_file().map_or(Ok(()), |file| write(&file, flow::html_report(outcomes)))
    }
}

/// Every value, or else every error.
fn all<T>(results: impl Iterator<Item = Result<T, flow::Error>>) -> Result<Vec<T>, Error> {
    let mut errors = Vec::new();
    let values = results.filter_map(|result| result.map_err(|error| errors.push(error.to_string())).ok());
    let values = values.collect();
    errors.dedup();
    if errors.is_empty() { Ok(values) } else { Err(Error::Refused(errors)) }
}
