//! The model file: safetensors, with all that is not a tensor as JSON in its metadata.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use candle_core::{DType, Device};
use candle_nn::VarBuilder;
use safetensors::SafeTensors;
use screen::Class;
use serde::{Deserialize, Serialize};

use crate::graph::Layer;
use crate::head::Anchors;
use crate::layout::Architecture;
use crate::{Model, NetworkError};

const FORMAT: u32 = 2;
const METADATA_KEY: &str = "tapsight";
const MAX_MEGABYTES: u64 = 500;
const SHIPPED: &[u8] = include_bytes!("../../../models/yolov5-mgc-nano.safetensors");

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct ModelError {
    pub path: PathBuf,
    pub fault: ModelFault,
}

#[derive(Debug, thiserror::Error)]
pub enum ModelFault {
    #[error("the model cannot be read: {0}. Check the path")]
    Unreadable(#[from] std::io::Error),
    #[error(
        "the model is damaged, or is no model ({0}). Copy it again; if it is in Git LFS, run `git lfs pull`"
    )]
    Damaged(String),
    #[error("these tensors are not a Tapsight model. Use a file that `tapsight train` wrote")]
    Foreign,
    #[error("the model has format {0}, and this Tapsight reads up to format {FORMAT}. Update Tapsight")]
    Newer(u32),
    #[error(
        "the file is over the limit of {MAX_MEGABYTES} MB for a model. Use a file that `tapsight train` wrote"
    )]
    TooLarge,
}

fn damaged(cause: impl ToString) -> ModelFault {
    ModelFault::Damaged(cause.to_string().lines().next().unwrap_or_default().into())
}

/// The part of the description that every format has.
#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Description {
    format: u32,
    architecture: Architecture,
    classes: Vec<Class>,
    anchors: Anchors,
    /// No model of format 1 does.
    #[serde(default)]
    tells_state: bool,
    /// Of the tensors' values in the order of their names. Damaged weights would otherwise load.
    crc32: u32,
}

impl Model {
    /// The model that is built into the program.
    pub fn shipped() -> Self {
        Self::from_bytes(SHIPPED).expect("the tests load the shipped model")
    }

    pub fn open(path: &Path) -> Result<Self, ModelError> {
        let read = || match path.metadata()?.len() {
            length if length > MAX_MEGABYTES * 1_000_000 => Err(ModelFault::TooLarge),
            _ => Self::from_bytes(&std::fs::read(path)?),
        };
        read().map_err(|fault| ModelError { path: path.into(), fault })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelFault> {
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
        let json = header
            .metadata()
            .as_ref()
            .and_then(|entries| entries.get(METADATA_KEY))
            .ok_or(ModelFault::Foreign)?;
        let Version { format } = serde_json::from_str(json).map_err(damaged)?;
        if format > FORMAT {
            return Err(ModelFault::Newer(format));
        }
        let Description { architecture, classes, anchors, tells_state, crc32, .. } =
            serde_json::from_str(json).map_err(damaged)?;
        if !architecture.is_buildable() || classes.is_empty() || anchors.len() != architecture.strides().len()
        {
            return Err(damaged("it describes no network that can be built"));
        }
        let mut model = Self::without_tensors(architecture, classes, anchors, tells_state);
        let stored = VarBuilder::from_slice_safetensors(bytes, DType::F32, &Device::Cpu).map_err(damaged)?;
        for (name, _, shape) in model.graph.layers().flat_map(Layer::tensors) {
            let tensor = stored.get(shape, &name).map_err(damaged)?;
            model.tensors.insert(name, tensor);
        }
        if model.checksum().map_err(damaged)? != crc32 {
            return Err(damaged("its weights do not match their checksum"));
        }
        Ok(model)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, NetworkError> {
        let description = Description {
            format: FORMAT,
            architecture: self.architecture.clone(),
            classes: self.classes.clone(),
            anchors: self.heads.anchors.clone(),
            tells_state: self.heads.tells_state,
            crc32: self.checksum()?,
        };
        let json = serde_json::to_string(&description).map_err(NetworkError::wrap)?;
        Ok(safetensors::serialize(&self.tensors, Some(HashMap::from([(METADATA_KEY.into(), json)])))?)
    }

    fn checksum(&self) -> Result<u32, NetworkError> {
        let mut hasher = crc32fast::Hasher::new();
        for tensor in self.tensors.values() {
            kernels::with_values(tensor, |values| hasher.update(bytemuck::cast_slice(values)))?;
        }
        Ok(hasher.finalize())
    }
}
