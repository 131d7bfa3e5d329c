//! Reproduces each finding from a fresh start, by the shortest route that works.

use flow::{FINDING_FILE, Session};

use super::{WalkResult, Walker};
use crate::frontier::Frontier;
use crate::map::{Effect, Finding, FindingKind, Interaction, Map, Saved, Walk};
use crate::route::Router;

impl Walker<'_> {
    pub(super) fn reproduce_findings(&mut self) -> WalkResult<()> {
        while let Some(index) = self.map.findings.iter().position(|finding| !finding.is_checked) {
            let Finding { kind, interaction, .. } = self.map.findings[index];
            let flow = self.reproduce(kind, interaction)?;
            (self.map.findings[index].flow, self.map.findings[index].is_checked) = (flow, true);
        }
        Ok(())
    }

    /// A control may do nothing only because of what came before, so it is a finding only once it is seen again.
    pub(super) fn confirm_dead_controls(&mut self) -> WalkResult<()> {
        while let Some(interaction) = self.map.next_suspect() {
            match self.reproduce(FindingKind::Dead, interaction)? {
                None => _ = self.map.cleared.insert((interaction.from, interaction.by)),
                flow => self.map.findings.push(Finding {
                    kind: FindingKind::Dead,
                    interaction,
                    reason: None,
                    is_checked: true,
                    flow,
                }),
            }
        }
        // One of them may have frozen the app.
        self.reproduce_findings()
    }

    fn reproduce(&mut self, kind: FindingKind, interaction: Interaction) -> WalkResult<Option<Saved>> {
        for route in Router::of(self.map).routes_through(interaction) {
            if kind == FindingKind::Dead
                && !Frontier::of(self.map).looks_dead(interaction.from, interaction.by)
            {
                break;
            }
            let is_there = self.follow_any(vec![route], true)?;
            let Some(script) = self.script.take().filter(|_| is_there) else { continue };
            let Some((_, last)) = script.interactions.last() else { continue };
            let mut draft = self.draft(&script, self.config.folder)?;
            let (last, end) = (draft.opening + last.start, draft.session().step_count());
            if self.replay_to(draft.session(), last)? && self.screen() == Some(interaction.from) {
                let Some(before) = self.here.as_ref().map(|here| here.snapshot.clone()) else { continue };
                let (here, (_, reached)) = (self.here.take(), self.replay(draft.session(), last..end)?);
                self.here = here;
                let again = self.outcome(interaction.from, interaction.by, &before, false)?;
                // A tap that was not made changes nothing either.
                if (reached == end || interaction.end().is_none()) && self.probe(again)? == interaction {
                    draft.cut(end);
                    let name = self.map.sentence(kind, interaction);
                    return Ok(Some(draft.keep(FINDING_FILE, name, "finding")?));
                }
            }
        }
        Ok(None)
    }

    /// Replays the steps before `end` and returns whether they passed. A new walk begins where they lead.
    fn replay_to(&mut self, session: &Session, end: usize) -> WalkResult<bool> {
        if !self.launch.is_possible {
            self.restart(false)?;
        }
        self.mark_log()?;
        let has_passed = self.replay(session, 0..end)?.1 == end;
        let Some((snapshot, structure)) = self.observe(false)?.filter(|_| has_passed) else {
            return Ok(false);
        };
        let Some(screen) = self.map.recognise(&structure) else { return Ok(false) };
        self.map.walks.push(Walk { start: screen, interactions: vec![], is_aside: true });
        self.enter(screen, snapshot, structure)?;
        Ok(true)
    }
}

impl Map {
    fn next_suspect(&self) -> Option<Interaction> {
        let frontier = Frontier::of(self);
        self.interactions().filter(|interaction| interaction.effect == Effect::Nothing).find(|&interaction| {
            frontier.looks_dead(interaction.from, interaction.by)
                && !self.cleared.contains(&(interaction.from, interaction.by))
                && self.findings.iter().all(|finding| finding.interaction != interaction)
        })
    }
}
