//! Pages that need no other file, and run no script.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flow::Session;
use flow::target::small_jpeg;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use screen::Frame;

use crate::{Outcome, StepOutcome, Verdict};

/// Failures come first, and open.
pub fn html_report(outcomes: &[Outcome]) -> String {
    let count = |verdict| outcomes.iter().filter(|outcome| outcome.verdict == verdict).count();
    let totals = [Verdict::Failed, Verdict::Stopped, Verdict::Passed]
        .into_iter()
        .filter(|&verdict| count(verdict) > 0);
    let title =
        totals.map(|verdict| format!("{} {}", count(verdict), word(verdict))).collect::<Vec<_>>().join(", ");
    let mut sorted: Vec<_> = outcomes.iter().collect();
    sorted.sort_by_key(|outcome| outcome.verdict != Verdict::Failed);
    html_page(
        &title,
        html! {
            @for outcome in sorted {
                details open[outcome.verdict == Verdict::Failed || outcome.error.is_some() || outcomes.len() == 1] {
                    summary {
                        span class={ "badge " (word(outcome.verdict)) } { (word(outcome.verdict)) }
                        strong { (outcome.session) }
                        small { (outcome.device) " · " (seconds(outcome.took)) }
                        @if outcome.unverified().next().is_some() { span class="badge skipped" { "in part unverified" } }
                    }
                    @if let Some(error) = &outcome.error { pre { (error) } }
                    @if let Some(step) = outcome.failure() { (failure(step)) }
                    ol { @for step in &outcome.steps { (card(step)) } }
                    (log(outcome.log.as_deref()))
                }
            }
        },
    )
}

/// The steps of `session` with the screens that they were recorded on, the screen `now`, and the phone's log.
pub fn bug_report(session: &Session, device: &str, now: Option<&Frame>, phone_log: Option<&str>) -> String {
    html_page(
        &format!("Bug report: {}", session.name()),
        html! {
            p { small { "On " (device) } }
            h2 { "Steps to reproduce" }
            ol {
                @for (own, step) in session.leaves(&session.flow.steps) {
                    @let look = step.action.selectors().into_iter().find_map(|selector| selector.look.as_deref());
                    li { (picture(look.and_then(|look| own.recorded_screen(look)).as_deref(), "The screen")) p { (step) } }
                }
            }
            @if let Some(now) = now { h2 { "What the phone shows then" } figure { (picture(Some(&small_jpeg(now)), "The screen")) } }
            (log(phone_log))
            h2 { "The test" }
            pre { (session.source) }
        },
    )
}

pub fn html_page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                title { (title) " · Tapsight" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

fn failure(step: &StepOutcome) -> Markup {
    html! {
        section.failure {
            div {
                h2 { (step.sentence) }
                p { (step.message.as_deref().unwrap_or_default()) }
                small { (step.file.display()) ", line " (step.line) }
            }
            @for (jpeg, caption) in [(&step.recorded, "Recorded"), (&step.screen, "Actual")] {
                @if jpeg.is_some() { figure { figcaption { (caption) } (picture(jpeg.as_deref(), caption)) } }
            }
        }
    }
}

fn card(step: &StepOutcome) -> Markup {
    html! {
        li class=(word(step.verdict)) {
            (picture(step.screen.as_deref(), "The screen"))
            p { (step.sentence) }
            small {
                (seconds(step.took))
                @if let Some(message) = &step.message { " · " (word(step.verdict)) ": " (message) }
            }
        }
    }
}

fn picture(jpeg: Option<&[u8]>, alt: &str) -> Markup {
    html! { @if let Some(jpeg) = jpeg { img alt=(alt) tabindex="0" src={ "data:image/jpeg;base64," (BASE64_STANDARD.encode(jpeg)) }; } }
}

fn log(log: Option<&str>) -> Markup {
    html! { @if let Some(log) = log.filter(|log| !log.is_empty()) { h2 { "The phone's log" } pre { (log) } } }
}

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "passed",
        Verdict::Failed => "failed",
        Verdict::Skipped | Verdict::LeftOut => "skipped",
        Verdict::Stopped => "stopped",
    }
}

fn seconds(duration: Duration) -> String {
    format!("{:.1} s", duration.as_secs_f32())
}
