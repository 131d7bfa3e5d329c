//! Which screen the phone shows, and what that adds to the map.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use runner::{Driver, HIDDEN, Snapshot, Strictness};
use screen::{Frame, Rect, Size};

use super::{WalkResult, Walker};
use crate::controls::{Control, Kind, VisibleControl};
use crate::extract::controls;
use crate::map::{Effect, Interaction, KnownControl, Screen};
use crate::structure::{Part, STATUS_BAR, TITLE_BAR};
use crate::words::shortened;
use crate::{Error, Structure, values};

/// How long to wait for an unknown screen to finish loading: a blank or splash screen, and any other.
const LOADING_WAIT: Duration = Duration::from_secs(3);
const ARRIVAL_WAIT: Duration = Duration::from_millis(600);
const MAX_TURNS: usize = 3;
const THUMBNAIL: Size = Size::new(480, 480);
/// Scrolling down brings nothing new into this share of the screen.
const SCROLLED_PAST: f32 = 0.3;
const MIN_FEED_ROWS: usize = 4;
/// A screen that shows this many controls from further down is scrolled.
const MIN_FROM_BELOW: usize = 4;
const MAX_SCREENS: usize = 500;
const MAX_CONTROLS: usize = 150;
const MAX_SAMPLES: usize = 12;
const MAX_CACHED: usize = 2000;

pub(super) struct CurrentScreen {
    pub screen: usize,
    pub snapshot: Snapshot,
    pub structure: Arc<Structure>,
    /// What may be touched now, each with its number among the screen's controls.
    pub seen: Vec<(usize, VisibleControl)>,
    /// Where the controls are that the rules forbid.
    pub barred: Vec<Rect>,
}

/// Whether they differ outside the status bar.
pub(super) fn differ(before: &Snapshot, after: &Snapshot) -> bool {
    reach_below_the_bar(&before.coarse.changes(&after.coarse), after)
}

/// Also counts a change as narrow as a caret, such as one digit.
pub(super) fn differ_at_all(before: &Snapshot, after: &Snapshot) -> bool {
    reach_below_the_bar(&before.coarse.bands(&after.coarse), after)
}

fn reach_below_the_bar(bands: &[Rect], on: &Snapshot) -> bool {
    bands.iter().any(|band| band.y1 > 1.3 * STATUS_BAR * on.picture.frame.size().height as f32)
}

impl Walker<'_> {
    /// The screen at rest, unless the app is not in front.
    pub(super) fn observe(&mut self, is_start: bool) -> WalkResult<Option<(Snapshot, Arc<Structure>)>> {
        for turn in 1.. {
            let (snapshot, settled) = (self.watcher.settle()?, self.driver.clock.now());
            if self.is_elsewhere()? {
                break;
            }
            let structure = self.structure_of(&snapshot)?;
            if self.launch.launcher.as_ref().is_some_and(|launcher| launcher.is_same_screen(&structure)) {
                break;
            }
            let patience = match self.map.recognise(&structure) {
                _ if structure.is_blank => LOADING_WAIT,
                known if is_start && (known.is_none() || known != self.map.start()) => LOADING_WAIT,
                None => ARRIVAL_WAIT,
                Some(_) => Duration::ZERO,
            };
            if turn == MAX_TURNS
                || !self
                    .watcher
                    .wait_for_change(&snapshot, patience.saturating_sub(self.driver.clock.now() - settled))?
            {
                return Ok(Some((snapshot, structure)));
            }
        }
        Ok(None)
    }

    pub(super) fn structure_of(&mut self, snapshot: &Snapshot) -> Result<Arc<Structure>, Error> {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(snapshot.picture.frame.rgb());
        if let Some(known) = self.structures.get(&hash) {
            return Ok(known.clone());
        }
        let mut structure = Structure::of(&self.driver.screen(snapshot)?)?;
        // A secure screen is black to any capture, and no fault of the app's.
        structure.is_blank &= !device::is_black(&snapshot.picture.frame);
        self.redact(&mut structure, snapshot);
        if self.structures.len() == MAX_CACHED {
            self.structures.clear();
        }
        Ok(self.structures.entry(hash).or_insert(structure.into()).clone())
    }

    /// The screen's number on the map, or the next free number if it is new.
    pub(super) fn place_of(&self, structure: &Structure) -> usize {
        self.map.recognise(structure).unwrap_or(self.map.screens.len())
    }

    /// Whether the phone is still on the same screen. A page that loads late counts as the last interaction's effect.
    pub(super) fn is_current(&mut self) -> WalkResult<bool> {
        let Some((screen, seen)) = self.here.as_ref().map(|here| (here.screen, here.snapshot.clone())) else {
            return Ok(false);
        };
        if !differ(&seen, &self.watcher.settle()?) {
            return Ok(true);
        }
        let Some((snapshot, structure)) = self.observe(false)? else {
            self.here = None;
            return Ok(false);
        };
        let now = self.place_of(&structure);
        let earlier = self.map.before(self.map.now());
        if let Some(walk) = self.map.walks.last_mut() {
            match walk.interactions.last_mut() {
                _ if now == screen => {}
                Some(last) => last.effect = if last.from == now { Effect::InPlace } else { Effect::To(now) },
                None => walk.start = now,
            }
        }
        self.enter(now, snapshot, structure)?;
        if now != screen {
            self.revise_script(earlier)?;
        }
        Ok(now == screen)
    }

    /// Makes `snapshot` the current view of `screen`, and adds its new controls to the map.
    pub(super) fn enter(
        &mut self,
        screen: usize,
        snapshot: Snapshot,
        structure: Arc<Structure>,
    ) -> Result<(), Error> {
        if screen == self.map.screens.len() {
            self.add_screen(&snapshot, &structure)?;
        }
        if self.screen() != Some(screen) {
            self.back_stack.arrive(screen);
            self.note_scroll(screen, &structure);
            self.used.clear();
            self.map.screens[screen].visits += 1;
        }
        let (since, is_below) = (self.map.now(), self.scrolled.contains(&screen));
        let was_changed =
            |interaction: &Interaction| interaction.from == screen && interaction.effect == Effect::InPlace;
        let is_as_it_came =
            !is_below && !self.map.walks.last().is_some_and(|walk| walk.interactions.iter().any(was_changed));
        let (own, all) =
            (&mut self.map.screens[screen], controls(&structure, self.driver.perception.reads()));
        let items = Vec::from_iter(all.iter().map(|one| &one.control).filter(|control| control.is_item()));
        let has_new_top =
            items.first().is_some_and(|top| !own.samples[0].texts().any(|text| text.text == top.label));
        own.is_feed |= is_as_it_came && has_new_top && items.len() >= MIN_FEED_ROWS;
        if !is_below {
            own.constants.retain(|constant| structure.texts().any(|part| part.text == *constant));
        } else if own.samples.len() < MAX_SAMPLES
            && own.similarity(&structure) < crate::similarity::DUPLICATE_SIMILARITY
        {
            own.samples.push(Structure::clone(&structure));
        }
        let (mut seen, mut barred) = (vec![], vec![]);
        for one in all.iter().cloned() {
            let is_barred = self.rules.forbids_control(&own.name, &one.control);
            barred.extend(is_barred.then_some(one.bounds));
            let index = match own.number_of(&one.control, &all) {
                _ if values::is_typed(&one.entry, self.config.values) => continue,
                // What is cut off by an edge may be misread, and was or will be seen whole.
                None if is_below
                    && (one.control.at[1] < SCROLLED_PAST || one.control.kind == Kind::Carousel) =>
                {
                    continue;
                }
                None if one.bounds.y1 > 0.995 * structure.height() && !one.control.label.is_empty() => {
                    continue;
                }
                None if own.controls.len() == MAX_CONTROLS => continue,
                None => {
                    own.controls.push(KnownControl {
                        control: one.control.clone(),
                        since,
                        is_below,
                        is_barred,
                        is_lost: false,
                    });
                    own.controls.len() - 1
                }
                Some(index) => index,
            };
            if !is_barred && !own.controls[index].is_barred {
                seen.push((index, one));
            }
        }
        self.here = Some(CurrentScreen { screen, snapshot, structure, seen, barred });
        match self.map.screens.len() < MAX_SCREENS {
            true => Ok(()),
            false => Err(Error::Explore(format!(
                "the map has reached its limit of {MAX_SCREENS} screens. Fence off a part of the app, and explore anew"
            ))),
        }
    }

    /// On arriving. A page is back at its top once it has been left for good, but a drawer or a tab may keep its place.
    fn note_scroll(&mut self, screen: usize, structure: &Structure) {
        let own = &self.map.screens[screen];
        let mut body = structure.texts().filter(|text| text.bounds.y0 > TITLE_BAR * structure.height());
        let is_at_top = body.next().is_some_and(|text| own.samples[0].has_in_place(text));
        let is_from_below = |text: &&Part| {
            own.controls
                .iter()
                .find(|known| known.control.label == text.text)
                .is_some_and(|known| known.is_below)
        };
        let has_kept_its_place = structure.texts().filter(is_from_below).count() >= MIN_FROM_BELOW;
        self.scrolled.retain(|scrolled| self.back_stack.0.contains(scrolled));
        if !is_at_top && (has_kept_its_place || self.scrolled.contains(&screen)) {
            self.scrolled.insert(screen);
        } else {
            self.scrolled.remove(&screen);
            self.script.iter_mut().for_each(|script| _ = script.scrolls.remove(&screen));
        }
    }

    fn add_screen(&mut self, snapshot: &Snapshot, structure: &Structure) -> Result<(), Error> {
        let is_free = |name: &String| self.map.screens.iter().all(|screen| screen.name != *name);
        let stem = structure.names().next().map_or("Screen".into(), shortened);
        let second =
            structure.names().map(shortened).find(|text| *text != stem).map(|text| format!("{stem}: {text}"));
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        let name = [stem.clone()].into_iter().chain(second).chain(numbered).find(is_free).unwrap_or_default();

        let frame = self.driver.redacted(&snapshot.picture.frame, None);
        let (since, is_fenced) = (self.map.now(), self.rules.fences(&name));
        let back = KnownControl {
            control: Control::bare(Kind::BackKey),
            since,
            is_below: false,
            is_barred: false,
            is_lost: false,
        };
        self.map.screens.push(Screen {
            name,
            picture: format!(
                "data:image/jpeg;base64,{}",
                BASE64_STANDARD.encode(frame.to_jpeg(THUMBNAIL, 80))
            ),
            samples: vec![structure.clone()],
            controls: vec![back],
            constants: structure.texts().filter(|part| !part.wraps).map(|part| part.text.clone()).collect(),
            visits: 0,
            is_surveyed: !structure.may_scroll(),
            is_fenced,
            is_feed: false,
            flaws: structure.flaws(),
            since,
        });
        if self.driver.redactor.is_readable_by(&self.driver.perception) {
            (self.explorer.on_new_screen)(
                &frame,
                self.driver.perception.screen(frame.clone())?.all_elements(),
            );
        }
        Ok(())
    }

    /// A secret may run over several parts, so each part that holds a piece of one is hidden whole.
    fn redact(&self, structure: &mut Structure, snapshot: &Snapshot) {
        let Driver { redactor, perception, .. } = self.driver;
        let repeats = redactor.repeats_in(&snapshot.picture.frame, perception, Strictness::Likely);
        for part in structure.parts.iter_mut().filter(|part| !part.text.is_empty()) {
            let is_repeat = repeats.iter().any(|line| line.contains(part.bounds.centre()));
            part.text = match redactor.text(&part.text, Strictness::Likely) {
                text if is_repeat && text == part.text => HIDDEN.into(),
                text => text,
            };
        }
    }

    /// The frame with secrets blanked, for recording targets.
    pub(super) fn redacted(&self, snapshot: &Snapshot) -> Arc<Frame> {
        self.driver.redacted_for_targets(&snapshot.picture.frame, None)
    }
}
