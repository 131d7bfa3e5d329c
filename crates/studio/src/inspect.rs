//! Shows what is read of a screen, and tries a target on it.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use flow::Text;
use locator::{Locator, Search, Selector};
use perception::{Perception, Summary};
use runner::Redactor;
use screen::{Frame, Size};

use crate::{Device, Error};

pub struct Inspector {
    perception: Arc<Perception>,
    target: Option<Selector>,
}

pub struct Inspection {
    pub size: Size,
    pub summary: Summary,
    /// For the target, if there is one.
    pub search: Option<Search>,
}

impl Inspector {
    /// `target` is written as in a step.
    pub fn new(perception: Arc<Perception>, target: Option<&str>) -> Result<Self, Error> {
        let target = target.map(|source| parse(source, &perception).map_err(Error::BadTarget)).transpose()?;
        Ok(Self { perception, target })
    }

    pub fn image(&self, file: &Path) -> Result<Inspection, Error> {
        self.inspect(&Locator::new(self.perception.screen(Arc::new(Frame::open(file)?))?))
    }

    /// Its screen, once that is at rest. Nothing is touched.
    pub fn device(&self, device: &Device) -> Result<Inspection, Error> {
        let driver = device.driver(&self.perception, &Redactor::default());
        let snapshot = driver.watcher(&AtomicBool::new(false)).settle()?;
        self.inspect(&driver.locator(
            &snapshot.picture,
            self.target.as_ref().unwrap_or(&Selector::default()),
            false,
        )?)
    }

    fn inspect(&self, locator: &Locator) -> Result<Inspection, Error> {
        let search = self
            .target
            .as_ref()
            .map(|target| locator.find(target).map(|search| locator.explain(target, search)));
        Ok(Inspection {
            size: locator.screen.frame().size(),
            summary: locator.screen.summary()?,
            search: search.transpose()?,
        })
    }
}

pub(crate) fn parse(source: &str, perception: &Perception) -> Result<Selector, String> {
    let written = flow::file::parse_selector(source).map_err(|problem| problem.message)?;
    if written.bare_place().is_some() || written.flattened().iter().any(|part| part.look.is_some()) {
        return Err(
            "a `look` or a bare `at` belongs in a test. Name this target by its text or its icon".into()
        );
    }
    let fill = |text: &Text, _| {
        text.filled(|_| None).map_err(|name| format!("${{{name}}} has no value here. Write the text itself"))
    };
    let target: Selector = written.try_map(&fill, &|_| None)?;
    for part in target.flattened() {
        if let Some(name) = part.icon.as_ref().filter(|name| !perception.detector().knows_icon(name)) {
            return Err(flow::file::unknown(1, "the name of an icon", name, detector::common_icons()).message);
        }
        for words in [&part.text, &part.contains].into_iter().flatten() {
            perception.check_script(words).map_err(|error| error.to_string())?;
            perception
                .unreadable(words)
                .map_or(Ok(()), |sign| Err(format!("the text model cannot read {sign:?}")))?;
        }
    }
    Ok(target)
}
