//! What a layout is made of, and when two such parts look alike.

use screen::Rect;

use crate::{Kind, Region, Screen, Style};

/// In shorter sides of the screen: by how much two edges may differ, and still be aligned.
pub(super) const SLACK: f32 = 0.015;

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub bounds: Rect,
    pub look: Look,
}

#[derive(Clone, Copy)]
pub(super) enum Look {
    Text(Style),
    /// An icon with no name, or a short number that passes for one.
    Sign(Style),
    /// A button or a field.
    Control,
    /// A glyph or a picture.
    Image,
    Card,
}

impl Part {
    pub(super) fn of(screen: &Screen, region: &Region) -> Self {
        // The detector takes some rows, cards and tabs for buttons or fields.
        let is_alone = || {
            !screen
                .line_boxes()
                .any(|line| region.bounds.contains(line.centre()) && !region.ink.contains(line.centre()))
        };
        let is_drawn = || screen.borders().surfaces.iter().any(|surface| surface.iou(&region.bounds) > 0.6);
        if region.bounds != region.ink && is_drawn() && is_alone() {
            return Self { bounds: region.bounds, look: Look::Control };
        }
        let look = match region.kind {
            Kind::Text => Look::Text(screen.style(&region.head())),
            Kind::Glyph if region.icon.sure.is_none() && !region.is_toggle() => {
                Look::Sign(screen.style(&region.ink))
            }
            Kind::Glyph | Kind::Picture => Look::Image,
        };
        Self { bounds: region.ink, look }
    }

    pub(super) fn card(bounds: Rect) -> Self {
        Self { bounds, look: Look::Card }
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self.look, Look::Text(_))
    }

    pub(super) fn looks_like(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|part| part.bounds.width().max(part.bounds.height()));
        match (&self.look, &other.look) {
            (Look::Text(own), Look::Text(theirs) | Look::Sign(theirs))
            | (Look::Sign(own), Look::Text(theirs)) => own.is_like(theirs),
            (Look::Image | Look::Sign(_), Look::Image | Look::Sign(_)) => {
                own.max(theirs) < 1.6 * own.min(theirs)
            }
            (Look::Control, Look::Control) | (Look::Card, Look::Card) => true,
            _ => false,
        }
    }

    /// Whether they look alike and stand in one column, as the first parts of a list's rows do.
    pub(super) fn repeats(&self, other: &Self, side: f32) -> bool {
        let offsets = [self.bounds.x0 - other.bounds.x0, self.bounds.centre().x - other.bounds.centre().x];
        self.looks_like(other) && offsets.iter().any(|offset| offset.abs() < SLACK * side)
    }

    /// How likely it is to open an item: a picture more than a bold title, and that more than plain text.
    pub(super) fn prominence(&self) -> f32 {
        match self.look {
            Look::Text(style) => 10.0 * style.stroke,
            Look::Image | Look::Sign(_) => self.bounds.height(),
            Look::Control | Look::Card => 0.0,
        }
    }
}

pub(super) fn bounds_of(parts: &[Part]) -> Rect {
    parts.iter().fold(parts[0].bounds, |all, part| all.union(&part.bounds))
}

/// The parts in order along one axis, cut wherever a gap runs right through them. `span` gives a box's two ends.
pub(super) fn cut(parts: &[Part], span: impl Fn(&Rect) -> (f32, f32)) -> Vec<Vec<Part>> {
    let mut sorted = parts.to_vec();
    sorted.sort_by(|a, b| span(&a.bounds).0.total_cmp(&span(&b.bounds).0));
    let (mut pieces, mut reach) = (Vec::<Vec<Part>>::new(), f32::MIN);
    for part in sorted {
        let (start, end) = span(&part.bounds);
        match pieces.last_mut().filter(|_| start < reach) {
            Some(piece) => piece.push(part),
            None => pieces.push(vec![part]),
        }
        reach = reach.max(end);
    }
    pieces
}
