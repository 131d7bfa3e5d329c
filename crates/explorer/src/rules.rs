//! What the explorer keeps away from.

use runner::HIDDEN;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::controls::{Control, Kind};
use crate::risk;
use crate::words::{Phrase, says, without_numbers, words};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Rules {
    /// Words and phrases, besides the built-in ones.
    pub forbidden: Vec<String>,
    /// Words and phrases that may be touched even if they are forbidden.
    pub allowed: Vec<String>,
    /// By name. Nothing on them is touched.
    pub fenced_screens: Vec<String>,
    pub fenced_regions: Vec<Region>,
}

/// Between two opposite corners, in fractions of the screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Region {
    pub from: [f32; 2],
    pub to: [f32; 2],
    /// Without a name, it is on every screen.
    pub screen: Option<String>,
}

/// Rules given for one exploration only. The map stores them for resuming.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RunRules {
    /// Replaces the workspace's rules.
    pub file: Option<Rules>,
    pub added: Rules,
}

impl RunRules {
    /// Takes in what a resumed run is told.
    pub(crate) fn update(&mut self, later: Self) {
        self.added.allowed.retain(|old| !later.added.forbidden.iter().any(|new| says(old, new)));
        self.added.extend(&later.added);
        self.file = later.file.or(self.file.take());
    }

    pub(crate) fn with(&self, workspace: &Rules) -> Rules {
        let mut rules = self.file.as_ref().unwrap_or(workspace).clone();
        rules.extend(&self.added);
        rules
    }
}

impl Rules {
    fn extend(&mut self, more: &Self) {
        self.forbidden.extend_from_slice(&more.forbidden);
        self.allowed.extend_from_slice(&more.allowed);
        self.fenced_screens.extend_from_slice(&more.fenced_screens);
        self.fenced_regions.extend_from_slice(&more.fenced_regions);
    }

    pub(crate) fn forbids(&self, text: &str) -> bool {
        let words = self.without_allowed(text);
        risk::is_risky(&words)
            || self.forbidden.iter().any(|phrase| Phrase::new(phrase).find(&words).is_some())
    }

    fn without_allowed(&self, text: &str) -> Vec<String> {
        let mut words = words(text);
        self.allowed.iter().for_each(|phrase| Phrase::new(phrase).take_from(&mut words));
        words
    }

    /// Whether a control may be risky although its label is not: it is unknown or hidden, or it confirms a risky page.
    fn is_doubtful(&self, control: &Control) -> bool {
        let Control { kind, label, context, .. } = control;
        let commits =
            |text: &String| self.forbids(text) || risk::names_a_purchase(&self.without_allowed(text));
        let is_hidden =
            *kind != Kind::Field && context.iter().chain([label]).any(|text| text.contains(HIDDEN));
        !self.allowed.iter().any(|phrase| says(label, phrase))
            && (control.is_foreign
                || is_hidden
                || *kind == Kind::Button && !control.is_segment && risk::is_unknown_command(label)
                || matches!(kind, Kind::Button | Kind::Text) && risk::has_price(label)
                || control.agrees_to.iter().any(commits))
    }

    /// An icon's name counts as its word, even if it is only likely. A label that is allowed outweighs it.
    fn has_forbidden_icon(&self, control: &Control) -> bool {
        // That icon is an arrow, and not the word of a mail program.
        let mut names = control.icon.iter().chain(&control.may_be).filter(|name| *name != "forward");
        names.any(|name| self.forbids(name))
            && !self.allowed.iter().any(|phrase| says(&control.label, phrase))
    }

    pub(crate) fn fences(&self, screen: &str) -> bool {
        self.fenced_screens.iter().any(|name| is_named(screen, name))
    }

    pub(crate) fn fences_place(&self, screen: &str, at: [f32; 2]) -> bool {
        let holds = |Region { from, to, .. }: &Region| {
            [0, 1]
                .iter()
                .all(|&axis| (from[axis].min(to[axis])..=from[axis].max(to[axis])).contains(&at[axis]))
        };
        let is_here = |region: &&Region| region.screen.as_ref().is_none_or(|name| is_named(screen, name));
        self.fenced_regions.iter().filter(is_here).any(holds)
    }

    /// Whether the control is forbidden. One with the name of a fenced screen is assumed to lead there.
    pub(crate) fn forbids_control(&self, screen: &str, control: &Control) -> bool {
        control.is_touched()
            && (self.fences(screen)
                || self.fences_place(screen, control.at)
                || self
                    .fenced_screens
                    .iter()
                    .any(|name| without_numbers(name) == without_numbers(&control.label))
                || self.is_doubtful(control)
                || control.context.iter().chain([&control.label]).any(|text| self.forbids(text))
                || self.has_forbidden_icon(control))
    }
}

fn is_named(screen: &str, name: &str) -> bool {
    without_numbers(screen) == without_numbers(name) || says(screen, name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_icon_that_may_be_risky_is_left_alone_unless_it_is_allowed() {
        let icon = |name: &str| Control { may_be: vec![name.into()], ..Control::bare(Kind::Icon) };
        let rules =
            Rules { allowed: vec!["share".into()], forbidden: vec!["camera".into()], ..Rules::default() };
        for name in ["delete", "send", "call", "logout", "camera"] {
            assert!(rules.forbids_control("", &icon(name)), "{name}");
        }
        for name in ["share", "forward", "menu", "close", "cart", "settings"] {
            assert!(!rules.forbids_control("", &icon(name)), "{name}");
        }
    }

    #[test]
    fn a_users_words_add_to_the_built_in_ones() {
        let mut rules = Rules { allowed: vec!["send feedback".into()], ..Rules::default() };
        rules.forbidden.extend(["旋转".into(), "Room 101".into()]);
        for text in ["PAY $5", "Sign-out", "Send feedback and pay", "旋转密钥", "ROOM 101"] {
            assert!(rules.forbids(text), "{text}");
        }
        for text in ["Payment", "Room 102", "Sign in", "Send feedback", ""] {
            assert!(!rules.forbids(text), "{text}");
        }
    }
}
