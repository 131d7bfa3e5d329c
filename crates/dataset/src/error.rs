//! What stops a whole set from being read or written.

use std::path::PathBuf;

use crate::Problem;
use crate::files::{MAX_DEPTH, MAX_FILES, MAX_MEGABYTES};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {cause}. Check the path, and that text files are saved as UTF-8", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("{}: {problem}", path.display())]
    Manifest { path: PathBuf, problem: String },
    #[error(transparent)]
    Label(#[from] Problem),
    #[error(transparent)]
    Image(#[from] screen::ImageError),
    #[error("found no labels in {}. Name the unpacked folder that holds a data.yaml, an obj.data, a classes.txt, COCO's JSON or Pascal VOC's XML", .0.display())]
    NoSet(PathBuf),
    #[error("both {} and {} describe a set. Name the file that you mean", .0.display(), .1.display())]
    SeveralSets(PathBuf, PathBuf),
    #[error("{} is over the limit of {MAX_MEGABYTES} MB. Export the set in parts", .0.display())]
    TooManyBytes(PathBuf),
    #[error("{} is over the limit of {MAX_FILES} files, in folders {MAX_DEPTH} deep. Name the set's own folder, and remove any link that leads back into it", .0.display())]
    TooManyFiles(PathBuf),
    #[error("the set has no image that can be used. Run `tapsight labels check` on it to see why")]
    NoImages,
    #[error("{0:?} cannot name a class in a file. Give it a name of one line, with no control characters")]
    ClassName(String),
    #[error("{} is not empty. Name a new or an empty folder", .0.display())]
    Occupied(PathBuf),
    #[error("cannot write {}: {cause}. Check that its place may be written to and has room", path.display())]
    Unwritable { path: PathBuf, cause: std::io::Error },
}
