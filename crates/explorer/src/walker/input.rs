//! Taps, typing, keys and scrolling. Each is counted, and goes into the script if there is one.

use std::time::Duration;

use device::{Gesture, Key};
use flow::{Direction, Share, Touch};
use runner::{Input, Snapshot};
use screen::{Point, Rect};

use super::observe::{differ, differ_at_all};
use super::script::Line;
use super::{Abort, WalkResult, Walker};
use crate::controls::{Kind, VisibleControl};
use crate::map::Effect;
use crate::values::{self, Value};

/// Limits scrolling, since a feed has no end.
pub(super) const MAX_SWIPES: usize = 6;
/// Where a finger starts and ends to scroll down, in fractions of the height.
const SWIPE: [f32; 2] = [0.72, 0.3];
/// In fractions of the width: the middle, or else a margin.
const SWIPE_LANES: [f32; 3] = [0.5, 0.02, 0.98];
/// Where a row is tapped: this far into its text, as a fraction of the width. Even the shortest title reaches there.
const ROW_TAP_OFFSET: f32 = 0.02;
/// More check boxes are a list to choose from, and not terms to accept.
const MAX_FORM_BOXES: usize = 2;
/// Slow, so that the page does not fling.
const SWIPE_TIME: Duration = Duration::from_millis(600);

impl Walker<'_> {
    /// Sends one input and waits for the screen to respond.
    pub(super) fn send(&mut self, input: Input) -> WalkResult<Snapshot> {
        self.check_limits()?;
        self.actions += 1;
        self.map.actions += 1;
        self.watcher.send_and_settle(matches!(input, Input::Touch(Gesture::Tap(_), _)), || {
            Ok(self.driver.send(input)?)
        })
    }

    pub(super) fn can_press(&self, key: Key) -> bool {
        self.driver.check(Input::Press(key)).is_ok()
    }

    pub(super) fn press(&mut self, key: Key) -> WalkResult<()> {
        self.send(Input::Press(key))?;
        self.write(Line::Key(key));
        Ok(())
    }

    /// Touches a control, and types into it if it is a field. Closes the keyboard, and returns whether one came up.
    pub(super) fn touch(&mut self, by: usize, seen: &VisibleControl) -> WalkResult<bool> {
        let Some((screen, before)) = self.here.as_ref().map(|here| (here.screen, here.snapshot.clone()))
        else {
            return Ok(false);
        };
        let size = before.picture.frame.size();
        let point =
            |[across, down]: [f32; 2]| Point::new(across * size.width as f32, down * size.height as f32);
        let gesture = match seen.stroke() {
            Some([from, to]) => Gesture::Swipe { from: point(from), to: point(to), duration: SWIPE_TIME },
            None if seen.control.is_held => Gesture::LongPress(seen.point()),
            None => Gesture::Tap(seen.point()),
        };
        self.write_touch(screen, by, seen, &before);
        let after = self.send(Input::Touch(gesture, before.picture.geometry))?;
        let keyboard = self.driver.keyboard(&after.picture);
        let may_be_field = match seen.control.kind {
            Kind::Text | Kind::Row => keyboard.is_some(),
            // With a keyboard plugged in none comes up, and the focus shows only by a caret.
            kind => kind == Kind::Field && (keyboard.is_some() || differ_at_all(&before, &after)),
        };
        if may_be_field && is_in_place(&before, &after, keyboard, &seen.bounds) {
            self.map.screens[screen].controls[by].control.kind = Kind::Field;
            let label = self.map.screens[screen].controls[by].control.label.clone();
            self.fill(values::label_of(&label, &seen.entry), &after)?;
        }
        self.close_keyboard()?;
        Ok(keyboard.is_some())
    }

    fn write_touch(&mut self, screen: usize, by: usize, seen: &VisibleControl, on: &Snapshot) {
        let (own, control) = (&self.map.screens[screen], &seen.control);
        let Some(frame) = self.script.is_some().then(|| self.redacted(on)) else { return };
        let Some(script) = &mut self.script else { return };
        let (is_scrolled, at) = (self.scrolled.contains(&screen), seen.point());
        let line = match seen.stroke() {
            Some([from, to]) => Line::Swipe(from, [to[0] - from[0], to[1] - from[1]], SWIPE_TIME),
            _ if own.is_feed && control.is_item() && !control.is_held && !is_scrolled => {
                Line::TapTextAt([control.left + ROW_TAP_OFFSET, control.at[1]])
            }
            _ => {
                let is_fixed = control.is_in_a_bar()
                    && (control.kind == Kind::Tab || own.controls[by].control.is_in_a_bar());
                // A replay need not stand where the walker does, since it scrolls no further than it must.
                let last = script.scrolls.get(&screen).copied();
                if !is_fixed && (is_scrolled || own.controls[by].is_below || last.is_some()) {
                    let is_above = last.is_some_and(|last| self.map.is_above(screen, by, last));
                    let direction = if is_above { Direction::Up } else { Direction::Down };
                    let either_way = last.is_some() || self.map.opener(screen, by).is_some();
                    script.lines.push(Line::ScrollTo { frame: frame.clone(), at, direction, either_way });
                    script.scrolls.insert(screen, by);
                }
                Line::Touch(if control.is_held { Touch::LongPress } else { Touch::Tap }, frame, at)
            }
        };
        script.lines.push(line);
    }

    fn fill(&mut self, label: &str, before: &Snapshot) -> WalkResult<()> {
        let value = values::for_label(label, self.config.values, self.config.plain);
        let Value { text, name, is_secret } = &value;
        let typing = Input::Type { text, secret: *is_secret };
        match self.driver.check(typing) {
            Err(error) if name.is_some() => return Err(error.into()),
            // A rig that was taught no keyboard can still explore the rest.
            Err(_) => return Ok(()),
            Ok(()) => {}
        }
        let after = self.send(typing)?;
        if *is_secret {
            self.driver.hide_field(before, &after);
        }
        self.write(Line::Type(value));
        if values::is_search(label) && self.can_press(Key::Enter) { self.press(Key::Enter) } else { Ok(()) }
    }

    pub(super) fn close_keyboard(&mut self) -> WalkResult<()> {
        let now = self.watcher.still()?;
        if self.driver.keyboard(&now.picture).is_some() && self.can_press(Key::Back) {
            self.press(Key::Back)
        } else {
            Ok(())
        }
    }

    /// Scrolls to the control, or opens its section, if needed. If it may submit a form, the fields on the way are filled.
    pub(super) fn bring_into_view(&mut self, by: usize) -> WalkResult<Option<VisibleControl>> {
        let Some(screen) = self.screen() else { return Ok(None) };
        let known = self.map.screens[screen].controls[by].clone();
        if known.is_barred {
            return Ok(None);
        }
        if let Some(opener) = self.map.opener(screen, by).filter(|&opener| self.is_closed(opener, by)) {
            self.take(opener)?;
            if self.screen() != Some(screen) {
                return Ok(None);
            }
        }
        let (may_submit, is_scrolled) =
            (self.map.screens[screen].may_submit(by), self.scrolled.contains(&screen));
        // The last direction is tried first.
        let mut in_body =
            self.here.iter().flat_map(|here| &here.seen).filter(|(_, seen)| !seen.control.is_in_a_bar());
        let is_passed = in_body.next().is_some_and(|(first, _)| self.map.is_above(screen, by, *first));
        let is_in_a_section = self.map.opener(screen, by).is_some();
        let mut directions = match (known.is_below, is_scrolled) {
            (true, true) if is_passed => vec![Direction::Down, Direction::Up],
            (true, true) => vec![Direction::Up, Direction::Down],
            (true, false) => vec![Direction::Down],
            (false, true) if is_in_a_section => vec![Direction::Down, Direction::Up],
            (false, true) => vec![Direction::Up],
            (false, false) if is_in_a_section => vec![Direction::Down],
            (false, false) => vec![],
        };
        for _ in 0..=3 * MAX_SWIPES {
            if !self.is_current()? || may_submit && !self.fill_form()? {
                break;
            }
            if let Some(seen) = self.in_view(by).cloned() {
                return Ok(self.is_safe(&seen)?.then_some(seen));
            }
            let Some(&direction) = directions.last() else { break };
            if !self.scroll(direction)? {
                directions.pop();
            }
        }
        Ok(None)
    }

    /// Whether the section that `opener` opens, with its `control`, is closed. Opening one section may close another.
    fn is_closed(&self, opener: usize, control: usize) -> bool {
        let Some(here) = &self.here else { return false };
        let was_just_used =
            self.map.before(self.map.now()).is_some_and(|last| (last.from, last.by) == (here.screen, opener));
        let of_section =
            here.seen.iter().filter(|(index, _)| self.map.opener(here.screen, *index) == Some(opener));
        // One alone may be the namesake of another section's.
        self.in_view(control).is_none() && !was_just_used && of_section.count() < 2
    }

    /// In a feed, the first row stands for any.
    pub(super) fn in_view(&self, control: usize) -> Option<&VisibleControl> {
        let here = self.here.as_ref()?;
        let own = &self.map.screens[here.screen];
        let is_any = own.is_feed && own.controls[control].control.is_item();
        let is_it =
            |(index, seen): &&(usize, VisibleControl)| *index == control || is_any && seen.control.is_item();
        here.seen.iter().find(is_it).map(|(_, seen)| seen)
    }

    /// The last check before a touch: the control is not moving, and shows no forbidden word.
    fn is_safe(&mut self, seen: &VisibleControl) -> WalkResult<bool> {
        let Some(snapshot) = self.here.as_ref().map(|here| here.snapshot.clone()) else { return Ok(false) };
        if seen.stroke().is_some_and(|[from, _]| !self.may_swipe_from(from)) {
            return Ok(false);
        }
        if seen.control.label.is_empty() && !seen.control.goes_back() && self.driver.perception.reads() {
            let said = self.driver.screen(&snapshot)?.read(&seen.bounds)?;
            if self.rules.forbids(&said) {
                return Ok(false);
            }
        }
        Ok(self.watcher.holds_still(&snapshot, &seen.bounds)?)
    }

    /// Returns whether the phone is still on the same screen.
    fn fill_form(&mut self) -> WalkResult<bool> {
        let Some(screen) = self.screen() else { return Ok(false) };
        while let Some(field) = self.empty_field() {
            self.used.insert(field);
            self.take(field)?;
            if self.screen() != Some(screen) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The next field to fill or box to tick, leaving out search fields and those that open another screen.
    fn empty_field(&self) -> Option<usize> {
        let here = self.here.as_ref()?;
        let leads_away = |field: usize| {
            let mut uses = self
                .map
                .interactions()
                .filter(|interaction| (interaction.from, interaction.by) == (here.screen, field));
            uses.any(|interaction| !matches!(interaction.effect, Effect::InPlace | Effect::Nothing))
        };
        let boxes = here.seen.iter().filter(|(_, seen)| seen.control.kind == Kind::CheckBox).count();
        let is_asked = |(index, seen): &&(usize, VisibleControl)| {
            let kind = self.map.screens[here.screen].controls[*index].control.kind;
            kind == Kind::Field || kind == Kind::CheckBox && seen.on == Some(false) && boxes <= MAX_FORM_BOXES
        };
        here.seen.iter().filter(is_asked).map(|(index, _)| *index).find(|&index| {
            let control = &self.map.screens[here.screen].controls[index].control;
            !self.used.contains(&index) && !values::is_search(&control.label) && !leads_away(index)
        })
    }

    /// Where nothing scrolls, a swipe may press what it starts on.
    fn may_swipe_from(&self, place: Share) -> bool {
        let Some(here) = &self.here else { return false };
        let own = &self.map.screens[here.screen];
        let start = Point::new(place[0] * here.structure.width(), place[1] * here.structure.height());
        // A button's bounds are only those of its words.
        let is_forbidden = |bounds: &Rect| bounds.grown(bounds.height()).contains(start);
        !own.is_fenced && !self.rules.fences_place(&own.name, place) && !here.barred.iter().any(is_forbidden)
    }

    /// Returns whether the page moved.
    pub(super) fn scroll(&mut self, direction: Direction) -> WalkResult<bool> {
        let Some(here) = &self.here else { return Ok(false) };
        let screen = here.screen;
        let before = here.snapshot.clone();
        let had_panel = here.structure.panel.is_some();
        let [from, to] = if direction == Direction::Down { SWIPE } else { [SWIPE[1], SWIPE[0]] };
        let point = |across: f32, down: f32| {
            Point::new(across * here.structure.width(), down * here.structure.height())
        };
        let is_clear = |&across: &f32| self.may_swipe_from([across, from]);
        let Some(across) = SWIPE_LANES.into_iter().find(is_clear) else { return Ok(false) };
        let [from, to] = [from, to].map(|down| point(across, down));
        let after = self
            .send(Input::Touch(Gesture::Swipe { from, to, duration: SWIPE_TIME }, before.picture.geometry))?;
        if !differ(&before, &after) {
            return Ok(false);
        }
        let structure = self.structure_of(&after)?;
        // A swipe can also close a sheet, which leaves the back stack unknown.
        if structure.panel.is_some() != had_panel || self.is_elsewhere()? {
            self.here = None;
            return Ok(false);
        }
        self.scrolled.insert(screen);
        self.enter(screen, after, structure)?;
        Ok(true)
    }

    pub(super) fn write(&mut self, line: Line) {
        if let Some(script) = &mut self.script {
            script.lines.push(line);
        }
    }

    fn check_limits(&self) -> WalkResult<()> {
        if self.began.elapsed() >= self.config.limits.time {
            return Err(Abort::Stopped);
        }
        self.limit_reached().map_or(Ok(()), |ending| Err(Abort::LimitReached(ending)))
    }
}

/// Whether a tap on a field left the page as it was, or at most slid it up for the keyboard.
fn is_in_place(before: &Snapshot, after: &Snapshot, keyboard: Option<Rect>, field: &Rect) -> bool {
    const MAX_CHANGED: f32 = 0.2;
    let height = before.picture.frame.size().height as f32;
    let bands = runner::typed_into(&before.picture.frame, &after.picture.frame, keyboard);
    let is_slight = bands.iter().map(Rect::height).sum::<f32>() < MAX_CHANGED * height;
    let has_new_title = bands.iter().any(|band| {
        band.y1 < field.y0 - field.height() && band.centre().y < 0.12 * height && band.y1 > 0.05 * height
    });
    let was_in_the_way = keyboard.is_some_and(|keyboard| field.y1 > keyboard.y0);
    was_in_the_way || is_slight && !has_new_title
}
