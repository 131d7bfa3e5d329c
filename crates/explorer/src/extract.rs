//! Groups a screen's parts into controls. A list row is one control, and so is a switch with its label.

use screen::{Class, Rect};

use crate::controls::{Control, Cue, Kind, VisibleControl};
use crate::risk::{self, Tally};
use crate::structure::{Part, Structure, TAB_BAR, TITLE_BAR};
use crate::words::{has_word, says};

/// In fractions of the width. A smaller picture may be a menu's icon.
const THUMBNAIL: f32 = 0.11;
/// A longer text that stands alone is prose.
const MAX_LINK_BYTES: usize = 40;
/// A page with fewer unknown words may have just a name or two.
const MIN_FOREIGN_WORDS: usize = 3;

/// In fractions of the width.
const RAIL: f32 = 0.27;
const MIN_RAIL_TABS: usize = 3;

const ASKS_TO_HOLD: [&str; 6] =
    ["long press", "long tap", "press and hold", "tap and hold", "touch and hold", "hold to"];

/// If `reads` is set, unreadable text is never touched, since it could say anything.
pub(crate) fn controls(structure: &Structure, reads: bool) -> Vec<VisibleControl> {
    let page = Page(structure);
    let mut all: Vec<_> = structure.parts.iter().filter_map(|part| page.control(part, reads)).collect();
    let places: Vec<_> = all.iter().map(|seen| seen.bounds).collect();
    let is_foreign = reads && page.is_foreign();
    for VisibleControl { control, bounds, .. } in &mut all {
        // On a page of a known language, an unknown word in a row or over a field is most likely a name.
        let is_command = matches!(control.kind, Kind::Button | Kind::Text);
        let is_known = Tally::of(&control.label).is_known();
        control.is_foreign = match is_foreign {
            true => control.kind != Kind::Up && !(is_known && has_word(&control.label)),
            false => is_command && !is_known,
        };
        control.is_segment = places.iter().filter(|other| in_one_row(other, bounds)).count() >= 3;
    }
    let held = page.to_hold(&all);
    let carousels = structure.carousels.iter().map(|strip| page.swiped(Kind::Carousel, strip));
    let handle = structure.handle.map(|handle| page.swiped(Kind::Handle, &handle));
    all.into_iter().chain(held).chain(carousels).chain(handle).collect()
}

struct Page<'a>(&'a Structure);

impl<'a> Page<'a> {
    fn control(&self, part: &'a Part, reads: bool) -> Option<VisibleControl> {
        let around = self.container(part);
        let (mut entry, mut bounds) = (String::new(), part.bounds);
        let (kind, label) = match () {
            _ if part.class.has_state() => (toggle_kind(&part.class), self.name_of_toggle(part)),
            _ if part.is(&Class::TEXT_FIELD) => {
                let inside = self.texts_in(part).next();
                entry = [part].into_iter().chain(inside).map(|part| part.text.as_str()).collect();
                let is_field =
                    bounds.width() > 0.25 * self.0.width() && bounds.height() > 0.06 * self.0.width();
                (is_field.then_some(Kind::Field)?, self.caption_of_field(part).or(inside))
            }
            _ if part.is(&Class::TEXT) => (self.kind_of_text(part).filter(|_| around.is_none())?, Some(part)),
            _ if part.is(&Class::ICON) || part.is(&Class::IMAGE) => {
                let is_its_own = around.is_none_or(|around| around.is(&Class::TEXT_FIELD));
                (self.kind_of_glyph(part).filter(|_| is_its_own)?, None)
            }
            _ => {
                let words = self.texts_in(part).next();
                bounds = words.map_or(bounds, |words| words.bounds);
                (self.kind_of_button(part, words)?, words)
            }
        };
        let is_wide_button = kind == Kind::Button && part.bounds.width() > 2.2 * part.bounds.height();
        let is_unread = label.map_or(is_wide_button, |label| label.text.is_empty());
        let is_named_by_a_value = part.class.has_state() && label.is_some_and(|label| !has_word(&label.text));
        if reads && (is_unread && kind != Kind::Field || is_named_by_a_value) {
            return None;
        }
        let is_greyed = label.is_some_and(|label| label.is_greyed);
        let is_selected = label.is_some_and(|label| label.is_selected);
        let words_at = label.map_or(bounds, |label| label.bounds).centre().x;
        let (label, (width, height)) =
            (label.map(|label| label.text.clone()).unwrap_or_default(), (self.0.width(), self.0.height()));
        let is_thumbnail = |other: &Part| {
            other.is(&Class::IMAGE) && other.bounds.height() > THUMBNAIL * width && is_beside(other, part)
        };
        let is_its_chevron = |other: &Part| {
            other.is_icon("forward") && other.bounds.x0 > part.bounds.x1 && is_beside(part, other)
        };
        let has_chevron = !label.is_empty() && self.0.parts.iter().any(is_its_chevron);
        let icon = part.icon.clone().filter(|_| label.is_empty());
        let control = Control {
            context: self.context(part, &label),
            agrees_to: match matches!(kind, Kind::Button | Kind::Text) && risk::agrees(&label) {
                true => self.statements().filter(|text| *text != label).map(String::from).collect(),
                false => vec![],
            },
            label,
            at: [bounds.centre().x / width, bounds.centre().y / height],
            words_at: words_at / width,
            left: part.bounds.x0 / width,
            height: part.bounds.height() / height,
            is_pictured: kind == Kind::Picture || self.0.parts.iter().any(is_thumbnail),
            is_greyed,
            is_selected,
            icon,
            may_be: part.may_be.clone(),
            cue: if has_chevron { Cue::Chevron } else { part.cue },
            ..Control::bare(kind)
        };
        Some(VisibleControl { control, bounds, entry, on: part.on })
    }

    /// If the page asks for a long press: the first row of its list, or else the words that ask.
    fn to_hold(&self, all: &[VisibleControl]) -> Option<VisibleControl> {
        let asking = self.texts().find(|text| ASKS_TO_HOLD.iter().any(|phrase| says(&text.text, phrase)))?;
        let is_row = |seen: &&VisibleControl| seen.control.kind == Kind::Row || seen.control.cue == Cue::Item;
        let seen = all.iter().find(is_row).or(all.iter().find(|seen| seen.control.label == asking.text))?;
        // "Hold to delete" tells what the press does.
        let context = [&seen.control.context[..], std::slice::from_ref(&asking.text)].concat();
        Some(VisibleControl {
            control: Control { is_held: true, context, ..seen.control.clone() },
            ..seen.clone()
        })
    }

    fn swiped(&self, kind: Kind, strip: &Rect) -> VisibleControl {
        let on_it = self.texts().filter(|text| in_one_row(&text.bounds, strip) && !text.text.is_empty());
        let control = Control {
            at: [0.5, strip.centre().y / self.0.height()],
            context: on_it.map(|text| text.text.clone()).collect(),
            ..Control::bare(kind)
        };
        VisibleControl { control, bounds: *strip, entry: String::new(), on: None }
    }

    fn texts(&self) -> impl Iterator<Item = &'a Part> + Clone + use<'a> {
        self.0.parts.iter().filter(|part| part.is(&Class::TEXT))
    }

    /// What cannot be read counts as unknown.
    fn is_foreign(&self) -> bool {
        let tally = |part: &Part| {
            if part.text.is_empty() { Tally { known: 0, unknown: 1 } } else { Tally::of(&part.text) }
        };
        let (known, unknown) = self
            .texts()
            .map(tally)
            .fold((0, 0), |(known, unknown), own| (known + own.known, unknown + own.unknown));
        unknown >= MIN_FOREIGN_WORDS && unknown > known
    }

    /// The page's title, sentences and price labels.
    fn statements(&self) -> impl Iterator<Item = &'a str> {
        let has_price = |text: &Part| {
            self.texts().any(|other| in_one_row(&other.bounds, &text.bounds) && risk::has_price(&other.text))
        };
        let free = self.texts().filter(|text| self.container(text).is_none());
        let said = free.filter(move |text| is_prose(text) || has_price(text));
        self.0.title().into_iter().chain(said).map(|text| text.text.as_str())
    }

    fn texts_in(&self, around: &'a Part) -> impl Iterator<Item = &'a Part> + use<'a> {
        self.texts().filter(|text| around.holds(text))
    }

    /// The button or field that contains `part`.
    fn container(&self, part: &Part) -> Option<&'a Part> {
        let is_plain =
            |class: &Class| class.has_state() || [Class::TEXT, Class::ICON, Class::IMAGE].contains(class);
        self.0
            .parts
            .iter()
            .find(|other| !is_plain(&other.class) && !std::ptr::eq(*other, part) && other.holds(part))
    }

    fn name_of_toggle(&self, toggle: &Part) -> Option<&'a Part> {
        let is_in_row =
            |text: &&Part| in_one_row(&text.bounds, &toggle.bounds.grown(0.3 * toggle.bounds.height()));
        let away = |text: &Part| -text.bounds.intersection(&toggle.bounds).width();
        self.texts()
            .filter(is_in_row)
            .reduce(|best, next| if away(next) < 0.5 * away(best) { next } else { best })
    }

    /// The text directly above `field`.
    fn caption_of_field(&self, field: &Part) -> Option<&'a Part> {
        self.texts().find(|text| {
            let gap = field.bounds.y0 - text.bounds.centre().y;
            (-0.3..1.5).contains(&(gap / text.bounds.height()))
                && (text.bounds.x0 - field.bounds.x0).abs() < 0.06 * self.0.width()
                && !self.0.title().is_some_and(|title| std::ptr::eq(title, *text))
        })
    }

    fn kind_of_text(&self, text: &'a Part) -> Option<Kind> {
        let is_it = |other: Option<&Part>| other.is_some_and(|other| std::ptr::eq(other, text));
        let names = |part: &Part| {
            part.class.has_state() && is_it(self.name_of_toggle(part))
                || part.is(&Class::TEXT_FIELD) && is_it(self.caption_of_field(part))
        };
        let glyphs = || self.0.parts.iter().filter(|part| part.is(&Class::ICON) || part.is(&Class::IMAGE));
        let lead = glyphs().find(|glyph| self.leads(glyph, text));
        let is_second_line = |above: &Part| {
            above.bounds.centre().y < text.bounds.y0
                && (above.bounds.x0 - text.bounds.x0).abs() < text.bounds.height()
                && (text.bounds.y0 - above.bounds.y1 < 0.9 * text.bounds.height()
                    || lead.is_some_and(|lead| self.leads(lead, above)))
        };
        let is_value = !text.text.is_empty() && !has_word(&text.text);
        let is_title = self.0.panel.is_none() && is_it(self.0.title());
        if is_value || is_title || self.0.parts.iter().any(names) || self.texts().any(is_second_line) {
            return None;
        }
        let is_captioned = glyphs().any(|glyph| captions(text, glyph));
        match () {
            // It is the label of the way back, which is a control already.
            _ if self.0.labels_the_way_back(text) => None,
            _ if is_captioned && text.bounds.y0 > TAB_BAR * self.0.height() => Some(Kind::Tab),
            _ if text.bounds.x1 < RAIL * self.0.width() && self.is_on_a_rail(text) => Some(Kind::Tab),
            _ if lead.is_some() => Some(Kind::Row),
            _ => (!is_prose(text)).then_some(Kind::Text),
        }
    }

    /// A rail is a tab bar down the left edge: a column of captioned icons, with no others level with them.
    fn is_on_a_rail(&self, text: &Part) -> bool {
        let is_captioned =
            |text: &&Part| self.0.parts.iter().any(|glyph| !glyph.is(&Class::TEXT) && captions(text, glyph));
        let (left, others): (Vec<_>, Vec<_>) =
            self.texts().filter(is_captioned).partition(|own| own.bounds.x1 < RAIL * self.0.width());
        let is_a_grid =
            others.iter().any(|other| left.iter().any(|own| in_one_row(&other.bounds, &own.bounds)));
        // The detector may have missed this one's icon.
        let is_in_line =
            |own: &&&Part| (own.bounds.centre().x - text.bounds.centre().x).abs() < 0.01 * self.0.width();
        left.iter().filter(is_in_line).count() >= MIN_RAIL_TABS && !is_a_grid
    }

    fn kind_of_glyph(&self, glyph: &Part) -> Option<Kind> {
        let (Rect { x1, y1, .. }, shape) = (glyph.bounds, glyph.bounds.width() / glyph.bounds.height());
        if self.0.is_top_left(glyph) {
            let leads_back = glyph.icon.is_none() || glyph.is_icon("back") || glyph.is_icon("close");
            return Some(if leads_back { Kind::Up } else { Kind::Icon });
        }
        if glyph.is_icon("menu") && y1 < TITLE_BAR * self.0.height() {
            return Some(Kind::Icon);
        }
        let right = self.0.panel.map_or(self.0.width(), |panel| panel.x1);
        let ends_a_row = x1 > 0.8 * right && self.texts().any(|text| is_beside(glyph, text));
        let is_chevron = ends_a_row
            && y1 > TITLE_BAR * self.0.height()
            && (glyph.is_icon("forward") || glyph.icon.is_none() && (0.45..0.8).contains(&shape));
        let is_part_of = |text: &Part| {
            let overlaps = glyph.bounds.intersection(&text.bounds).area() > 0.0 && !glyph.is(&Class::IMAGE);
            overlaps || self.leads(glyph, text) || captions(text, glyph)
        };
        // This happens where a list's first row has scrolled half out of view.
        let is_over_a_lead = |other: &Part| {
            (other.bounds.x0 - glyph.bounds.x0).abs() < 0.02 * self.0.width()
                && (other.bounds.x1 - x1).abs() < 0.02 * self.0.width()
                && self.texts().any(|text| self.leads(other, text))
        };
        let is_spare = is_chevron || self.texts().any(is_part_of) || self.0.parts.iter().any(is_over_a_lead);
        (!is_spare).then_some(if glyph.is(&Class::IMAGE) { Kind::Picture } else { Kind::Icon })
    }

    fn kind_of_button(&self, button: &Part, words: Option<&Part>) -> Option<Kind> {
        let mut inside = self.0.parts.iter().filter(|part| button.holds(part));
        let is_captioned = words.is_some_and(|words| inside.clone().any(|glyph| captions(words, glyph)));
        match () {
            _ if inside.any(|part| part.class.has_state()) => None,
            _ if is_captioned && button.bounds.y0 > TAB_BAR * self.0.height() => Some(Kind::Tab),
            _ if words.is_none() && button.bounds.width() < 1.5 * button.bounds.height() => {
                self.kind_of_glyph(button)
            }
            _ => Some(Kind::Button),
        }
    }

    /// Whether `glyph` is the leading icon of the row of `text`.
    fn leads(&self, glyph: &Part, text: &Part) -> bool {
        let gap = (text.bounds.x0 - glyph.bounds.x1) / self.0.width();
        is_beside(glyph, text) && (0.0..0.12).contains(&gap) && (has_word(&text.text) || text.text.is_empty())
    }

    /// The other texts that a tap may act on: none for a button, the row's for anything else, and the question for an
    /// answer.
    fn context(&self, part: &'a Part, label: &str) -> Vec<String> {
        // Further down, a cross may remove its row.
        let is_on_top =
            self.0.parts.iter().all(|other| other.bounds.y1 > part.bounds.y0 - part.bounds.height());
        let navigates = is_on_top && ["back", "close", "menu"].iter().any(|name| part.is_icon(name));
        if navigates || risk::declines(label, self.texts().map(|text| text.text.as_str())) {
            return vec![];
        }
        let is_agreeing = risk::agrees(label);
        let is_dialog = self.0.panel.is_some_and(|panel| panel.height() < 0.6 * self.0.height());
        let asks = self.texts().any(|text| text.text.contains(['?', '？']));
        let is_question = |text: &Part| {
            is_agreeing && (self.0.panel.is_some() || text.text.contains(['?', '？'])) || is_dialog && asks
        };
        let is_in_its_row = |text: &Part| {
            let reach = text.bounds.grown(1.2 * text.bounds.height().min(part.bounds.height()));
            let is_near = is_beside(part, text) || reach.intersection(&part.bounds).area() > 0.0;
            is_near && !part.is(&Class::BUTTON) && self.container(text).is_none()
        };
        let is_free_question = |text: &Part| is_question(text) && self.container(text).is_none();
        let near = self.texts().filter(|text| part.holds(text) || is_in_its_row(text));
        let all =
            near.chain(self.texts().filter(|text| is_free_question(text))).map(|text| text.text.clone());
        all.filter(|text| !text.is_empty() && text != label).collect()
    }
}

fn is_prose(text: &Part) -> bool {
    text.wraps || text.text.chars().count() > MAX_LINK_BYTES || text.text.ends_with(['.', '?', '。', '？'])
}

fn toggle_kind(class: &Class) -> Kind {
    match () {
        _ if *class == Class::SWITCH => Kind::Switch,
        _ if *class == Class::CHECK_BOX => Kind::CheckBox,
        _ => Kind::Radio,
    }
}

fn in_one_row(a: &Rect, b: &Rect) -> bool {
    a.intersection(b).height() > 0.5 * a.height().min(b.height())
}

fn is_beside(a: &Part, b: &Part) -> bool {
    in_one_row(&a.bounds, &b.bounds) && a.bounds.intersection(&b.bounds).width() <= 0.0
}

/// Whether `text` stands right under the middle of `glyph`.
fn captions(text: &Part, glyph: &Part) -> bool {
    let (words, glyph) = (text.bounds, glyph.bounds);
    (words.centre().x - glyph.centre().x).abs() < words.height()
        && (0.0..2.2).contains(&((words.y0 - glyph.y1) / words.height()))
}

#[cfg(test)]
mod tests {
    use screen::Size;

    use super::*;

    fn page(lines: &[&str]) -> Structure {
        let line = |(index, text): (usize, &&str)| {
            let top = 200.0 + 100.0 * index as f32;
            let bounds = Rect::new(20.0, top, 200.0, top + 20.0);
            Part {
                text: (*text).into(),
                cue: if index > 0 { Cue::Item } else { Cue::None },
                ..Part::new(Class::TEXT, bounds)
            }
        };
        let (size, parts) = (Size::new(400, 1000), lines.iter().enumerate().map(line).collect());
        Structure {
            size,
            panel: None,
            floor: 1000.0,
            parts,
            is_blank: false,
            carousels: vec![],
            handle: None,
        }
    }

    #[test]
    fn a_row_is_held_only_where_the_page_asks_and_not_to_delete_it() {
        let held = |hint| {
            controls(&page(&[hint, "Work", "Home"]), true).into_iter().find(|seen| seen.control.is_held)
        };
        let is_forbidden =
            |hint| crate::Rules::default().forbids_control("Lists", &held(hint).unwrap().control);
        assert!(held("Your lists").is_none());
        assert_eq!(held("Long press for more").unwrap().control.label, "Work");
        assert!(is_forbidden("Hold to delete") && !is_forbidden("Long press for more"));
    }

    #[test]
    fn a_carousel_is_swiped_left_and_a_handle_up() {
        let strip = |y: f32| Rect::new(0.0, y - 5.0, 400.0, y + 5.0);
        let page =
            Structure { carousels: vec![strip(500.0)], handle: Some(strip(800.0)), ..page(&["Offers"]) };
        let strokes = Vec::from_iter(controls(&page, true).iter().filter_map(VisibleControl::stroke));
        assert_eq!(strokes, [[[0.8, 0.5], [0.2, 0.5]], [[0.5, 0.8], [0.5, 0.4]]]);
    }
}
