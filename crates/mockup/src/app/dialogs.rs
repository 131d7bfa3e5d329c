//! Questions that dim the page behind them.

use crate::action::{Action, Cover, Page};
use crate::canvas::{Canvas, Style};
use crate::shapes::Area;

pub(super) fn sign_out(ui: &mut Canvas) {
    ui.dim(Action::Cover(None));
    let answers = [("Cancel", Action::Cover(None)), ("Sign out", Action::SignOut)];
    card(ui, Cover::SignOutDialog, ["Sign out?", "Your cart will be emptied."], answers);
}

/// Only an answer or Back closes it, so a tap that was meant for the shop is lost.
pub(super) fn offer(ui: &mut Canvas) {
    ui.dim(Action::Cover(Some(Cover::Offer)));
    let answers = [("Not now", Action::Cover(None)), ("Tell me", Action::Open(Page::Notifications))];
    card(ui, Cover::Offer, ["Hear of offers?", "Be first to know of new plants."], answers);
}

fn card(ui: &mut Canvas, cover: Cover, [title, detail]: [&str; 2], [no, yes]: [(&str, Action); 2]) {
    let card = Area::around(ui.whole.centre(), 310.0, 176.0);
    ui.fill(card, 18.0, ui.palette.raised);
    ui.on_tap(card, Action::Cover(Some(cover)));
    ui.text(title, card.x0 + 24.0, card.y0 + 38.0, Style::new(21.0, ui.palette.ink).medium());
    ui.text(detail, card.x0 + 24.0, card.y0 + 76.0, ui.caption());
    let button = |left: f32| Area::new(left, card.y1 - 64.0, left + 124.0, card.y1 - 22.0);
    ui.button(no.0, button(card.x0 + 24.0), false, no.1);
    ui.button(yes.0, button(card.x1 - 148.0), true, yes.1);
}
