//! Tells a page that has yet to come. What is not on such a page is not known to be absent.

use std::sync::LazyLock;

use regex::Regex;
use screen::{Rect, Size};

use crate::layout::{holds, padded};
use crate::text::typography::{plain_text, unaccented};
use crate::{Error, Screen, TextLine};

/// In fractions of the height: between the phone's own bars, the bottom of an app's title bar, and the top of its tabs.
const BODY: std::ops::Range<f32> = 0.04..0.96;
const TITLE_BAR: f32 = 0.14;
const TAB_BAR: f32 = 0.88;
/// A splash screen has a logo, and perhaps a spinner.
const MAX_SPLASH_REGIONS: usize = 2;
const MIN_SKELETON_BARS: usize = 3;
/// In shorter sides of the screen. What moves and is larger is a video or a banner, and no spinner.
const MIN_VIDEO: [f32; 2] = [0.35, 0.18];

/// A whole line in small letters: a word for waiting, or a few words of something going on and then dots.
static WAITING: LazyLock<Regex> = LazyLock::new(|| {
    let phrases = "loading|please ?wait|(just a|one) (moment|second)|ladt|(wird )?geladen|bitte warten|chargement( en cours)?\
        |veuillez patienter|cargando|carregando|aguarde|caricamento( in corso)?|attend(i|ere)";
    let unspaced = "加载中|正在加载|載入中|请稍[候后等]|読み込み中|読込中|お待ちくた";
    let going_on = r"\w+(ing|ando|endo)( [\w']+){0,3}|.{0,20}(en cours|in corso|wird \w+|中)|正在.{0,12}";
    let pattern = format!(
        r"^(\S )?\W*({phrases})[\W\d]*$|^\W*({phrases})\b.*(\.\.\.|%)\W*$|please ?wait|{unspaced}|^({going_on}) ?\.\.\.$"
    );
    Regex::new(&pattern).expect("the pattern is fixed")
});

/// Why a page has yet to come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unready {
    Blank,
    Loading,
}

impl Screen {
    /// This reads the whole screen.
    pub fn unready(&self) -> Result<Option<Unready>, Error> {
        let regions =
            self.regions().iter().filter(|region| !region.is_detail && is_in_body(self, &region.ink));
        let says_to_wait = |line: &TextLine| {
            WAITING.is_match(&unaccented(&plain_text(line.text())).collect::<String>().to_lowercase())
        };
        Ok(if self.lines()?.iter().any(says_to_wait) || has_skeleton(self) {
            Some(Unready::Loading)
        } else {
            (texts(self).next().is_none() && regions.count() <= MAX_SPLASH_REGIONS).then_some(Unready::Blank)
        })
    }

    /// Whether there is no more than a title, as on an empty list, or on one that has yet to come.
    pub fn is_bare(&self) -> bool {
        texts(self).filter(|line| line.centre().y < TAB_BAR * self.whole().y1).count() < 2
    }

    /// Whether all between the title bar and the tabs is a single colour.
    pub fn is_empty(&self) -> bool {
        const NOISE: u8 = 12;
        let Rect { x1, y1, .. } = self.whole();
        let body = self.frame().cropped(&Rect::new(0.03 * x1, TITLE_BAR * y1, 0.97 * x1, TAB_BAR * y1));
        let cells = body.resized(Size::new(48, 96));
        let first = &cells.rgb()[..3];
        cells.rgb().iter().zip(first.iter().cycle()).all(|(value, first)| value.abs_diff(*first) <= NOISE)
    }

    /// Whether motion in `area` is that of a video or a clock, and so no sign of loading.
    pub fn is_content(&self, area: &Rect) -> Result<bool, Error> {
        let is_video =
            area.width() > MIN_VIDEO[0] * self.side() && area.height() > MIN_VIDEO[1] * self.side();
        if !is_in_body(self, area) || is_video && !self.is_bare() {
            return Ok(true);
        }
        let is_clock = |line: &TextLine| {
            let (height, text) = (line.bounds.height(), line.text());
            line.is_legible()
                && text.chars().filter(|sign| sign.is_alphanumeric()).count() > 1
                && !text.ends_with('%')
                && holds(&padded(&line.bounds, height, 0.5 * height), area)
        };
        Ok(self.lines_in(area)?.iter().any(is_clock))
    }
}

fn is_in_body(screen: &Screen, area: &Rect) -> bool {
    BODY.contains(&(area.centre().y / screen.whole().y1))
}

/// Without bars that only have the shape of a line.
fn texts(screen: &Screen) -> impl Iterator<Item = &Rect> {
    let has_letters = |line: &Rect| !screen.grey().is_blank(&line.grown(-0.25 * line.height()));
    screen.line_boxes().filter(move |line| is_in_body(screen, line) && has_letters(line))
}

/// Grey bars one under another. Empty fields and progress bars have their labels between them.
fn has_skeleton(screen: &Screen) -> bool {
    let mut bars = screen.borders().placeholders.clone();
    bars.sort_by(|a, b| a.y0.total_cmp(&b.y0));
    bars.dedup_by(|next, bar| next.centre().y < bar.y1);
    bars.windows(MIN_SKELETON_BARS).any(|stack| {
        let rows = stack[0].y0..stack[MIN_SKELETON_BARS - 1].y1;
        !texts(screen).any(|line| rows.contains(&line.centre().y))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_of_waiting_are_told_from_other_words() {
        for line in
            ["loading", "c loading", "loading 45%", "loading your orders...", "signing in...", "加载中"]
        {
            assert!(WAITING.is_match(line), "{line}");
        }
        for line in
            ["loading dock", "search...", "meeting with the whole of the new...", "downloading is free"]
        {
            assert!(!WAITING.is_match(line), "{line}");
        }
    }
}
