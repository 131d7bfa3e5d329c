//! From a touch to a target.

mod neighbours;
mod secrets;
mod subject;

use detector::DEFAULT_MIN_SCORE;
use screen::{Frame, Point, Rect, Size};

use self::subject::{SLIP, Subject};
use crate::layout::{coincide, rounded};
use crate::look::Twins;
use crate::patch::{Kind, Patch};
use crate::scene::Scene;
use crate::{Error, Look, Search, Target, find};

const THUMBNAIL: Size = Size::new(240, 96);

pub(crate) fn target(scene: &Scene, at: Point) -> Result<Target, Error> {
    let blanked = secrets::blanked(scene);
    let scene = blanked.as_ref().unwrap_or(scene);
    let subject = subject::at(scene, at)?;
    // A price changes and its name stays, unless the price is all that tells it from others of that name.
    if let Some(name) = subject.name_before_price(scene, at)? {
        let target = of_subject(scene, Subject { face: Some(name), ..subject.clone() }, at)?;
        if target.look.as_ref().is_some_and(|look| look.twins == Twins::None) {
            return Ok(target);
        }
    }
    let target = of_subject(scene, subject.clone(), at)?;
    // A bare spot may show only an edge, or a sliver of something else. Then its neighbours place it alone.
    if subject.is_bare_spot() && !leads_back(scene, &target, at)? {
        return of_subject(scene, Subject { face: None, ..subject }, at);
    }
    Ok(target)
}

/// Whether a search on the very screen that it was described on finds it where it was.
fn leads_back(scene: &Scene, target: &Target, at: Point) -> Result<bool, Error> {
    let touch = Rect::around(at, SLIP * scene.side(), SLIP * scene.side());
    let search = find::target(scene, target)?;
    Ok(matches!(search, Search::Found { candidate, .. } if touch.contains(candidate.point)))
}

fn of_subject(scene: &Scene, subject: Subject, at: Point) -> Result<Target, Error> {
    let bounds = rounded(&subject.bounds.intersection(&scene.whole()));
    let face = match &subject.face {
        Some(face) => {
            let text = if face.kind == Kind::Text { scene.text(&face.lines)? } else { None };
            Some(Patch::cut(&scene.frame, face, text))
        }
        None => None,
    };
    let mut shown = scene.elements.iter().filter(|element| element.score >= DEFAULT_MIN_SCORE);
    let mut look = Look {
        screen: scene.frame.size(),
        bounds,
        point: [at.x, at.y].map(f32::floor),
        missed: subject.class.is_none() || !shown.any(|element| coincide(&element.bounds, &bounds)),
        class: subject.class,
        twins: Twins::None,
        on_panel: scene.panel().is_some_and(|panel| panel.contains(at)),
        picture: thumbnail(scene, &bounds, face.as_ref()),
        face,
        neighbours: vec![],
    };
    neighbours::add_to(&mut look, scene)?;
    let text = look.text().map(String::from);
    let near = look.label_text().filter(|_| look.is_one_of_many() || text.is_none()).map(String::from);
    Ok(Target { text, class: look.class.clone(), near, look: Some(look) })
}

/// Of a wide button only the part with its words, which could not be read otherwise.
fn thumbnail(scene: &Scene, bounds: &Rect, face: Option<&Patch>) -> Frame {
    let words = face
        .filter(|face| bounds.contains(face.ink.centre()))
        .map_or(*bounds, |face| face.ink.grown(bounds.height()));
    let picture = scene.frame.cropped(&bounds.intersection(&words).grown(0.008 * scene.side()));
    let fitted = picture.size().fitted(THUMBNAIL);
    if fitted.width < picture.size().width { picture.resized(fitted) } else { picture }
}
