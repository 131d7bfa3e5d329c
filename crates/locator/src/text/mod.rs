//! Reads lines of text with the PP-OCRv6 small recogniser.

mod fetch;
pub(crate) mod phrase;
mod reading;
pub(crate) mod typography;
pub(crate) mod words;

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use rten::{Model, ModelOptions};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;
use screen::Rect;
use serde::Deserialize;

pub use fetch::fetch_text_model;

use self::reading::Pick;
pub(crate) use self::reading::{Letter, Reading};
use self::typography::{has_emoji, plain_text};
use crate::Error;
use crate::layout::padded;
use crate::pixels::Grey;

const NETWORK: &str = "inference.onnx";
const SETTINGS: &str = "inference.yml";
const HEIGHT: usize = 48;
const WIDTHS: (usize, usize) = (32, 2400);
const MOST_REMEMBERED: usize = 20_000;

/// The text model. It remembers what it has read, by the pixels.
pub struct Reader {
    model: Model,
    /// In the order of the network's outputs: nothing first, and the space last.
    characters: Vec<String>,
    alphabet: HashSet<char>,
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
        let alphabet = characters.iter().flat_map(|character| character.chars()).collect();
        let reader = Self { model, characters, alphabet, remembered: Mutex::default() };
        // Files that do not belong together show now, and not in the middle of a run.
        reader.recognise(&[0; HEIGHT * WIDTHS.0]).map_err(|cause| damaged(NETWORK, &cause))?;
        Ok(reader)
    }

    /// The first character of `text` that this model would never read.
    pub(crate) fn unreadable(&self, text: &str) -> Option<char> {
        let signs: Vec<_> = plain_text(text).chars().collect();
        let is_known = |sign: char| {
            sign.is_whitespace() || self.alphabet.contains(&sign) && !has_emoji(&sign.to_string())
        };
        // It has Greek letters as the signs of formulas, and garbles their words.
        let is_greek = |sign: &char| ('\u{370}'..='\u{3FF}').contains(sign);
        let greek_word = || signs.windows(2).find(|pair| pair.iter().all(is_greek)).map(|pair| pair[0]);
        signs.iter().copied().find(|&sign| !is_known(sign)).or_else(greek_word)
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
        let remembered = || self.remembered.lock();
        if let Some(reading) = remembered().get(&hasher.finish()) {
            return Ok(reading.clone());
        }
        let picks = self.recognise(&pixels).map_err(Error::Reading)?;
        let reading = Reading::new(picks, &pixels, HEIGHT, HEIGHT as f32 / area.height());
        let mut remembered = remembered();
        if remembered.len() >= MOST_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(hasher.finish(), reading.clone());
        Ok(reading)
    }

    fn recognise(&self, pixels: &[u8]) -> Result<Vec<Pick>, String> {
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
        let step = (pixels.len() / HEIGHT) as f32 / output.size(1) as f32;
        let columns: Vec<_> =
            output.into_data().chunks_exact(self.characters.len()).map(likeliest).enumerate().collect();
        let picks = |run: &[(usize, (usize, f32))]| {
            let (first, (index, _)) = run[0];
            let probability = run.iter().map(|(_, (_, p))| *p).fold(0.0, f32::max);
            let x = (first as f32 + run.len() as f32 / 2.0) * step;
            self.characters[index].chars().map(move |sign| Pick { sign, probability, x })
        };
        Ok(columns.chunk_by(|(_, a), (_, b)| a.0 == b.0).flat_map(picks).collect())
    }
}
