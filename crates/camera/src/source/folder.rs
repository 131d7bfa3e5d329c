//! A folder of photos.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use screen::Frame;

use crate::{Error, Shutter};

const POLL: Duration = Duration::from_millis(200);
const EXTENSIONS: [&str; 4] = ["jpg", "jpeg", "png", "webp"];

pub(super) fn open(folder: PathBuf) -> Shutter {
    let mut shown = None;
    Box::new(move || {
        let newest = newest(&folder).ok_or_else(|| Error::NoPhotos(folder.clone()))?;
        if shown.replace(newest.clone()).as_ref() == Some(&newest) {
            std::thread::sleep(POLL);
            return Ok(None);
        }
        // Read now: one that is still being written fails, and is tried again.
        let photo = Frame::open(&newest.1).map_err(|error| Error::Damaged(error.to_string()))?;
        Ok(Some(Box::new(|| Ok(photo))))
    })
}

fn newest(folder: &Path) -> Option<(SystemTime, PathBuf)> {
    let is_photo = |path: &PathBuf| {
        path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
            && path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
    };
    let photos = folder.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(is_photo);
    photos.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).max()
}
