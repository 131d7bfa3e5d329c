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
    let count = |own: &str| outcomes.iter().filter(|outcome| badge(outcome) == own).count();
    let totals = ["failed", "flaky", "stopped", "passed"].into_iter().filter(|own| count(own) > 0);
    let title = totals.map(|own| format!("{} {own}", count(own))).collect::<Vec<_>>().join(", ");
    let mut sorted: Vec<_> = outcomes.iter().collect();
    sorted.sort_by_key(|outcome| (outcome.verdict != Verdict::Failed, !outcome.is_flaky()));
    html_page(
        &title,
        html! {
            @for outcome in sorted {
                details open[outcome.verdict == Verdict::Failed || outcome.error.is_some() || outcomes.len() == 1] {
                    summary {
                        span class={ "badge " (badge(outcome)) } { (badge(outcome)) }
                        strong { (outcome.session) }
                        small { (outcome.device) " · " (seconds(outcome.took)) }
                        @if outcome.unverified().next().is_some() { span class="badge skipped" { "in part unverified" } }
                    }
                    dl { @for (name, fact) in outcome.circumstances() { div { dt { (name) } dd { (fact) } } } }
                    (one_try(outcome))
                    @for (index, earlier) in outcome.retried.iter().enumerate() {
                        details open[outcome.is_flaky()] { summary { "Try " (index + 1) " failed" } (one_try(earlier)) }
                    }
                }
            }
            (legend())
        },
    )
}

fn one_try(outcome: &Outcome) -> Markup {
    html! {
        @if let Some(error) = &outcome.error { pre { (error) } }
        @if let Some(step) = outcome.failure() { (failure(step, outcome.video.as_deref())) }
        ol { @for step in &outcome.steps { (card(step)) } }
        @if !outcome.not_run.is_empty() { h2 { "Not run" } ul { @for sentence in &outcome.not_run { li { (sentence) } } } }
        (log(outcome.log.as_deref()))
    }
}

fn legend() -> Markup {
    let words = [
        ("flaky", "The test failed, and then passed on a retry."),
        ("skipped", "An optional step whose target did not come, or a set-up step that was left out."),
        ("retried", "A step that failed in a retry block, which then started again."),
        ("unverified", "The step passed, but could not see all that it should check."),
    ];
    html! {
        h2 { "Legend" }
        p { span.mark {} "The target that was touched or checked." }
        p { span.mark.candidate {} "In a failed step, what was considered, or the pixels that differ." }
        p { span.mark.secret {} "A secret, blanked." }
        @for (word, meaning) in words { p { span class={ "badge " (word) } { (word) } " " (meaning) } }
    }
}

/// The steps of `session` with the screens that they were recorded on, the screen `now`, and the phone's log.
pub fn bug_report(session: &Session, device: &str, now: Option<&Frame>, phone_log: Option<&str>) -> String {
    html_page(
        &format!("Bug report: {}", session.name()),
        html! {
            p { small { "On " (device) } }
            h2 { "Steps to reproduce" }
            ol {
                @for (own, step) in session.leaves() {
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
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; media-src data:; style-src 'unsafe-inline'";
                title { (title) " · Tapsight" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

fn failure(step: &StepOutcome, video: Option<&[u8]>) -> Markup {
    html! {
        section.failure {
            div {
                h2 { (step.sentence) }
                p { (step.message.as_deref().unwrap_or_default()) }
                small { (step.file.display()) ", line " (step.line) }
            }
            @for (caption, jpeg) in step.comparisons.iter().map(|(caption, jpeg)| (*caption, jpeg)).chain(step.screen.iter().map(|jpeg| ("Actual", jpeg))) {
                figure { figcaption { (caption) } (picture(Some(jpeg), caption)) }
            }
            @if let Some(mp4) = video {
                figure { figcaption { "Video" } video controls src={ "data:video/mp4;base64," (BASE64_STANDARD.encode(mp4)) } {} }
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
                @for remark in &step.remarks { br; (remark) }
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

fn badge(outcome: &Outcome) -> &'static str {
    if outcome.is_flaky() { "flaky" } else { word(outcome.verdict) }
}

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "passed",
        Verdict::Failed => "failed",
        Verdict::Skipped | Verdict::LeftOut => "skipped",
        Verdict::Retried => "retried",
        Verdict::Stopped => "stopped",
    }
}

fn seconds(duration: Duration) -> String {
    format!("{:.1} s", duration.as_secs_f32())
}
