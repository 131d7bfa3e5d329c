//! The progress of training: a bar in a terminal, and a line now and then in a log.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use studio::Progress;

use crate::output::Output;

const BAR_LENGTH: f64 = 10_000.0;
const LINE_EVERY_SECONDS: f64 = 30.0;

/// The bar goes when this is dropped.
pub(crate) struct Meter {
    bar: ProgressBar,
    next_line: f64,
    output: Output,
}

impl Meter {
    pub(crate) fn new(output: Output) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left  {msg}")?;
        let bar = ProgressBar::new(BAR_LENGTH as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self { bar, next_line: 0.0, output })
    }

    pub(crate) fn show(&mut self, progress: &Progress) {
        self.bar.set_position((progress.done * BAR_LENGTH) as u64);
        self.bar.set_message(format!("{} images, loss {:.2}", progress.images, progress.loss));
        let due = progress.seconds >= self.next_line && (self.output.json || self.bar.is_hidden());
        if due || progress.map50.is_some() || progress.done == 1.0 {
            self.next_line = progress.seconds + LINE_EVERY_SECONDS;
            // A closed log is no reason to give up a long run.
            self.bar.suspend(|| self.output.print(progress, || describe(progress)).ok());
        }
    }
}

fn describe(Progress { images, seconds, done, loss, map50 }: &Progress) -> String {
    let score = map50.map(|map50| format!(", mAP@0.5 {map50:.3}")).unwrap_or_default();
    format!("{:>3.0}%  {images} images in {:.1} minutes, loss {loss:.2}{score}", done * 100.0, seconds / 60.0)
}
