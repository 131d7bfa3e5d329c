//! A flow's text cut at its top steps. Edits move these pieces, so every other line stays as it was written.

use crate::Session;

#[derive(Clone)]
pub(super) struct Blocks {
    head: String,
    /// Each with the comments and blank lines above it.
    pub steps: Vec<String>,
    tail: String,
    indent: String,
    newline: &'static str,
}

impl Blocks {
    /// `None` if the steps are a YAML list in brackets.
    pub(super) fn of(session: &Session) -> Option<Self> {
        let (list, mut source) = (&session.layout.list, session.source.clone());
        let newline = if source.contains("\r\n") { "\r\n" } else { "\n" };
        if source[list.clone()].starts_with('[') {
            session.flow.steps.is_empty().then(|| source.replace_range(list.clone(), ""))?;
        }
        if !source.ends_with('\n') {
            source += newline;
        }
        let (mark, source) =
            source.split_at(if source.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 });
        let lines: Vec<_> = source.split_inclusive('\n').collect();
        let dash = |line: usize| (0..line).rfind(|&index| lines[index].trim_start().starts_with('-'));
        let dashes = session.flow.steps.iter().map(|step| dash(step.line)).collect::<Option<Vec<_>>>()?;
        let depth = dashes.first().map_or(2, |&first| indent_of(lines[first]));
        // Comments belong to the next step, unless they are indented further.
        let is_remark = |line: &str| {
            line.trim().is_empty() || (line.trim_start().starts_with('#') && indent_of(line) <= depth)
        };
        let above =
            |end: usize| (0..end).rfind(|&index| !is_remark(lines[index])).map_or(end, |index| index + 1);
        let end = above(session.layout.next_key.map_or(lines.len(), |line| line - 1));
        let starts: Vec<_> = dashes.into_iter().map(above).chain([end]).collect();
        Some(Self {
            head: mark.to_owned() + &lines[..starts[0]].concat(),
            steps: starts
                .windows(2)
                .map(|ends| Some(lines.get(ends[0]..ends[1])?.concat()))
                .collect::<Option<_>>()?,
            tail: lines[end..].concat(),
            indent: " ".repeat(depth),
            newline,
        })
    }

    /// A step's text for the editor: unindented, with LF line ends.
    pub(super) fn plain(&self, index: usize) -> Option<String> {
        let lines =
            self.steps.get(index)?.lines().map(|line| line.strip_prefix(&self.indent).unwrap_or(line));
        Some(lines.collect::<Vec<_>>().join("\n"))
    }

    /// The reverse of `plain`: with this file's indentation and line ends.
    pub(super) fn fitted(&self, plain: &str) -> String {
        let fit = |line: &str| [if line.is_empty() { "" } else { &self.indent }, line, self.newline].concat();
        plain.trim_end().lines().map(fit).collect()
    }

    /// The number of lines above the steps, and the file's text if `plain` were all of them.
    pub(super) fn with_only(&self, plain: &str) -> (usize, String) {
        (self.head.lines().count(), [self.head.as_str(), &self.fitted(plain), &self.tail].concat())
    }

    pub(super) fn joined(&self) -> String {
        [self.head.as_str(), &self.steps.concat(), &self.tail].concat()
    }
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}
