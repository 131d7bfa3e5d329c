//! Not found is not yet absent. This looks for every reason to doubt it.

use screen::Rect;

use super::loading;
use crate::layout::{coincide, gaps, holds, in_one_row};
use crate::passage::{self, TextLine};
use crate::pixels::Grey;
use crate::scene::Scene;
use crate::text::phrase::Phrase;
use crate::{Candidate, Doubt, Error, Scope, Search, Target};

/// Where a target's words are, or may be.
struct Mention {
    /// Of the lines that hold them.
    bounds: Rect,
    doubt: Doubt,
}

pub(crate) fn rule_out(scene: &Scene, target: &Target, scope: Scope) -> Result<Search, Error> {
    let misses = match super::target(scene, target)? {
        Search::Absent(misses) => misses,
        found => return Ok(found),
    };
    let lines = passage::lines(scene, &scene.whole())?;
    let passages = passage::passages(&lines);
    let mut mentions = target.text.as_ref().map_or(vec![], |text| mentions_of(text, &passages, scope));
    if let Some(near) = &target.near {
        if target.look.is_none() && (target.text.is_some() || target.class.is_some()) {
            let anywhere = super::target(scene, &Target { near: None, ..target.clone() })?;
            let found = anywhere.candidates().iter().filter(|_| !matches!(anywhere, Search::Absent(_)));
            mentions.extend(found.map(|one| Mention { bounds: one.bounds, doubt: Doubt::Unplaced }));
        }
        let places: Vec<_> = mentions.iter().map(|mention| mention.bounds).collect();
        let labels = mentions_of(near, &passages, Scope::Anywhere);
        mentions
            .retain(|own| labels.iter().any(|label| !is_apart(scene, &own.bounds, &label.bounds, &places)));
        mentions.iter_mut().for_each(|mention| mention.doubt = Doubt::Unplaced);
    }
    mentions.sort_by_key(|mention| matches!(mention.doubt, Doubt::NearMiss(_)));
    let candidate =
        |&Mention { bounds, .. }: &Mention| Candidate { bounds, point: bounds.centre(), score: 0.5 };
    Ok(match mentions.first() {
        Some(first) => Search::Unsure(first.doubt.clone(), mentions.iter().map(candidate).collect()),
        None => loading::doubt(scene, &lines)
            .map_or(Search::Absent(misses), |doubt| Search::Unsure(doubt, vec![])),
    })
}

fn mentions_of(text: &str, passages: &[Vec<TextLine>], scope: Scope) -> Vec<Mention> {
    let (phrase, mut mentions) = (Phrase::new(text), vec![]);
    for passage in passages {
        let (letters, line_of) = passage::letters(passage);
        for found in phrase.find(&letters) {
            let own = line_of[found.letters.start]..=line_of[found.letters.end - 1];
            let has_other_words = (0..letters.len()).any(|at| {
                own.contains(&line_of[at])
                    && !found.letters.contains(&at)
                    && letters[at].sign.is_alphanumeric()
            });
            // The strict search has judged what was read exactly.
            if scope == Scope::Whole && (found.is_exact || has_other_words) {
                continue;
            }
            let lines = &passage[own];
            let said = Vec::from_iter(lines.iter().map(TextLine::text)).join(" ");
            mentions.push(Mention {
                bounds: lines.iter().fold(lines[0].bounds, |all, line| all.union(&line.bounds)),
                doubt: if found.is_exact { Doubt::PartOf(said) } else { Doubt::NearMiss(said) },
            });
        }
    }
    mentions
}

/// Whether `place` plainly belongs to another row of a list than `label`. `twins` are all such places.
fn is_apart(scene: &Scene, place: &Rect, label: &Rect, twins: &[Rect]) -> bool {
    let down = |other: &Rect| other.centre().y - label.centre().y;
    let column = || twins.iter().filter(|twin| gaps(twin, place).0 == 0.0 && !coincide(twin, place));
    if column().any(|twin| gaps(twin, label).1 > 0.0 && (0.0..1.0).contains(&(down(twin) / down(place)))) {
        return true;
    }
    // A card's second line may look like a name too, but it stands closer than the next card does.
    let pitch = column().map(|twin| (down(twin) - down(place)).abs()).fold(f32::MAX, f32::min);
    let names_its_row = |name: &&Rect| {
        let is_alike = |of: &fn(&Grey, &Rect) -> f32| {
            (0.8..1.25).contains(&(of(&scene.grey, name) / of(&scene.grey, label)))
        };
        in_one_row(name, place)
            && !holds(label, name)
            && (name.x0 - label.x0).abs() < 0.5 * label.height()
            && [Grey::ascent, Grey::contrast, Grey::stroke].iter().all(is_alike)
    };
    let is_ruled_off = |name: &Rect| {
        let (left, right) = (label.x0.min(place.x0), label.x1.max(place.x1));
        scene.grey.has_rule(&Rect::new(left, label.y1.min(name.y1), right, label.y0.max(name.y0)))
    };
    !in_one_row(label, place)
        && scene
            .lines()
            .filter(names_its_row)
            .any(|name| down(name).abs() > 0.8 * pitch || is_ruled_off(name))
}
