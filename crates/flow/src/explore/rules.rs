//! What the explorer keeps away from.

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::controls::Control;
use super::words::{find, gist, says, words};
use crate::edit::write_in;
use crate::{Error, file};

pub const RULES_FILE: &str = "explore.yaml";

const FORBIDDEN: &str = "pay, buy, purchase, place order, order now, confirm order, complete order, book now, \
    subscribe, unsubscribe, upgrade, donate, transfer, withdraw, delete, remove, erase, discard, uninstall, \
    reset, clear all, clear data, deactivate, close account, send, post, publish, call, dial, sign out, \
    log out, sign off, log off";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Rules {
    /// Words and phrases.
    pub forbidden: Vec<String>,
    /// Words and phrases that may be touched for all that.
    pub allowed: Vec<String>,
    /// By name. Nothing on them is touched.
    pub fenced_screens: Vec<String>,
    pub fenced_regions: Vec<Region>,
}

/// Between two opposite corners, in shares of the screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Region {
    pub from: [f32; 2],
    pub to: [f32; 2],
    /// Without a name, it is on every screen.
    pub screen: Option<String>,
}

impl Default for Rules {
    fn default() -> Self {
        let forbidden = FORBIDDEN.split(", ").map(String::from).collect();
        Self { forbidden, allowed: vec![], fenced_screens: vec![], fenced_regions: vec![] }
    }
}

impl Rules {
    pub fn open(path: &Path) -> Result<Self, Error> {
        file::rules(&file::read(path)?).map_err(|problem| problem.in_file(path))
    }

    /// Refuses rules that would not open again.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let text = file::write_rules(self);
        file::rules(&text).map_err(|problem| Error::Explore(problem.message))?;
        write_in(path, text.as_bytes())
    }

    pub(super) fn forbids(&self, text: &str) -> bool {
        let mut words = words(text);
        for phrase in &self.allowed {
            while let Some(span) = find(&words, phrase) {
                words.splice(span, ["_".into()]);
            }
        }
        self.forbidden.iter().any(|phrase| find(&words, phrase).is_some())
    }

    pub(super) fn fences(&self, screen: &str) -> bool {
        self.fenced_screens.iter().any(|name| is_named(screen, name))
    }

    pub(super) fn fences_place(&self, screen: &str, at: [f32; 2]) -> bool {
        let holds = |Region { from, to, .. }: &Region| {
            [0, 1]
                .iter()
                .all(|&axis| (from[axis].min(to[axis])..=from[axis].max(to[axis])).contains(&at[axis]))
        };
        let is_here = |region: &&Region| region.screen.as_ref().is_none_or(|name| is_named(screen, name));
        self.fenced_regions.iter().filter(is_here).any(holds)
    }

    /// What is named like a fenced screen is taken to lead there.
    pub(super) fn bars(&self, screen: &str, control: &Control) -> bool {
        control.is_touched()
            && (self.fences(screen)
                || self.fences_place(screen, control.at)
                || self.fenced_screens.iter().any(|name| gist(name) == gist(&control.label))
                || control.context.iter().chain([&control.label]).any(|text| self.forbids(text)))
    }
}

fn is_named(screen: &str, name: &str) -> bool {
    gist(screen) == gist(name) || says(screen, name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_forbidden_whole_and_through_the_readers_slips() {
        let mut rules = Rules { allowed: vec!["send feedback".into()], ..Rules::default() };
        rules.forbidden.push("删除".into());
        for text in
            ["PAY $5", "Logout", "Sign-out", "DeIete all", "CaII us", "Send feedback and pay", "删除文件"]
        {
            assert!(rules.forbids(text), "{text}");
        }
        for text in ["Payment", "Orders placed", "Sign in", "Recall", "Send feedback", ""] {
            assert!(!rules.forbids(text), "{text}");
        }
    }

    #[test]
    fn rules_are_read_as_written_and_slips_are_named() {
        let region = Region { from: [0.0, 0.9], to: [1.0, 1.0], screen: Some("No: #1".into()) };
        let rules =
            Rules { fenced_screens: vec!["yes".into()], fenced_regions: vec![region], ..Rules::default() };
        assert_eq!(file::rules(&file::write_rules(&rules)), Ok(rules));
        assert_eq!(file::rules("allowed: pay").unwrap().forbidden, Rules::default().forbidden);
        for (source, mend) in [
            ("forbiden: [pay]", "Did you mean `forbidden`?"),
            ("forbidden: pay, buy", "one word or phrase to a line"),
            ("fenced_regions:\n- { from: [0%, 5%] }", "two opposite corners"),
            ("version: 2\nnew: 1", "Update Tapsight"),
        ] {
            assert!(file::rules(source).unwrap_err().message.contains(mend), "{source}");
        }
    }
}
