//! Writes a set as a folder that holds its images too.

mod coco;
mod voc;
mod yolo;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use image::metadata::Orientation;
use screen::{Class, Size};

use crate::files::{entries, folder_of, stem};
use crate::header::Header;
use crate::{Dataset, Error, Sample};

/// Leaves room for a number and an extension in the 255 bytes that file systems allow.
const MAX_STEM_CHARS: usize = 200;
const DRAFT: &str = ".tapsight-draft";
/// In the draft. Its writer holds a lock on it, so a draft whose lock is free was left by a kill.
const LOCK: &str = ".lock";

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Yolo,
    Coco,
    Voc,
}

/// A split that has images.
struct Part {
    name: &'static str,
    images: Vec<Image>,
}

/// A sample whose image has been written.
struct Image {
    stem: String,
    file_name: String,
    size: Size,
    /// The number of the class, the corners in pixels, and the state.
    boxes: Vec<(usize, [f64; 4], Option<bool>)>,
}

impl Dataset {
    /// `folder` must be new or empty. The set is made out of sight, so a failure leaves no half of it.
    pub fn export(&self, form: Form, folder: &Path) -> Result<(), Error> {
        let splits = [("train", &self.train), ("val", &self.val), ("test", &self.test)];
        if splits.iter().all(|(_, samples)| samples.is_empty()) {
            return Err(Error::NoImages);
        }
        let mut draft = Draft::begin(folder, self.classes.clone())?;
        let mut parts = Vec::new();
        for (name, samples) in splits.into_iter().filter(|(_, samples)| !samples.is_empty()) {
            let place = if form == Form::Voc { "JPEGImages".into() } else { format!("images/{name}") };
            let images = samples.iter().map(|sample| draft.add(sample, &place)).collect::<Result<_, _>>()?;
            parts.push(Part { name, images });
        }
        let is_unfit = |name: &str| name.trim().is_empty() || name.contains(char::is_control);
        if let Some(class) = draft.classes.iter().find(|class| is_unfit(class.name())) {
            return Err(Error::ClassName(class.to_string()));
        }
        match form {
            Form::Yolo => yolo::write(&parts, &draft),
            Form::Coco => coco::write(&parts, &draft),
            Form::Voc => voc::write(&parts, &draft),
        }?;
        draft.publish()
    }
}

/// A hidden folder inside the one asked for, which goes away unless it is published.
struct Draft {
    folder: PathBuf,
    _lock: fs::File,
    hidden: PathBuf,
    classes: Vec<Class>,
    /// In lower case, as some file systems compare them. Each has the last number that was put after it.
    stems: HashMap<String, usize>,
}

impl Draft {
    fn begin(folder: &Path, classes: Vec<Class>) -> Result<Self, Error> {
        let hidden = folder.join(DRAFT);
        let there =
            fs::create_dir_all(folder).and_then(|()| folder.read_dir()).map_err(unwritable(folder))?;
        if there.flatten().any(|entry| entry.file_name() != DRAFT) || hidden.is_symlink() {
            return Err(Error::Occupied(folder.into()));
        }
        let lock = fs::create_dir_all(&hidden).and_then(|()| fs::File::create(hidden.join(LOCK)));
        let lock = lock.map_err(unwritable(folder))?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::Occupied(folder.into()));
        }
        for left in entries(&hidden)? {
            let removed = if left.is_dir() { fs::remove_dir_all(left) } else { fs::remove_file(left) };
            removed.map_err(unwritable(folder))?;
        }
        Ok(Self { folder: folder.into(), _lock: lock, hidden, classes, stems: HashMap::new() })
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let path = self.hidden.join(name);
        fs::create_dir_all(folder_of(&path))
            .and_then(|()| fs::write(&path, bytes))
            .map_err(unwritable(&self.folder))
    }

    fn add(&mut self, sample: &Sample, place: &str) -> Result<Image, Error> {
        let path = sample.image();
        let Header { size, orientation, extension } = Header::read(path)?;
        // Some readers heed an EXIF tag and some do not, so a turned image is written upright.
        let (bytes, extension) = match orientation {
            Orientation::NoTransforms => {
                (fs::read(path).map_err(|cause| Error::Unreadable { path: path.into(), cause })?, extension)
            }
            _ => (sample.frame()?.to_png(), "png"),
        };
        let stem = self.free_stem(&stem(path));
        let file_name = format!("{stem}.{extension}");
        self.write(&format!("{place}/{file_name}"), bytes)?;
        let corners =
            |label: &screen::Label| label.bounds.intersection(&size.rect()).corners().map(f64::from);
        let boxes = sample
            .labels(size)
            .iter()
            .map(|label| (self.number(&label.class), corners(label), label.on))
            .collect();
        Ok(Image { stem, file_name, size, boxes })
    }

    fn number(&mut self, class: &Class) -> usize {
        self.classes.iter().position(|known| known == class).unwrap_or_else(|| {
            self.classes.push(class.clone());
            self.classes.len() - 1
        })
    }

    /// A name like `wanted` that is no path, is not hidden, and is safe in a list of names.
    fn free_stem(&mut self, wanted: &str) -> String {
        let plain = wanted.replace(|letter: char| !letter.is_alphanumeric() && !"-.".contains(letter), "_");
        let plain = plain[..plain.floor_char_boundary(MAX_STEM_CHARS)].trim_start_matches('.');
        let (mut stem, key) = (plain.to_owned(), plain.to_lowercase());
        let mut number = self.stems.get(&key).copied().unwrap_or(1);
        while stem.is_empty() || self.stems.contains_key(&stem.to_lowercase()) {
            number += 1;
            stem = format!("{plain}-{number}");
        }
        self.stems.extend([(stem.to_lowercase(), 1), (key, number)]);
        stem
    }

    fn publish(self) -> Result<(), Error> {
        let move_up =
            |part: &PathBuf| fs::rename(part, self.folder.join(part.file_name().unwrap_or_default()));
        entries(&self.hidden)?.iter().try_for_each(move_up).map_err(unwritable(&self.folder))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.hidden).ok();
    }
}

fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> Error {
    |cause| Error::Unwritable { path: path.into(), cause }
}

/// To a hundredth of a pixel, so that whole pixels are written whole.
fn rounded(pixels: f64) -> f64 {
    (pixels * 100.0).round() / 100.0
}
