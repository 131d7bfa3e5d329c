//! Holds some screens out of training, for validation. All frames of one screen stay on the same side.

use std::collections::HashSet;

use dataset::Sample;
use detector::{DEFAULT_MIN_SCORE, Detector};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use screen::{Label, Size};

use crate::Error;

/// No more than this share of the frames is kept out.
const MAX_WITHHELD: f32 = 0.25;
const MAX_JUDGED: usize = 40;
/// One held-out screen is too few to judge by, so it is trained on instead.
const MIN_JUDGED: usize = 2;
/// Layouts are compared at this size, within `SLACK`.
const UNIT: Size = Size::new(1000, 1000);
const SLACK: f32 = 6.0;

/// The samples to train on, and one complete frame of each screen to judge by.
pub fn hold_out(samples: &[Sample], detector: &Detector) -> Result<(Vec<Sample>, Vec<Sample>), Error> {
    let mut candidates: Vec<_> = (0..samples.len()).filter(|&index| samples[index].is_complete()).collect();
    if candidates.len() < MIN_JUDGED {
        return Ok((samples.to_vec(), vec![]));
    }
    let layouts = samples.iter().map(|sample| layout(sample, detector)).collect::<Result<Vec<_>, _>>()?;
    let classes_without = |withheld: &HashSet<usize>| {
        let kept = samples.iter().enumerate().filter(|(index, _)| !withheld.contains(index));
        kept.flat_map(|(_, sample)| sample.classes()).collect::<HashSet<_>>().len()
    };
    let (mut withheld, mut judged) = (HashSet::new(), vec![]);
    let classes = classes_without(&withheld);
    candidates.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    let with_kin = |candidate: usize| {
        let kin = (0..samples.len()).filter(|&other| is_same_screen(&layouts[candidate], &layouts[other]));
        (candidate, Vec::from_iter(kin))
    };
    let candidates = candidates.into_iter().filter(|&index| !layouts[index].is_empty());
    let mut screens: Vec<_> = candidates.take(4 * MAX_JUDGED).map(with_kin).collect();
    // A screen of many frames would leave no room for a second.
    screens.sort_by_key(|(_, kin)| kin.len());
    for (candidate, kin) in screens {
        if withheld.contains(&candidate) || judged.len() == MAX_JUDGED {
            continue;
        }
        let more: HashSet<_> = kin.into_iter().chain(withheld.iter().copied()).collect();
        // The only screen that has a class is needed to learn it.
        if more.len() as f32 <= MAX_WITHHELD * samples.len() as f32 && classes_without(&more) == classes {
            withheld = more;
            judged.push(samples[candidate].clone());
        }
    }
    if judged.len() < MIN_JUDGED {
        return Ok((samples.to_vec(), vec![]));
    }
    let kept = samples.iter().enumerate().filter(|(index, _)| !withheld.contains(index));
    Ok((kept.map(|(_, sample)| sample.clone()).collect(), judged))
}

/// Where a frame is not complete, the detector stands in for the labels that it lacks.
fn layout(sample: &Sample, detector: &Detector) -> Result<Vec<Label>, Error> {
    let mut labels = sample.labels(UNIT);
    if !sample.is_complete() {
        let frame = sample.frame()?;
        let unit_from_frame = screen::Scaling::new(UNIT.rect(), frame.size().rect());
        for element in detector.detect(&frame, DEFAULT_MIN_SCORE)? {
            let bounds = unit_from_frame.rect(&element.bounds);
            let is_new = labels.iter().all(|label| label.bounds.iou(&bounds) < 0.5);
            labels.extend(is_new.then_some(Label::new(element.class, bounds)));
        }
    }
    Ok(labels)
}

/// By the elements that both have, at any height, since a screen scrolls.
fn is_same_screen(first: &[Label], second: &[Label]) -> bool {
    let is_same = |a: &Label, b: &Label| {
        let (ours, theirs) = (&a.bounds, &b.bounds);
        let differences = [ours.x0 - theirs.x0, ours.x1 - theirs.x1, ours.height() - theirs.height()];
        differences.iter().all(|difference| difference.abs() < SLACK) && a.class == b.class
    };
    let mut free: Vec<_> = second.iter().collect();
    let mut take = |label: &&Label| {
        free.iter().position(|other| is_same(label, other)).map(|index| free.swap_remove(index)).is_some()
    };
    let shared = first.iter().filter(&mut take).count() as f32;
    // A keyboard or a sheet adds much to a screen and takes little away.
    let [fewer, more] = [usize::min, usize::max].map(|pick| pick(first.len(), second.len()) as f32);
    shared > 0.3 * (fewer + more) || shared > 0.8 * fewer
}

#[cfg(test)]
mod tests {
    use super::*;
    use screen::{Class, Rect};

    /// Each screen's rows have widths of their own.
    fn frame(screen: u8, scroll: u8, class: Class) -> Sample {
        let row = |row: u8| {
            let (right, top) =
                (0.1 + 0.08 * f32::from(screen) + 0.008 * f32::from(row), 0.1 * f32::from(row - scroll));
            Label::new(class.clone(), Rect::new(0.0, top, right, top + 0.02))
        };
        Sample::new(format!("{screen}/{scroll}").into(), (scroll..scroll + 6).map(row).collect())
    }

    #[test]
    fn screens_of_one_frame_are_spared_first() {
        let detector = Detector::new(&detector::Model::shipped()).unwrap();
        let samples: Vec<_> = (1..11).map(|index| frame(index / 2, index % 2, Class::TEXT)).collect();
        let (train, judged) = hold_out(&samples, &detector).unwrap();
        assert_eq!((train.len(), judged.len()), (8, 2));
    }

    #[test]
    fn screens_are_held_out_whole_but_not_the_only_one_with_a_class() {
        let detector = Detector::new(&detector::Model::shipped()).unwrap();
        let screen_of = |sample: &Sample| sample.image().parent().unwrap().to_owned();
        for special in 0..8 {
            let class = |screen| if screen == special { Class::named("Slider") } else { Class::TEXT };
            let samples: Vec<_> =
                (0..24).map(|index| frame(index / 3, index % 3, class(index / 3))).collect();
            let (train, judged) = hold_out(&samples, &detector).unwrap();
            assert_eq!((train.len(), judged.len()), (18, 2));
            assert!(
                train.iter().all(|seen| judged.iter().all(|unseen| screen_of(seen) != screen_of(unseen)))
            );
            assert!(train.iter().flat_map(Sample::classes).any(|class| class.name() == "Slider"));
            let (train, judged) = hold_out(&samples[..12], &detector).unwrap();
            assert_eq!((train.len(), judged.len()), (12, 0));
        }
    }
}
