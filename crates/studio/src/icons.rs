//! The icons that a workspace has been taught: pictures in `icons/NAME/`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use detector::{Shape, TaughtIcon};
use flow::{ICONS_FOLDER, Session};
use screen::{Frame, Size};

use crate::workspace::{MAX_NAME_CHARS, Workspace, make_folder};
use crate::{Error, ReviewError, WorkspaceError, stored};

const MAX_PICTURES: usize = 500;
const PICTURE_ROOM: Size = Size::new(96, 96);
const ID_LENGTH: usize = 16;

impl Workspace {
    /// In order. Each is named by its hash, so the list changes whenever a picture does.
    pub(crate) fn icon_files(&self) -> Vec<PathBuf> {
        let children =
            |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let is_picture = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.ends_with(".png") && !name.starts_with('.')
        };
        let mut files =
            Vec::from_iter(children(self.folder.join(ICONS_FOLDER)).flat_map(children).filter(is_picture));
        files.sort();
        files
    }

    /// Gives `name` to the icon in `picture`, in place of any that it was taught before. An empty name only forgets.
    pub(crate) fn teach_icon(&self, picture: &Frame, name: &str) -> Result<(), Error> {
        let name = Vec::from_iter(name.split_whitespace()).join(" ").to_lowercase();
        let is_fit = screen::is_portable_name(&name) && name.chars().count() <= MAX_NAME_CHARS;
        if !is_fit && !name.is_empty() {
            return Err(ReviewError::BadIconName(name).into());
        }
        let (shape, files) = (Shape::of(picture).ok_or(ReviewError::BlankIcon)?, self.icon_files());
        let taught = files.iter().zip(load(&files)?);
        let mut outdated =
            Vec::from_iter(taught.filter(|(_, icon)| icon.shape.is_like(&shape)).map(|(file, _)| file));
        if !name.is_empty() {
            if files.len() - outdated.len() >= MAX_PICTURES {
                return Err(ReviewError::TooManyIcons(MAX_PICTURES).into());
            }
            let png = picture.resized(picture.size().fitted(PICTURE_ROOM)).to_png();
            let folder = self.folder.join(ICONS_FOLDER).join(name);
            let file = folder.join(format!("{}.png", &stored::sha256(&png)[..ID_LENGTH]));
            make_folder(&folder)?;
            self.mark()?;
            screen::replace_file(&file, &png)?;
            outdated.retain(|other| **other != file);
        }
        for path in outdated {
            std::fs::remove_file(path)
                .map_err(|cause| WorkspaceError::Remove { path: path.clone(), cause })?;
            // This fails, as it should, while the name has other pictures.
            _ = std::fs::remove_dir(path.with_file_name(""));
        }
        Ok(())
    }
}

pub(crate) fn load(files: &[PathBuf]) -> Result<Vec<TaughtIcon>, Error> {
    if files.len() > MAX_PICTURES {
        return Err(ReviewError::TooManyIcons(MAX_PICTURES).into());
    }
    let icon = |file: &PathBuf| {
        let blank = || WorkspaceError::Damaged { path: file.clone(), cause: "the picture is blank".into() };
        let name = file.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into();
        Ok(TaughtIcon { name, shape: Shape::of(&Frame::open(file)?).ok_or_else(blank)? })
    };
    files.iter().map(icon).collect()
}

/// The icons that were taught in the workspaces of these tests.
pub fn icons_for(sessions: &[Session]) -> Result<Vec<TaughtIcon>, Error> {
    let workspaces = sessions.iter().filter_map(|session| Workspace::around(session.folder()));
    let folders = BTreeSet::from_iter(workspaces.map(|workspace| workspace.folder));
    load(&Vec::from_iter(folders.into_iter().flat_map(|folder| Workspace { folder }.icon_files())))
}

/// The icons that were taught in the workspace that `folder` is, or lies in.
pub fn taught_icons(folder: &Path) -> Result<Vec<TaughtIcon>, Error> {
    load(&Workspace::around(folder).ok_or(WorkspaceError::NotAWorkspace(folder.into()))?.icon_files())
}
