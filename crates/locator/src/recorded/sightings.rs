//! Where on a screen a patch shows, by its pixels or by its words.

use perception::layout::{coincide, least};
use perception::{Kind, Region, Screen, words};
use screen::{Point, Rect};

use super::Effort;
use crate::Error;
use crate::patch::{Part, Patch};
use crate::template::{Pose, Sighting, Template};

/// More twins than this are not on one screen.
const MAX_PEAKS: usize = 32;
/// Other sizes at which a new version or another device may draw it, as shares of the usual scale.
const OTHER_SCALES: [f32; 8] = [0.88, 1.14, 0.77, 1.3, 0.67, 0.58, 0.5, 0.43];
const SCALES: std::ops::Range<f32> = 0.3..3.0;

/// Whether a place says what a patch did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Words {
    Same,
    /// One of the two is cut short.
    Cut,
    Other,
}

/// Tells the places that are worth reading.
pub(super) type Area<'a> = &'a dyn Fn(&Rect) -> bool;

/// The places that surely show the patch.
pub(super) fn copies(
    screen: &Screen,
    template: &Template,
    scale: f32,
    area: Area,
) -> Result<Vec<Sighting>, Error> {
    let patch = template.patch;
    if patch.kind == Kind::Text {
        let all = texts(screen, template, scale, Effort::Thorough, area)?.into_iter();
        return Ok(all.filter(|(_, words)| *words == Words::Same).map(|(seen, _)| seen).collect());
    }
    let mut all = shapes(screen, template, scale, Effort::Quick);
    all.retain(|seen| seen.correlation > 0.88 && seen.residual < 0.9);
    add_new(&mut all, by_name(screen, template));
    Ok(all)
}

/// The places that are much like the patch. That will do for a neighbour, which is one voice of several.
pub(super) fn lookalikes(
    screen: &Screen,
    template: &Template,
    scale: f32,
    area: Area,
) -> Result<Vec<Sighting>, Error> {
    let is_text = template.patch.kind == Kind::Text;
    let is_alike = |seen: &Sighting| {
        if is_text { seen.correlation > 0.8 && seen.residual < 0.9 } else { seen.correlation > 0.85 }
    };
    let mut all = distinct(screen, template, on_regions(screen, template, scale).collect());
    all.retain(is_alike);
    if all.is_empty() {
        all = distinct(screen, template, template.scan(screen.grey(), &screen.whole(), scale, MAX_PEAKS / 4));
        all.retain(is_alike);
    }
    add_new(&mut all, by_name(screen, template));
    if !all.iter().any(|seen| area(&seen.ink)) {
        add_new(&mut all, by_words(screen, template, area)?);
    }
    Ok(all)
}

/// Every place whose pixels have something of the patch, best first.
pub(super) fn shapes(screen: &Screen, template: &Template, scale: f32, effort: Effort) -> Vec<Sighting> {
    let scan = |scale: f32, most: usize| template.scan(screen.grey(), &screen.whole(), scale, most);
    let other_scales =
        OTHER_SCALES.iter().filter(|_| effort == Effort::Thorough).flat_map(|share| scan(share * scale, 3));
    let poses =
        scan(scale, MAX_PEAKS).into_iter().chain(on_regions(screen, template, scale)).chain(other_scales);
    distinct(screen, template, poses.collect())
}

/// The places that say what the patch did, wholly or up to a cut.
pub(super) fn texts(
    screen: &Screen,
    template: &Template,
    scale: f32,
    effort: Effort,
    area: Area,
) -> Result<Vec<(Sighting, Words)>, Error> {
    // The same words in a sentence's plain type are no link.
    let is_link = template.patch.part == Some(Part::Link) && screen.reads();
    let mut found = Vec::<(Sighting, Words)>::new();
    for seen in if is_link { vec![] } else { shapes(screen, template, scale, Effort::Quick) } {
        // Once it is found, only a rival that looks as good is worth reading.
        if !found
            .iter()
            .any(|(best, words)| *words == Words::Same && best.correlation > seen.correlation + 0.06)
        {
            found.extend(
                Some((seen, words_at(screen, template.patch, &seen)?))
                    .filter(|(_, words)| *words != Words::Other),
            );
        }
    }
    if effort == Effort::Thorough || is_link {
        let same = by_words(screen, template, area)?.into_iter().map(|seen| (seen, Words::Same));
        for (seen, words) in same.chain(clipped(screen, template)?.into_iter().map(|seen| (seen, Words::Cut)))
        {
            found.retain(|(known, own)| *own == Words::Same || !coincide(&known.ink, &seen.ink));
            if !found.iter().any(|(known, _)| coincide(&known.ink, &seen.ink)) {
                found.push((seen, words));
            }
        }
    }
    Ok(found)
}

fn add_new(known: &mut Vec<Sighting>, more: Vec<Sighting>) {
    for seen in more {
        known.extend(Some(seen).filter(|seen| !known.iter().any(|other| coincide(&other.ink, &seen.ink))));
    }
}

/// The poses that lay the patch on a region of its shape.
fn on_regions(screen: &Screen, template: &Template, scale: f32) -> impl Iterator<Item = Pose> {
    let inks = screen.regions().iter().flat_map(|region| {
        [&region.ink].into_iter().chain(region.lines.iter().filter(|line| **line != region.ink))
    });
    inks.filter_map(|ink| template.laid_on(ink)).filter(move |pose| SCALES.contains(&(pose.scale / scale)))
}

/// The best sighting at each place, best first.
fn distinct(screen: &Screen, template: &Template, poses: Vec<Pose>) -> Vec<Sighting> {
    let mut found = Vec::<Sighting>::new();
    for pose in poses {
        let ink = pose.rect(&template.patch.ink);
        if !found.iter().any(|known| known.correlation > 0.95 && known.ink.iou(&ink) > 0.3) {
            found.extend(template.sight(screen.grey(), pose));
        }
    }
    found.sort_by(|a, b| b.correlation.total_cmp(&a.correlation));
    let is_best =
        |&(at, seen): &(usize, &Sighting)| !found[..at].iter().any(|better| better.ink.iou(&seen.ink) > 0.3);
    found.iter().enumerate().filter(is_best).map(|(_, seen)| *seen).collect()
}

/// Judges a text by its pixels, and reads it if they leave a doubt.
fn words_at(screen: &Screen, patch: &Patch, seen: &Sighting) -> Result<Words, Error> {
    let (ink, line_height) = (seen.ink, seen.pose.scale * patch.grain);
    let is_longer_by = |heights: f32| {
        screen.line_boxes().any(|line| {
            coincide(line, &ink)
                && line.height() < 1.6 * line_height
                && line.width() > ink.width() + heights * line_height
        })
    };
    let has_digits = patch.text.as_ref().is_some_and(|text| text.contains(char::is_numeric));
    // A minus is narrower than a letter, and has too little ink to crowd.
    let goes_on = has_digits && is_longer_by(0.2) || seen.is_crowded && is_longer_by(0.4);
    let Some(text) = patch.text.as_ref().filter(|_| screen.reads()) else {
        return Ok(if seen.correlation > 0.88 && seen.residual < 0.65 && !goes_on {
            Words::Same
        } else {
            Words::Other
        });
    };
    // One digit differs from another in very few pixels.
    if seen.correlation > 0.9 && seen.residual < if has_digits { 0.25 } else { 0.5 } && !goes_on {
        return Ok(Words::Same);
    }
    if seen.correlation < 0.7 {
        return Ok(Words::Other);
    }
    let texts = screen.regions().iter().filter(|region| !region.lines.is_empty());
    let region =
        least(texts, |region| Some(-region.ink.intersection(&ink).area()).filter(|&shared| shared < 0.0));
    let read =
        region.map(|region| screen.text_like(region, text)).transpose()?.flatten().map(|(_, read)| read);
    // Its line may be in pieces, or be lost in a picture.
    let is_in_a_sentence = patch.part.is_none() && is_longer_by(3.0);
    let is_one_line = patch.ink.height() < 1.5 * patch.grain && !goes_on && !is_in_a_sentence;
    let is_same = |read: &String| words::same(read, text);
    if read.as_ref().is_some_and(is_same) || is_one_line && screen.text(&[ink])?.as_ref().is_some_and(is_same)
    {
        return Ok(Words::Same);
    }
    let was_cut_off = patch.area.x1 - patch.ink.x1 < 0.2 * patch.grain;
    let text = if was_cut_off { &format!("{text}…") } else { text };
    Ok(if read.is_some_and(|read| words::same_until_cut(&read, text)) { Words::Cut } else { Words::Other })
}

/// The icons of the patch's name, however they are drawn.
fn by_name(screen: &Screen, template: &Template) -> Vec<Sighting> {
    let patch = template.patch;
    let named =
        screen.regions().iter().filter(|region| patch.icon.is_some() && region.icon.sure == patch.icon);
    named
        .map(|Region { ink, .. }| Sighting {
            ink: *ink,
            ..template.compare(screen.grey(), Pose::fitting(ink, &patch.ink))
        })
        .collect()
}

/// The regions that say what the patch did, in whatever type.
fn by_words(screen: &Screen, template: &Template, area: Area) -> Result<Vec<Sighting>, Error> {
    let (patch, mut saying) = (template.patch, vec![]);
    let Some(text) = patch.text.as_ref().filter(|_| screen.reads()) else { return Ok(vec![]) };
    for region in screen.regions().iter().filter(|region| area(&region.ink)) {
        saying.extend(
            screen
                .text_like(region, text)?
                .filter(|(_, read)| words::same(read, text))
                .map(|(region, _)| region),
        );
        if patch.part == Some(Part::BeforeAmount) && region.kind == Kind::Text {
            let has_its_name =
                |read: String| words::before_amount(&read).is_some_and(|name| words::same(name, text));
            let Rect { x0, y0, x1, y1, .. } = region.head();
            let name = Rect::new(x0, y0, x1.min(x0 + patch.ink.width() * (y1 - y0) / patch.grain), y1);
            saying.extend(
                screen.text(&region.lines)?.is_some_and(has_its_name).then(|| region.part(vec![name])),
            );
        }
    }
    if patch.part == Some(Part::Link) {
        saying.extend(screen.runs_saying(text)?.iter().map(|link| link.part(vec![link.longest_line()])));
    }
    let sighting = |region: &Region| {
        let (ink, line) = (region.ink, region.head().height());
        let wraps_alike =
            (ink.height() > 1.5 * line) == (patch.ink.height() > 1.5 * patch.grain) && patch.part.is_none();
        let scale = if wraps_alike { ink.width() / patch.ink.width() } else { line / patch.grain };
        let seen = template.compare(screen.grey(), Pose::new(ink.centre(), patch.ink.centre(), scale));
        // Many an icon reads as a letter.
        Some(Sighting { ink, ..seen })
            .filter(|_| region.kind == Kind::Text || seen.correlation > 0.6 || text.chars().count() > 1)
    };
    Ok(saying.iter().filter_map(sighting).collect())
}

/// Lines that begin as the patch did, and are cut short, as on a narrower phone.
fn clipped(screen: &Screen, template: &Template) -> Result<Vec<Sighting>, Error> {
    let (patch, mut found) = (template.patch, vec![]);
    let Some(text) = &patch.text else { return Ok(found) };
    for Region { ink, lines, bounds, .. } in screen.regions().iter().filter(|region| region.lines.len() == 1)
    {
        let meets_the_edge = bounds.x1 - ink.x1 < (0.5 * ink.height()).min(ink.x0 - bounds.x0);
        if meets_the_edge && screen.text(lines)?.is_some_and(|read| words::is_clipped(&read, text)) {
            let starts = [ink, &patch.ink].map(|ink| Point::new(ink.x0, ink.centre().y));
            let pose = Pose::new(starts[0], starts[1], ink.height() / patch.grain);
            found.push(Sighting { ink: *ink, ..template.compare(screen.grey(), pose) });
        }
    }
    Ok(found)
}
