//! Writes a set as a folder that holds its images too.

mod coco;
mod voc;
mod yolo;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use image::metadata::Orientation;
use screen::{Class, Size};

use crate::files::{folder_of, stem};
use crate::header::Header;
use crate::{Dataset, Error, Sample};

/// Leaves room for a number and an extension in the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 200;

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
    hidden: tempfile::TempDir,
    classes: Vec<Class>,
    /// In lower case, as some file systems compare them.
    stems: HashSet<String>,
}

impl Draft {
    fn begin(folder: &Path, classes: Vec<Class>) -> Result<Self, Error> {
        let mut entries =
            fs::create_dir_all(folder).and_then(|()| folder.read_dir()).map_err(unwritable(folder))?;
        if entries.next().is_some() {
            return Err(Error::Occupied(folder.into()));
        }
        let hidden = tempfile::tempdir_in(folder).map_err(unwritable(folder))?;
        Ok(Self { folder: folder.into(), hidden, classes, stems: HashSet::new() })
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let path = self.hidden.path().join(name);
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
        let plain = plain[..plain.floor_char_boundary(LONGEST_STEM)].trim_start_matches('.');
        let (mut stem, mut number) = (plain.to_owned(), 1);
        while stem.is_empty() || !self.stems.insert(stem.to_lowercase()) {
            number += 1;
            stem = format!("{plain}-{number}");
        }
        stem
    }

    fn publish(self) -> Result<(), Error> {
        let move_up = |entry: io::Result<fs::DirEntry>| {
            entry.and_then(|entry| fs::rename(entry.path(), self.folder.join(entry.file_name())))
        };
        self.hidden
            .path()
            .read_dir()
            .and_then(|mut entries| entries.try_for_each(move_up))
            .map_err(unwritable(&self.folder))
    }
}

fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> Error {
    |cause| Error::Unwritable { path: path.into(), cause }
}

/// To a hundredth of a pixel, so that whole pixels are written whole.
fn rounded(pixels: f64) -> f64 {
    (pixels * 100.0).round() / 100.0
}
