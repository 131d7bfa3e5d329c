//! What can go wrong, and how to fix it.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "reading text needs the text model, which is not installed. Run `tapsight model get-text`, or name its folder in TAPSIGHT_OCR"
    )]
    NoTextModel,
    #[error("reading these words needs another text model. Run `tapsight model get-text --script {0}`")]
    NoScript(&'static str),
    #[error("{}: the text model is damaged ({cause}). Run `{command}` to get it again", path.display())]
    DamagedTextModel { path: PathBuf, cause: String, command: String },
    #[error(
        "cannot download {url}: {cause}. Try again, name a mirror in HF_ENDPOINT, or name a folder that holds the text model in TAPSIGHT_OCR"
    )]
    Download { url: String, cause: String },
    #[error("cannot create {}: {cause}. Name a folder that may be written to in TAPSIGHT_OCR", path.display())]
    Folder { path: PathBuf, cause: std::io::Error },
    #[error(transparent)]
    Write(#[from] screen::WriteError),
    #[error("the text model failed: {0}. Run `tapsight model get-text` to get it again")]
    Reading(String),
    #[error("the detector failed: {0}")]
    Detector(#[from] detector::NetworkError),
}
