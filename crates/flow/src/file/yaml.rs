//! YAML as a tree that knows where each part is written. Every scalar is text, so `No` and `007` stay so.

use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle, Span};

use crate::error::Problem;

const MAX_DEPTH: usize = 40;

pub struct Node {
    pub value: Value,
    pub line: usize,
    pub bytes: Range<usize>,
    /// A scalar without quotes, which other readers may take for a number or a flag.
    pub is_plain: bool,
}

impl Node {
    pub fn nothing(line: usize) -> Self {
        Self { value: Value::Nothing, line, bytes: 0..0, is_plain: false }
    }
}

pub enum Value {
    Nothing,
    Text(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

pub struct Entry {
    pub key: String,
    pub line: usize,
    pub node: Node,
}

pub fn parse(source: &str) -> Result<Node, Problem> {
    let mut documents = documents(source, true)?.into_iter();
    let root = documents.next().unwrap_or(Node::nothing(1));
    match documents.find(|next| next.unless_nothing().is_some()) {
        None => Ok(root),
        Some(second) => {
            Err(Problem::new(second.line, "a second document starts here. Delete the `---` above"))
        }
    }
}

/// Unless `is_strict`, what is likely a mistake is read as other tools read it.
pub fn documents(source: &str, is_strict: bool) -> Result<Vec<Node>, Problem> {
    let is_marker = |line: &str| line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>");
    if let Some(index) = source.lines().position(is_marker) {
        return Err(Problem::new(
            index + 1,
            "this is a merge conflict. Keep one side, and delete the marker lines",
        ));
    }
    let body = source.strip_prefix('\u{feff}').unwrap_or(source);
    let mut reader =
        Reader { events: Parser::new_from_str(body), body, offset: source.len() - body.len(), is_strict };
    std::iter::from_fn(|| reader.node(0).transpose()).collect()
}

struct Reader<'a, Events> {
    events: Events,
    body: &'a str,
    /// Of `body` in the source.
    offset: usize,
    is_strict: bool,
}

impl<'a, Events: Iterator<Item = Result<(Event<'a>, Span), granit_parser::ScanError>>> Reader<'a, Events> {
    /// `None` at the end of a list, a map or the file.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, Problem> {
        let next = self.events.next().transpose().map_err(|error| {
            let fix = "Indent with spaces, and put quotes around text that holds any of : # , { } [ ]";
            Problem::new(error.marker().line(), format!("this is not YAML: {}. {fix}", error.info()))
        })?;
        let Some((event, span)) = next else { return Ok(None) };
        let (line, mut bytes) = (span.start.line(), span.byte_range().unwrap_or_default());
        let refuse = |message: &str| Err(Problem::new(line, message));
        let is_plain = matches!(event, Event::Scalar { style: ScalarStyle::Plain { .. }, .. });
        let value = match event {
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } | Event::StreamEnd { .. } => {
                return Ok(None);
            }
            Event::Alias { .. } => {
                return refuse(
                    "aliases are not read. Share steps by `run`, or quote a text that starts with *",
                );
            }
            Event::Scalar { tag: Some(_), .. } | Event::Scalar { anchor_id: 1.., .. } => {
                return refuse(
                    "YAML takes the ! or & here for a mark of its own. Put quotes around the text",
                );
            }
            Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. }
                if self.body.get(bytes.clone()) != Some("~") && ["", "~"].contains(&&*value) =>
            {
                Value::Nothing
            }
            Event::Scalar { style: ScalarStyle::Plain { .. }, .. }
                if self.is_strict && self.number_sign_follows(bytes.end) =>
            {
                return refuse(
                    "YAML takes the # here for a comment. Put quotes around the text, or a space after the #",
                );
            }
            Event::Scalar { value, .. } => Value::Text(value.into()),
            Event::SequenceStart { .. } | Event::MappingStart { .. } => {
                if depth == MAX_DEPTH {
                    return refuse(
                        "this is nested too deeply. Move the inner steps to another test, and `run` that",
                    );
                }
                let nodes: Vec<_> =
                    std::iter::from_fn(|| self.node(depth + 1).transpose()).collect::<Result<_, _>>()?;
                bytes.end = nodes.last().map_or(bytes.end, |last| last.bytes.end - self.offset);
                if let Some(close) = [('{', '}'), ('[', ']')]
                    .iter()
                    .find(|(open, _)| self.body[bytes.start..].starts_with(*open))
                {
                    bytes.end += self.body[bytes.end..].find(close.1).map_or(0, |at| at + 1);
                }
                if matches!(event, Event::SequenceStart { .. }) {
                    Value::List(nodes)
                } else {
                    Value::Map(entries(nodes, self.is_strict)?)
                }
            }
            _ => return self.node(depth),
        };
        Ok(Some(Node { value, line, bytes: bytes.start + self.offset..bytes.end + self.offset, is_plain }))
    }

    /// Detects `Order #1`, which YAML would silently cut to `Order`.
    fn number_sign_follows(&self, end: usize) -> bool {
        self.body[end..]
            .strip_prefix(" #")
            .is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()))
    }
}

fn entries(nodes: Vec<Node>, is_strict: bool) -> Result<Vec<Entry>, Problem> {
    let mut nodes = nodes.into_iter();
    let mut entries = Vec::<Entry>::new();
    let mut seen = std::collections::HashSet::new();
    while let Some((Node { value, line, .. }, node)) = nodes.next().zip(nodes.next()) {
        let Value::Text(key) = value else {
            return Err(Problem::new(
                line,
                "a name is expected before the colon. Put quotes around text that holds braces",
            ));
        };
        let is_repeated = !seen.insert(key.clone());
        if is_repeated && !is_strict {
            entries.retain(|earlier| earlier.key != key);
        } else if is_repeated {
            return Err(Problem::new(
                line,
                format!("`{key}` is given twice. Delete one, or start a new step with `- `"),
            ));
        }
        entries.push(Entry { key, line, node });
    }
    Ok(entries)
}

/// `text` as a scalar that every YAML reader takes for that very text, within braces too.
pub fn quoted(text: &str) -> String {
    const NOT_TEXT: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    let is_plain = text.starts_with(|first: char| first.is_alphabetic() || first == '$')
        && !text.ends_with(' ')
        && text.chars().all(|letter| letter.is_alphanumeric() || " .-_@/()$'!&%+".contains(letter))
        && !NOT_TEXT.contains(&text.to_lowercase().as_str());
    if is_plain {
        return text.into();
    }
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".into(),
        '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => format!("\\u{:04x}", letter as u32),
        _ if letter.is_control() => format!("\\u{:04x}", letter as u32),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
