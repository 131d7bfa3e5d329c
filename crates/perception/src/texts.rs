//! What a region says, and where given words are. Reading is slow, so only the lines that matter are read.

use screen::{Class, Rect};

use crate::layout::{gaps, holds, is_next_line};
use crate::lines::{MIN_CONFIDENCE, letters, passages};
use crate::text::phrase::Phrase;
use crate::{Error, Kind, Region, Screen, TextLine, words};

/// Where some words are, or may be.
pub struct Mention {
    /// Its ink is that of the words, and its bounds are those of their lines.
    pub region: Region,
    /// All that their lines say.
    pub said: String,
    /// Otherwise it is a near miss, which may be the words misread or cut short.
    pub is_exact: bool,
    /// Their lines have no other words.
    pub is_whole: bool,
}

impl Screen {
    /// What these lines say. Nothing without a text model, or if any is not legible.
    pub fn text(&self, lines: &[Rect]) -> Result<Option<String>, Error> {
        let mut parts = vec![];
        for line in lines {
            let line = self.line(*line)?;
            if !line.is_legible() {
                return Ok(None);
            }
            parts.push(line.reading.text);
        }
        Ok(Some(parts.join(" ")).filter(|text| !text.is_empty()))
    }

    /// What `region` says, if that could be `wanted`. A text may wrap into the regions below, which it then takes in.
    pub fn text_like(&self, region: &Region, wanted: &str) -> Result<Option<(Region, String)>, Error> {
        self.reader()?;
        if region.kind == Kind::Glyph && wanted.trim().chars().count() > 4 {
            return Ok(None);
        }
        let (mut lines, mut shape) = (vec![], 0.0);
        for line in region.lines.iter().copied().chain(self.lines_after(region)) {
            shape += line.width() / line.height();
            lines.push((line, lines.len() + 1 >= region.lines.len() && words::could_fill(wanted, shape)));
        }
        let Some(last) = lines.iter().rposition(|(_, could_end)| *could_end) else { return Ok(None) };
        let (screen, mut so_far) = (self.in_script_of(wanted), Region { lines: vec![], ..region.clone() });
        let (mut text, mut best) = (String::new(), None::<(Region, String)>);
        for &(line, _) in &lines[..=last] {
            so_far.take_in(line);
            let line = screen.line(line)?;
            if region.kind == Kind::Glyph && !line.is_legible() {
                break;
            }
            text = format!("{text} {}", line.text()).trim().into();
            let is_better =
                |(_, best): &(Region, String)| words::likeness(&text, wanted) > words::likeness(best, wanted);
            if so_far.lines.len() >= region.lines.len() && best.as_ref().is_none_or(is_better) {
                best = Some((so_far.clone(), text.clone()));
            }
            if words::same(&text, wanted) || !words::begins(wanted, &text) {
                break;
            }
        }
        Ok(best)
    }

    /// Every text that can be read: each region, each with the lines that it may wrap into, and each run.
    pub fn texts(&self) -> Result<Vec<(Region, String)>, Error> {
        self.reader()?;
        let mut texts = vec![];
        for region in
            self.regions().iter().filter(|region| region.icon.sure.is_none() || region.kind == Kind::Text)
        {
            let (mut so_far, mut further) = (region.clone(), self.lines_after(region));
            while let Some(text) = self.text(&so_far.lines)? {
                texts.push((so_far.clone(), text));
                let Some(line) = further.next() else { break };
                so_far.take_in(line);
            }
        }
        for run in self.runs().iter().filter(|run| run.shares_a_line()) {
            texts.extend(self.text_of_run(run)?.map(|text| (self.region_of(run.boxes()), text)));
        }
        Ok(texts)
    }

    /// Every place of `text` within any other. With `cuts_words`, it need not be whole words. This reads the whole screen.
    pub fn mentions(&self, text: &str, cuts_words: bool) -> Result<Vec<Mention>, Error> {
        self.reader()?;
        let (phrase, mut mentions) = (Phrase::new(text, cuts_words), vec![]);
        for passage in passages(&self.in_script_of(text).lines()?) {
            let (letters, places) = letters(&passage);
            for found in phrase.find(&letters) {
                let own = &places[found.letters.clone()];
                let on = own[0].0..=own[own.len() - 1].0;
                let is_another_word = |at: usize| {
                    on.contains(&places[at].0)
                        && !found.letters.contains(&at)
                        && letters[at].sign.is_alphanumeric()
                };
                let span = |part: &[(usize, f32)]| passage[part[0].0].span(part.iter().map(|(_, x)| *x));
                let region = self.region_of(own.chunk_by(|a, b| a.0 == b.0).map(span).collect());
                let bounds = passage[on.clone()].iter().fold(region.ink, |all, line| all.union(&line.bounds));
                mentions.push(Mention {
                    region: Region { bounds, ..region },
                    said: Vec::from_iter(passage[on.clone()].iter().map(TextLine::text)).join(" "),
                    is_exact: found.is_exact,
                    is_whole: !(0..letters.len()).any(is_another_word),
                });
            }
        }
        Ok(mentions)
    }

    /// The text in `bounds`, with a space between its lines. Icons are left out, and so is a field's own label.
    pub fn read(&self, bounds: &Rect) -> Result<String, Error> {
        self.reader()?;
        let within = |line: &Rect| {
            let shared = line.intersection(bounds);
            shared.height() > 0.6 * line.height() && shared.width() > 0.3 * line.height()
        };
        let cut = |line: &Rect| match holds(bounds, line) {
            true => *line,
            false => Rect::new(line.x0.max(bounds.x0), line.y0, line.x1.min(bounds.x1), line.y1),
        };
        let inside = Vec::from_iter(self.regions().iter().filter(|region| region.lines.iter().any(within)));
        let is_words = |region: &Region| region.kind == Kind::Text && region.icon.sure.is_none();
        let has_words = inside.iter().any(|region| is_words(region));
        let mut lines = vec![];
        for region in inside.iter().filter(|region| !has_words || is_words(region)) {
            for line in region.lines.iter().filter(|line| within(line)) {
                let line = self.line(cut(line))?;
                // A lone digit can pass for an icon.
                let is_icon =
                    region.icon.sure.is_some() && !line.text().contains(|sign: char| sign.is_ascii_digit());
                lines.extend(
                    Some(line).filter(|_| !is_icon || inside.len() == 1 && region.kind == Kind::Text),
                );
            }
        }
        let shown = bounds.intersection(&self.whole());
        if inside.is_empty() && shown.area() > 0.0 && !self.grey().is_blank(&shown) {
            lines.push(self.line(shown)?);
        }
        // A doubtful word is better shown than dropped, but a doubtful letter is an icon.
        lines.retain(|line| line.is_legible() || line.text().chars().count() > 2);
        lines.sort_by(|a, b| a.bounds.y0.total_cmp(&b.bounds.y0));
        for row in lines.chunk_by_mut(|a, b| b.bounds.centre().y < a.bounds.y1) {
            row.sort_by(|a, b| a.bounds.x0.total_cmp(&b.bounds.x0));
        }
        let is_field = self
            .all_elements()
            .iter()
            .any(|field| field.class == Class::TEXT_FIELD && field.bounds.iou(bounds) > 0.8);
        let has_label = is_field
            && matches!(&lines[..], [first, second, ..] if self.floats_over(&first.bounds, &second.bounds));
        Ok(Vec::from_iter(lines.iter().skip(has_label.into()).map(TextLine::text)).join(" "))
    }

    /// Is highest for a picture that is upright: the letters that can be read, or else how sure the detector is.
    pub fn legibility(&self) -> Result<f32, Error> {
        const LINES_READ: usize = 8;
        let mut letters = 0;
        for line in self.line_boxes().filter(|line| line.width() > 2.0 * line.height()).take(LINES_READ) {
            let line = self.line(*line)?;
            letters +=
                if line.reading.confidence >= MIN_CONFIDENCE { line.text().chars().count() } else { 0 };
        }
        Ok(letters as f32 + self.all_elements().iter().map(|element| element.score.powi(4)).sum::<f32>())
    }

    /// Those that stand under it as the rest of a paragraph would.
    fn lines_after(&self, region: &Region) -> impl Iterator<Item = Rect> {
        let below = |line: &Rect| self.line_boxes().find(|next| is_next_line(line, next)).copied();
        std::iter::successors(region.lines.last().and_then(below), below)
    }

    /// Whether `label` is the smaller or paler caption over a field's `value`.
    fn floats_over(&self, label: &Rect, value: &Rect) -> bool {
        let [own, other] = [label, value].map(|line| self.style(line));
        label.centre().y < value.y0
            && gaps(label, value).0 == 0.0
            && !own.is_like(&other)
            && own.ascent <= 1.1 * other.ascent
    }
}
