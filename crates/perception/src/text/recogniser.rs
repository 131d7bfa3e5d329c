//! Reads lines of text with one of PaddleOCR's recognisers.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use parking_lot::Mutex;
use rten_tensor::prelude::*;
use screen::Rect;
use serde::Deserialize;

use super::network::Network;
use super::reading::{Pick, Reading};
use super::scripts::{NETWORK, SETTINGS, Script};
use super::typography::{has_emoji, plain_text};
use crate::Error;
use crate::layout::padded;
use crate::pixels::Grey;

const HEIGHT: usize = 48;
const WIDTHS: (usize, usize) = (32, 2400);
const MAX_REMEMBERED: usize = 20_000;

/// The text model of one script. It remembers what it has read, by the pixels.
pub(crate) struct Recogniser {
    network: Network,
    script: &'static Script,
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

impl Recogniser {
    pub(super) fn open(folder: &Path, script: &'static Script) -> Result<Self, Error> {
        let damaged = |name: &str, cause: &dyn std::fmt::Display| Error::DamagedTextModel {
            path: folder.join(name),
            cause: cause.to_string().lines().next().unwrap_or_default().into(),
            command: script.command(),
        };
        let yaml =
            std::fs::read_to_string(folder.join(SETTINGS)).map_err(|cause| damaged(SETTINGS, &cause))?;
        let settings: Settings = serde_saphyr::from_str(&yaml).map_err(|cause| damaged(SETTINGS, &cause))?;
        let characters = [vec![String::new()], settings.decoding.character_dict, vec![" ".into()]].concat();
        let network = Network::open(&folder.join(NETWORK)).map_err(|cause| damaged(NETWORK, &cause))?;
        let alphabet = characters.iter().flat_map(|character| character.chars()).collect();
        let recogniser = Self { network, script, characters, alphabet, remembered: Mutex::default() };
        // Files that do not belong together show now, and not in the middle of a run.
        recogniser.recognise(&[0; HEIGHT * WIDTHS.0]).map_err(|cause| damaged(NETWORK, &cause))?;
        Ok(recogniser)
    }

    /// The first character of `text` that this model would never read.
    pub(super) fn unreadable(&self, text: &str) -> Option<char> {
        let is_known = |sign: char| {
            sign.is_whitespace() || self.alphabet.contains(&sign) && !has_emoji(&sign.to_string())
        };
        plain_text(text).chars().find(|&sign| !is_known(sign))
    }

    /// The one line of text whose ink fills `ink`.
    pub(super) fn line(&self, grey: &Grey, ink: &Rect) -> Result<Reading, Error> {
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
        let known = self.remembered.lock().get(&hasher.finish()).cloned();
        let mut reading = known.map_or_else(|| self.read(&pixels, area.height(), hasher.finish()), Ok)?;
        reading.centres.iter_mut().for_each(|x| *x = area.x0 + *x * area.width() / plane.width as f32);
        Ok(reading)
    }

    /// `height` is that of the line's picture on the screen.
    fn read(&self, pixels: &[u8], height: f32, hash: u64) -> Result<Reading, Error> {
        let picks = self.recognise(pixels).map_err(Error::Reading)?;
        let reading = Reading::new(picks, pixels, HEIGHT, HEIGHT as f32 / height);
        let reading = if self.script.is_right_to_left { reading.right_to_left() } else { reading };
        let mut remembered = self.remembered.lock();
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(hash, reading.clone());
        Ok(reading)
    }

    fn recognise(&self, pixels: &[u8]) -> Result<Vec<Pick>, String> {
        let output = self.network.run(pixels, HEIGHT).map_err(|cause| cause.to_string())?;
        if output.size(2) != self.characters.len() {
            return Err(format!("it does not have the characters that {SETTINGS} lists"));
        }
        // Greedy CTC: the likeliest character of each column, without repeats and blanks.
        let likeliest = |column: &[f32]| {
            // Probabilities are ordered as their bits are, and the greatest of those is found in vectors.
            let most = column.iter().map(|p| p.to_bits()).max().unwrap_or_default();
            (column.iter().position(|p| p.to_bits() == most).unwrap_or_default(), f32::from_bits(most))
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
