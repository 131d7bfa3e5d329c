//! Every line on a screen, and the orders in which a person might read them.

use screen::{Class, Rect};

use crate::Error;
use crate::layout::{gaps, least};
use crate::patch::Kind;
use crate::scene::{LEGIBLE, Scene};
use crate::text::{Letter, Reading};

/// In heights of a line: the widest gap within a sentence, and between two lines of a paragraph.
const WORD_GAP: f32 = 2.0;
const LINE_GAP: f32 = 1.6;

#[derive(Clone)]
pub struct TextLine {
    pub bounds: Rect,
    pub(crate) reading: Reading,
}

impl TextLine {
    pub(crate) fn read(scene: &Scene, bounds: Rect) -> Result<Self, Error> {
        let reading = scene.reader.map(|reader| reader.line(&scene.grey, &bounds)).transpose()?;
        Ok(Self { bounds, reading: reading.unwrap_or_default() })
    }

    pub fn text(&self) -> &str {
        &self.reading.text
    }

    pub(crate) fn is_legible(&self) -> bool {
        self.reading.confidence >= LEGIBLE && !self.text().is_empty()
    }
}

/// Those that reach into `area`, from the top.
pub(crate) fn lines(scene: &Scene, area: &Rect) -> Result<Vec<TextLine>, Error> {
    let read = |bounds| TextLine::read(scene, bounds);
    let is_wanted = |bounds: &Rect| bounds.intersection(area).area() > 0.0;
    let mut lines = vec![];
    for thing in &scene.things {
        for bounds in thing.lines.iter().filter(|bounds| is_wanted(bounds)) {
            lines.extend(
                Some(read(*bounds)?).filter(|line| thing.kind == Kind::Text || !line.text().is_empty()),
            );
        }
    }
    // On a photo the marks break a line up or run past it, where the detector's box still holds it.
    for text in scene.elements.iter().filter(|text| text.class == Class::TEXT && is_wanted(&text.bounds)) {
        let legible = lines.iter().filter(|line| line.is_legible());
        let covered: f32 = legible.map(|line| line.bounds.intersection(&text.bounds).area()).sum();
        if covered < 0.4 * text.bounds.area() {
            let line = read(text.bounds)?;
            if line.is_legible() {
                lines.retain(|part| part.is_legible() || !text.bounds.contains(part.bounds.centre()));
            }
            lines.push(line);
        }
    }
    lines.sort_by(|a, b| a.bounds.y0.total_cmp(&b.bounds.y0));
    Ok(lines)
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

/// With a space between two lines. Each letter comes with the index of its line.
pub(crate) fn letters(passage: &[TextLine]) -> (Vec<Letter>, Vec<usize>) {
    let own = passage.iter().enumerate().flat_map(|(index, line)| {
        line.reading.letters.iter().chain([&Letter::SPACE]).map(move |&letter| (letter, index))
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
