//! Reads and moves a slider.

use std::time::Duration;

use device::Gesture;
use locator::{Search, Selector as Target};
use perception::Slider;

use super::search::Attempt;
use super::{Run, StepError};
use crate::Snapshot;

/// As a share of the track. Apps differ by about this much in where their tracks end.
const TOLERANCE: f32 = 0.03;
const MAX_DRAGS: usize = 3;
const DRAG_TIME: Duration = Duration::from_millis(700);

impl Run<'_, '_> {
    pub(super) fn slider(
        &mut self,
        label: &Target,
        timeout: Duration,
    ) -> Result<(Slider, Snapshot), StepError> {
        self.retry(label, timeout, |_, _, locator| {
            let search = locator.find(label)?;
            let Search::Found { candidate, .. } = search else { return Ok(Attempt::NotFound(search)) };
            Ok(match locator.screen.sliders_at(&candidate.bounds)[..] {
                [only] => Attempt::Done(only, vec![only.track.union(&only.thumb)]),
                _ => Attempt::NotYet("no single slider with one thumb is beside it or under it. Name the text that is nearest to it".into(), vec![candidate]),
            })
        })
    }

    /// An app may let the thumb lag behind the finger, so each drag makes up for the last one's error.
    pub(super) fn set_slider(
        &mut self,
        label: &Target,
        wanted: f32,
        timeout: Duration,
    ) -> Result<(), StepError> {
        let ((mut slider, mut snapshot), mut aim) = (self.slider(label, timeout)?, wanted);
        let is_end = wanted == 0.0 || wanted == 1.0;
        for drags in 0..MAX_DRAGS {
            if (slider.value() - wanted).abs()
                <= if is_end || drags == 0 { TOLERANCE / 3.0 } else { TOLERANCE / 2.0 }
            {
                break;
            }
            let mut to = slider.point_at(if is_end { 1.1 * wanted - 0.05 } else { aim });
            to.x = to.x.clamp(0.0, snapshot.picture.frame.size().width as f32 - 1.0);
            self.gesture(
                Gesture::Swipe { from: slider.point_at(slider.value()), to, duration: DRAG_TIME },
                &snapshot,
            )?;
            (slider, snapshot) = self.slider(label, timeout)?;
            aim += wanted - slider.value();
        }
        match (slider.value() - wanted).abs() <= TOLERANCE {
            true => Ok(()),
            false => Err(StepError::missed(format!(
                "it stays at {:.0}%. If it moves in steps, name one of those",
                100.0 * slider.value()
            ))),
        }
    }
}
