//! The phone's log. It is read from a moment on, and never cleared.

use std::time::Duration;

use device::{AppFailure, LogMark, MAX_LOG_LINES};

use crate::Error;
use crate::shell::Shell;

const MICROS: u64 = 1_000_000;

/// Uses the shell's own clock variable, since `date` has no fractions of a second on older phones.
pub(crate) fn mark(shell: &Shell) -> Result<LogMark, Error> {
    let text = shell.text("echo $EPOCHREALTIME")?;
    let micros = text.trim().split_once('.').filter(|(_, fraction)| fraction.len() == 6);
    let micros = micros.and_then(|(seconds, fraction)| format!("{seconds}{fraction}").parse().ok());
    micros
        .map(LogMark)
        .ok_or_else(|| Error::Failed { program: "sh".into(), server_message: "it gave no time".into() })
}

fn read(shell: &Shell, options: &str, LogMark(micros): &LogMark, filter: &str) -> Result<String, Error> {
    let command = format!("logcat {options} -t {}.{:06}{filter}", micros / MICROS, micros % MICROS);
    let reply = shell.attempt(&command, Duration::from_secs(5))?;
    let (words, complaints) = (reply.words(), ["logcat:", "Unable to open log", "read: "]);
    // Some versions complain, and still exit with 0.
    match words.lines().find(|line| complaints.iter().any(|start| line.starts_with(start))) {
        Some(server_message) => {
            Err(Error::Failed { program: "logcat".into(), server_message: server_message.into() })
        }
        None if reply.succeeded => Ok(words.trim_end().into()),
        None => Err(reply.failure("logcat")),
    }
}

pub(crate) fn since(shell: &Shell, mark: &LogMark) -> Result<String, Error> {
    let text = read(shell, "-v threadtime", mark, "")?;
    let lines: Vec<_> = text.lines().collect();
    Ok(lines[lines.len().saturating_sub(MAX_LOG_LINES)..].iter().map(|line| format!("{line}\n")).collect())
}

/// The activity manager writes one short event for each crash, Java or native, and each ANR.
pub(crate) fn failure(shell: &Shell, mark: &LogMark, app: Option<&str>) -> Result<Option<AppFailure>, Error> {
    let events = read(shell, "-b events -v tag", mark, " -s am_crash am_anr")?;
    Ok(events.lines().find_map(|line| parse(line, app)))
}

/// Both events start with two numbers, the process and its flags.
fn parse(line: &str, app: Option<&str>) -> Option<AppFailure> {
    let (tag, fields) = line.strip_prefix("I/")?.split_once(": [")?;
    let [_, _, process, _, details] = fields.splitn(5, ',').collect::<Vec<_>>()[..] else { return None };
    if app.is_some_and(|app| process.split(':').next() != Some(app)) {
        return None;
    }
    match tag.trim() {
        "am_anr" => Some(AppFailure::NotResponding),
        "am_crash" => Some(AppFailure::Crashed { reason: reason(details) }),
        _ => None,
    }
}

/// Parses the exception, its message, a file and one or two numbers. After a multi-line message, the last are missing.
fn reason(details: &str) -> String {
    let mut fields: Vec<_> = details.trim_end().split(',').collect();
    if fields.last().and_then(|last| last.strip_suffix(']')).is_some_and(|last| last.parse::<i32>().is_ok()) {
        fields.pop();
        fields.pop_if(|field| field.parse::<i32>().is_ok());
        fields.pop();
    }
    match fields[..] {
        [] => "no reason was logged".into(),
        [exception] | [exception, "" | "NULL"] => exception.into(),
        [exception, ref message @ ..] => format!("{exception}: {}", message.join(",")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crashes_and_freezes_of_an_app_and_its_processes() {
        let crashed = |reason: &str| Some(AppFailure::Crashed { reason: reason.into() });
        for (line, failure) in [
            (
                "I/am_crash: [31,0,a.b,95,java.lang.Error,One, two,Main.kt,7]",
                crashed("java.lang.Error: One, two"),
            ),
            (
                "I/am_crash: [0,31,a.b:sync,-95,Native crash,Aborted,unknown,0,0]",
                crashed("Native crash: Aborted"),
            ),
            ("I/am_crash: [31,0,a.b,95,java.lang.Error,NULL,Main.kt,-2]\r", crashed("java.lang.Error")),
            ("I/am_crash: [31,0,a.b,95,java.lang.Error,First line", crashed("java.lang.Error: First line")),
            ("I/am_anr  : [0,31,a.b,95,Input dispatching timed out]", Some(AppFailure::NotResponding)),
            ("I/am_crash: [31,0,a.bc,95,java.lang.Error,No,Main.kt,7]", None),
            ("--------- beginning of events", None),
        ] {
            assert_eq!(parse(line, Some("a.b")), failure, "{line}");
        }
    }

    #[test]
    fn fuzz_no_other_app_is_blamed() {
        let lines = [
            "I/am_crash: [31,0,a.b,95,java.lang.Error,One, two,Main.kt,7]",
            "I/am_anr  : [0,31,a.b,95,Late]",
        ];
        mangle::texts(5000, &lines, |line| {
            assert!(parse(line, Some("a.b")).is_none() || line.contains("a.b"))
        });
    }
}
