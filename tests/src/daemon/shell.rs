//! The little of a shell that is needed: words, single quotes, `;`, `| grep` and `$?`. Any other
//! character that a shell would act on is a complaint.

use std::io;

use super::transport::Stream;
use super::{Shared, android, video};

#[derive(Default)]
pub(super) struct Outcome {
    pub out: Vec<u8>,
    pub errors: String,
    pub status: u8,
}

impl Outcome {
    pub(super) fn printing(out: impl Into<Vec<u8>>) -> Self {
        Self { out: out.into(), ..Self::default() }
    }
}

type Pipeline = Vec<Vec<String>>;

/// Stands for an unquoted `$?` until the status is known.
const STATUS: &str = "\0";

pub(super) fn run(line: &str, shared: &Shared, stream: &Stream) -> io::Result<u8> {
    let mut status = 0u8;
    let Some(pipelines) = parse(line).filter(|_| line.len() < 4096) else {
        shared.complain(format!("a shell would not take this as it is: {line:?}"));
        return Ok(2);
    };
    for pipeline in pipelines {
        let mut outcome = Outcome::default();
        for words in pipeline {
            let words: Vec<_> = words.iter().map(|word| word.replace(STATUS, &status.to_string())).collect();
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            let understood = match words[..] {
                ["true"] => Some(Outcome::default()),
                ["echo", text] => Some(Outcome::printing(format!("{text}\n"))),
                ["sleep", seconds] => seconds.parse::<f32>().ok().map(|_| Outcome::default()),
                ["grep", ref patterns @ ..] => Some(grep(&outcome.out, patterns)),
                ["screenrecord", ref options @ .., "-", "2>/dev/null"] => {
                    video::record(options, shared, stream)?
                }
                _ => android::run(&words, shared),
            };
            outcome = understood.unwrap_or_else(|| {
                shared.complain(format!("no such command: {words:?}"));
                Outcome { status: 127, ..Outcome::default() }
            });
            stream.write(Stream::ERRORS, outcome.errors.as_bytes())?;
        }
        stream.write(Stream::OUT, &outcome.out)?;
        status = outcome.status;
    }
    Ok(status)
}

fn grep(input: &[u8], patterns: &[&str]) -> Outcome {
    let matches = |line: &&str| patterns.iter().any(|pattern| *pattern != "-e" && line.contains(pattern));
    let out: String = String::from_utf8_lossy(input).split_inclusive('\n').filter(matches).collect();
    Outcome { status: out.is_empty().into(), ..Outcome::printing(out) }
}

fn parse(mut line: &str) -> Option<Vec<Pipeline>> {
    let (mut pipelines, mut word) = (vec![vec![Vec::new()]], None::<String>);
    loop {
        let next = line.chars().next();
        let (text, rest) = match next {
            None | Some(' ' | ';' | '|') => {
                pipelines.last_mut()?.last_mut()?.extend(word.take());
                match next {
                    None => return Some(pipelines),
                    Some(';') => pipelines.push(vec![vec![]]),
                    Some('|') => pipelines.last_mut()?.push(vec![]),
                    Some(_) => {}
                }
                line = &line[1..];
                continue;
            }
            Some('\'') => line[1..].split_once('\'')?,
            Some('\\') => line[1..].split_at_checked(1)?,
            Some('$') => (STATUS, line.strip_prefix("$?")?),
            _ if line.starts_with("2>/dev/null") => line.split_at("2>/dev/null".len()),
            Some(plain) if plain.is_ascii_alphanumeric() || "-_=./:".contains(plain) => line.split_at(1),
            Some(_) => return None,
        };
        word.get_or_insert_default().push_str(text);
        line = rest;
    }
}
