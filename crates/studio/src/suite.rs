//! Runs many tests, shared out over several phones.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use device::FeedStatus;
use flow::{Session, Variables};
use parking_lot::Mutex;
use perception::Perception;
use runner::{
    AllowedHosts, Driver, ManualStepHandler, MissedDetection, Outcome, Redactor, Runner, Sighting, Verdict,
};

use crate::review::{FrameStore, Spot};
use crate::rigs::NamedRig;
use crate::workspace::{SCREENSHOTS, Workspace};
use crate::{Device, Error, Reports, RigError};

const VIDEOS: &str = "videos";
const UNFINISHED: &str = "the run ended before this test did";

pub struct Suite<'a> {
    pub devices: &'a [Device],
    pub perception: &'a Arc<Perception>,
    pub variables: &'a Variables,
    pub reports: &'a Reports<'a>,
    pub stop: &'a AtomicBool,
    pub ask_user: Option<ManualStepHandler<'a>>,
    /// Whether the user says that arms without homing are at their parking places.
    pub parked: bool,
    /// How many more tries a test that fails gets.
    pub retries: usize,
    pub hosts: AllowedHosts,
    /// Whether each `assert_screenshot` takes what it sees as the approved picture.
    pub approves: bool,
    /// The detector's name, for reports.
    pub model: String,
    /// Called for each step that passed and has one target.
    pub on_found: Option<&'a (dyn Fn(Sighting) + Sync)>,
    /// May already know secrets, and learns those of the tests.
    pub redactor: Redactor,
}

struct Job<'a> {
    session: &'a Session,
    /// No other job has it.
    name: String,
    screenshots: PathBuf,
    /// The devices that can do all of its steps, by index.
    able: Vec<usize>,
}

impl<'a> Suite<'a> {
    /// With no retries, and nobody to ask.
    pub fn new(
        devices: &'a [Device],
        perception: &'a Arc<Perception>,
        variables: &'a Variables,
        reports: &'a Reports<'a>,
        stop: &'a AtomicBool,
    ) -> Self {
        Self {
            devices,
            perception,
            variables,
            reports,
            stop,
            ask_user: None,
            parked: false,
            retries: 0,
            hosts: AllowedHosts::with_environment(&[]),
            approves: false,
            model: "built-in".into(),
            on_found: None,
            redactor: Redactor::default(),
        }
    }

    /// Runs none unless all can be tried. `ended` is called and the reports are updated after each test.
    pub fn run(&self, sessions: &[Session], ended: impl Fn(&Outcome) + Sync) -> Result<Vec<Outcome>, Error> {
        let (mut names, redactor) = (HashSet::new(), &self.redactor);
        sessions.iter().for_each(|session| redactor.hide_secrets_of(session, self.variables));
        let drivers =
            Vec::from_iter(self.devices.iter().map(|device| device.driver(self.perception, redactor)));
        let jobs = all(sessions.iter().map(|session| self.job(session, &drivers, &mut names)))?;
        let drivers =
            drivers.iter().map(|driver| driver.leased("a test run")).collect::<Result<Vec<_>, _>>()?;
        let mut rigs = self
            .devices
            .iter()
            .flat_map(|device| &device.rig)
            .take_while(|_| !self.stop.load(Ordering::Relaxed));
        rigs.clone().try_for_each(NamedRig::check_can_see)?;
        rigs.try_for_each(|rig| rig.start(self.parked))?;
        let unfinished = |job: &Job, device: usize, error: Option<String>| {
            Outcome::unfinished(&job.session.name(), job.session.file(), &self.devices[device].id, error)
        };
        // What the reports say of a test if this program is killed before its end.
        let outcomes =
            Vec::from_iter(jobs.iter().map(|job| unfinished(job, job.able[0], Some(UNFINISHED.into()))));
        self.reports.write(&outcomes)?;
        let (outcomes, waiting) =
            (Mutex::new(outcomes), Mutex::new(jobs.into_iter().enumerate().collect::<Vec<_>>()));
        let keep = |order: usize, outcome: Outcome| {
            let mut outcomes = outcomes.lock();
            outcomes[order] = outcome;
            // A write error is reported by the final write.
            self.reports.write(&outcomes).ok();
            ended(&outcomes[order]);
        };
        let next = |device: usize| {
            let mut waiting = waiting.lock();
            let first = waiting.iter().position(|(_, job)| job.able.contains(&device));
            first.filter(|_| !self.stop.load(Ordering::Relaxed)).map(|first| waiting.remove(first))
        };
        let work = |(index, device): (usize, &Device)| {
            while let Some((order, job)) = next(index) {
                let outcome = self.try_until_passed(&job, &drivers[index], || has_gone(device));
                let outcome = outcome
                    .inspect_err(|error| keep(order, unfinished(&job, index, Some(error.to_string()))))?;
                let is_gone = outcome.verdict == Verdict::Failed && has_gone(device) || has_halted(device);
                keep(order, outcome);
                if is_gone {
                    break;
                }
            }
            Ok::<_, runner::Error>(())
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> =
                self.devices.iter().enumerate().map(|device| scope.spawn(move || work(device))).collect();
            all(workers.into_iter().map(|worker| worker.join().expect("a run does not panic")))
        })?;
        let mut outcomes = outcomes.into_inner();
        for (order, job) in waiting.into_inner() {
            outcomes[order] = unfinished(&job, job.able[0], None);
            ended(&outcomes[order]);
        }
        self.reports.write(&outcomes)?;
        let has_passed = |device: &&Device| {
            outcomes.iter().any(|run| run.device == device.id && run.verdict == Verdict::Passed)
        };
        for rig in self.devices.iter().filter(has_passed).flat_map(|device| &device.rig) {
            match rig.proven().map(|proven| rig.save(&proven)) {
                // The rig's file has changed, so this run proves nothing about it.
                None | Some(Err(Error::Rig(RigError::RigChanged(_)))) => {}
                Some(saved) => saved?,
            }
        }
        Ok(outcomes)
    }

    /// The last try, with the earlier ones in it.
    fn try_until_passed(
        &self,
        job: &Job,
        driver: &Driver,
        is_hopeless: impl Fn() -> bool,
    ) -> Result<Outcome, runner::Error> {
        let mut retried = vec![];
        loop {
            let outcome = self.try_once(job, driver, retried.len())?;
            if outcome.verdict != Verdict::Failed
                || retried.len() == self.retries
                || is_hopeless()
                || self.stop.load(Ordering::Relaxed)
            {
                // A stop does not undo a failure.
                let outcome = if outcome.verdict == Verdict::Stopped {
                    retried.pop().unwrap_or(outcome)
                } else {
                    outcome
                };
                return Ok(Outcome { retried, ..outcome });
            }
            retried.push(outcome);
        }
    }

    fn try_once(&self, job: &Job, driver: &Driver, earlier_tries: usize) -> Result<Outcome, runner::Error> {
        let on_missed = |missed| keep_for_review(missed, job.session, driver);
        let mut runner = Runner { on_missed: &on_missed, ..self.runner(driver, job.screenshots.clone()) };
        let mut run = || runner.run(job.session, 0..job.session.step_count(), drop);
        if !self.reports.has_pages() {
            return run();
        }
        let (outcome, film) = driver.filming(run);
        let mut outcome = outcome?;
        outcome.facts = driver.facts(outcome.app.as_deref());
        outcome.facts.push(("Model", self.model.clone()));
        if outcome.verdict == Verdict::Failed && !driver.redactor.is_empty() {
            outcome.facts.push(("Video", "none, since it could show a secret".into()));
        } else if outcome.verdict == Verdict::Failed {
            outcome.video = film.to_mp4();
            let again = if earlier_tries == 0 { String::new() } else { format!(".retry-{earlier_tries}") };
            // The report has the video too, so a file that cannot be written loses nothing.
            if let Some((folder, mp4)) = self.reports.folder.zip(outcome.video.as_ref()) {
                _ = flow::write_in(&folder.join(VIDEOS).join(format!("{}{again}.mp4", job.name)), mp4);
            }
        }
        Ok(outcome)
    }

    fn job<'s>(
        &self,
        session: &'s Session,
        drivers: &[Driver],
        names: &mut HashSet<String>,
    ) -> Result<Job<'s>, runner::Error> {
        session.check_has_steps()?;
        let check = |driver| self.runner(driver, PathBuf::new()).check(session, 0..session.step_count());
        let checks: Vec<_> = drivers.iter().map(check).collect();
        let able: Vec<_> = (0..checks.len()).filter(|&index| checks[index].is_ok()).collect();
        if able.is_empty() {
            checks.into_iter().collect::<Result<(), _>>()?;
        }
        let own = session.name_on_disk();
        let mut numbered = std::iter::once(own.to_string()).chain((2..).map(|copy| format!("{own}-{copy}")));
        let name = numbered.find(|name| names.insert(name.clone())).unwrap_or_default();
        let screenshots = match self.reports.folder {
            Some(report) => report.join(SCREENSHOTS).join(&name),
            None => session.folder().join(SCREENSHOTS),
        };
        Ok(Job { session, name, screenshots, able })
    }

    fn runner<'s>(&'s self, driver: &'s Driver, screenshots: PathBuf) -> Runner<'s> {
        Runner {
            ask_user: self.ask_user,
            hosts: self.hosts.clone(),
            approves: self.approves,
            on_found: self.on_found.map(|on_found| on_found as _),
            ..Runner::new(driver, self.variables.clone(), screenshots, self.stop)
        }
    }
}

/// A phone that has gone, or an arm that has halted, would fail the tests that the others can pass.
fn has_gone(device: &Device) -> bool {
    matches!(device.phone.frames.feed().borrow().condition, FeedStatus::Lost(_)) || has_halted(device)
}

fn has_halted(device: &Device) -> bool {
    device.rig.iter().flat_map(|rig| rig.hardware.arm()).any(|arm| arm.halt().is_some())
}

/// In the test's workspace, if it has one. A frame that cannot be kept is no reason to fail the test.
fn keep_for_review(MissedDetection { frame, spots }: MissedDetection, session: &Session, driver: &Driver) {
    // Where a secret cannot be read, all text is blanked, which would only mislead a retraining.
    if let Some(workspace) = Workspace::around(session.folder())
        && driver.redactor.is_readable_by(&driver.perception)
    {
        FrameStore::new(workspace).keep(&frame, spots.into_iter().map(Spot::from).collect()).ok();
    }
}

/// Every value, or else every error.
pub(crate) fn all<T>(results: impl Iterator<Item = Result<T, impl ToString>>) -> Result<Vec<T>, Error> {
    let mut errors = Vec::new();
    let values = results.filter_map(|result| result.map_err(|error| errors.push(error.to_string())).ok());
    let values = values.collect();
    errors.dedup();
    if errors.is_empty() { Ok(values) } else { Err(Error::Refused(errors)) }
}
