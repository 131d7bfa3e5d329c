//! Long work in the background: how far it has come, and the way to cancel it.

use std::time::Instant;

use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use crate::{AppError, Error};

const CURVE_POINTS: f32 = 60.0;

#[derive(Clone, Debug, Serialize, TS)]
pub struct JobProgress {
    /// From 0 to 1.
    pub done: f32,
    pub seconds_left: Option<f32>,
    /// The share done and the mean loss up to it, where the work is training.
    pub curve: Vec<[f32; 2]>,
}

/// The one piece of long work that there may be at a time.
#[derive(Default)]
pub struct Job(Mutex<Option<Running>>);

struct Running {
    began: Instant,
    done: f32,
    is_cancelled: bool,
    /// The sum and the number of the losses, for each point of the curve.
    losses: Vec<(f32, f32)>,
}

impl Job {
    pub fn progress(&self) -> Option<JobProgress> {
        let underway = self.0.lock();
        let Running { began, done, losses, .. } = underway.as_ref()?;
        let point = |(index, (sum, count)): (usize, &(f32, f32))| {
            (*count > 0.0).then(|| [index as f32 / CURVE_POINTS, sum / count])
        };
        Some(JobProgress {
            done: *done,
            seconds_left: (*done > 0.0).then(|| began.elapsed().as_secs_f32() * (1.0 - done) / done),
            curve: losses.iter().enumerate().filter_map(point).collect(),
        })
    }

    pub fn cancel(&self) {
        self.0.lock().iter_mut().for_each(|underway| underway.is_cancelled = true);
    }

    pub(crate) fn run<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        /// Ends the job even if the work panics.
        struct End<'a>(&'a Job);
        impl Drop for End<'_> {
            fn drop(&mut self) {
                *self.0.0.lock() = None;
            }
        }
        match &mut *self.0.lock() {
            Some(_) => return Err(AppError::Busy.into()),
            idle => {
                *idle =
                    Some(Running { began: Instant::now(), done: 0.0, is_cancelled: false, losses: vec![] })
            }
        }
        let _end = End(self);
        work()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.lock().as_ref().is_some_and(|underway| underway.is_cancelled)
    }

    pub(crate) fn advance(&self, done: f32, loss: Option<f32>) {
        let Some(underway) = &mut *self.0.lock() else { return };
        underway.done = done.clamp(underway.done, 1.0);
        if let Some(loss) = loss {
            let point = (underway.done * CURVE_POINTS) as usize;
            underway.losses.resize(point + 1, (0.0, 0.0));
            underway.losses[point] = (underway.losses[point].0 + loss, underway.losses[point].1 + 1.0);
        }
    }
}
