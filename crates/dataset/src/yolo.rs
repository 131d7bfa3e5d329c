//! A data set in YOLO form: `data.yaml`, folders of images, and a label file for each image.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use screen::{Class, Frame, ImageError, Label, Rect, Scaling, Size};
use serde::Deserialize;

use crate::{Error, labels};

const IMAGE_EXTENSIONS: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

#[derive(Debug)]
pub struct Dataset {
    pub classes: Vec<Class>,
    pub train: Vec<Sample>,
    pub val: Vec<Sample>,
}

/// An image on disk and its labels.
#[derive(Debug)]
pub struct Sample {
    image: PathBuf,
    fractions: Vec<Label>,
}

impl Sample {
    pub fn frame(&self) -> Result<Frame, ImageError> {
        Frame::open(&self.image)
    }

    /// The labels in pixels of the image, when that has `size`.
    pub fn labels(&self, size: Size) -> Vec<Label> {
        let pixels_from_fractions = Scaling::new(size.rect(), Rect::new(0.0, 0.0, 1.0, 1.0));
        let scaled =
            |label: &Label| Label { bounds: pixels_from_fractions.rect(&label.bounds), ..label.clone() };
        self.fractions.iter().map(scaled).collect()
    }

    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.fractions.iter().map(|label| &label.class)
    }
}

#[derive(Deserialize)]
struct Manifest {
    path: Option<PathBuf>,
    train: Option<Folders>,
    val: Option<Folders>,
    names: Names,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a folder or a list of folders")]
enum Folders {
    One(PathBuf),
    Many(Vec<PathBuf>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected class names, as a list or numbered from 0")]
enum Names {
    List(Vec<Class>),
    Numbered(BTreeMap<usize, Class>),
}

impl Dataset {
    /// Reads and checks every label file. Images are read when they are used.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let invalid = |problem: String| Error::Manifest { path: path.into(), problem };
        let manifest: Manifest = serde_saphyr::from_str(&read_text(path)?)
            .map_err(|error| invalid(format!("{error}\nA data set's file has `train`, `val` and `names`")))?;
        let classes = match manifest.names {
            Names::List(names) => names,
            Names::Numbered(names) if names.keys().copied().eq(0..names.len()) => {
                names.into_values().collect()
            }
            Names::Numbered(_) => {
                return Err(invalid("`names` skips a number. Number the classes from 0".into()));
            }
        };
        if classes.is_empty() || (1..classes.len()).any(|index| classes[..index].contains(&classes[index])) {
            return Err(invalid("`names` is empty or repeats a name. List each class once".into()));
        }
        let root = path.parent().unwrap_or(path).join(manifest.path.unwrap_or_default());
        let split = |folders: Option<Folders>| {
            let folders = match folders {
                Some(Folders::One(folder)) => vec![folder],
                Some(Folders::Many(folders)) => folders,
                None => vec![],
            };
            let mut samples = Vec::new();
            for folder in folders.iter().map(|folder| resolve(&root, folder)) {
                let before = samples.len();
                read_folder(&folder, &classes, &mut samples)?;
                if samples[before..].iter().all(|sample| sample.fractions.is_empty()) {
                    let mend = "For images/a.png, put the boxes in labels/a.txt";
                    return Err(invalid(format!("{} holds no labelled image. {mend}", folder.display())));
                }
            }
            Ok(samples)
        };
        Ok(Self { train: split(manifest.train)?, val: split(manifest.val)?, classes })
    }
}

/// Roboflow's exports say `../train/images` for a folder that is beside `data.yaml`.
fn resolve(root: &Path, folder: &Path) -> PathBuf {
    match folder.strip_prefix("..") {
        Ok(beside) if !root.join(folder).exists() => root.join(beside),
        _ => root.join(folder),
    }
}

fn read_folder(folder: &Path, classes: &[Class], samples: &mut Vec<Sample>) -> Result<(), Error> {
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.map_err(|cause| Error::Unreadable { path: folder.into(), cause })?;
    // macOS leaves a hidden `._name.png` beside each file that it copies.
    paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    paths.sort();
    for image in paths {
        if image.is_dir() {
            read_folder(&image, classes, samples)?;
        } else if image
            .extension()
            .is_some_and(|ours| IMAGE_EXTENSIONS.iter().any(|known| ours.eq_ignore_ascii_case(known)))
        {
            // An image with no label file shows no element.
            let path = label_path(&image);
            let text = if path.exists() { read_text(&path)? } else { String::new() };
            let fractions = labels::parse(&text, classes).map_err(|(line, problem)| Error::Label {
                path,
                line,
                problem,
            })?;
            samples.push(Sample { image, fractions });
        }
    }
    Ok(())
}

/// The image's path with its last `images` folder as `labels`.
fn label_path(image: &Path) -> PathBuf {
    let mut parts: Vec<_> = image.iter().collect();
    if let Some(part) = parts.iter_mut().rfind(|part| **part == "images") {
        *part = "labels".as_ref();
    }
    PathBuf::from_iter(parts).with_extension("txt")
}

fn read_text(path: &Path) -> Result<String, Error> {
    let text =
        std::fs::read_to_string(path).map_err(|cause| Error::Unreadable { path: path.into(), cause })?;
    Ok(text.trim_start_matches('\u{feff}').into())
}
