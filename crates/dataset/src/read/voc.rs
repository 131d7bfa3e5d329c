//! Pascal VOC: an XML file for each image, beside it or under `Annotations`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};
use screen::{Label, Size};

use super::{Reader, Split, pixels};
use crate::files::{
    entries, folder_of, has_extension, is_named, line_finder, locate, mirrored, numbered_lines, read_text,
    sibling_images, stem, walk,
};
use crate::{Error, Fault};

pub(super) fn read(folder: &Path, reader: &mut Reader) -> Result<(), Error> {
    let (root, folder) = match folder.file_name().filter(|_| is_named(folder, "annotations")) {
        Some(name) => (folder_of(folder), folder_of(folder).join(name)),
        None => (folder, folder.into()),
    };
    read_label_map(&root.join("labelmap.txt"), reader)?;
    let listed = read_lists(root, reader)?;
    for file in walk(&folder)?.iter().filter(|file| has_extension(file, "xml") && !listed.contains(*file)) {
        read_file(file, Split::of(file, root), reader)?;
    }
    Ok(())
}

/// CVAT's list of classes, as `name:colour:parts:actions`.
fn read_label_map(file: &Path, reader: &mut Reader) -> Result<(), Error> {
    let text = if file.is_file() { read_text(file)? } else { String::new() };
    for name in numbered_lines(&text).filter_map(|(_, line)| line.rsplitn(4, ':').nth(3)) {
        if name != "background" && !name.starts_with("# ") {
            reader.classes.named(name);
        }
    }
    Ok(())
}

/// Reads the images that `ImageSets/Main` gives to a split, and returns their XML files.
fn read_lists(root: &Path, reader: &mut Reader) -> Result<HashSet<PathBuf>, Error> {
    let (folder, mut listed) = (root.join("ImageSets/Main"), HashSet::new());
    for list in if folder.is_dir() { entries(&folder)? } else { vec![] } {
        let Some(split) = Split::named(&stem(&list)) else { continue };
        for (line, name) in numbered_lines(&read_text(&list)?) {
            let name_of_file = format!("{name}.xml");
            if let Some(file) = locate(&name_of_file, &[root.join("Annotations")]) {
                read_file(&file, Some(split), reader)?;
                listed.insert(file);
            } else if reader.wants(Some(split)) {
                reader.report(&list, Some(line), Fault::NoXml(name_of_file));
            }
        }
    }
    Ok(listed)
}

fn read_file(file: &Path, split: Option<Split>, reader: &mut Reader) -> Result<(), Error> {
    if !reader.wants(split) {
        return Ok(());
    }
    let Some(text) = reader.label_text(file)? else { return Ok(()) };
    let document = Document::parse(&text);
    let annotation = match &document {
        Ok(document) if document.root_element().has_tag_name("annotation") => Ok(document.root_element()),
        Ok(_) => Err((1, "it does not begin with <annotation>".into())),
        Err(error) => Err((error.pos().row as usize, error.to_string())),
    };
    match annotation {
        Ok(annotation) => read_annotation(file, annotation, split, reader),
        Err((line, cause)) => reader.report(file, Some(line), Fault::NotVoc(cause)),
    }
    Ok(())
}

fn read_annotation(file: &Path, annotation: Node, split: Option<Split>, reader: &mut Reader) {
    let line_at = line_finder(annotation.document().input_text());
    let line_of = |name| line_at(child(annotation, name).unwrap_or(annotation).range().start);
    let image = image(file, text(annotation, &["filename"]));
    let Some(image) = reader.keep(file, line_of("filename"), image) else { return };
    let side = |name| number(annotation, ["size", name]).unwrap_or_default() as u32;
    let canvas = pixels::canvas(&image, Size::new(side("width"), side("height")));
    let Some(canvas) = reader.keep(file, line_of("size"), canvas) else { return };
    // Roboflow counts both edges from 1, and the other tools from 0.
    let is_roboflow =
        text(annotation, &["source", "database"]).is_some_and(|name| name.starts_with("roboflow"));
    let mut labels = Vec::new();
    for object in annotation.children().filter(|node| node.has_tag_name("object")) {
        let label = label(object, f64::from(is_roboflow), canvas, reader);
        labels.extend(reader.keep(file, line_at(object.range().start), label));
    }
    reader.add(split, image, labels);
}

/// Goes by the XML file's own name first, since `<filename>` goes stale when the pair is renamed.
fn image(file: &Path, written: Option<&str>) -> Result<PathBuf, Fault> {
    let mut places = vec![file.to_owned()];
    for from in ["Annotations", "annotations", "labels"] {
        places.extend(["JPEGImages", "images"].map(|to| mirrored(file, from, to)));
    }
    places.dedup();
    let folders: Vec<PathBuf> = places.iter().map(|place| folder_of(place).into()).collect();
    let named = written.and_then(|written| locate(written, &folders)).filter(|image| image != file);
    let namesake = named.clone().filter(|image| image.file_stem() == file.file_stem());
    namesake
        .or_else(|| places.iter().flat_map(|place| sibling_images(place)).next())
        .or(named)
        .ok_or_else(|| Fault::NoImage(written.map_or_else(|| stem(file), String::from)))
}

fn label(object: Node, origin: f64, canvas: Size, reader: &mut Reader) -> Result<Label, Fault> {
    let name = text(object, &["name"]).ok_or(Fault::Field { name: "name", expected: "a text" })?;
    let is_rotation = |attribute: Node| {
        text(attribute, &["name"]) == Some("rotation")
            && text(attribute, &["value"])
                .and_then(|value| value.parse::<f64>().ok())
                .is_some_and(|turn| turn != 0.0)
    };
    if child(object, "attributes").is_some_and(|attributes| attributes.children().any(is_rotation)) {
        return Err(Fault::RotatedBox);
    }
    let edge = |name| {
        number(object, ["bndbox", name])
            .map(|edge| edge - origin)
            .ok_or(Fault::Field { name, expected: "a number" })
    };
    let bounds = pixels::fractions([edge("xmin")?, edge("ymin")?, edge("xmax")?, edge("ymax")?], canvas)?;
    Ok(Label::new(reader.classes.named(name), bounds))
}

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.has_tag_name(name))
}

fn text<'a>(node: Node<'a, 'a>, path: &[&str]) -> Option<&'a str> {
    path.iter()
        .try_fold(node, |node, name| child(node, name))?
        .text()
        .map(str::trim)
        .filter(|text| !text.is_empty())
}

fn number(node: Node, path: [&str; 2]) -> Option<f64> {
    text(node, &path)?.parse().ok().filter(|number: &f64| number.is_finite())
}
