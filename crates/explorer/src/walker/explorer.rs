//! What can be asked of the explorer.

use std::path::Path;
use std::time::Instant;

use runner::Driver;
use screen::{Element, Frame};

use super::{Abort, WalkResult, Walker};
use crate::{Ending, Error, ExploreConfig, Map};

pub struct Explorer<'a> {
    pub driver: &'a Driver,
    pub config: ExploreConfig<'a>,
    /// Hears of each new screen, with even the faint elements on it. The frame shows no secret.
    pub on_new_screen: &'a dyn Fn(&Frame, &[Element]),
}

impl Explorer<'_> {
    /// Goes on from wherever `map` has come to. It is saved, with its page, however this ends.
    pub fn explore(&self, map: &mut Map) -> Result<Ending, Error> {
        let deadline = Instant::now() + self.config.limits.time;
        match self.walk(map, |walker| walker.explore())? {
            Some(ending) => Ok(ending),
            None if Instant::now() >= deadline => Ok(Ending::OutOfTime),
            None => Ok(Ending::Stopped),
        }
    }

    /// Starts the app and brings it to a screen of the map. Says whether it was let finish.
    pub fn go_to(&self, map: &mut Map, screen: usize) -> Result<bool, Error> {
        Ok(self.walk(map, |walker| walker.go_to(screen))?.is_some())
    }

    /// The same, and once it has been replayed, the way is kept as a session in the new folder `session`.
    pub fn save_route(&self, map: &mut Map, screen: usize, session: &Path) -> Result<bool, Error> {
        Ok(self.walk(map, |walker| walker.save_route(screen, session))?.is_some())
    }

    /// Gives nothing if it was stopped.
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
