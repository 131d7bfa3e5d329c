//! A run's report files. However the run ends, they never hold an earlier run's results.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use runner::Outcome;

use crate::Error;
use crate::workspace::make_folder;

const PAGE: &str = "report.html";

pub struct Reports<'a> {
    junit: Option<&'a Path>,
    /// For the page and the screenshots.
    pub(crate) folder: Option<&'a Path>,
    /// Whether each test gets a page of its own, in its history.
    is_per_test: bool,
    has_tests: AtomicBool,
}

impl<'a> Reports<'a> {
    /// Call before anything that can refuse the run. It also detects an unwritable path early.
    pub fn begin(junit: Option<&'a Path>, folder: Option<&'a Path>) -> Result<Self, Error> {
        let reports = Self { junit, folder, is_per_test: false, has_tests: false.into() };
        reports.write_error("the run ended before its first test").map(|()| reports)
    }

    /// For a run whose caller adds each outcome to its test's history.
    pub(crate) fn per_test() -> Self {
        Self { junit: None, folder: None, is_per_test: true, has_tests: false.into() }
    }

    pub(crate) fn has_pages(&self) -> bool {
        self.is_per_test || self.folder.is_some()
    }

    /// Says why no test was run, if none was.
    pub fn refuse(&self, cause: &str) {
        if !self.has_tests.load(Ordering::Relaxed) {
            self.write_error(cause).ok();
        }
    }

    pub fn page(&self) -> Option<PathBuf> {
        self.folder.map(|folder| folder.join(PAGE))
    }

    pub(crate) fn write(&self, outcomes: &[Outcome]) -> Result<(), Error> {
        self.has_tests.store(true, Ordering::Relaxed);
        self.write_files(outcomes)
    }

    fn write_error(&self, cause: &str) -> Result<(), Error> {
        self.write_files(&[Outcome::unfinished(
            "The run",
            "tapsight".as_ref(),
            "no device",
            Some(cause.into()),
        )])
    }

    /// Each, even if the other cannot be written.
    fn write_files(&self, outcomes: &[Outcome]) -> Result<(), Error> {
        let write = |file: &Path, text: String| {
            make_folder(&file.with_file_name(""))?;
            Ok(screen::replace_file(file, text.as_bytes())?)
        };
        let junit = self.junit.map_or(Ok(()), |file| write(file, runner::junit_report(outcomes)));
        junit.and(self.page().map_or(Ok(()), |file| write(&file, runner::html_report(outcomes))))
    }
}
