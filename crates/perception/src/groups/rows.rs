//! Divides parts from top to bottom. Each way gives `None` where it does not apply.

use screen::Rect;

use super::part::{Part, bounds_of, cut};
use super::{GroupKind, Piece};

/// The most prominent part opens an item, unless the gap before another is this many times as wide.
const DECISIVE_GAP: f32 = 1.8;

/// Parts that are side by side, from the left.
pub(super) type Band = Vec<Part>;

pub(super) fn bands(parts: &[Part]) -> Vec<Band> {
    let mut bands = cut(parts, |bounds| (bounds.y0, bounds.y1));
    // Of a title and its second line, the title comes first.
    let order = |part: &Part| part.bounds.x0 + 0.5 * part.bounds.y0;
    bands.iter_mut().for_each(|band| band.sort_by(|a, b| order(a).total_cmp(&order(b))));
    bands
}

/// What lies between rules is a row if it starts as another does. Otherwise it is only a section, as of a card.
pub(super) fn between_rules(bands: &[Band], rules: &[Rect], side: f32) -> Option<Vec<Piece>> {
    let whole = bounds_of(&bands.concat());
    let is_undivided = |above: &Band, below: &Band| {
        let gap = Rect::new(whole.x0, bounds_of(above).y1, whole.x1, bounds_of(below).y0);
        !rules.iter().any(|rule| {
            (gap.y0..=gap.y1).contains(&rule.centre().y)
                && rule.intersection(&gap).width() > 0.5 * gap.width()
        })
    };
    let sections = Vec::from_iter(bands.chunk_by(is_undivided));
    let starts_like = |own: &Band, other: &[Band]| own[0].repeats(&other[0][0], side);
    let is_repeated = |at: &usize| {
        (0..sections.len()).any(|other| other != *at && starts_like(&sections[*at][0], sections[other]))
    };
    let (first, last) = ((0..sections.len()).find(is_repeated), (0..sections.len()).rfind(is_repeated));
    let mut pieces = vec![];
    for (at, section) in sections.iter().enumerate() {
        // The first row has no rule between itself and the heading above.
        let start =
            sections.get(at + 1).and_then(|next| section.iter().rposition(|band| starts_like(band, next)));
        match start {
            _ if (first..=last).contains(&Some(at)) => pieces.push(row(section, true)),
            Some(start) if start > 0 => {
                pieces.extend([loose(&section[..start]), row(&section[start..], true)])
            }
            _ => pieces.push(loose(section)),
        }
    }
    (sections.len() > 1).then_some(pieces)
}

/// A list with nothing drawn between its items: each starts with a band that is like the other items' first.
pub(super) fn repeated(bands: &[Band], side: f32) -> Option<Vec<Piece>> {
    let alike =
        |own: &Band| Vec::from_iter((0..bands.len()).filter(|&at| bands[at][0].repeats(&own[0], side)));
    // Two lines alike are as likely to be one item.
    let series = Vec::from_iter(
        bands
            .iter()
            .map(alike)
            .filter(|starts| starts.len() > 2 || matches!(starts[..], [a, b] if b > a + 1)),
    );
    let prominence = |starts: &[usize]| bands[starts[0]][0].prominence();
    let most_prominent = series.iter().map(|starts| prominence(starts)).fold(0.0, f32::max);
    let claim = |starts: &[usize]| {
        let gap =
            starts[1..].iter().map(|&at| gap_before(bands, at)).sum::<f32>() / (starts.len() - 1) as f32;
        (gap + 0.01 * side) * if prominence(starts) == most_prominent { DECISIVE_GAP } else { 1.0 }
    };
    let starts = series.iter().max_by(|a, b| claim(a).total_cmp(&claim(b)))?;

    let longest = starts.windows(2).map(|pair| pair[1] - pair[0]).max()?;
    let end = bands.len().min(starts[starts.len() - 1] + longest);
    let ends = starts[1..].iter().copied().chain([end]);
    let items = starts.iter().zip(ends).map(|(&start, end)| row(&bands[start..end], longest == 1));
    let others = [&bands[..starts[0]], &bands[end..]].into_iter().filter(|rest| !rest.is_empty());
    Some(items.chain(others.map(loose)).collect())
}

pub(super) fn at_widest_gap(bands: &[Band], side: f32) -> Option<Vec<Piece>> {
    let at = (1..bands.len()).max_by(|&a, &b| gap_before(bands, a).total_cmp(&gap_before(bands, b)))?;
    // Lines of one item stand closer than their height.
    let are_rows = matches!(bands, [first, second] if first[0].repeats(&second[0], side) && gap_before(bands, 1) > first[0].bounds.height());
    Some(
        [&bands[..at], &bands[at..]].map(|half| if are_rows { row(half, false) } else { loose(half) }).into(),
    )
}

fn gap_before(bands: &[Band], at: usize) -> f32 {
    bounds_of(&bands[at]).y0 - bounds_of(&bands[at - 1]).y1
}

fn row(bands: &[Band], is_certain: bool) -> Piece {
    Piece { parts: bands.concat(), item: Some((GroupKind::Row, is_certain)) }
}

fn loose(bands: &[Band]) -> Piece {
    Piece { parts: bands.concat(), item: None }
}
