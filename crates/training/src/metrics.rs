//! Scores a detector as COCO does: greedy matching, and precision read at 101 recalls.

use std::time::{Duration, Instant};

use dataset::Sample;
use detector::{DEFAULT_MIN_SCORE, Detector};
use screen::{Class, Element, Label};
use serde::Serialize;

use crate::{Error, States, require_classes};

/// Low enough that the curve's tail is not cut off.
const CURVE_MIN_SCORE: f32 = 0.005;
/// COCO's limit, for each image and class.
const MAX_DETECTIONS: usize = 100;

#[derive(Debug, Serialize)]
pub struct Scores {
    pub images: usize,
    pub map50: f32,
    pub map50_95: f32,
    #[serde(flatten)]
    pub shown: Shown,
    /// From a decoded frame to its elements.
    pub frames_per_s: f32,
    /// Those that have a label.
    pub classes: Vec<ClassScores>,
    /// Where labels have states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<States>,
}

#[derive(Debug, Serialize)]
pub struct ClassScores {
    pub class: Class,
    pub labels: usize,
    pub ap50: f32,
    pub ap50_95: f32,
    #[serde(flatten)]
    pub shown: Shown,
}

/// Of the elements that reach the default score, at IoU 0.5.
#[derive(Debug, Serialize)]
pub struct Shown {
    pub precision: f32,
    pub recall: f32,
    pub f1: f32,
}

impl Shown {
    fn of(ranked: &[(f32, bool)], labels: usize) -> Self {
        let shown = ranked.iter().filter(|(score, _)| *score >= DEFAULT_MIN_SCORE);
        let (count, hits) = (shown.clone().count(), shown.filter(|(_, hit)| *hit).count() as f32);
        let over = |total: usize| hits / total.max(1) as f32;
        Self { precision: over(count), recall: over(labels), f1: 2.0 * over(count + labels) }
    }
}

/// One image's elements, best first, and its labels.
pub(crate) type Outcome = (Vec<Element>, Vec<Label>);

pub fn evaluate(detector: &Detector, samples: &[Sample]) -> Result<Scores, Error> {
    if samples.is_empty() {
        return Err(Error::NoImages("val"));
    }
    require_classes(samples, detector.classes())?;
    let (mut outcomes, mut detecting) = (Vec::new(), Duration::ZERO);
    for sample in samples {
        let frame = sample.frame()?;
        let began = Instant::now();
        outcomes.push((detector.detect(&frame, CURVE_MIN_SCORE)?, sample.labels(frame.size())));
        detecting += began.elapsed();
    }
    Ok(score(&outcomes, detector.classes(), detecting))
}

fn score(outcomes: &[Outcome], classes: &[Class], detecting: Duration) -> Scores {
    let (mut scores, mut every) = (Vec::new(), Vec::new());
    for class in classes {
        let labels =
            outcomes.iter().flat_map(|(_, labels)| labels).filter(|label| label.class == *class).count();
        let at_half = rank(outcomes, class, 0.5);
        if labels > 0 {
            let at =
                |step: u8| average_precision(&rank(outcomes, class, 0.5 + 0.05 * f32::from(step)), labels);
            let (ap50, ap50_95) = (average_precision(&at_half, labels), (0..10).map(at).sum::<f32>() / 10.0);
            scores.push(ClassScores {
                class: class.clone(),
                labels,
                ap50,
                ap50_95,
                shown: Shown::of(&at_half, labels),
            });
        }
        every.extend(at_half);
    }
    let mean = |of: fn(&ClassScores) -> f32| scores.iter().map(of).sum::<f32>() / scores.len().max(1) as f32;
    Scores {
        images: outcomes.len(),
        map50: mean(|class| class.ap50),
        map50_95: mean(|class| class.ap50_95),
        shown: Shown::of(&every, scores.iter().map(|class| class.labels).sum()),
        frames_per_s: outcomes.len() as f32 / detecting.as_secs_f32(),
        classes: scores,
        states: States::of(outcomes),
    }
}

/// Each element of `class`, best first: its score, and whether it was the first to find a label.
fn rank(outcomes: &[Outcome], class: &Class, least_iou: f32) -> Vec<(f32, bool)> {
    let mut ranked = Vec::new();
    for (elements, labels) in outcomes {
        let mut free: Vec<_> = labels.iter().filter(|label| label.class == *class).collect();
        for element in elements.iter().filter(|element| element.class == *class).take(MAX_DETECTIONS) {
            let overlaps = free.iter().map(|label| label.bounds.iou(&element.bounds)).enumerate();
            let best = overlaps.filter(|&(_, iou)| iou >= least_iou).max_by(|a, b| a.1.total_cmp(&b.1));
            ranked.push((element.score, best.map(|(index, _)| free.remove(index)).is_some()));
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked
}

fn average_precision(ranked: &[(f32, bool)], labels: usize) -> f32 {
    // The precision at the first, second and later hits; then the best from each on.
    let hits = (1..).zip(ranked).filter(|(_, (_, hit))| *hit);
    let mut precisions: Vec<_> =
        (1..).zip(hits).map(|(found, (rank, _))| found as f32 / rank as f32).collect();
    for index in (1..precisions.len()).rev() {
        precisions[index - 1] = precisions[index - 1].max(precisions[index]);
    }
    // Rounded as pycocotools' steps are: to it, 7 of 10 is just short of 70 times 0.01.
    let at_recall = |percent: u8| {
        let reaches = |found: &usize| *found as f64 / labels as f64 >= f64::from(percent) * 0.01;
        (1..=precisions.len()).find(reaches).map(|found| precisions[found - 1])
    };
    (0..=100).filter_map(at_recall).sum::<f32>() / 101.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use screen::Rect;

    /// Made by `tests/reference/fixtures.py`. Boxes are left, top, width and height.
    #[derive(serde::Deserialize)]
    struct Fixture {
        labels: Vec<(usize, usize, [f32; 4])>,
        elements: Vec<(usize, usize, [f32; 4], f32)>,
        ap50: [f32; 3],
        ap50_95: [f32; 3],
    }

    #[test]
    fn average_precision_is_pycocotools() {
        let mut fixture: Fixture = serde_json::from_str(include_str!("../fixtures/map.json")).unwrap();
        let rect = |[x, y, width, height]: [f32; 4]| Rect::new(x, y, x + width, y + height);
        let mut outcomes = vec![Outcome::default(); 5];
        fixture.elements.sort_by(|a, b| b.3.total_cmp(&a.3));
        for (image, class, bounds, score) in fixture.elements {
            outcomes[image].0.push(Element {
                class: Class::STANDARD[class].clone(),
                score,
                bounds: rect(bounds),
                on: None,
                icon: None,
            });
        }
        for (image, class, bounds) in fixture.labels {
            outcomes[image].1.push(Label::new(Class::STANDARD[class].clone(), rect(bounds)));
        }
        let scores = score(&outcomes, &Class::STANDARD, Duration::from_secs(1));
        assert_eq!(scores.classes.len(), 3);
        for (index, class) in scores.classes.iter().enumerate() {
            assert!((class.ap50 - fixture.ap50[index]).abs() < 1e-5, "{class:?}");
            assert!((class.ap50_95 - fixture.ap50_95[index]).abs() < 1e-5, "{class:?}");
        }
    }

    #[test]
    fn precision_and_recall_count_only_what_is_shown() {
        let shown = Shown::of(&[(0.9, true), (0.8, false), (0.01, true)], 4);
        assert_eq!([shown.precision, shown.recall, shown.f1], [0.5, 0.25, 1.0 / 3.0]);
    }
}
