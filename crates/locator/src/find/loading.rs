//! Tells a page that has yet to come. What is not on such a page is not known to be absent.

use std::sync::LazyLock;

use regex::Regex;
use screen::Rect;

use crate::layout::{holds, padded};
use crate::passage::{self, TextLine};
use crate::pixels::placeholders;
use crate::scene::Scene;
use crate::text::typography::{plain_text, unaccented};
use crate::{Doubt, Error};

/// In fractions of the height: between the phone's own bars, and the top of an app's tabs.
const BODY: std::ops::Range<f32> = 0.04..0.96;
const TAB_BAR: f32 = 0.88;
/// A splash screen has a logo, and perhaps a spinner.
const MAX_SPLASH_THINGS: usize = 2;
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

pub(super) fn doubt(scene: &Scene, lines: &[TextLine]) -> Option<Doubt> {
    let things = scene.things.iter().filter(|thing| !thing.is_detail && is_in_body(scene, &thing.ink));
    let says_to_wait = |line: &TextLine| {
        WAITING.is_match(&unaccented(&plain_text(line.text())).collect::<String>().to_lowercase())
    };
    if lines.iter().any(says_to_wait) || has_skeleton(scene) {
        Some(Doubt::Loading)
    } else {
        (texts(scene).next().is_none() && things.count() <= MAX_SPLASH_THINGS).then_some(Doubt::Blank)
    }
}

pub(crate) fn is_bare(scene: &Scene) -> bool {
    texts(scene).filter(|line| line.centre().y < TAB_BAR * scene.whole().y1).count() < 2
}

pub(crate) fn is_content(scene: &Scene, area: &Rect) -> Result<bool, Error> {
    let is_video = area.width() > MIN_VIDEO[0] * scene.side() && area.height() > MIN_VIDEO[1] * scene.side();
    if !is_in_body(scene, area) || is_video && !is_bare(scene) {
        return Ok(true);
    }
    let is_clock = |line: &TextLine| {
        let (height, text) = (line.bounds.height(), line.text());
        line.is_legible()
            && text.chars().filter(|sign| sign.is_alphanumeric()).count() > 1
            && !text.ends_with('%')
            && holds(&padded(&line.bounds, height, 0.5 * height), area)
    };
    Ok(passage::lines(scene, area)?.iter().any(is_clock))
}

fn is_in_body(scene: &Scene, area: &Rect) -> bool {
    BODY.contains(&(area.centre().y / scene.whole().y1))
}

/// Without bars that only have the shape of a line.
fn texts<'a>(scene: &'a Scene) -> impl Iterator<Item = &'a Rect> {
    let has_letters = |line: &Rect| !scene.grey.is_blank(&line.grown(-0.25 * line.height()));
    scene.lines().filter(move |line| is_in_body(scene, line) && has_letters(line))
}

/// Grey bars one under another. Empty fields and progress bars have their labels between them.
fn has_skeleton(scene: &Scene) -> bool {
    let mut bars = placeholders(&scene.grey);
    bars.sort_by(|a, b| a.y0.total_cmp(&b.y0));
    bars.dedup_by(|next, bar| next.centre().y < bar.y1);
    bars.windows(MIN_SKELETON_BARS).any(|stack| {
        let rows = stack[0].y0..stack[MIN_SKELETON_BARS - 1].y1;
        !texts(scene).any(|line| rows.contains(&line.centre().y))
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
