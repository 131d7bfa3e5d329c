//! All that a run needs to carry on, in one safetensors file.

use std::collections::HashMap;
use std::path::Path;

use candle_core::{Device, Tensor};
use detector::Model;
use safetensors::SafeTensors;
use serde::{Deserialize, Serialize};

use crate::trainer::Trainer;
use crate::{Budget, Error, Mix, Recipe};

const FORMAT: u32 = 1;
const METADATA_KEY: &str = "tapsight-checkpoint";

/// A run's settings, and how far it has come.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    pub recipe: Recipe,
    pub rate: Option<f64>,
    #[serde(default)]
    pub mix: Mix,
    pub seed: u64,
    pub budget: Budget,
    pub steps: u64,
    pub seconds: f64,
}

#[derive(Serialize, Deserialize)]
struct Versioned<R> {
    format: u32,
    run: R,
}

pub(crate) fn save(path: &Path, trainer: &Trainer, run: &Record) -> Result<(), Error> {
    Ok(screen::replace_file(path, &encode(trainer, run)?)?)
}

pub(crate) fn load(path: &Path) -> Result<(Trainer, Record), Error> {
    decode(path).map_err(|cause| Error::Checkpoint { path: path.into(), cause: cause.to_string() })
}

fn encode(trainer: &Trainer, run: &Record) -> candle_core::Result<Vec<u8>> {
    let mut tensors = Vec::new();
    for (name, model) in [("model", &trainer.model), ("average", &trainer.average)] {
        tensors.push((name.to_owned(), Tensor::new(model.to_bytes()?, &Device::Cpu)?));
    }
    for (name, memory) in &trainer.memory {
        tensors.push((name.clone(), Tensor::stack(memory, 0)?));
    }
    let json = serde_json::to_string(&Versioned { format: FORMAT, run }).map_err(candle_core::Error::wrap)?;
    Ok(safetensors::serialize(tensors, Some(HashMap::from([(METADATA_KEY.into(), json)])))?)
}

fn decode(path: &Path) -> Result<(Trainer, Record), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(path)?;
    let (_, header) = SafeTensors::read_metadata(&bytes)?;
    let json = header
        .metadata()
        .as_ref()
        .and_then(|entries| entries.get(METADATA_KEY))
        .ok_or("it is no checkpoint")?;
    let Versioned::<serde_json::Value> { format, run } = serde_json::from_str(json)?;
    if format > FORMAT {
        return Err("a newer Tapsight wrote it, so update this one".into());
    }
    let tensors = candle_core::safetensors::load_buffer(&bytes, &Device::Cpu)?;
    let tensor = |name: &str| tensors.get(name).ok_or_else(|| format!("it lacks {name}"));
    let mut trainer = Trainer::new(Model::from_bytes(&tensor("model")?.to_vec1()?)?)?;
    trainer.average = Model::from_bytes(&tensor("average")?.to_vec1()?)?;
    for (name, memory) in &mut trainer.memory {
        *memory = [tensor(name)?.get(0)?, tensor(name)?.get(1)?];
    }
    Ok((trainer, serde_json::from_value(run)?))
}
