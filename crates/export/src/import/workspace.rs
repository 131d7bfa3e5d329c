//! Finds the flows of a Maestro workspace, and which of them its configuration picks.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use flow::Problem;
use flow::file::{Node, Parsed, Value, parse_documents};
use glob::{MatchOptions, Pattern};

use super::whole_loss;
use crate::{Error, Loss};

const MAX_ENTRIES: usize = 100_000;
const CONFIGURATIONS: [&str; 2] = ["config.yaml", "config.yml"];
const NO_FLOWS: [&str; 2] = [".git", "node_modules"];

pub(super) struct Workspace {
    pub root: PathBuf,
    pub sources: Vec<Source>,
    /// Those that some `env` sets to a regular expression.
    pub pattern_variables: BTreeSet<String>,
    pub losses: Vec<Loss>,
}

pub(super) struct Source {
    pub path: PathBuf,
    pub text: String,
    /// The header, and then the commands.
    pub documents: Parsed<Vec<Node>>,
    /// Maestro runs it as a test of its own.
    pub is_picked: bool,
    /// Maestro picks others, and not this one.
    pub is_helper: bool,
}

impl Source {
    pub(super) fn open(path: PathBuf) -> Self {
        let text = flow::file::read(&path).map_err(|error| Problem::new(1, error));
        let documents = text
            .as_ref()
            .map_err(|problem| Problem::new(1, &problem.message))
            .and_then(|text| parse_documents(text, false));
        Self { path, text: text.unwrap_or_default(), documents, is_picked: false, is_helper: false }
    }

    /// A broken flow counts too, so that it is reported.
    fn is_flow(&self) -> bool {
        match self.documents.as_deref() {
            Ok([header, ..]) if matches!(header.value, Value::List(_)) => {
                ["tapOn", "launchApp", "assertVisible", "runFlow"].iter().any(|word| self.text.contains(word))
            }
            Ok([header, rest @ ..]) => {
                ["appId", "url"].iter().any(|key| header.entry(key).is_some()) && !rest.is_empty()
                    || rest.iter().any(|next| matches!(next.value, Value::List(_)))
            }
            Ok([]) => false,
            Err(_) => self.text.is_empty() || self.text.contains("appId"),
        }
    }

    fn list(&self, key: &str) -> Vec<String> {
        let list = self.documents.as_ref().ok().and_then(|documents| documents.first()?.entry(key));
        list.and_then(|list| list.strings().ok()).unwrap_or_default()
    }
}

impl Workspace {
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        path.metadata().map_err(|cause| flow::Error::Read { path: path.into(), cause })?;
        let mut workspace =
            Self { root: path.into(), sources: vec![], pattern_variables: BTreeSet::new(), losses: vec![] };
        if path.is_dir() {
            let all = yaml_files(path)?.into_iter().map(Source::open);
            let (configurations, others): (Vec<_>, _) =
                all.partition(|source| CONFIGURATIONS.iter().any(|name| source.path == path.join(name)));
            workspace.sources = others.into_iter().filter(Source::is_flow).collect();
            workspace.pick(configurations.first());
        } else {
            workspace.root.pop();
            workspace.sources.extend(
                Some(Source { is_picked: true, ..Source::open(path.into()) }).filter(Source::is_flow),
            );
        }
        for document in workspace.sources.iter().flat_map(|source| &source.documents).flatten() {
            add_pattern_variables(document, &mut workspace.pattern_variables);
        }
        if workspace.sources.is_empty() { Err(Error::NoFlows(path.into())) } else { Ok(workspace) }
    }

    /// As `WorkspaceExecutionPlanner` does: by globs, which start as the top folder, and then by tags.
    fn pick(&mut self, configuration: Option<&Source>) {
        let list = |key: &str| configuration.map(|own| own.list(key)).unwrap_or_default();
        let globs = Some(list("flows")).filter(|globs| !globs.is_empty()).unwrap_or(vec!["*".into()]);
        let (included, excluded) = (list("includeTags"), list("excludeTags"));
        for source in &mut self.sources {
            let (path, tags) =
                (source.path.strip_prefix(&self.root).unwrap_or(&source.path), source.list("tags"));
            let fits = |glob: &str| {
                let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
                // In Java, two stars also stand for a part of a name.
                Pattern::new(&glob.replace("**/", "\0").replace("**", "**/*").replace('\0', "**/"))
                    .is_ok_and(|glob| glob.matches_path_with(path, options))
            };
            let has_one_of = |wanted: &[String]| tags.iter().any(|tag| wanted.contains(tag));
            source.is_picked = globs.iter().any(|glob| fits(glob))
                && !globs.iter().filter_map(|glob| glob.strip_prefix('!')).any(fits)
                && (included.is_empty() || has_one_of(&included))
                && !has_one_of(&excluded);
        }
        let picks_any = self.sources.iter().any(|source| source.is_picked);
        self.sources.iter_mut().for_each(|source| source.is_helper = picks_any && !source.is_picked);
        let Some(Source { path, documents, .. }) = configuration else { return };
        let order = documents.as_ref().map(|all| all.first().and_then(|own| own.entry("executionOrder")));
        self.losses.extend(match order {
            Ok(order) => order.map(|order| {
                whole_loss(
                    path,
                    order.line,
                    "`executionOrder` is not kept. Tests run in the order of their paths".into(),
                )
            }),
            Err(Problem { line, message }) => {
                Some(whole_loss(path, *line, format!("it is ignored: {message}")))
            }
        });
    }
}

/// Sorted. Links to folders are not followed.
fn yaml_files(root: &Path) -> Result<Vec<PathBuf>, Error> {
    let (mut files, mut folders, mut count) = (vec![], vec![root.to_owned()], 0);
    while let Some(folder) = folders.pop() {
        for path in folder
            .read_dir()
            .map_err(|cause| flow::Error::Read { path: folder.clone(), cause })?
            .flatten()
            .map(|entry| entry.path())
        {
            count += 1;
            if count > MAX_ENTRIES {
                return Err(Error::TooManyFiles(root.into(), MAX_ENTRIES));
            } else if path.is_dir() && !path.is_symlink() && !NO_FLOWS.iter().any(|name| path.ends_with(name))
            {
                folders.push(path);
            } else if path.is_file()
                && path
                    .extension()
                    .is_some_and(|own| ["yaml", "yml"].iter().any(|known| own.eq_ignore_ascii_case(known)))
            {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

fn add_pattern_variables(node: &Node, names: &mut BTreeSet<String>) {
    if let Some(Node { value: Value::Map(variables), .. }) = node.entry("env") {
        let is_pattern = |value: String| {
            [".*", ".+", "\\"].iter().any(|sign| value.contains(sign))
                || value.contains('|') && !value.contains("||")
        };
        names.extend(
            variables.iter().filter(|own| own.node.string().is_ok_and(is_pattern)).map(|own| own.key.clone()),
        );
    }
    match &node.value {
        Value::List(nodes) => nodes.iter().for_each(|node| add_pattern_variables(node, names)),
        Value::Map(entries) => entries.iter().for_each(|entry| add_pattern_variables(&entry.node, names)),
        Value::Text(_) | Value::Nothing => {}
    }
}
