//! YOLO with only a `classes.txt`, as Label Studio and labelImg write it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::yolo::{Yolo, label_file};
use super::{Reader, Split, json};
use crate::files::{folder_of, is_image, mirrored, numbered_lines, read_text, walk};
use crate::{Error, Fault};

/// labelImg writes a list into each folder that it saves to, and they need not agree.
pub(super) fn read(lists: &[PathBuf], root: &Path, reader: &mut Reader) -> Result<(), Error> {
    let nearest = |file: &Path| {
        let labels = mirrored(file, "images", "labels");
        let governs =
            |list: &&PathBuf| file.starts_with(folder_of(list)) || labels.starts_with(folder_of(list));
        lists.iter().filter(governs).max_by_key(|list| folder_of(list).iter().count())
    };
    for list in lists {
        let (folder, notes) = (folder_of(list), list.with_file_name("notes.json"));
        let yolo = if notes.is_file() { by_id(&notes, reader)? } else { by_line(list, reader)? };
        let (mut files, image_folder) = (walk(folder)?, mirrored(folder, "labels", "images"));
        if image_folder != folder && image_folder.is_dir() {
            files.extend(walk(&image_folder)?);
        }
        files.retain(|file| nearest(file) == Some(list) && reader.wants(Split::of(file, root)));
        let (images, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_image(file));
        for image in &images {
            yolo.read_image(image, Split::of(image, root), reader)?;
        }
        yolo.report_orphans(&others, &images, reader);
    }
    for image in walk(root)?.iter().filter(|file| is_image(file) && nearest(file).is_none()) {
        if let Some(file) = label_file(image, true).filter(|_| reader.wants(Split::of(image, root))) {
            reader.report(&file, None, Fault::NoClassList);
        }
    }
    Ok(())
}

/// A name a line, numbered from 0.
pub(super) fn by_line(list: &Path, reader: &mut Reader) -> Result<Yolo, Error> {
    let text = read_text(list)?;
    numbered(list, numbered_lines(&text).map(|(line, name)| (line - 1, name.into())).collect(), reader)
}

/// Label Studio's numbers may have gaps, which only its `notes.json` shows.
fn by_id(notes: &Path, reader: &mut Reader) -> Result<Yolo, Error> {
    let mut names = BTreeMap::new();
    json::each_entry(notes, &read_text(notes)?, "categories", |line, category| {
        let entry =
            json::whole(category, "id").and_then(|id| Ok((id as usize, json::text(category, "name")?)));
        names.extend(reader.keep(notes, line, entry));
    })?;
    numbered(notes, names, reader)
}

fn numbered(list: &Path, names: BTreeMap<usize, String>, reader: &mut Reader) -> Result<Yolo, Error> {
    if names.is_empty() {
        return Err(Error::Manifest {
            path: list.into(),
            problem: "no class is named. List each class once".into(),
        });
    }
    let classes = names.into_iter().map(|(number, name)| (number, reader.classes.named(&name))).collect();
    Ok(Yolo {
        classes,
        list: list.file_name().unwrap_or_default().to_string_lossy().into(),
        beside: true,
        has_key_points: false,
    })
}
