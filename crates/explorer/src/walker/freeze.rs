//! Tells a frozen app from a control that does nothing.

use super::{WalkResult, Walker};
use crate::Phase;
use crate::controls::Kind;
use crate::map::{BACK, Effect, Interaction, Map};

/// While exploring, this many touches in a row must do nothing before a freeze is suspected.
const IDLE_TOUCHES: usize = 3;

impl Walker<'_> {
    /// After controls that did nothing, uses one that should work. Returns `interaction`, or the one that froze the app.
    pub(super) fn probe(&mut self, interaction: Interaction) -> WalkResult<Interaction> {
        let is_exploring = self.phase == Phase::Exploring;
        let idle = self.map.idle_before(self.map.now().interactions);
        let is_suspect = interaction.effect == Effect::Nothing
            && idle.len() >= if is_exploring { IDLE_TOUCHES } else { 1 }
            && idle.iter().any(|&one| self.map.should_respond(one));
        let Some(by) = is_suspect.then(|| self.way_out()).flatten() else { return Ok(interaction) };
        // The steps to a finding end with its own touch.
        let script = self.script.take_if(|_| !is_exploring);
        let probed = self.operate(by);
        self.script = script.or(self.script.take());
        Ok(match probed? {
            Some(Interaction { effect: Effect::Nothing, .. }) => {
                let frozen = self.map.blame_freeze().unwrap_or(interaction);
                self.here = None;
                self.note_finding(frozen, None);
                frozen
            }
            Some(frozen) if frozen.effect == Effect::Freeze => frozen,
            _ => interaction,
        })
    }

    /// A control in view that has led elsewhere or should lead back, or else the Back key.
    fn way_out(&self) -> Option<usize> {
        let (here, effects) = (self.here.as_ref()?, self.map.effects());
        let own = &self.map.screens[here.screen];
        let leads_out = |&by: &usize| match effects.get(&(here.screen, by)) {
            Some(all) => matches!(all[..], [Effect::To(_)]) && !own.may_submit(by),
            None => own.controls[by].control.goes_back(),
        };
        let can_return = self.back_stack.previous().is_some() || self.launch.is_possible;
        here.seen.iter().map(|(by, _)| *by).find(leads_out).or(can_return.then_some(BACK))
    }
}

impl Map {
    /// Ends the walk at the touch that froze the app. That is the first of its last idle ones that should have worked.
    pub(super) fn blame_freeze(&mut self) -> Option<Interaction> {
        let last = self.now().interactions.checked_sub(1)?;
        let idle = self.idle_before(last);
        let at =
            last - idle.len() + idle.iter().position(|&one| self.should_respond(one)).unwrap_or(idle.len());
        let walk = &mut self.walks.last_mut()?.interactions;
        walk.truncate(at + 1);
        walk[at].effect = Effect::Freeze;
        let (frozen, end) = (walk[at], self.now());
        for known in self.screens.iter_mut().flat_map(|screen| &mut screen.controls) {
            known.since = known.since.min(end);
        }
        Some(frozen)
    }

    /// The unbroken run of interactions with no effect that ends before this one of the last walk.
    fn idle_before(&self, end: usize) -> &[Interaction] {
        let done = self.walks.last().map_or(&[][..], |walk| &walk.interactions[..end]);
        done.rsplit(|one| one.effect != Effect::Nothing).next().unwrap_or_default()
    }

    fn should_respond(&self, interaction: Interaction) -> bool {
        let control = self.control(interaction);
        let is_in_menu =
            control.kind == Kind::Row && self.screens[interaction.from].siblings(interaction.by).count() > 2;
        (is_in_menu || matches!(control.kind, Kind::Switch | Kind::CheckBox | Kind::Button))
            && !control.is_segment
    }
}
