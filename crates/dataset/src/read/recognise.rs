//! Tells a set's form from its files.

use std::path::{Path, PathBuf};

use super::{Reader, class_list, coco, darknet, ultralytics, voc, yolo};
use crate::Error;
use crate::files::{entries, folder_of, has_extension, is_image, is_named, read_text, stem, walk};

pub(super) fn read(path: &Path, reader: &mut Reader) -> Result<(), Error> {
    let metadata = path.metadata().map_err(|cause| Error::Unreadable { path: path.into(), cause })?;
    if metadata.is_dir() { read_folder(&named(path), reader) } else { read_file(path, reader) }
}

fn read_file(file: &Path, reader: &mut Reader) -> Result<(), Error> {
    let folder = &named(folder_of(file));
    let in_folder = folder.join(file.file_name().unwrap_or_default());
    if is_named(file, "classes.txt") || is_named(file, "notes.json") {
        class_list::read(&[in_folder], folder, reader)
    } else if has_extension(file, "json") {
        coco::read(&in_folder, folder, reader)
    } else if has_extension(file, "xml") || is_named(file, "labelmap.txt") {
        voc::read(folder, reader)
    } else if has_extension(file, "data") {
        darknet::read(file, reader)
    } else if has_extension(file, "zip") {
        Err(Error::NoSet(file.into()))
    } else {
        ultralytics::read(file, reader)
    }
}

fn read_folder(folder: &Path, reader: &mut Reader) -> Result<(), Error> {
    match &those(&entries(folder)?, is_manifest)[..] {
        [] => {}
        [manifest] => return read_file(manifest, reader),
        [one, other, ..] => return Err(Error::SeveralSets(one.clone(), other.clone())),
    }
    let files = walk(folder)?;
    let (coco, lists) = (those(&files, is_coco), those(&files, |file| is_named(file, "classes.txt")));
    let voc = files.iter().find(|file| is_voc(file));
    // Sets of the other forms may list their classes too.
    let has_labels = |file: &PathBuf| is_image(file) && yolo::label_file(file, true).is_some();
    let yolo = lists.first().filter(|_| files.iter().any(has_labels));
    match Vec::from_iter([coco.first(), voc, yolo].into_iter().flatten())[..] {
        [one, other, ..] => Err(Error::SeveralSets(one.clone(), other.clone())),
        _ if !coco.is_empty() => coco.iter().try_for_each(|file| coco::read(file, folder, reader)),
        _ if voc.is_some() => voc::read(folder, reader),
        _ if !lists.is_empty() => class_list::read(&lists, folder, reader),
        _ => Err(Error::NoSet(folder.into())),
    }
}

/// A folder's name tells where its images are, and `.` hides that name.
fn named(folder: &Path) -> PathBuf {
    std::path::absolute(folder).ok().filter(|_| folder == ".").unwrap_or_else(|| folder.into())
}

fn those(files: &[PathBuf], test: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    files.iter().filter(|file| test(file)).cloned().collect()
}

fn is_manifest(file: &Path) -> bool {
    let is_yaml = has_extension(file, "yaml") || has_extension(file, "yml");
    is_named(file, "data.yaml") || is_named(file, "obj.data") || is_yaml && says(file, &["names:"])
}

/// The usual names count whatever is in the file, so that a damaged one is not passed over.
fn is_coco(file: &Path) -> bool {
    let name = stem(file).to_lowercase();
    let is_usual = name == "result" || name.starts_with("instances") || name.ends_with(".coco");
    has_extension(file, "json")
        && !name.starts_with("person_keypoints")
        && (is_usual || says(file, &["\"images\"", "\"categories\""]))
}

fn is_voc(file: &Path) -> bool {
    has_extension(file, "xml") && says(file, &["</annotation>"])
}

fn says(file: &Path, words: &[&str]) -> bool {
    read_text(file).is_ok_and(|text| words.iter().all(|word| text.contains(word)))
}
