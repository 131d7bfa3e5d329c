//! Chooses what is kept of a target's surroundings, so that it can be told from its twins.

use perception::layout::{coincide, distance, gaps, in_one_row};
use perception::{Kind, Layer, Region, Screen, words};
use screen::{Class, Element};

use crate::look::{Neighbour, Role, Twins};
use crate::patch::Patch;
use crate::recorded::{Neighbours, copies};
use crate::written::relations::{self, are_apart};
use crate::{Error, Look, Relation};

const USUAL: usize = 6;
const MAX_KEPT: usize = 12;
/// So many should tell the target from each of its twins.
const MIN_TELLING: usize = 2;
/// How far the search goes for one that tells the target from a twin.
const MAX_TRIED: usize = 30;
const MAX_LABELS_TRIED: usize = 5;
const MAX_LABEL_WORDS: usize = 7;
/// The clock and the signal are no part of an app. In shorter sides of the screen.
const STATUS_BAR: f32 = 0.06;

pub(super) fn add_to(look: &mut Look, screen: &Screen) -> Result<(), Error> {
    let (ink, side) = (look.ink(), screen.side());
    let mut twins = copies(screen, look)?;
    twins.retain(|twin| !coincide(&twin.ink, &ink) && screen.layer_at(twin.ink.centre()) != Layer::System);
    let of_its_size = twins.iter().filter(|twin| (0.9..1.11).contains(&(twin.ink.width() / ink.width())));
    let offsets = of_its_size.map(|twin| gaps(&twin.ink, &ink));
    look.twins = if offsets.clone().any(|(_, down)| down == 0.0) {
        Twins::InRow
    } else if offsets.clone().any(|(across, _)| across == 0.0) {
        Twins::InColumn
    } else if twins.is_empty() {
        Twins::None
    } else {
        Twins::Elsewhere
    };

    let mut others = Vec::from_iter(screen.regions().iter().filter(|region| is_landmark(region, look, side)));
    let is_behind = |region: &Region| look.on_panel && screen.layers().is_dimmed(region.ink.centre());
    // What is beside a thing belongs to it more than what is above or below.
    let cost = |region: &Region| {
        let (across, down) = gaps(&region.ink, &ink);
        (0.3 * across).hypot(down)
            + side * (0.1 * f32::from(region.class.is_none()) + f32::from(is_behind(region)))
    };
    others.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    // A toggle or a field may be taken for any other, whatever each shows.
    let is_its_sort = |element: &&Element| {
        look.is_toggle() && element.class.has_state()
            || look.is(&Class::TEXT_FIELD) && look.is(&element.class)
    };
    for other in screen.elements().iter().filter(is_its_sort).map(Region::from) {
        if !coincide(&other.ink, &look.bounds) && !twins.iter().any(|twin| coincide(&twin.ink, &other.ink)) {
            twins.push(other);
        }
    }
    twins.sort_by(|a, b| distance(&a.ink, &ink).total_cmp(&distance(&b.ink, &ink)));
    twins.truncate(u32::BITS as usize);

    let mut neighbours =
        Vec::from_iter(if look.floats { None } else { label(screen, look, &others, &twins)? });
    others.retain(|region| neighbours.iter().all(|label| !coincide(&label.patch.ink, &region.ink)));
    for region in others.into_iter().take(MAX_TRIED) {
        let is_untold =
            |twin: &u32| neighbours.iter().filter(|next| next.tells_from(*twin)).count() < MIN_TELLING;
        let untold = Vec::from_iter((0..twins.len() as u32).filter(is_untold));
        if neighbours.len() >= if untold.is_empty() { USUAL } else { MAX_KEPT } {
            break;
        }
        let patch = Patch::cut(screen.frame(), region, None);
        let shared_with = Neighbours::shared(screen, look, &patch, &twins)?;
        let next = Neighbour {
            patch,
            role: if shared_with == 0 { Role::Landmark } else { Role::Common },
            shared_with,
        };
        if neighbours.len() < USUAL || untold.iter().any(|&twin| next.tells_from(twin)) {
            neighbours.push(Neighbour {
                patch: Patch::cut(screen.frame(), region, words_of(screen, region)?),
                ..next
            });
        }
    }
    look.neighbours = neighbours;
    Ok(())
}

/// A plus or a minus that is set as text is still known by its name.
pub(super) fn words_of(screen: &Screen, region: &Region) -> Result<Option<String>, Error> {
    Ok(if region.kind == Kind::Text && region.icon.sure.is_none() {
        screen.text(&region.lines)?
    } else {
        None
    })
}

/// Whether `region` is likely to look the same another day.
fn is_landmark(region: &Region, look: &Look, side: f32) -> bool {
    let ink = region.ink;
    !region.is_detail
        && distance(&ink, &look.ink()) > 0.0
        && ink.y1 > STATUS_BAR * side
        && ink.width().max(ink.height()) > 0.02 * side
        && ink.height() < 0.35 * side
        && !region.is_toggle()
}

/// The steadiest text that names the target, and if possible none of its twins.
fn label(
    screen: &Screen,
    look: &Look,
    others: &[&Region],
    twins: &[Region],
) -> Result<Option<Neighbour>, Error> {
    let mut best = None::<(u8, Neighbour)>;
    for region in labels(screen, look, others, twins) {
        let patch = Patch::cut(screen.frame(), region, screen.text(&region.lines)?);
        let worth = match patch.text.as_deref() {
            _ if !screen.reads() => 3,
            // A sentence wraps otherwise on another phone, and the target's own words name nothing.
            Some(text)
                if text.split(' ').count() > MAX_LABEL_WORDS && !in_one_row(&look.bounds, &region.ink) =>
            {
                0
            }
            Some(text) if look.text().is_some_and(|own| words::same(own, text)) => 0,
            Some(text) => 1 + u8::from(words::is_name(text)) + u8::from(words::is_steady(text)),
            None => 0,
        };
        if worth == 0 {
            continue;
        }
        // Another section may have a toggle of the same name, which is still its name.
        let shared_with = Neighbours::shared(screen, look, &patch, twins)?;
        let is_usable =
            shared_with == 0 || look.is_toggle() && worth == 3 && in_one_row(&look.bounds, &region.ink);
        if is_usable && worth > best.as_ref().map_or(0, |(worth, _)| *worth) {
            best = Some((worth, Neighbour { patch, role: Role::Label, shared_with }));
            if worth == 3 {
                break;
            }
        }
    }
    Ok(best.map(|(_, label)| label))
}

/// The texts that may name the target, likeliest first.
fn labels<'a>(screen: &Screen, look: &Look, others: &[&'a Region], twins: &[Region]) -> Vec<&'a Region> {
    let is_boxed = look.is(&Class::TEXT_FIELD) || look.is(&Class::BUTTON);
    let bounds = if is_boxed { look.bounds } else { look.ink() };
    let own = Region { bounds, ..Region::bare(Kind::Glyph, look.ink(), look.class.clone()) };
    let all = [twins, std::slice::from_ref(&own)].concat();
    let cost = |text: &Region| {
        // The button above is no label, though the one beside it may be.
        let reach =
            relations::OUT_OF_ROW + if text.is(&Class::BUTTON) && text.bounds != bounds { 0.0 } else { 2.5 };
        // What is under it and is not its caption heads the next section.
        let heads_the_next = text.ink.y0 > bounds.y1
            && (is_boxed && look.shows(Kind::Text)
                || (text.ink.centre().x - bounds.centre().x).abs() > text.head().height());
        let is_close = |gap: &f32| *gap < reach && !heads_the_next && !are_apart(screen, &own.ink, &text.ink);
        let is_in_its_card = || {
            look.is_one_of_many()
                && !text.is(&Class::BUTTON)
                && relations::nearest(screen, Relation::Near, &all, text, false) == [own.ink]
        };
        // Elsewhere in a card, the title is at the top.
        let gap = relations::gap(&bounds, &text.head()).filter(is_close);
        let gap = gap.or_else(|| {
            is_in_its_card().then(|| 2.0 * relations::OUT_OF_ROW + text.ink.y0 / screen.side())
        })?;
        // A row's name is its first line, and is longer than a count.
        let is_second = others.iter().any(|above| {
            let is_above = above.ink.y1 <= text.ink.y0 && gaps(&above.ink, &text.ink).0 == 0.0;
            above.kind == Kind::Text && is_above && in_one_row(&bounds, &above.ink)
        });
        let is_short = text.ink.width() < 1.8 * text.head().height();
        Some(gap + 20.0 * f32::from(is_second) + 30.0 * f32::from(is_short))
    };
    let is_on_its_layer = |region: &Region| !look.on_panel || !screen.layers().is_dimmed(region.ink.centre());
    let texts = others.iter().filter(|region| {
        region.kind == Kind::Text && !region.is(&Class::TEXT_FIELD) && is_on_its_layer(region)
    });
    let mut texts = Vec::from_iter(texts.filter_map(|&region| Some((cost(region)?, region))));
    texts.sort_by(|a, b| a.0.total_cmp(&b.0));
    texts.into_iter().map(|(_, region)| region).take(MAX_LABELS_TRIED).collect()
}
