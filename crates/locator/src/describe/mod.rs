//! From a touch to the selector that a colleague would write for it, with a look.

mod neighbours;
mod secrets;
mod subject;
mod written;

use perception::layout::{gaps, rounded};
use perception::{Kind, Screen, words};
use screen::{Class, Frame, Point, Rect, Size};

use self::subject::{SLIP, Subject};
use crate::look::Twins;
use crate::patch::{Part, Patch};
use crate::{Error, Look, Search, Selector, recorded};

const THUMBNAIL: Size = Size::new(240, 96);

/// What the target is described for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Touch,
    /// To see that it is there, as it is now.
    Check,
    /// To read or clear it, whatever it says.
    Value,
}

pub fn describe(screen: &Screen, at: Point, purpose: Purpose) -> Result<Selector, Error> {
    let size = screen.frame().size();
    if !size.rect().contains(at) {
        return Err(Error::OffScreen(at.x, at.y, size.width, size.height));
    }
    let screen = &secrets::blanked(screen)?;
    let mut look = look(screen, at, purpose)?;
    look.is_value = look.shows(Kind::Text)
        && (purpose == Purpose::Value || purpose == Purpose::Touch && is_a_rows_value(screen, &look));

    let is_place = look.is_value || purpose == Purpose::Value;
    let text = look.text().filter(|_| !is_place).map(String::from);
    let icon = look.icon().filter(|_| !look.is(&Class::TEXT_FIELD) && !look.is_toggle()).map(String::from);
    let is_unnamed = text.is_none() && icon.is_none();
    let needs_label = if look.is_value { look.is_named() } else { is_unnamed || look.is_one_of_many() };
    let label = look.label_text().filter(|_| needs_label).map(String::from);
    let class = look.class.clone().filter(|_| is_unnamed);
    Ok(Selector { text, icon, class, look: Some(look), ..Selector::default() }.with_near(label))
}

fn look(screen: &Screen, at: Point, purpose: Purpose) -> Result<Look, Error> {
    let subject = subject::at(screen, at)?;
    // A price changes and its name stays, unless the price is all that tells it from others of that name.
    if let Some(part) = subject.part(screen, at)?.filter(|_| purpose != Purpose::Value) {
        let is_link = matches!(part.part, Some((Part::Link, _)));
        let look = look_of(screen, part, at)?;
        if is_link || look.twins == Twins::None {
            return Ok(look);
        }
    }
    let look = look_of(screen, subject.clone(), at)?;
    // A bare spot may show only an edge, or a sliver of something else. Then its neighbours place it alone.
    if subject.is_bare_spot() && !leads_back(screen, &look, at)? {
        return look_of(screen, Subject { face: None, ..subject }, at);
    }
    Ok(look)
}

/// Whether it is the one date, count or price in the row of a steady name. A touch on that means the row.
fn is_a_rows_value(screen: &Screen, look: &Look) -> bool {
    let (Some(text), Some(label)) = (look.text(), look.label()) else { return false };
    let level = screen
        .regions()
        .iter()
        .filter(|region| region.kind == Kind::Text && gaps(&region.ink, &look.ink()).1 == 0.0);
    !words::is_steady(text)
        && !look.is(&Class::BUTTON)
        && label.text.as_deref().is_some_and(words::is_steady)
        && label.ink.x1 < look.ink().x0
        && level.filter(|region| region.ink.x0 > label.ink.x1).count() == 1
}

/// Whether a search on the very screen that it was described on finds it where it was.
fn leads_back(screen: &Screen, look: &Look, at: Point) -> Result<bool, Error> {
    let touch = Rect::around(at, SLIP * screen.side(), SLIP * screen.side());
    Ok(
        matches!(recorded::find(screen, look)?, Search::Found { candidate, .. } if touch.contains(candidate.point)),
    )
}

fn look_of(screen: &Screen, subject: Subject, at: Point) -> Result<Look, Error> {
    let bounds = rounded(&subject.bounds.intersection(&screen.whole()));
    let face = match (&subject.face, subject.part) {
        (Some(face), Some((part, text))) => {
            Some(Patch { part: Some(part), ..Patch::cut(screen.frame(), face, Some(text)) })
        }
        (Some(face), None) => Some(Patch::cut(screen.frame(), face, neighbours::words_of(screen, face)?)),
        (None, _) => None,
    };
    let mut look = Look {
        screen: screen.frame().size(),
        bounds,
        point: [at.x, at.y].map(f32::floor),
        missed: subject.class.is_none() || !screen.is_boxed(&bounds),
        class: subject.class,
        twins: Twins::None,
        on_panel: screen.layers().dialog.is_some_and(|dialog| dialog.contains(at)),
        floats: screen.floats(&bounds),
        is_value: false,
        picture: thumbnail(screen, &bounds, face.as_ref()),
        face,
        neighbours: vec![],
    };
    neighbours::add_to(&mut look, screen)?;
    Ok(look)
}

/// Of a wide button only the part with its words, which could not be read otherwise.
fn thumbnail(screen: &Screen, bounds: &Rect, face: Option<&Patch>) -> Frame {
    let words = face
        .filter(|face| bounds.contains(face.ink.centre()))
        .map_or(*bounds, |face| face.ink.grown(bounds.height()));
    let picture = screen.frame().cropped(&bounds.intersection(&words).grown(0.008 * screen.side()));
    let fitted = picture.size().fitted(THUMBNAIL);
    if fitted.width < picture.size().width { picture.resized(fitted) } else { picture }
}
