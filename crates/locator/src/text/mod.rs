use std::path::{Path, PathBuf};

use crate::Error;

pub struct Reader;

impl Reader {
    pub fn folder() -> PathBuf {
        let usual = || dirs::data_local_dir().unwrap_or_default().join("tapsight/text-model");
        std::env::var_os("TAPSIGHT_OCR").filter(|name| !name.is_empty()).map_or_else(usual, PathBuf::from)
    }

    pub fn open(_folder: &Path) -> Result<Self, Error> {
        Err(Error::NoTextModel)
    }
}

pub fn fetch_text_model(_folder: &Path, _progress: impl FnMut(u64, u64)) -> Result<(), Error> {
    Err(Error::NoTextModel)
}
