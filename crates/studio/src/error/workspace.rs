//! Errors of a workspace's tests and files.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum WorkspaceError {
    #[error("there is no test in {}. Name a folder that holds a flow.yaml, or a folder of those", .0.display())]
    NoSessions(PathBuf),
    #[error("{} is not in a workspace. Name the folder that holds {}", .0.display(), flow::WORKSPACE_FILE)]
    NotAWorkspace(PathBuf),
    #[error("the folder of {name} also holds the test {inner}. Delete or move that first")]
    HoldsAnother { name: String, inner: String },
    #[error("no test has the tag {0}. Check its spelling, or add it under `tags` in a test")]
    NoTagged(String),
    #[error("every test has an excluded tag, so none would run. Exclude fewer tags")]
    AllExcluded,
    #[error(r#"{0:?} cannot name a test or a rig. Use up to 60 characters, with none of < > : " / \ | ? * and no dot at either end"#)]
    BadName(String),
    #[error("the name {0:?} is taken. Choose another")]
    NameTaken(String),
    #[error("there is no test {0:?} in this workspace. Choose one from the list")]
    NoSuchSession(String),
    #[error(
        "{other:?} runs {name:?} by that name. Duplicate this test, rename the copy, and change that `run` step"
    )]
    RunByAnother { name: String, other: String },
    #[error("{other:?} runs {name:?}. Delete that `run` step first")]
    NeededByAnother { name: String, other: String },
    #[error("{} is the test's own file. Choose another file", .0.display())]
    OwnFlow(PathBuf),
    #[error("cannot make the folder {}: {cause}. Check that its place may be written to and has room", path.display())]
    Folder { path: PathBuf, cause: std::io::Error },
    #[error("{} does not open: {cause}. Restore the file, or delete it", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} was saved by a later Tapsight. Update this one", .0.display())]
    Newer(PathBuf),
    #[error("{} would be over the limit of 2 MB, so it is left as it was. Take some boxes away", .0.display())]
    TooMuchToStore(PathBuf),
    #[error("cannot remove {}: {cause}. Check that its folder may be written to", path.display())]
    Remove { path: PathBuf, cause: std::io::Error },
}
