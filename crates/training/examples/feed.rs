//! Gives `models/recipe/train.py` what `tapsight train` would begin with and see.
//!
//! `feed DATA MIX SEED model DESIGN FILE` writes the untrained model, and its ONNX export beside it.
//! `feed DATA MIX SEED screens FIRST STEP` prints every `STEP`th batch, without end: its pixels, and then
//! `[image, class, x0, y0, x1, y1, on]` as f32 for each of `ROWS` labels, with -1 for what is not there.

use std::error::Error;
use std::io::Write;
use std::path::Path;

use dataset::Dataset;
use rayon::prelude::*;
use screen::Label;
use tapsight_training::{Design, Mix, Screens};

const BATCH: u64 = 32;
const ROWS: usize = 2048;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args());
    let [_, data, mix, seed, task, first, second] = &arguments[..] else {
        return Err("give six arguments, as the top of feed.rs has them".into());
    };
    let (data, mix, seed) =
        (Dataset::open(Path::new(data))?, serde_json::from_str::<Mix>(mix)?, seed.parse()?);
    if task == "model" {
        let model = serde_json::from_str::<Design>(first)?.untrained(&data, mix, seed)?;
        std::fs::write(second, model.to_bytes()?)?;
        return Ok(std::fs::write(Path::new(second).with_extension("onnx"), model.to_onnx()?)?);
    }
    let (screens, mut out) = (Screens::new(&data.train, &data.classes, mix, seed)?, std::io::stdout().lock());
    let row = |image: usize, Label { class, bounds, on }: &Label| {
        let class = data.classes.iter().position(|known| known == class)?;
        let [x0, y0, x1, y1] = bounds.corners();
        Some([image as f32, class as f32, x0, y0, x1, y1, on.map_or(-1.0, f32::from)])
    };
    for step in (first.parse::<u64>()?..).step_by(second.parse()?) {
        let numbers = (step * BATCH..(step + 1) * BATCH).into_par_iter();
        let mut rows = Vec::new();
        for (image, (frame, labels)) in
            numbers.map(|number| screens.get(number)).collect::<Result<Vec<_>, _>>()?.iter().enumerate()
        {
            out.write_all(frame.rgb())?;
            rows.extend(labels.iter().filter_map(|label| row(image, label)));
        }
        rows.resize(ROWS, [-1.0; 7]);
        out.write_all(&Vec::from_iter(rows.as_flattened().iter().flat_map(|value| value.to_le_bytes())))?;
        out.flush()?;
    }
    Ok(())
}
