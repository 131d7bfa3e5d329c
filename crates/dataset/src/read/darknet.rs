//! Darknet's `obj.data`, which CVAT calls YOLO 1.1: it names a list of classes and lists of images.

use std::path::Path;

use super::yolo::resolve;
use super::{Reader, Split, class_list};
use crate::Error;
use crate::files::{folder_of, read_text};

pub(super) fn read(path: &Path, reader: &mut Reader) -> Result<(), Error> {
    let invalid = |problem: String| Error::Manifest { path: path.into(), problem };
    let (text, root) = (read_text(path)?, folder_of(path));
    let settings = || {
        text.lines().filter_map(|line| line.split_once('=')).map(|(key, value)| (key.trim(), value.trim()))
    };
    let file = |name: &str| {
        resolve(name, &[root.into()])
            .ok_or_else(|| invalid(format!("{name:?} was not found. Put it beside this file")))
    };
    let (_, names) = settings()
        .find(|(key, _)| *key == "names")
        .ok_or_else(|| invalid("`names` is missing. Add a line such as `names = obj.names`".into()))?;
    let yolo = class_list::by_line(&file(names)?, reader)?;
    for (key, list) in settings() {
        if let Some(split) = Split::named(key).filter(|split| reader.wants(Some(*split))) {
            yolo.read_list(&file(list)?, root, split, reader)?;
        }
    }
    Ok(())
}
