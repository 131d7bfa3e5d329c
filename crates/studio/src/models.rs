//! What is done with a model and files. Where no model file is named, the shipped model is meant.

use std::ops::ControlFlow;
use std::path::Path;

use dataset::Dataset;
use detector::{Detector, Engine, Model};
use screen::{Element, Frame};
use training::{Plan, Profile, Progress, Scores, Speed};

use crate::Error;

pub fn load_model(file: Option<&Path>) -> Result<Model, Error> {
    Ok(file.map(Model::open).transpose()?.unwrap_or_else(Model::shipped))
}

pub fn load_detector(file: Option<&Path>) -> Result<Detector, Error> {
    Ok(Detector::new(&load_model(file)?)?)
}

pub fn detect_file(
    detector: &Detector,
    image: &Path,
    min_score: f32,
) -> Result<(Frame, Vec<Element>), Error> {
    let frame = Frame::open(image)?;
    let elements = detector.detect(&frame, min_score)?;
    Ok((frame, elements))
}

pub fn train(
    data: &Path,
    plan: Plan,
    out: &Path,
    report: impl FnMut(&Progress) -> ControlFlow<()> + Send,
) -> Result<(), Error> {
    Ok(training::train(&Dataset::open(data)?, plan, out, report)?)
}

/// Scores a model on the data set's `val` images, or on all where it has no splits.
pub fn evaluate(model: Option<&Path>, data: &Path) -> Result<Scores, Error> {
    Ok(training::evaluate(&load_detector(model)?, &Dataset::open_val(data)?)?)
}

pub fn export_onnx(model: Option<&Path>, out: &Path) -> Result<(), Error> {
    Ok(screen::replace_file(out, &load_model(model)?.to_onnx()?)?)
}

pub fn bench(model: Option<&Path>, in_f32: bool) -> Result<Speed, Error> {
    Ok(training::bench(&load_model(model)?, &engine(in_f32)?)?)
}

pub fn profile(model: Option<&Path>, in_f32: bool) -> Result<Profile, Error> {
    Ok(training::profile(&load_model(model)?, &engine(in_f32)?)?)
}

fn engine(in_f32: bool) -> Result<Engine, Error> {
    let chosen = Engine::chosen()?;
    Ok(if in_f32 { Engine::F32 } else { chosen })
}
