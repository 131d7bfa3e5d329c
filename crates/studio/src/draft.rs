//! A test that is in no list, and is deleted when it is dropped.

use std::path::Path;

use flow::Editor;
use tempfile::TempDir;

use crate::workspace::{SCHEMA_FILE, make_folder};
use crate::{Error, WorkspaceError};

pub(crate) struct Draft {
    pub editor: Editor,
    _folder: TempDir,
}

impl Draft {
    /// It is a hidden folder of `parent`, so its paths mean the same as those of a test there.
    pub(crate) fn new(parent: &Path) -> Result<Self, Error> {
        make_folder(parent)?;
        let folder = tempfile::Builder::new()
            .prefix(".draft-")
            .tempdir_in(parent)
            .map_err(|cause| WorkspaceError::Folder { path: parent.into(), cause })?;
        Ok(Self { editor: Editor::create(folder.path(), &format!("../{SCHEMA_FILE}"))?, _folder: folder })
    }
}
