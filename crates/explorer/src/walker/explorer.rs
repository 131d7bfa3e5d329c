//! The explorer's public entry points.

use std::path::Path;
use std::time::Instant;

use runner::Driver;
use screen::{Element, Frame};

use super::{Abort, WalkResult, Walker};
use crate::{Ending, Error, ExploreConfig, Map};

pub struct Explorer<'a> {
    pub driver: &'a Driver,
    pub config: ExploreConfig<'a>,
    /// Called for each new screen, with secrets blanked and low-confidence elements included.
    pub on_new_screen: &'a dyn Fn(&Frame, &[Element]),
}

impl Explorer<'_> {
    /// Continues exploring `map`. The map and its page are saved however this ends.
    pub fn explore(&self, map: &mut Map) -> Result<Ending, Error> {
        let deadline = Instant::now() + self.config.limits.time;
        match self.walk(map, |walker| walker.explore())? {
            Some(ending) => Ok(ending),
            None if Instant::now() >= deadline => Ok(Ending::OutOfTime),
            None => Ok(Ending::Stopped),
        }
    }

    /// Starts the app and navigates to a screen of the map. Returns false if it was stopped.
    pub fn go_to(&self, map: &mut Map, screen: usize) -> Result<bool, Error> {
        Ok(self.walk(map, |walker| walker.go_to(screen))?.is_some())
    }

    /// Like `go_to`, and then replays the route and saves it as a test in the new folder `session`.
    pub fn save_route(&self, map: &mut Map, screen: usize, session: &Path) -> Result<bool, Error> {
        Ok(self.walk(map, |walker| walker.save_route(screen, session))?.is_some())
    }

    /// Returns `None` if it was stopped.
    fn walk<T>(
        &self,
        map: &mut Map,
        work: impl FnOnce(&mut Walker) -> WalkResult<T>,
    ) -> Result<Option<T>, Error> {
        let done = work(&mut Walker::new(self, map)?);
        map.save(self.config.folder)?;
        crate::page::write(&map.chart(self.config.earlier), self.config.folder)?;
        match done {
            Ok(value) => Ok(Some(value)),
            Err(Abort::Stopped | Abort::LimitReached(_)) => Ok(None),
            Err(Abort::Failed(error)) => Err(error),
        }
    }
}
