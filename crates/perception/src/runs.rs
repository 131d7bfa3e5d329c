//! The words of a line by its gaps, and the runs of a paragraph that differ in colour, weight or underline.

use screen::Rect;

use crate::layout::is_next_line;
use crate::{Error, Kind, Region, Screen, Style, words};

/// In heights of the line. Longer stretches with no gap, as in Chinese, are taken glyph by glyph.
const MAX_WORD: f32 = 7.0;

/// Words that are set alike, as a link in a sentence is.
pub(crate) struct Run {
    /// For each line that it is on, the line and its own part of that.
    parts: Vec<(Rect, Rect)>,
    style: Style,
}

impl Run {
    pub(crate) fn boxes(&self) -> Vec<Rect> {
        self.parts.iter().map(|(_, part)| *part).collect()
    }

    /// Otherwise it is only a title or the like, with another text close under it.
    pub(crate) fn shares_a_line(&self) -> bool {
        self.parts.iter().any(|(line, part)| part.width() < line.width() - line.height())
    }

    fn goes_on_with(&self, word: &Rect, style: &Style) -> bool {
        // A letter or two tell nothing of their weight.
        let is_short = |word: &Rect| word.width() < 1.2 * word.height();
        let is_too_short = is_short(word) || matches!(&self.parts[..], [(_, only)] if is_short(only));
        let is_set_alike = self.style.has_weight_of(style) && self.style.is_underlined == style.is_underlined;
        self.style.has_colour_of(style) && (is_too_short || is_set_alike)
    }
}

impl Screen {
    /// The runs that say `text`. Only those of about its length are read.
    pub fn runs_saying(&self, text: &str) -> Result<Vec<Region>, Error> {
        let (screen, mut found) = (self.in_script_of(text), vec![]);
        for run in self.runs() {
            let shape = run.parts.iter().map(|(_, part)| part.width() / part.height()).sum();
            if words::could_fill(text, shape)
                && screen.text_of_run(&run)?.is_some_and(|said| words::same(&said, text))
            {
                found.push(self.region_of(run.boxes()));
            }
        }
        Ok(found)
    }

    /// The run at `spot` and its words, if it is a link in a sentence.
    pub fn link_at(&self, spot: &Rect) -> Result<Option<(Region, String)>, Error> {
        let is_there = |run: &&Run| run.parts.iter().any(|(_, part)| part.intersection(spot).area() > 0.0);
        let is_a_link =
            |run: &&Run| run.shares_a_line() && (run.style.is_underlined || run.style.ink.chroma() > 40.0);
        let runs = self.runs();
        let Some(run) = runs.iter().find(is_there).filter(is_a_link) else { return Ok(None) };
        Ok(self.text_of_run(run)?.map(|said| (self.region_of(run.boxes()), said)))
    }

    /// Of the paragraphs that have more than one.
    pub(crate) fn runs(&self) -> Vec<Run> {
        let lines = self.line_boxes();
        let next = |line: &Rect| lines.clone().find(|next| is_next_line(line, next)).copied();
        let firsts = lines.clone().filter(|line| !lines.clone().any(|above| next(above) == Some(**line)));
        let paragraphs = firsts.map(|first| self.runs_in(std::iter::successors(Some(*first), next)));
        paragraphs.filter(|runs| runs.len() > 1).flatten().collect()
    }

    /// `None` if it cannot be read, or starts or ends within a word.
    pub(crate) fn text_of_run(&self, run: &Run) -> Result<Option<String>, Error> {
        let mut said = vec![];
        for (line, part) in &run.parts {
            said.push(self.line(*line)?.words_in(part));
        }
        Ok(said.into_iter().collect::<Option<Vec<_>>>().map(|parts| parts.join(" ")))
    }

    /// A part of a text, with that text's class.
    pub(crate) fn region_of(&self, lines: Vec<Rect>) -> Region {
        let owner = self
            .regions()
            .iter()
            .find(|region| !region.lines.is_empty() && region.ink.contains(lines[0].centre()));
        owner.unwrap_or(&Region::bare(Kind::Text, lines[0], None)).part(lines)
    }

    fn runs_in(&self, paragraph: impl Iterator<Item = Rect>) -> Vec<Run> {
        let mut runs = Vec::<Run>::new();
        for line in paragraph {
            let pieces = |word: Rect| match word.width() > MAX_WORD * line.height() {
                true => self.grey().glyph_boxes(&word),
                false => vec![word],
            };
            for word in self.grey().word_boxes(&line).into_iter().flat_map(pieces) {
                let style = self.style(&word);
                let Some(run) = runs.last_mut().filter(|run| run.goes_on_with(&word, &style)) else {
                    runs.push(Run { parts: vec![(line, word)], style });
                    continue;
                };
                match run.parts.last_mut().filter(|(own, _)| *own == line) {
                    Some((_, part)) => *part = part.union(&word),
                    None => run.parts.push((line, word)),
                }
                if word.width() > 1.2 * word.height() {
                    run.style = style;
                }
            }
        }
        runs
    }
}
