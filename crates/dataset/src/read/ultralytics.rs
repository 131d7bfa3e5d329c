//! Ultralytics' `data.yaml`, which Roboflow and CVAT write too.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::yolo::Yolo;
use super::{Reader, Split};
use crate::files::{has_extension, is_image, mirrored, read_text, walk};
use crate::{Error, Fault};

#[derive(Deserialize)]
struct Manifest {
    path: Option<PathBuf>,
    train: Option<Sources>,
    val: Option<Sources>,
    test: Option<Sources>,
    names: Names,
    kpt_shape: Option<IgnoredAny>,
}

/// Folders of images, or text files that list images.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a folder or a list of folders")]
enum Sources {
    One(PathBuf),
    Many(Vec<PathBuf>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected class names, as a list or numbered from 0")]
enum Names {
    List(Vec<String>),
    Numbered(BTreeMap<usize, String>),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Setting {
    Path(PathBuf),
    Other(IgnoredAny),
}

pub(super) fn read(path: &Path, reader: &mut Reader) -> Result<(), Error> {
    let invalid = |problem: String| Error::Manifest { path: path.into(), problem };
    let text = read_text(path)?;
    let manifest: Manifest = serde_saphyr::from_str(&text)
        .map_err(|error| invalid(format!("{error}\nA data set's file has `train`, `val` and `names`")))?;
    let names = match manifest.names {
        Names::List(names) => names,
        Names::Numbered(names) if names.keys().copied().eq(0..names.len()) => names.into_values().collect(),
        Names::Numbered(_) => {
            return Err(invalid("`names` skips a number. Number the classes from 0".into()));
        }
    };
    if names.is_empty() || names.iter().collect::<HashSet<_>>().len() < names.len() {
        return Err(invalid("`names` is empty or repeats a name. List each class once".into()));
    }
    let classes = names.iter().map(|name| reader.classes.named(name)).enumerate().collect();
    let yolo =
        Yolo { classes, list: "names".into(), beside: false, has_key_points: manifest.kpt_shape.is_some() };
    let root = path.parent().unwrap_or(path).join(manifest.path.unwrap_or_default());
    let subsets = subsets(path, &text, reader);
    for (split, sources) in
        [(Split::Train, manifest.train), (Split::Val, manifest.val), (Split::Test, manifest.test)]
    {
        let subset =
            || subsets.iter().find(|(own, _)| *own == split).map(|(_, list)| Sources::One(list.clone()));
        let sources = match sources.or_else(subset).filter(|_| reader.wants(Some(split))) {
            Some(Sources::One(source)) => vec![source],
            Some(Sources::Many(sources)) => sources,
            None => vec![],
        };
        for source in sources.iter().map(|source| resolve(&root, source)) {
            match source.metadata() {
                // Roboflow names all three splits, even those that it did not export.
                Err(cause) if !reader.for_training => reader.report(&source, None, Fault::Unreadable(cause)),
                _ if has_extension(&source, "txt") => yolo.read_list(&source, &root, split, reader)?,
                _ => read_folder(path, &yolo, &source, split, reader)?,
            }
        }
    }
    Ok(())
}

/// CVAT gives each list of images under its subset's own name, such as `Validation`.
fn subsets(path: &Path, text: &str, reader: &mut Reader) -> Vec<(Split, PathBuf)> {
    let mut subsets = Vec::new();
    for (key, setting) in serde_saphyr::from_str::<BTreeMap<String, Setting>>(text).unwrap_or_default() {
        if let Setting::Path(list) = setting
            && has_extension(&list, "txt")
        {
            match Split::named(&key) {
                Some(split) => subsets.push((split, list)),
                None if reader.for_training => {}
                None => reader.report(path, None, Fault::UnknownSplit(key)),
            }
        }
    }
    subsets
}

/// Roboflow's exports say `../train/images` for a folder that is beside `data.yaml`.
fn resolve(root: &Path, source: &Path) -> PathBuf {
    match source.strip_prefix("..") {
        Ok(beside) if !root.join(source).exists() => root.join(beside),
        _ => root.join(source),
    }
}

fn read_folder(
    manifest: &Path,
    yolo: &Yolo,
    folder: &Path,
    split: Split,
    reader: &mut Reader,
) -> Result<(), Error> {
    let mut images = walk(folder)?;
    images.retain(|file| is_image(file));
    let mut most_labels = None;
    for image in &images {
        most_labels = most_labels.max(yolo.read_image(image, Some(split), reader)?);
    }
    if most_labels.is_none_or(|count| count == 0 && reader.for_training) {
        reader.report(manifest, None, Fault::Unlabelled(folder.into()));
    }
    // Deleting an image is the usual way to keep it out of training.
    let labels = mirrored(folder, "images", "labels");
    if !reader.for_training && labels.is_dir() {
        yolo.report_orphans(&walk(&labels)?, &images, reader);
    }
    Ok(())
}
