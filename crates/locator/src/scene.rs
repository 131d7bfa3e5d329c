//! A frame with the things on it, whose text is read on demand.

use std::sync::{Arc, OnceLock};

use detector::DEFAULT_MIN_SCORE;
use screen::{Class, Element, Frame, Rect};

use crate::layout::{holds, is_next_line};
use crate::patch::Kind;
use crate::pixels::{Grey, lit_panel};
use crate::text::words;
use crate::things::{Thing, things};
use crate::{Error, Reader};

/// The reader makes letters of an icon too, but with less confidence than this.
pub(crate) const LEGIBLE: f32 = 0.8;

pub(crate) struct Scene<'a> {
    pub frame: Arc<Frame>,
    pub grey: Grey,
    /// Best first, down to faint ones.
    pub elements: Vec<Element>,
    pub things: Vec<Thing>,
    pub reader: Option<&'a Reader>,
    panel: OnceLock<Option<Rect>>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(frame: Arc<Frame>, mut elements: Vec<Element>, reader: Option<&'a Reader>) -> Self {
        // A list's row over a rule looks like an underlined field, but no field holds a switch.
        let is_toggle = |element: &&Element| element.class.has_state() && element.score >= DEFAULT_MIN_SCORE;
        let toggles = Vec::from_iter(elements.iter().filter(is_toggle).cloned());
        let is_a_row = |field: &Element| {
            toggles.iter().any(|toggle| toggle.score > field.score && holds(&field.bounds, &toggle.bounds))
        };
        elements.retain(|element| element.class != Class::TEXT_FIELD || !is_a_row(element));
        let grey = Grey::of(&frame);
        Self { things: things(&grey, &elements), frame, grey, elements, reader, panel: OnceLock::new() }
    }

    pub(crate) fn whole(&self) -> Rect {
        self.grey.whole()
    }

    /// The shorter side, which is the unit of all that depends on the resolution.
    pub(crate) fn side(&self) -> f32 {
        self.grey.width.min(self.grey.height) as f32
    }

    /// The lines of what is surely text.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &Rect> {
        self.things.iter().filter(|thing| thing.kind == Kind::Text).flat_map(|thing| &thing.lines)
    }

    /// The dialog, drawer or sheet that dims all else.
    pub(crate) fn panel(&self) -> Option<Rect> {
        *self.panel.get_or_init(|| lit_panel(&self.frame))
    }

    /// What these lines say. Nothing without a reader, or if any is not legible.
    pub(crate) fn text(&self, lines: &[Rect]) -> Result<Option<String>, Error> {
        let (Some(reader), mut parts) = (self.reader, vec![]) else { return Ok(None) };
        for line in lines {
            let reading = reader.line(&self.grey, line)?;
            if reading.confidence < LEGIBLE || reading.text.is_empty() {
                return Ok(None);
            }
            parts.push(reading.text);
        }
        Ok(Some(parts.join(" ")).filter(|text| !text.is_empty()))
    }

    /// What `thing` says, and where, if that could be `wanted`. A text may wrap into the things below.
    pub(crate) fn text_from(&self, thing: &Thing, wanted: &str) -> Result<Option<(Rect, String)>, Error> {
        let reader = self.reader.ok_or(Error::NoTextModel)?;
        if thing.kind == Kind::Glyph && wanted.trim().chars().count() > 4 {
            return Ok(None);
        }
        let below = |line: &Rect| self.lines().find(|next| is_next_line(line, next)).copied();
        let further = std::iter::successors(thing.lines.last().and_then(below), below);
        let (mut lines, mut shape) = (vec![], 0.0);
        for line in thing.lines.iter().copied().chain(further) {
            shape += line.width() / line.height();
            lines.push((line, lines.len() + 1 >= thing.lines.len() && words::could_fill(wanted, shape)));
        }
        let Some(last) = lines.iter().rposition(|(_, could_end)| *could_end) else { return Ok(None) };
        let (mut ink, mut text, mut best) = (thing.ink, String::new(), None::<(Rect, String)>);
        for (count, (line, _)) in (1..).zip(&lines[..=last]) {
            ink = ink.union(line);
            let reading = reader.line(&self.grey, line)?;
            if thing.kind == Kind::Glyph && reading.confidence < LEGIBLE {
                break;
            }
            text = format!("{text} {}", reading.text).trim().into();
            let is_better =
                |(_, best): &(Rect, String)| words::likeness(&text, wanted) > words::likeness(best, wanted);
            if count >= thing.lines.len() && best.as_ref().is_none_or(is_better) {
                best = Some((ink, text.clone()));
            }
            if words::same(&text, wanted) || !words::begins(wanted, &text) {
                break;
            }
        }
        Ok(best)
    }

    pub(crate) fn read_all_in(&self, bounds: &Rect) -> Result<String, Error> {
        let reader = self.reader.ok_or(Error::NoTextModel)?;
        let within = |line: &&Rect| {
            let shared = line.intersection(bounds);
            shared.height() > 0.6 * line.height() && shared.width() > 0.3 * line.height()
        };
        let cut = |line: &Rect| match holds(bounds, line) {
            true => *line,
            false => Rect::new(line.x0.max(bounds.x0), line.y0, line.x1.min(bounds.x1), line.y1),
        };
        let mut lines: Vec<_> = self.lines().filter(within).map(cut).collect();
        if lines.is_empty() {
            lines.extend(self.things.iter().flat_map(|thing| &thing.lines).filter(within).map(cut));
        }
        let inside = bounds.intersection(&self.whole());
        if lines.is_empty() && inside.area() > 0.0 && !self.grey.is_blank(&inside) {
            lines.push(inside);
        }
        lines.sort_by(|a, b| a.y0.total_cmp(&b.y0));
        let mut parts = vec![];
        for row in lines.chunk_by_mut(|a, b| b.centre().y < a.y1) {
            row.sort_by(|a, b| a.x0.total_cmp(&b.x0));
            for line in row {
                let reading = reader.line(&self.grey, line)?;
                // A doubtful word is better shown than dropped, but a doubtful letter is an icon.
                let counts = reading.confidence >= LEGIBLE || reading.text.chars().count() > 2;
                parts.extend(Some(reading.text).filter(|text| counts && !text.is_empty()));
            }
        }
        Ok(parts.join(" "))
    }
}
