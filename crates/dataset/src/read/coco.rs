//! COCO: one JSON file for a split, with lists of categories, images and annotations.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use screen::{Label, Size};
use serde_json::Value;

use super::{Reader, Split, json, pixels};
use crate::files::{folder_of, is_named, locate, read_text, stem};
use crate::{Error, Fault};

struct Image {
    line: usize,
    path: PathBuf,
    canvas: Size,
    labels: Vec<Label>,
}

/// By id. One that cannot be used is reported once, and not again for each of its boxes.
type Images = HashMap<String, Option<Image>>;

pub(super) fn read(file: &Path, root: &Path, reader: &mut Reader) -> Result<(), Error> {
    let name = stem(file);
    let split = name.split(['_', '-', '.']).find_map(Split::named).or(Split::of(file, root));
    if !reader.wants(split) {
        return Ok(());
    }
    let text = read_text(file)?;
    let names = categories(file, &text, reader)?;

    let (folders, mut images) = (image_folders(file, name.trim_start_matches("instances_")), Images::new());
    json::each_entry(file, &text, "images", |line, entry| {
        if let Some(id) = reader.keep(file, line, new_id(entry, &images)) {
            images.insert(id, reader.keep(file, line, image(line, entry, &folders)));
        }
    })?;
    json::each_entry(file, &text, "annotations", |line, entry| {
        let outcome = annotate(entry, &names, &mut images, reader);
        reader.keep(file, line, outcome);
    })?;

    let mut images: Vec<Image> = images.into_values().flatten().collect();
    images.sort_by(|one, other| (one.line, &one.path).cmp(&(other.line, &other.path)));
    images.into_iter().for_each(|image| reader.add(split, image.path, image.labels));
    Ok(())
}

/// The names by id.
fn categories(file: &Path, text: &str, reader: &mut Reader) -> Result<HashMap<String, String>, Error> {
    let (mut names, mut listed) = (HashMap::new(), Vec::new());
    json::each_entry(file, text, "categories", |line, entry| {
        let category = new_id(entry, &names).and_then(|id| Ok((id, json::text(entry, "name")?)));
        if let Some((id, name)) = reader.keep(file, line, category) {
            names.insert(id, name.clone());
            listed.push((name, json::text(entry, "supercategory").unwrap_or_default()));
        }
    })?;
    // Roboflow's first category only groups the others. Should a box have it, it is a class after all.
    let has_group = match &listed[..] {
        [(first, above), (_, parent), ..] => above == "none" && parent == first,
        _ => false,
    };
    for (name, _) in &listed[usize::from(has_group)..] {
        reader.classes.named(name);
    }
    Ok(names)
}

fn new_id<T>(entry: &Value, known: &HashMap<String, T>) -> Result<String, Fault> {
    let id = json::text(entry, "id")?;
    if known.contains_key(&id) { Err(Fault::RepeatedId(id)) } else { Ok(id) }
}

/// Where CVAT, COCO itself, Label Studio and Roboflow keep the images, in that order.
fn image_folders(file: &Path, subset: &str) -> [PathBuf; 4] {
    let folder = folder_of(file);
    let root = if is_named(folder, "annotations") { folder_of(folder) } else { folder };
    [root.join("images").join(subset), root.join(subset), root.join("images"), root.into()]
}

fn image(line: usize, entry: &Value, folders: &[PathBuf]) -> Result<Image, Fault> {
    let name = json::text(entry, "file_name")?;
    let path = locate(&name, folders).ok_or(Fault::NoImage(name))?;
    let side = |name| if entry[name].is_null() { Ok(0) } else { json::whole(entry, name) };
    let canvas = pixels::canvas(&path, Size::new(side("width")?, side("height")?))?;
    Ok(Image { line, path, canvas, labels: Vec::new() })
}

fn annotate(
    entry: &Value,
    names: &HashMap<String, String>,
    images: &mut Images,
    reader: &mut Reader,
) -> Result<(), Fault> {
    let id = json::text(entry, "image_id")?;
    let Some(image) = images.get_mut(&id).ok_or(Fault::UnknownId { list: "images", id })? else {
        return Ok(());
    };
    let id = json::text(entry, "category_id")?;
    let name = names.get(&id).ok_or(Fault::UnknownId { list: "categories", id })?;
    let is_set = |value: &Value| *value == true || json::number(value).is_some_and(|number| number != 0.0);
    if is_set(&entry["iscrowd"]) {
        return Err(Fault::Crowd);
    } else if is_set(&entry["attributes"]["rotation"]) {
        return Err(Fault::RotatedBox);
    }
    let numbers: Option<Vec<f64>> =
        entry["bbox"].as_array().and_then(|list| list.iter().map(json::number).collect());
    let Some(&[x, y, width, height]) = numbers.as_deref() else {
        return Err(Fault::Field { name: "bbox", expected: "four numbers: x, y, width and height" });
    };
    let bounds = pixels::fractions([x, y, x + width, y + height], image.canvas)?;
    let on = match &entry["attributes"]["on"] {
        Value::Null => None,
        on => Some(json::truth(on).ok_or(Fault::Field { name: "on", expected: "true or false" })?),
    };
    image.labels.push(Label { on, ..Label::new(reader.classes.named(name), bounds) });
    Ok(())
}
