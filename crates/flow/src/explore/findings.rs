//! Brings each finding about again from a fresh start, by the shortest way that does.

use super::frontier::Frontier;
use super::map::{Effect, Finding, FindingKind, Map, Saved, Stride, Walk};
use super::route::Router;
use super::walker::{Step, Walker};

/// Not `flow.yaml`, so that running the folder runs only tests that should pass.
pub(crate) const FINDING_FILE: &str = "finding.yaml";

impl Walker<'_> {
    pub(super) fn reproduce_findings(&mut self) -> Step<()> {
        while let Some(index) = self.map.findings.iter().position(|finding| !finding.is_checked) {
            let Finding { kind, stride, .. } = self.map.findings[index];
            let flow = self.reproduce(kind, stride)?;
            (self.map.findings[index].flow, self.map.findings[index].is_checked) = (flow, true);
        }
        // A control may do nothing only because of what came before, so it is a finding only once it is seen again.
        while let Some(stride) = self.map.suspect() {
            match self.reproduce(FindingKind::Dead, stride)? {
                None => _ = self.map.cleared.insert((stride.from, stride.by)),
                flow => self.map.findings.push(Finding {
                    kind: FindingKind::Dead,
                    stride,
                    reason: None,
                    is_checked: true,
                    flow,
                }),
            }
        }
        Ok(())
    }

    fn reproduce(&mut self, kind: FindingKind, stride: Stride) -> Step<Option<Saved>> {
        for way in Router::of(self.map).ways_through(stride) {
            if kind == FindingKind::Dead && !Frontier::of(self.map).seems_dead(stride.from, stride.by) {
                break;
            }
            self.follow_any(vec![way], true)?;
            let Some(script) = self.script.take() else { continue };
            let Some((_, last)) = script.strides.last() else { continue };
            let mut draft = self.draft(&script, self.brief.folder)?;
            let (last, end) = (draft.opening + last.start, draft.session().step_count());
            if self.replay_to(draft.session(), last)? && self.screen() == Some(stride.from) {
                let Some(before) = self.here.as_ref().map(|here| here.sight.clone()) else { continue };
                let (here, (_, reached)) = (self.here.take(), self.replay(draft.session(), last..end)?);
                self.here = here;
                let again = self.outcome(stride.from, stride.by, &before, false)?;
                // A tap that was not made changes nothing either.
                if (reached == end || stride.end().is_none()) && self.probe(again)? == stride {
                    draft.cut(end);
                    let name = self.map.sentence(kind, stride);
                    return Ok(Some(draft.keep(FINDING_FILE, name, "finding")?));
                }
            }
        }
        Ok(None)
    }

    /// Runs the steps before `end`, and says whether they passed. A walk begins where they lead.
    fn replay_to(&mut self, session: &crate::Session, end: usize) -> Step<bool> {
        if !self.launch.is_possible {
            self.restart()?;
        }
        self.mark_log()?;
        let has_passed = self.replay(session, 0..end)?.1 == end;
        let Some((sight, structure)) = self.observe(false)?.filter(|_| has_passed) else { return Ok(false) };
        let Some(screen) = self.map.recognise(&structure) else { return Ok(false) };
        self.map.walks.push(Walk { start: screen, strides: vec![], is_aside: true });
        self.enter(screen, sight, structure)?;
        Ok(true)
    }
}

impl Map {
    fn suspect(&self) -> Option<Stride> {
        let frontier = Frontier::of(self);
        self.strides().filter(|stride| stride.effect == Effect::Nothing).find(|&stride| {
            frontier.seems_dead(stride.from, stride.by)
                && !self.cleared.contains(&(stride.from, stride.by))
                && self.findings.iter().all(|finding| finding.stride != stride)
        })
    }

    pub(super) fn sentence(&self, kind: FindingKind, stride: Stride) -> String {
        let place = format!("{} on {}", self.control(stride).name(), self.screens[stride.from].name);
        match kind {
            FindingKind::Crash => format!("Crash after {place}"),
            FindingKind::Freeze => format!("Freeze after {place}"),
            FindingKind::Blank => format!("Blank screen after {place}"),
            FindingKind::Dead => format!("No effect of {place}"),
        }
    }
}
