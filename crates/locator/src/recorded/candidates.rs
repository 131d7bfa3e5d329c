//! The places that could be a recorded target: where its face shows, and what is of its sort.

use perception::layout::{coincide, holds, least};
use perception::{Colour, Kind, Region, Screen};
use screen::{Class, Rect};

use super::sightings::{self, Words};
use super::{Effort, Neighbours, usual_scale};
use crate::template::{Pose, Sighting, Template};
use crate::{Error, Look};

/// Two swatches differ by more, in some channel.
const SAME_COLOUR: f32 = 40.0;
/// A redrawn glyph that correlates less is known only by its name.
const MIN_CORRELATION: f32 = 0.5;
pub(super) const MIN_SAME_CORRELATION: f32 = 0.88;

pub(super) struct Place {
    pub region: Region,
    /// What its ink corresponds to on the recorded screen.
    pub recorded: Rect,
    /// How the face fits here, if that was tried.
    pub seen: Option<Sighting>,
    pub words: Words,
    /// It shows the face, or the like. Otherwise it is only of the right sort, as a field or a value is.
    pub has_face: bool,
}

pub(super) fn places(screen: &Screen, look: &Look, effort: Effort) -> Result<Vec<Place>, Error> {
    let mut places = by_face(screen, look, effort)?;
    let elements = |is_wanted: fn(&Class) -> bool| {
        screen.all_elements().iter().filter(move |element| is_wanted(&element.class))
    };
    let (of_its_sort, recorded): (Vec<Region>, _) = if look.is(&Class::TEXT_FIELD) {
        (elements(|class| *class == Class::TEXT_FIELD).map(Region::from).collect(), look.bounds)
    } else if look.is_value {
        let texts = screen
            .regions()
            .iter()
            .filter(|region| !region.lines.is_empty() && !region.is_detail && region.icon.sure.is_none());
        (texts.cloned().collect(), look.ink())
    } else if look.shows(Kind::Glyph) && look.icon().is_none() || look.is_toggle() {
        // The detector may have missed that it was a toggle. Now it must see one, or the very same pixels.
        places.retain(|place| {
            !look.is_toggle() || place.seen.is_some_and(|seen| seen.correlation > MIN_SAME_CORRELATION)
        });
        (elements(Class::has_state).map(Region::from).collect(), look.ink())
    } else {
        (vec![], look.ink())
    };
    for region in of_its_sort {
        if !places.iter().any(|known| coincide(&known.region.ink, &region.ink)) {
            places.push(Place { region, recorded, seen: None, words: Words::Other, has_face: false });
        }
    }
    places.retain(|place| has_colour(screen, look, &place.region.ink));
    Ok(places)
}

/// Where each neighbour puts a target that shows nothing, unless something `known` is there.
pub(super) fn spots(screen: &Screen, look: &Look, neighbours: &Neighbours, known: &[Rect]) -> Vec<Place> {
    let mut spots = Vec::<Rect>::new();
    for pose in neighbours.poses().filter(|pose| screen.whole().contains(pose.point(look.point()))) {
        let spot = pose.rect(&look.bounds);
        if !known.iter().chain(&spots).any(|other| other.iou(&spot) > 0.2) {
            spots.push(spot);
        }
    }
    let place = |spot| Place {
        region: Region::bare(Kind::Picture, spot, None),
        recorded: look.bounds,
        seen: None,
        words: Words::Other,
        has_face: false,
    };
    spots.into_iter().map(place).collect()
}

/// A swatch has nothing but its colour to be known by. For anything else, a theme may change that.
pub(super) fn has_colour(screen: &Screen, look: &Look, ink: &Rect) -> bool {
    let middle = Rect::around(ink.centre(), 0.5 * ink.width(), 0.5 * ink.height());
    look.swatch().is_none_or(|colour| colour.distance(Colour::of(screen.frame(), &middle)) < SAME_COLOUR)
}

fn by_face(screen: &Screen, look: &Look, effort: Effort) -> Result<Vec<Place>, Error> {
    let Some(face) = &look.face else { return Ok(vec![]) };
    let (template, scale) = (Template::of(face), usual_scale(screen, look));
    let place = |seen: Sighting, words: Words| {
        let own = least(screen.regions(), |region| {
            Some(-region.ink.iou(&seen.ink)).filter(|overlap| *overlap < -0.4)
        });
        let own = own.cloned().unwrap_or(Region::bare(face.kind, seen.ink, None));
        let region = Region {
            ink: seen.ink,
            bounds: if holds(&own.bounds, &seen.ink) { own.bounds } else { seen.ink },
            ..own
        };
        Place { region, recorded: face.ink, seen: Some(seen), words, has_face: true }
    };
    if face.kind == Kind::Text {
        let texts = sightings::texts(screen, &template, scale, effort, &|_| true)?;
        return Ok(texts.into_iter().map(|(seen, words)| place(seen, words)).collect());
    }
    let mut places = Vec::from_iter(
        sightings::shapes(screen, &template, scale, effort).into_iter().map(|seen| place(seen, Words::Other)),
    );
    for region in screen.regions().iter().filter(|region| !region.is_detail) {
        let seen = Sighting {
            ink: region.ink,
            ..template.compare(screen.grey(), Pose::fitting(&region.ink, &face.ink))
        };
        let has_its_name = face.icon.is_some() && region.icon.sure == face.icon;
        let is_its_like =
            region.kind == face.kind && (face.kind == Kind::Picture || seen.correlation > MIN_CORRELATION);
        if has_its_name {
            // A poor fit on a part of it says less than its name.
            places.retain(|known| {
                !coincide(&known.region.ink, &region.ink) || known.region.icon == region.icon
            });
        }
        if (has_its_name || is_its_like)
            && !places.iter().any(|known| coincide(&known.region.ink, &region.ink))
        {
            places.push(Place { region: region.clone(), ..place(seen, Words::Other) });
        }
    }
    Ok(places)
}
