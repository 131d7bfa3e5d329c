//! How often words that are on a real screen pass for absent, and how often absent ones are left in doubt.

use std::collections::BTreeMap;
use std::sync::Arc;

use locator::{Doubt, Locator, Scope, Search, Selector};
use screen::Frame;
use serde::Deserialize;
use tapsight_tests::shared;

#[derive(Deserialize)]
struct Case {
    screen: String,
    text: Option<String>,
    expect: Option<[f32; 4]>,
}

pub(crate) fn measure() {
    let Some(shared) = shared("absence") else { return };
    let perception = studio::load_perception(studio::load_detector(None).unwrap().into()).0;
    let [traces, web] = ["traces", "web"].map(|name| {
        let lines = std::fs::read_to_string(shared.join("data").join(name).join("words.jsonl")).unwrap();
        let cases = lines.lines().map(|line| serde_json::from_str::<Case>(line).unwrap());
        let shown =
            cases.filter_map(|case| Some((case.screen, case.text.filter(|_| case.expect.is_some())?)));
        (name, Vec::from_iter(shown))
    });
    for ((name, cases), (_, others)) in [(&traces, &web), (&web, &traces)] {
        let mut counts = BTreeMap::<_, usize>::new();
        for ((screen, own), (_, other)) in cases.iter().zip(others.iter().cycle()) {
            let frame = Frame::open(&shared.join("data").join(name).join(screen)).unwrap();
            let locator = Locator::new(perception.screen(Arc::new(frame)).unwrap());
            for (whose, text) in [("its own words", own), ("another app's words", other)] {
                let search = locator.rule_out(&Selector::saying(text), Scope::Anywhere).unwrap();
                let answer = match &search {
                    Search::Absent(..) => "absent",
                    Search::Unsure(Doubt::PartOf(_), _) | Search::Found { .. } => "there",
                    Search::Ambiguous(_) | Search::Dimmed(_) => "there",
                    Search::Unsure(..) => "unsure",
                };
                if (answer == "absent") == (text == own) {
                    eprintln!("{screen}: {text}: {search:?}");
                }
                *counts.entry((whose, answer)).or_default() += 1;
            }
        }
        println!("absence on {name}, {} of each: {counts:?}", cases.len());
    }
}
