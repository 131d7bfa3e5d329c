//! Reads lines of text with the PP-OCRv6 small recogniser.

mod fetch;
pub(crate) mod words;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rten::{Model, ModelOptions};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;
use screen::Rect;
use serde::Deserialize;

pub use fetch::fetch_text_model;

use crate::Error;
use crate::layout::padded;
use crate::pixels::Grey;

const NETWORK: &str = "inference.onnx";
const SETTINGS: &str = "inference.yml";
const HEIGHT: usize = 48;
const WIDTHS: (usize, usize) = (32, 2400);
const MOST_REMEMBERED: usize = 20_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    pub text: String,
    /// The mean probability of its characters.
    pub confidence: f32,
}

/// The text model. It remembers what it has read, by the pixels.
pub struct Reader {
    model: Model,
    /// In the order of the network's outputs: nothing first, and the space last.
    characters: Vec<String>,
    remembered: Mutex<HashMap<u64, Reading>>,
}

#[derive(Deserialize)]
struct Settings {
    #[serde(rename = "PostProcess")]
    decoding: Decoding,
}

#[derive(Deserialize)]
struct Decoding {
    character_dict: Vec<String>,
}

impl Reader {
    /// Where the model is kept: `TAPSIGHT_OCR`, or else among the user's application data.
    pub fn folder() -> PathBuf {
        let usual = || dirs::data_local_dir().unwrap_or_default().join("tapsight").join("text-model");
        std::env::var_os("TAPSIGHT_OCR").filter(|name| !name.is_empty()).map_or_else(usual, PathBuf::from)
    }

    pub fn open(folder: &Path) -> Result<Self, Error> {
        if ![NETWORK, SETTINGS].iter().all(|name| folder.join(name).is_file()) {
            return Err(Error::NoTextModel);
        }
        let damaged = |name: &str, cause: &dyn std::fmt::Display| Error::DamagedTextModel {
            path: folder.join(name),
            cause: cause.to_string().lines().next().unwrap_or_default().into(),
        };
        let yaml =
            std::fs::read_to_string(folder.join(SETTINGS)).map_err(|cause| damaged(SETTINGS, &cause))?;
        let settings: Settings = serde_saphyr::from_str(&yaml).map_err(|cause| damaged(SETTINGS, &cause))?;
        let characters = [vec![String::new()], settings.decoding.character_dict, vec![" ".into()]].concat();
        let model = ModelOptions::with_all_ops().prepack_weights(true).load_file(folder.join(NETWORK));
        let model = model.map_err(|cause| damaged(NETWORK, &cause))?;
        let reader = Self { model, characters, remembered: Mutex::default() };
        // Files that do not belong together show now, and not in the middle of a run.
        reader.recognise(&[0; HEIGHT * WIDTHS.0]).map_err(|cause| damaged(NETWORK, &cause))?;
        Ok(reader)
    }

    /// The one line of text whose ink fills `ink`.
    pub(crate) fn line(&self, grey: &Grey, ink: &Rect) -> Result<Reading, Error> {
        let area = padded(ink, 0.25 * ink.height() + 1.0, 0.25 * ink.height() + 1.0);
        let width = (HEIGHT as f32 * area.width() / area.height()) as usize;
        let plane = grey.sample(&area, width.clamp(WIDTHS.0, WIDTHS.1).next_multiple_of(8), HEIGHT);
        // Black on white, whatever the theme, and even when dimmed.
        let (paper, ink) = plane.tones();
        let gain = 255.0 / (paper - ink).abs().max(16.0).copysign(paper - ink);
        let pixels: Vec<_> =
            plane.values.iter().map(|value| (255.0 + (value - paper) * gain) as u8).collect();
        let mut hasher = DefaultHasher::new();
        pixels.hash(&mut hasher);
        let remembered = || self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(reading) = remembered().get(&hasher.finish()) {
            return Ok(reading.clone());
        }
        let reading = self.recognise(&pixels).map_err(Error::Reading)?;
        let mut remembered = remembered();
        if remembered.len() >= MOST_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(hasher.finish(), reading.clone());
        Ok(reading)
    }

    fn recognise(&self, pixels: &[u8]) -> Result<Reading, String> {
        let channel: Vec<_> = pixels.iter().map(|&value| f32::from(value) / 127.5 - 1.0).collect();
        let input = NdTensor::from_data([1, 3, HEIGHT, pixels.len() / HEIGHT], channel.repeat(3));
        let output = self.model.run_one(input.view().into(), None).map_err(|cause| cause.to_string())?;
        let output = NdTensor::<f32, 3>::try_from(output).map_err(|cause| cause.to_string())?;
        if output.size(2) != self.characters.len() {
            return Err(format!("it does not have the characters that {SETTINGS} lists"));
        }
        // Greedy CTC: the likeliest character of each column, without repeats and blanks.
        let likeliest = |column: &[f32]| {
            column
                .iter()
                .enumerate()
                .fold((0, 0.0), |best, (index, &p)| if p > best.1 { (index, p) } else { best })
        };
        let mut picks: Vec<_> =
            output.into_data().chunks_exact(self.characters.len()).map(likeliest).collect();
        picks.dedup_by_key(|(index, _)| *index);
        picks.retain(|(index, _)| *index != 0);
        let text: String = picks.iter().map(|(index, _)| self.characters[*index].as_str()).collect();
        let confidence = picks.iter().map(|(_, p)| p).sum::<f32>() / picks.len().max(1) as f32;
        // A bar at either end is a field's caret.
        Ok(Reading { text: text.trim_matches([' ', '|']).into(), confidence })
    }
}
