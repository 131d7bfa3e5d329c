//! One flow: its header, its list of commands, and those commands that hold or run others.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use flow::file::{Entry, Fields, Node, Parsed, Value, quoted};
use flow::{FLOW_FILE, Part, Problem, is_variable_name};

use super::layout::Layout;
use super::workspace::Source;
use super::{HELPER_TAG, text, whole_loss};
use crate::walk::{Lines, does_nothing, indented};
use crate::{Loss, quote};

/// How long Maestro looks for a view, and for an optional one.
const TIMEOUT: &str = "timeout: 17s";
pub(super) const OPTIONAL_TIMEOUT: &str = "timeout: 7s";
const MAX_RETRIES: usize = 3;
/// Maestro's `while` has no bound.
const MAX_ROUNDS: usize = 1000;
const HEADER: [&str; 7] = ["appId", "url", "name", "tags", "env", "onFlowStart", "onFlowComplete"];
/// For a step that has nothing else to do.
pub(super) const NOTHING: &str = "- wait: 0s";

pub(super) struct Conversion<'a> {
    pub source: &'a Source,
    /// Of the test that is being written.
    pub place: &'a Path,
    pub layout: &'a mut Layout,
    pub pattern_variables: &'a BTreeSet<String>,
    losses: Vec<Loss>,
}

/// As it stands in the flow. One that is only a word has nothing for a value.
pub(super) struct Command<'a> {
    pub name: &'a str,
    pub value: &'a Node,
    pub line: usize,
}

impl<'a> Command<'a> {
    /// Refuses any option but these. A value that is no map has none.
    pub(super) fn options(&self, known: &[&str]) -> Parsed<Fields<'a>> {
        let entries = if let Value::Map(entries) = &self.value.value { &entries[..] } else { &[] };
        Fields::new(
            entries,
            &format!("an option of `{}`", self.name),
            &[known, &["label", "optional"]].concat(),
        )
    }

    /// The option that may also be written as the whole value.
    pub(super) fn main(&self, key: &str) -> Option<&'a Node> {
        if matches!(self.value.value, Value::Map(_)) {
            self.value.entry(key)
        } else {
            self.value.unless_nothing()
        }
    }

    pub(super) fn required(&self, key: &str) -> Parsed<&'a Node> {
        self.main(key).ok_or_else(|| Problem::new(self.line, format!("`{}` needs `{key}`", self.name)))
    }

    pub(super) fn is_set(&self, key: &str) -> bool {
        self.value.entry(key).is_some_and(|flag| flag.flag() == Ok(true))
    }
}

/// A step's first line, and the options under it.
pub(super) fn step(first: String, options: impl IntoIterator<Item = String>) -> Lines {
    [format!("- {first}")].into_iter().chain(indented(options.into_iter().collect(), 2)).collect()
}

fn block(key: &str, steps: Lines) -> Lines {
    let placeholder = does_nothing(&steps).then(|| NOTHING.into());
    [format!("{key}:")]
        .into_iter()
        .chain(indented(steps.into_iter().chain(placeholder).collect(), 2))
        .collect()
}

impl<'a> Conversion<'a> {
    /// The test's text, and what was lost.
    pub(super) fn of(
        source: &'a Source,
        place: &'a Path,
        layout: &'a mut Layout,
        pattern_variables: &'a BTreeSet<String>,
    ) -> (String, Vec<Loss>) {
        let mut conversion = Self { source, place, layout, pattern_variables, losses: vec![] };
        let lines = source
            .documents
            .as_ref()
            .map_err(|problem| Problem::new(problem.line, &problem.message))
            .and_then(|all| conversion.test(all));
        let lines = lines.unwrap_or_else(|Problem { line, message }| {
            conversion.losses =
                vec![whole_loss(&source.path, line, format!("its test only fails: {message}"))];
            vec![format!("- fail: {}", quoted(&format!("This flow was not imported: {message}")))]
        });
        (format!("# Imported from Maestro.\n{}\n", lines.join("\n")), conversion.losses)
    }

    fn test(&mut self, documents: &[Node]) -> Parsed<Lines> {
        let documents = Vec::from_iter(documents.iter().filter_map(Node::unless_nothing));
        let [header, commands] = documents[..] else {
            return Err(Problem::new(
                1,
                "a flow is a header with `appId`, a line of `---`, and a list of commands",
            ));
        };
        let app = header
            .entry("appId")
            .ok_or(Problem::new(header.line, "it has no `appId`. Tapsight tests apps, and no web pages"))?;
        let mut tags = header.entry("tags").map(Node::strings).transpose()?.unwrap_or_default();
        tags.extend(self.source.is_helper.then(|| HELPER_TAG.into()));
        let ignored = header.entries()?.iter().filter(|entry| !HEADER.contains(&entry.key.as_str()));
        let mut lines = Vec::from_iter(ignored.map(|entry| {
            quote::comment(&format!("`{}` is no step and no variable, so nothing stands for it.", entry.key))
        }));
        lines.push("version: 1".into());
        lines.extend(
            header
                .entry("name")
                .and_then(|name| name.string().ok())
                .map(|name| format!("name: {}", quoted(&name))),
        );
        lines.push(format!("app: {}", text::plain(app)?));
        lines.extend(
            (!tags.is_empty()).then(|| {
                format!("tags: [{}]", Vec::from_iter(tags.iter().map(|tag| quoted(tag))).join(", "))
            }),
        );
        lines.extend([TIMEOUT.into(), "hierarchy: true".into()]);

        let mut variables = variables(header.entry("env"))?;
        let name = self.source.path.file_stem().unwrap_or_default().to_string_lossy();
        variables.extend(
            self.source
                .text
                .contains("MAESTRO_FILENAME")
                .then(|| format!("  MAESTRO_FILENAME: {}", quoted(&name))),
        );
        let mut hook = |key| header.entry(key).map_or(Ok(vec![]), |list| self.commands(list));
        let (before, after) = ([set(variables), hook("onFlowStart")?].concat(), hook("onFlowComplete")?);
        for (key, steps) in [("before", before), ("steps", self.commands(commands)?), ("after", after)] {
            lines.extend(if steps.is_empty() && key != "steps" { vec![] } else { block(key, steps) });
        }
        self.losses.sort_by_key(|loss| loss.line);
        Ok(lines)
    }

    fn commands(&mut self, list: &Node) -> Parsed<Lines> {
        match &list.value {
            Value::List(nodes) => Ok(nodes.iter().flat_map(|node| self.command(node)).collect()),
            Value::Nothing => Ok(vec![]),
            _ => Err(list.expected("a list of commands")),
        }
    }

    /// With the comments above it. One that cannot be converted becomes a step that fails.
    fn command(&mut self, node: &Node) -> Lines {
        let nothing = Node::nothing(node.line);
        let (name, value) = match &node.value {
            Value::Text(name) => (name.as_str(), Ok(&nothing)),
            Value::Map(entries) if entries.len() == 1 => (entries[0].key.as_str(), Ok(&entries[0].node)),
            _ => ("A command", Err(node.expected("one command, with its options indented under it"))),
        };
        let above = Vec::from_iter(self.source.text.lines().take(node.line - 1).map(str::trim));
        let first = above.iter().rposition(|line| !line.starts_with('#')).map_or(0, |index| index + 1);
        let label = value.as_ref().ok().and_then(|value| value.entry("label")?.string().ok());
        let comments = above[first..]
            .iter()
            .map(|line| line.trim_start_matches(['#', ' ']))
            .chain(label.as_deref())
            .map(quote::comment);
        let comments = Vec::from_iter(comments);
        let steps = value
            .and_then(|value| self.optional(&Command { name, value, line: node.line }))
            .unwrap_or_else(|Problem { line, message }| {
                self.lose(name, line, format!("a step that fails stands for it: {message}"));
                step(
                    format!(
                        "fail: {}",
                        quoted(&format!(
                            "Write this step by hand. Line {line} of the flow, {name}: {message}"
                        ))
                    ),
                    [],
                )
            });
        [comments, steps].concat()
    }

    pub(super) fn lose(&mut self, name: &str, line: usize, what: String) {
        self.losses.push(Loss {
            file: self.source.path.clone(),
            line,
            step: name.into(),
            what,
            is_minor: false,
        });
    }

    fn optional(&mut self, command: &Command) -> Parsed<Lines> {
        let mut lines = self.convert(command)?;
        let inner = ["element", "visible", "notVisible", "from"]
            .iter()
            .filter_map(|key| command.value.entry(key)?.entry("optional"));
        if !command.is_set("optional") && !inner.into_iter().any(|flag| flag.flag() == Ok(true))
            || does_nothing(&lines)
        {
            return Ok(lines);
        }
        if lines.iter().filter(|line| line.starts_with('-')).count() > 1
            || lines.iter().any(|line| line == "  optional: true")
        {
            lines = step("repeat: 1".into(), block("steps", lines));
        }
        let is_timed = lines.iter().any(|line| {
            ["  timeout:", "  steps:", "  then:", "- run:"].iter().any(|start| line.starts_with(start))
        });
        let options = ["optional: true"].into_iter().chain((!is_timed).then_some(OPTIONAL_TIMEOUT));
        Ok(lines.into_iter().chain(options.map(|option| format!("  {option}"))).collect())
    }

    pub(super) fn run_flow(&mut self, command: &Command) -> Parsed<Lines> {
        let options = command.options(&["file", "commands", "env", "when"])?;
        let steps = self.sub_flow(command)?;
        self.when(&options, steps)
    }

    pub(super) fn retry(&mut self, command: &Command) -> Parsed<Lines> {
        let options = command.options(&["file", "commands", "env", "maxRetries"])?;
        let times = options.get("maxRetries", Node::count)?.unwrap_or(1).min(MAX_RETRIES);
        Ok(step(format!("retry: {times}"), block("steps", self.sub_flow(command)?)))
    }

    pub(super) fn repeat(&mut self, command: &Command) -> Parsed<Lines> {
        let options = command.options(&["times", "while", "commands"])?;
        let (times, condition) = (options.node("times"), options.node("while"));
        let steps = block("steps", self.commands(command.required("commands")?)?);
        let count = times.and_then(|times| times.count().ok());
        if let (Some(count), None) = (count, condition) {
            return Ok(step(format!("repeat: {count}"), steps));
        }
        let counter = format!("output.rounds_{}_{}", command.line, self.layout.files.len());
        let bound = times.map(|times| match &text::parts(times)?[..] {
            [Part::Variable(bound) | Part::Script(bound)] => Ok(format!("{counter}++ < ({bound})")),
            _ => Ok(format!("{counter}++ < {}", times.count()?)),
        });
        let start =
            bound.as_ref().map(|_| step(format!("script: {}", quoted(&format!("{counter} = 0"))), []));
        let options = [format!("max: {}", count.unwrap_or(MAX_ROUNDS)), OPTIONAL_TIMEOUT.into()];
        Ok([
            start.unwrap_or_default(),
            step(
                format!("while: {}", self.condition(condition, bound.transpose()?)?),
                options.into_iter().chain(steps),
            ),
        ]
        .concat())
    }

    pub(super) fn run_script(&mut self, command: &Command) -> Parsed<Lines> {
        let (options, file) = (command.options(&["file", "env", "when"])?, command.required("file")?);
        let path = self.existing(file)?;
        let source = flow::file::read(&path).map_err(|error| Problem::new(file.line, error))?;
        let source =
            text::script(&source, 1).map_err(|problem| Problem::new(file.line, problem.in_file(&path)))?;
        let place = self.layout.place_of_script(&path, source);
        self.when(
            &options,
            step(format!("run_script: {}", self.link_to(&place)), with(variables(options.node("env"))?)),
        )
    }

    fn sub_flow(&mut self, command: &Command) -> Parsed<Lines> {
        let variables = variables(command.value.entry("env"))?;
        match (command.main("file"), command.value.entry("commands")) {
            (Some(file), None) => {
                let place = self.layout.place_of_flow(&self.existing(file)?);
                let test = if place.ends_with(FLOW_FILE) { place.with_file_name("") } else { place };
                Ok(step(format!("run: {}", self.link_to(&test)), with(variables)))
            }
            (None, Some(commands)) => Ok([set(variables), self.commands(commands)?].concat()),
            _ => Err(Problem::new(command.line, "it needs either `file` or `commands`")),
        }
    }

    fn when(&self, options: &Fields, steps: Lines) -> Parsed<Lines> {
        let Some(condition) = options.node("when") else { return Ok(steps) };
        let looks = ["visible", "notVisible"].iter().any(|key| condition.entry(key).is_some());
        Ok(step(
            format!("if: {}", self.condition(Some(condition), None)?),
            looks.then(|| OPTIONAL_TIMEOUT.into()).into_iter().chain(block("then", steps)),
        ))
    }

    /// The file that `name` leads to from the flow.
    pub(super) fn existing(&self, name: &Node) -> Parsed<PathBuf> {
        let (line, name) = (name.line, name.string()?);
        Some(self.source.path.with_file_name(&name))
            .filter(|path| path.is_file())
            .ok_or(Problem::new(line, format!("{name} is missing")))
    }

    fn link_to(&self, place: &Path) -> String {
        let path = pathdiff::diff_paths(place, self.place.with_file_name("")).unwrap_or(place.into());
        let path = Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/");
        quoted(if path.is_empty() { "." } else { &path })
    }
}

/// Indented lines of `name: value`.
fn variables(env: Option<&Node>) -> Parsed<Lines> {
    let variable = |Entry { key, line, node }: &Entry| match is_variable_name(key) {
        true => Ok(format!("  {}: {}", quoted(key), text::plain(node)?)),
        false => Err(Problem::new(*line, format!("`{key}` cannot name a variable"))),
    };
    env.and_then(Node::unless_nothing).map_or(Ok(&[][..]), Node::entries)?.iter().map(variable).collect()
}

/// In Maestro, a flow's own `env` wins over what it is given, so these are no defaults.
fn set(variables: Lines) -> Lines {
    if variables.is_empty() { variables } else { step("set:".into(), variables) }
}

fn with(variables: Lines) -> Lines {
    if variables.is_empty() { variables } else { [vec!["with:".into()], variables].concat() }
}
