//! Finding targets, and the text model that helps with it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use detector::Detector;
use locator::Search;
use perception::{Perception, Reader, Script};
use screen::{Frame, Point};

use crate::Error;
use crate::draw::save_with_outlines;

/// Perception works without the text model, so an error in loading that is returned beside it.
pub fn load_perception(detector: Arc<Detector>) -> (Perception, Option<Error>) {
    match Reader::open(&Reader::folder()) {
        Ok(reader) => (Perception::new(detector, Some(reader)), None),
        Err(error) => (Perception::new(detector, None), Some(error.into())),
    }
}

/// Downloads the text model of `script`, unless a working one is there, and gives its folder.
/// `progress` is told the bytes done, and in all.
pub fn get_text_model(script: &'static Script, progress: impl FnMut(u64, u64)) -> Result<PathBuf, Error> {
    let folder = Reader::folder();
    if !Reader::has(&folder, script) {
        perception::fetch_text_model(&folder, script, progress)?;
    }
    Ok(script.folder_in(&folder))
}

/// Finds in the image `now` what a tap at `[x, y]` on the image `recorded` meant.
/// `draw` gets `now` with the candidates outlined.
pub fn locate(
    perception: &Perception,
    recorded: &Path,
    [x, y]: [f32; 2],
    now: &Path,
    draw: Option<&Path>,
) -> Result<Search, Error> {
    let (recorded, now) = (Frame::open(recorded)?, Frame::open(now)?);
    let search = flow::target::locate(perception, recorded, Point::new(x, y), now.clone())?;
    if let Some(file) = draw {
        save_with_outlines(
            now,
            search.candidates().iter().map(|found| (found.bounds, runner::CANDIDATE_MARK)),
            file,
        )?;
    }
    Ok(search)
}
