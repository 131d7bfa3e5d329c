//! Prints what the scorer is fitted on: `features FOLDER`, where that has the `cases.jsonl` of `models/recipe/pairs.py`.
//!
//! A line of output is one search: its case, and for each place its features and whether it is the right one.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use detector::{Detector, Model};
use perception::{Perception, Reader};
use rayon::prelude::*;
use screen::{Frame, Point, Rect};
use serde::Deserialize;
use serde_json::json;
use tapsight_locator::{Candidate, Effort, Locator, Purpose, describe};

#[derive(Deserialize)]
struct Case {
    recorded: String,
    replayed: String,
    at: Point,
    /// Where a right touch lands. `None` if there must be none.
    expect: Option<Rect>,
    #[serde(default)]
    is_value: bool,
}

fn main() -> Result<()> {
    let folder = std::env::args().nth(1).context("name the folder of the cases")?;
    let folder = Path::new(&folder);
    let perception =
        Perception::new(Arc::new(Detector::new(&Model::shipped())?), Some(Reader::open(&Reader::folder())?));
    let lines = std::fs::read_to_string(folder.join("cases.jsonl"))?;
    let cases = lines.lines().map(serde_json::from_str).collect::<Result<Vec<Case>, _>>()?;
    let mut cases = Vec::from_iter(cases.iter().enumerate());
    cases.sort_by_key(|(_, case)| &case.recorded);
    cases
        .par_chunk_by(|(_, a), (_, b)| a.recorded == b.recorded)
        .try_for_each(|cases| print(cases, folder, &perception))
}

/// Of cases that were recorded on one screen.
fn print(cases: &[(usize, &Case)], folder: &Path, perception: &Perception) -> Result<()> {
    let open = |name: &str| anyhow::Ok(perception.screen(Arc::new(Frame::open(&folder.join(name))?))?);
    let (recorded, mut replayed, mut selectors) =
        (open(&cases[0].1.recorded)?, HashMap::new(), HashMap::new());
    for (number, case) in cases {
        let spot = [case.at.x, case.at.y].map(f32::to_bits);
        if let Entry::Vacant(entry) = selectors.entry(spot) {
            entry.insert(describe(
                &recorded,
                case.at,
                if case.is_value { Purpose::Value } else { Purpose::Touch },
            )?);
        }
        if !replayed.contains_key(&case.replayed) {
            replayed.insert(&case.replayed, Locator::new(open(&case.replayed)?));
        }
        let look = selectors[&spot].look.as_ref().context("a description has a look")?;
        let is_right = |place: &Candidate| case.expect.is_some_and(|expected| expected.contains(place.point));
        for effort in [Effort::Quick, Effort::Thorough] {
            let places = replayed[&case.replayed].features(look, effort)?;
            let places = places
                .iter()
                .map(|(place, features)| json!({ "is_right": is_right(place), "features": features }));
            println!("{}", json!({ "case": number, "places": Vec::from_iter(places) }));
        }
    }
    Ok(())
}
