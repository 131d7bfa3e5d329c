//! Every line on a screen, and the orders in which a person might read them.

use rayon::prelude::*;
use screen::{Class, Rect};

use crate::layout::{gaps, least};
use crate::text::{Letter, Reading};
use crate::{Error, Kind, Screen};

/// The reader makes letters of an icon too, but with less confidence than this.
pub(crate) const MIN_CONFIDENCE: f32 = 0.8;
/// In heights of a line: the widest gap within a sentence, and between two lines of a paragraph.
const WORD_GAP: f32 = 2.0;
const LINE_GAP: f32 = 1.6;

#[derive(Clone)]
pub struct TextLine {
    pub bounds: Rect,
    pub(crate) reading: Reading,
}

impl TextLine {
    pub fn text(&self) -> &str {
        &self.reading.text
    }

    pub fn is_legible(&self) -> bool {
        self.reading.confidence >= MIN_CONFIDENCE && !self.text().is_empty()
    }

    /// What its `part` says. `None` if that is nothing, or cuts a word in two.
    pub(crate) fn words_in(&self, part: &Rect) -> Option<String> {
        let (Reading { letters, centres, .. }, room) = (&self.reading, part.grown(0.15 * part.height()));
        let is_in = |x: &f32| (room.x0..room.x1).contains(x);
        let (first, end) = (centres.iter().position(is_in)?, centres.iter().rposition(is_in)? + 1);
        let is_edge = |at: usize| {
            [at.wrapping_sub(1), at]
                .iter()
                .any(|&at| letters.get(at).is_none_or(|letter| !letter.joins_words()))
        };
        let said = String::from_iter(letters[first..end].iter().map(|letter| letter.sign));
        let said = Vec::from_iter(said.split_whitespace()).join(" ");
        Some(said).filter(|said| self.is_legible() && !said.is_empty() && is_edge(first) && is_edge(end))
    }

    /// The box of the letters that have these centres.
    pub(crate) fn span(&self, centres: impl Iterator<Item = f32>) -> Rect {
        let Rect { x0, y0, x1, y1, .. } = self.bounds;
        let (left, right) = centres.fold((x1, x0), |(left, right), x| (left.min(x), right.max(x)));
        let half_letter = 0.35 * self.bounds.height();
        Rect::new((left - half_letter).max(x0), y0, (right + half_letter).min(x1), y1)
    }
}

impl Screen {
    /// Every line, from the top. Even doubtful readings are given, and without a text model the lines are empty.
    pub fn lines(&self) -> Result<Vec<TextLine>, Error> {
        self.lines_in(&self.whole())
    }

    /// The lines that may be read one after another: paragraphs, and rows. A line is in one or more.
    pub fn passages(&self) -> Result<Vec<Vec<TextLine>>, Error> {
        Ok(passages(&self.lines()?))
    }

    /// The one line of text whose ink fills `bounds`.
    pub(crate) fn line(&self, bounds: Rect) -> Result<TextLine, Error> {
        let reading = self.reader().ok().map(|reader| reader.line(self.grey(), &bounds, self.script));
        Ok(TextLine { bounds, reading: reading.transpose()?.unwrap_or_default() })
    }

    /// On all cores. What is read is remembered, so this also speeds up later questions about these lines.
    pub fn read_lines(&self, boxes: &[Rect]) -> Result<Vec<TextLine>, Error> {
        self.reader().iter().for_each(|reader| reader.load(self.script));
        boxes.par_iter().with_max_len(1).map(|bounds| self.line(*bounds)).collect()
    }

    /// Those that reach into `area`.
    pub(crate) fn lines_in(&self, area: &Rect) -> Result<Vec<TextLine>, Error> {
        let is_wanted = |bounds: &Rect| bounds.intersection(area).area() > 0.0;
        let boxes =
            self.regions().iter().flat_map(|region| region.lines.iter().map(|line| (region.kind, *line)));
        let (kinds, boxes): (Vec<_>, Vec<_>) = boxes.filter(|(_, bounds)| is_wanted(bounds)).unzip();
        let read = self.read_lines(&boxes)?.into_iter().zip(kinds);
        let mut lines = Vec::from_iter(
            read.filter(|(line, kind)| *kind == Kind::Text || !line.text().is_empty()).map(|own| own.0),
        );
        // On a photo the marks break a line up or run past it, where the detector's box still holds it.
        for text in
            self.all_elements().iter().filter(|text| text.class == Class::TEXT && is_wanted(&text.bounds))
        {
            let legible = lines.iter().filter(|line| line.is_legible());
            let covered: f32 = legible.map(|line| line.bounds.intersection(&text.bounds).area()).sum();
            if covered < 0.4 * text.bounds.area() {
                let line = self.line(text.bounds)?;
                if line.is_legible() {
                    lines.retain(|part| part.is_legible() || !text.bounds.contains(part.bounds.centre()));
                }
                lines.push(line);
            }
        }
        lines.sort_by(|a, b| a.bounds.y0.total_cmp(&b.bounds.y0));
        Ok(lines)
    }
}

/// Each paragraph, and each row that has several parts.
pub(crate) fn passages(lines: &[TextLine]) -> Vec<Vec<TextLine>> {
    let bounds: Vec<_> = lines.iter().map(|line| line.bounds).collect();
    let runs = chains(&bounds, |line, next| gap_to_right(line, next).filter(|&gap| gap < WORD_GAP));
    let run_bounds = |run: &Vec<usize>| run.iter().fold(bounds[run[0]], |all, &at| all.union(&bounds[at]));
    let paragraphs = chains(&Vec::from_iter(runs.iter().map(run_bounds)), gap_to_below);
    let paragraphs =
        paragraphs.into_iter().map(|own| own.into_iter().flat_map(|at| runs[at].clone()).collect());
    // An icon before a paragraph joins one of its runs, and two columns may join too.
    let others = [chains(&bounds, gap_to_below), chains(&bounds, gap_to_right)].concat();
    let mut all: Vec<Vec<_>> = paragraphs.chain(others.into_iter().filter(|chain| chain.len() > 1)).collect();
    all.sort();
    all.dedup();
    all.into_iter().map(|chain| chain.into_iter().map(|at| lines[at].clone()).collect()).collect()
}

/// With a space between two lines. For each letter, also the index of its line and its place across.
pub(crate) fn letters(passage: &[TextLine]) -> (Vec<Letter>, Vec<(usize, f32)>) {
    let own = passage.iter().enumerate().flat_map(|(index, TextLine { bounds, reading })| {
        let placed = reading.letters.iter().zip(&reading.centres).chain([(&Letter::SPACE, &bounds.x1)]);
        placed.map(move |(&letter, &x)| (letter, (index, x)))
    });
    own.unzip()
}

/// From each box that follows none, on to the one with the least `gap`, for as long as there is one.
fn chains(boxes: &[Rect], gap: impl Fn(&Rect, &Rect) -> Option<f32>) -> Vec<Vec<usize>> {
    let follower = |own: &Rect| least(0..boxes.len(), |&other| gap(own, &boxes[other]));
    let followers: Vec<_> = boxes.iter().map(follower).collect();
    let firsts = (0..boxes.len()).filter(|&at| !followers.contains(&Some(at)));
    firsts.map(|first| std::iter::successors(Some(first), |&at| followers[at]).collect()).collect()
}

fn gap_to_right(line: &Rect, next: &Rect) -> Option<f32> {
    let is_level = line.intersection(next).height() > 0.5 * line.height().min(next.height());
    (is_level && next.centre().x > line.x1).then(|| gaps(line, next).0 / line.height().max(next.height()))
}

fn gap_to_below(line: &Rect, next: &Rect) -> Option<f32> {
    let (across, down) = gaps(line, next);
    let gap = down / line.height().max(next.height());
    (across == 0.0 && next.centre().y > line.y1 && gap < LINE_GAP).then_some(gap)
}
