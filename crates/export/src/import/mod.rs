//! Makes tests of Maestro's flows. Their meaning is that of Maestro's own parser and runner, in `maestro-orchestra`.

mod commands;
mod conversion;
mod layout;
mod selector;
mod setups;
mod text;
mod workspace;

use std::path::{Path, PathBuf};

use flow::{Session, WORKSPACE_FILE};

use self::conversion::Conversion;
use self::layout::Layout;
use self::workspace::{Source, Workspace};
use crate::{Error, Loss};

/// Of the flows that `maestro test` would not pick from the workspace.
pub const HELPER_TAG: &str = "helper";

pub struct Import {
    pub flows: Vec<ImportedFlow>,
    /// Those of the workspace's configuration.
    pub losses: Vec<Loss>,
    /// Whether a run of the whole folder needs `HELPER_TAG` excluded.
    pub has_helpers: bool,
}

pub struct ImportedFlow {
    pub flow: PathBuf,
    pub session: PathBuf,
    pub losses: Vec<Loss>,
}

/// Converts the flow or the workspace at `path`, and all that those run. It overwrites nothing.
pub fn import_maestro(path: &Path, out: &Path) -> Result<Import, Error> {
    let Workspace { root, sources, pattern_variables, losses } = Workspace::open(path)?;
    let has_helpers = sources.iter().any(|source| source.is_helper);
    let (mut layout, mut flows) = (Layout::new(root, sources), vec![]);
    while let Some((source, place)) = layout.next_flow() {
        let (text, losses) = Conversion::of(&source, &place, &mut layout, &pattern_variables);
        layout.files.insert(place.clone(), text.into_bytes());
        let Source { path: flow, .. } = source;
        flows.push(ImportedFlow { flow, session: out.join(place), losses });
    }
    // A test's paths may leave its folder only within a workspace.
    let absolute = std::path::absolute(out).unwrap_or(out.into());
    if !absolute.ancestors().any(|above| above.join(WORKSPACE_FILE).is_file()) {
        layout.files.insert(WORKSPACE_FILE.into(), b"version: 1\n".into());
    }
    let files = Vec::from_iter(layout.files.into_iter().map(|(place, bytes)| (out.join(place), bytes)));
    if let Some((file, _)) = files.iter().find(|(file, bytes)| {
        file.symlink_metadata().is_ok() && !std::fs::read(file).is_ok_and(|own| own == *bytes)
    }) {
        return Err(Error::WouldOverwrite(file.clone()));
    }
    files.iter().try_for_each(|(file, bytes)| flow::write_in(file, bytes))?;
    for ImportedFlow { flow, session, losses } in &mut flows {
        if let Err(error) = Session::open(session).and_then(|session| session.check_has_steps()) {
            losses.push(whole_loss(flow, 1, format!("its test is not valid: {error}")));
        }
    }
    Ok(Import { flows, losses, has_helpers })
}

fn whole_loss(file: &Path, line: usize, what: String) -> Loss {
    Loss { file: file.into(), line, step: "The whole file".into(), what, is_minor: false }
}
