//! The little of a shell that is needed: words, single quotes, `;`, `&`, `&&`, `| grep` and three
//! variables. Any other character that a shell would act on is a complaint.

use std::io;

use super::transport::Stream;
use super::{Shared, android, installer, log, mksh, report, touch, video};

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

/// Commands joined by `|`, and the operator that ends them.
type Pipeline = (Vec<Vec<String>>, &'static str);

const OPERATORS: [&str; 4] = ["&&", "&", ";", "|"];
/// Each stands for an unquoted variable until its value is known. No argument can hold a zero byte.
const STATUS: &str = "\0?";
const LAST_JOB: &str = "\0!";
const TIME: &str = "\0EPOCHREALTIME";

pub(super) fn run(line: &str, shared: &Shared, stream: &Stream) -> io::Result<u8> {
    if line.starts_with("wm size") && !line.contains("power") && shared.lock().before_input.is_some() {
        shared.change(|android| {
            let inputs = android.inputs.iter().filter(|input| !input.ends_with("UNKNOWN")).count();
            if android.befell_at.replace(inputs) != Some(inputs) {
                android.before_input.unwrap()(android);
            }
        });
    }
    let reported = report::reply(line, &shared.lock());
    // A stream is one plain command, which has to be run here.
    let is_for_mksh = reported.is_none() && stream.is_shell() && shared.lock().real_shell;
    if let Some(outcome) = if is_for_mksh { Some(mksh::run(line, shared)?) } else { reported } {
        stream.write(Stream::ERRORS, outcome.errors.as_bytes())?;
        return stream.write(Stream::OUT, &outcome.out).map(|()| outcome.status);
    }
    let Some(pipelines) = parse(line).filter(|_| line.len() < 4096 && !line.contains('\0')) else {
        shared.complain(format!("a shell would not take this as it is: {line:?}"));
        return Ok(2);
    };
    let (mut status, mut job, mut before) = (0u8, None, ";");
    for (commands, operator) in pipelines {
        if std::mem::replace(&mut before, operator) == "&&" && status != 0 {
            continue;
        }
        let mut outcome = Outcome::default();
        for words in commands {
            let expand = |word: &String| match word.as_str() {
                TIME => log::now(&mut shared.lock()),
                _ => word.replace(STATUS, &status.to_string()),
            };
            let words: Vec<_> = words.iter().map(expand).collect();
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            let understood = match words[..] {
                ["wait", LAST_JOB] => job.map(|status| Outcome { status, ..Outcome::default() }),
                ["grep", ref patterns @ ..] => Some(grep(&outcome.out, patterns)),
                _ => command(&words, shared, stream)?,
            };
            outcome = understood.unwrap_or_else(|| shared.no_such_command(&words));
            if shared.lock().unplugged {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            stream.write(Stream::ERRORS, outcome.errors.as_bytes())?;
        }
        stream.write(Stream::OUT, &outcome.out)?;
        // Nothing here takes time, so a job in the background has already ended.
        (status, job) = if operator == "&" { (0, Some(outcome.status)) } else { (outcome.status, job) };
    }
    Ok(status)
}

fn command(words: &[&str], shared: &Shared, stream: &Stream) -> io::Result<Option<Outcome>> {
    let is_time = |seconds: &str| seconds.parse::<f32>().is_ok();
    Ok(match *words {
        ["true"] => Some(Outcome::default()),
        ["echo", text] => Some(Outcome::printing(format!("{text}\n"))),
        ["sleep", seconds] if is_time(seconds) => Some(Outcome::default()),
        ["timeout", seconds, ref words @ ..] if is_time(seconds) => command(words, shared, stream)?,
        ["screenrecord", ref options @ .., "-", "2>/dev/null"] => video::record(options, shared, stream)?,
        ["screenrecord", .., "-", ">/dev/null"] => Some(video::refusal(&shared.lock()).unwrap_or_default()),
        ["getevent", ref options @ ..] => touch::getevent(options, shared, stream)?,
        ["cmd", "package", "install-write", ref words @ ..] => installer::write(words, shared, stream)?,
        _ => android::run(words, shared),
    })
}

fn grep(input: &[u8], patterns: &[&str]) -> Outcome {
    let matches = |line: &&str| patterns.iter().any(|pattern| *pattern != "-e" && line.contains(pattern));
    let out: String = String::from_utf8_lossy(input).split_inclusive('\n').filter(matches).collect();
    Outcome { status: out.is_empty().into(), ..Outcome::printing(out) }
}

fn parse(mut line: &str) -> Option<Vec<Pipeline>> {
    let (mut pipelines, mut commands, mut words) = (vec![], vec![], vec![]);
    loop {
        line = line.trim_start_matches(' ');
        let operator = OPERATORS.into_iter().find(|operator| line.starts_with(operator));
        if operator.is_none() && !line.is_empty() {
            words.push(word(&mut line)?);
            continue;
        }
        commands.push(std::mem::take(&mut words));
        if operator != Some("|") {
            pipelines.push((std::mem::take(&mut commands), operator.unwrap_or(";")));
        }
        let Some(operator) = operator else { return Some(pipelines) };
        line = &line[operator.len()..];
    }
}

/// Takes one from the start of `line`.
fn word(line: &mut &str) -> Option<String> {
    let mut word = String::new();
    loop {
        let text;
        (text, *line) = match line.chars().next() {
            None | Some(' ' | ';' | '|' | '&') => return Some(word),
            Some('\'') => line[1..].split_once('\'')?,
            Some('\\') => line[1..].split_at_checked(1)?,
            Some('$') => [STATUS, LAST_JOB, TIME]
                .into_iter()
                .find_map(|variable| Some((variable, line[1..].strip_prefix(&variable[1..])?)))?,
            _ if line.starts_with(">/dev/null") => line.split_at(">/dev/null".len()),
            Some(plain) if plain.is_ascii_alphanumeric() || "-_=./:".contains(plain) => line.split_at(1),
            Some(_) => return None,
        };
        word += text;
    }
}
