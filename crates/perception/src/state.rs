//! Whether a region is enabled, selected or checked. Each answer is `None` where the pixels do not tell.

use screen::{Class, Rect};

use crate::{Colour, Kind, Region, Screen, Style};

/// As shares of the screen's full contrast. Secondary text lies just above the first two.
const MAX_DISABLED: f32 = 0.52;
const MIN_ENABLED: f32 = 0.58;
/// A coloured button that is faded by a third keeps this much.
const MIN_ENABLED_ON_COLOUR: f32 = 0.72;
/// A screen may have nothing but disabled text.
const MIN_FULL_CONTRAST: f32 = 170.0;

impl Screen {
    /// By whether it is greyed out.
    pub fn is_enabled(&self, region: &Region) -> Option<bool> {
        let content = self.content_of(region).filter(|content| !content.is_toggle())?;
        let (style, share) = self.strength(content);
        let is_coloured = style.ink.chroma().max(style.paper.chroma()) > 40.0;
        if share >= if is_coloured { MIN_ENABLED_ON_COLOUR } else { MIN_ENABLED } {
            return Some(true);
        }
        // A field's hint is as pale.
        (share <= MAX_DISABLED && !content.is(&Class::TEXT_FIELD)).then_some(false)
    }

    /// Whether it is as pale as a disabled control, or a field's hint.
    pub fn is_greyed(&self, region: &Region) -> bool {
        self.strength(region).1 <= MAX_DISABLED
    }

    /// Of the toggle that it is, or is the label of.
    pub fn is_checked(&self, region: &Region) -> Option<bool> {
        match self.toggles_of(region)[..] {
            [only] => only.on,
            _ => None,
        }
    }

    /// By whether it stands out among the tabs, chips or items that it is one of.
    pub fn is_selected(&self, region: &Region) -> Option<bool> {
        if !self.toggles_of(region).is_empty() {
            return self.is_checked(region);
        }
        let own = self.content_of(region)?;
        let (peers, is_row) = self.peers(own);
        let styles = Vec::from_iter(peers.iter().map(|peer| self.style(peer)));
        let sharers =
            |style: &Style| styles.iter().filter(|other| other.paper.distance(style.paper) < 6.0).count();
        let usual_paper = styles.iter().max_by_key(|style| sharers(style)).filter(|style| sharers(style) > 1);
        let each = |cue: &dyn Fn(&Style) -> f32| Vec::from_iter(styles.iter().map(cue));
        // Each cue with the difference that counts, and whether several may have it.
        let cues = [
            (each(&|style| style.paper.chroma()), 18.0, true),
            (each(&|style| usual_paper.map_or(0.0, |usual| usual.paper.distance(style.paper))), 9.0, false),
            (each(&|style| style.ink.chroma()), 50.0, true),
            (
                peers.iter().zip(&styles).map(|(peer, style)| self.indicator(peer, style)).collect(),
                80.0,
                false,
            ),
            (each(&Style::contrast), 45.0, false),
        ];
        // In a list, a red or a pale item is no sign of a choice.
        cues[..if is_row { cues.len() } else { 2 }].iter().find_map(|(values, difference, may_be_several)| {
            let (low, high) = values
                .iter()
                .fold((f32::MAX, f32::MIN), |(low, high), &value| (low.min(value), high.max(value)));
            let has_it = |value: &f32| *value > low.midpoint(high);
            let is_telling = high - low > *difference
                && (*may_be_several || values.iter().copied().filter(has_it).count() == 1);
            is_telling.then(|| has_it(&values[0]))
        })
    }

    /// Its style, and its contrast as a share of the screen's full one.
    fn strength(&self, region: &Region) -> (Style, f32) {
        let style = self.style(&region.head());
        (style, style.contrast() / self.full_contrast().max(MIN_FULL_CONTRAST))
    }

    /// The text or the glyph that a bare box holds.
    fn content_of<'a>(&'a self, region: &'a Region) -> Option<&'a Region> {
        let held = self
            .regions()
            .iter()
            .filter(|other| !other.lines.is_empty() && region.bounds.contains(other.ink.centre()));
        match region.kind {
            Kind::Picture => None,
            _ if !region.lines.is_empty() => Some(region),
            _ => held.min_by_key(|other| other.kind != Kind::Text),
        }
    }

    /// `own` and its like, and whether they are side by side. Otherwise they are one under another.
    fn peers(&self, own: &Region) -> (Vec<Rect>, bool) {
        let (ink, ascent) = (own.head(), self.style(&own.head()).ascent);
        let is_like = |other: &&Region| {
            other.kind == own.kind
                && !other.is_detail
                && !other.ink.contains(ink.centre())
                && self.layer_at(other.ink.centre()) == self.layer_at(ink.centre())
                && (0.75..1.33).contains(&(self.style(&other.head()).ascent / ascent))
        };
        let with = |is_placed: &dyn Fn(&Rect) -> bool| {
            let others = self.regions().iter().filter(|other| is_placed(&other.head())).filter(is_like);
            Vec::from_iter([ink].into_iter().chain(others.map(Region::head)))
        };
        let row = with(&|other| (other.centre().y - ink.centre().y).abs() < 0.5 * ink.height());
        // A name and its value are side by side too, but at the two edges.
        let is_spread = |row: &[Rect]| {
            row.iter().any(|one| one.x0 < 0.2 * self.side())
                && row.iter().any(|one| one.x1 > 0.87 * self.whole().x1)
        };
        match row.len() > 2 || row.len() == 2 && !is_spread(&row) {
            true => (row, true),
            false => (with(&|other| (other.x0 - ink.x0).abs() < 0.01 * self.side()), false),
        }
    }

    /// The contrast of the bar that underlines a chosen tab.
    fn indicator(&self, ink: &Rect, style: &Style) -> f32 {
        let (top, x, reach) = (ink.y1 + 2.0, ink.centre().x, 0.5 * ink.height());
        let rows = (0..(2.0 * ink.height()) as usize).map(|row| top + row as f32);
        let rows = rows.take_while(|&y| y < self.whole().y1 - 1.0);
        rows.map(|y| {
            Colour::of(self.frame(), &Rect::new(x - reach, y, x + reach, y + 1.0)).distance(style.paper)
        })
        .fold(0.0, f32::max)
    }
}
