//! The map as one page, which needs no other file and runs no script.

use std::path::Path;

use flow::write_in;
use maud::{Markup, PreEscaped, html};
use runner::html_page;

use crate::{Chart, ChartScreen, Difference, Error};

pub const MAP_PAGE: &str = "map.html";
/// A name must fit between two columns of the graph.
const MAX_CAPTION: usize = 20;

pub(crate) fn write(chart: &Chart, folder: &Path) -> Result<(), Error> {
    let body = html! {
        style { (PreEscaped(include_str!("page.css"))) }
        p { (chart.summary()) }
        @if chart.is_compared { (differences(chart)) }
        @if !chart.findings.is_empty() {
            h2 { "Findings" }
            ul {
                @for finding in &chart.findings {
                    li {
                        a.bad href={ "#screen-" (finding.screen) } { (finding.sentence) }
                        @if let Some(reason) = &finding.reason { " · " (reason) }
                        @match &finding.flow {
                            Some(file) => { br; small { "Brought about again by " code { (file) } } }
                            None => @if finding.area.is_none() { br; small { "It was not brought about again." } },
                        }
                    }
                }
            }
        }
        div.map {
            @for (zoom, name) in [(1, "Fit"), (2, "2×"), (4, "4×")] {
                label { input type="radio" name="zoom" value=(zoom) checked[zoom == 1]; (name) }
            }
            div.graph { (graph(chart)) }
        }
        @if !chart.tests.is_empty() {
            h2 { "Tests" }
            ul { @for (name, folder) in &chart.tests { li { (name) " " small { code { (folder) } } } } }
        }
        h2 { "Screens" }
        div.cards { @for (index, screen) in chart.screens.iter().enumerate() { (card(chart, index, screen)) } }
    };
    let title = format!("Map of {}", chart.app.as_deref().unwrap_or("the app"));
    Ok(write_in(&folder.join(MAP_PAGE), html_page(&title, body).as_bytes())?)
}

impl Chart {
    /// The numbers of screens, transitions and tested transitions, leaving out removed ones.
    pub fn counts(&self) -> [usize; 3] {
        let gone = Some(Difference::Gone);
        let transitions = self.transitions.iter().filter(|transition| transition.difference != gone);
        let screens = self.screens.iter().filter(|screen| screen.difference != gone).count();
        [screens, transitions.clone().count(), transitions.filter(|transition| transition.is_tested).count()]
    }

    pub fn summary(&self) -> String {
        let some =
            |count: usize, thing: &str| format!("{count} {thing}{}", if count == 1 { "" } else { "s" });
        let [screens, transitions, tested] = self.counts();
        let mut parts = vec![
            some(screens, "screen"),
            some(transitions, "transition"),
            some(self.findings.len(), "finding"),
        ];
        parts.extend(
            (tested > 0)
                .then(|| format!("{} covering {tested} of the transitions", some(self.tests.len(), "test"))),
        );
        parts
            .extend((self.unproven > 0).then(|| format!("{} not yet replayed", some(self.unproven, "test"))));
        parts.join(", ")
    }

    /// Each difference from the earlier build, with its screen and a description.
    pub fn differences(&self) -> Vec<(Difference, usize, String)> {
        let of_screen = |(index, screen): (usize, &ChartScreen)| {
            let changes = if screen.changes.is_empty() {
                String::new()
            } else {
                format!(": {}", screen.changes.join("; "))
            };
            Some((screen.difference?, index, format!("The screen {}{changes}", screen.name)))
        };
        let transitions = self.transitions.iter().filter_map(|transition| {
            let [from, to] = [transition.from, transition.to].map(|screen| &self.screens[screen].name);
            Some((
                transition.difference?,
                transition.from,
                format!("From {from} to {to} by {}", transition.control),
            ))
        });
        self.screens.iter().enumerate().filter_map(of_screen).chain(transitions).collect()
    }
}

impl Difference {
    pub fn word(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Changed => "changed",
            Self::Gone => "gone",
        }
    }
}

fn word(difference: Option<Difference>) -> &'static str {
    difference.map_or("", Difference::word)
}

fn badge(difference: Option<Difference>) -> Markup {
    html! { @if difference.is_some() { span class={ "badge " (word(difference)) } { (word(difference)) } " " } }
}

fn differences(chart: &Chart) -> Markup {
    let all = chart.differences();
    html! {
        h2 { "Since the earlier build" }
        @if chart.screens.iter().any(|screen| screen.untried > 0) {
            p { "The exploring did not finish, so what is gone may only not have been found yet." }
        }
        @if all.is_empty() { p { "Nothing is new, changed or gone." } }
        ul { @for (difference, screen, sentence) in all { li { (badge(Some(difference))) a href={ "#screen-" (screen) } { (sentence) } } } }
    }
}

fn graph(chart: &Chart) -> Markup {
    let ([width, height], [across, down]) = (chart.size, chart.thumbnail);
    html! {
        svg viewBox={ "0 0 " (width) " " (height) } role="img" aria-label="The graph of screens" {
            marker #head viewBox="0 0 8 8" refX="8" refY="4" markerWidth="5" markerHeight="5" orient="auto" { path d="M0 0L8 4L0 8z" {} }
            @for link in &chart.links {
                path class={ "link " (word(link.difference)) @if link.is_main { " main" } } d=(link.path) {}
            }
            @for (index, screen) in chart.screens.iter().enumerate() {
                @let has_finding = chart.findings.iter().any(|finding| finding.screen == index);
                @let caption: String = screen.name.chars().take(MAX_CAPTION).collect();
                a href={ "#screen-" (index) } class={ (word(screen.difference)) @if has_finding { " bad" } }
                    transform={ "translate(" (screen.at[0]) " " (screen.at[1]) ")" } {
                    title { (screen.name) }
                    image href=(screen.picture) width=(across) height=(down) {}
                    rect width=(across) height=(down) rx="3" {}
                    text x=(across / 2.0) y=(down + 18.0) { (caption) }
                    text x=(across / 2.0) y=(down + 34.0) { (word(screen.difference)) }
                }
            }
        }
    }
}

fn card(chart: &Chart, index: usize, screen: &ChartScreen) -> Markup {
    let findings = || chart.findings.iter().filter(|finding| finding.screen == index);
    html! {
        section id={ "screen-" (index) } {
            div.picture {
                img alt=(screen.name) tabindex="0" src=(screen.picture);
                @for [x0, y0, x1, y1] in findings().filter_map(|finding| finding.area) {
                    mark style=(format!("inset: {}% {}% {}% {}%", 100.0 * y0, 100.0 - 100.0 * x1, 100.0 - 100.0 * y1, 100.0 * x0)) {}
                }
            }
            div {
                h2 { (badge(screen.difference)) (screen.name) }
                @for change in &screen.changes { p.changed { (change) } }
                @for finding in findings() { p.bad { (finding.sentence) } }
                @for transition in chart.transitions.iter().filter(|transition| transition.from == index) {
                    p {
                        (badge(transition.difference)) (transition.control) " → "
                        a href={ "#screen-" (transition.to) } { (chart.screens[transition.to].name) }
                        @if !transition.is_tested && !chart.tests.is_empty() && transition.difference != Some(Difference::Gone) { small { " untested" } }
                    }
                }
                @if screen.is_fenced { p { small { "Fenced off" } } }
                @if !screen.barred.is_empty() { p { small { "Left alone: " (screen.barred.join(", ")) } } }
                @if screen.untried > 0 { p { small { (screen.untried) " still to try" } } }
            }
        }
    }
}
