//! What a driver and a real firmware said to each other, to record once and to play again.
//!
//! A line that starts with `>` is a command or a real-time byte, and one with `<` is part of the answer.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::cable::Cable;

/// GRBL acts on these as they arrive.
const REAL_TIME: &[u8] = b"?!~\x18";
/// How often a driver asks for a report depends on its timing, so the last one may be given again.
const POLL: &str = "?";

/// A port that runs until this is dropped.
pub struct Transcript {
    pub port: String,
    lines: Arc<Mutex<Vec<String>>>,
}

impl Transcript {
    /// Passes all on to the board at `path`.
    pub fn record(path: &str) -> Self {
        let mut board = serialport::new(path, 115_200).timeout(Duration::from_millis(1)).open().unwrap();
        let mut heard = vec![];
        Self::serve(move |command| {
            board.write_all(command.unwrap_or_default()).unwrap();
            board.read_to_end(&mut heard).ok();
            let whole = heard.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            Vec::from_iter(String::from_utf8_lossy(heard.drain(..whole).as_slice()).lines().map(String::from))
        })
    }

    /// Answers each command as the firmware did, and falls silent at one that it was not sent.
    pub fn play(recorded: &str) -> Self {
        let mut left =
            VecDeque::from_iter(recorded.lines().filter(|line| !line.starts_with('#')).map(String::from));
        let mut last_report = None::<String>;
        Self::serve(move |command| {
            let Some(command) = command.map(shown) else { return vec![] };
            let mut commands =
                left.iter().enumerate().filter_map(|(at, line)| Some((at, line.strip_prefix("> ")?)));
            let next = commands.find(|(_, own)| *own == command || *own != POLL);
            let Some((at, _)) = next.filter(|(_, own)| *own == command) else {
                return Vec::from_iter(last_report.clone().filter(|_| command == POLL));
            };
            let end = commands.next().map_or(left.len(), |(end, _)| end);
            let passed = left.drain(..end.max(at + 1));
            let said =
                Vec::from_iter(passed.filter_map(|line| Some(line.strip_prefix('<')?.trim().to_owned())));
            last_report = said.iter().rfind(|line| line.starts_with('<')).cloned().or(last_report.take());
            said
        })
    }

    pub fn text(&self) -> String {
        String::from_iter(self.lines.lock().unwrap().iter().map(|line| format!("{}\n", line.trim_end())))
    }

    /// `answer` gets each command, and nothing in between.
    fn serve(mut answer: impl FnMut(Option<&[u8]>) -> Vec<String> + Send + 'static) -> Self {
        let (mut cable, lines) = (Cable::new(), Arc::new(Mutex::new(vec![])));
        let (port, kept) = (cable.path(), Arc::downgrade(&lines));
        std::thread::spawn(move || {
            let mut line = vec![];
            while let Some(lines) = kept.upgrade() {
                let mut commands = vec![];
                for byte in cable.read() {
                    match byte {
                        _ if REAL_TIME.contains(&byte) => commands.push(vec![byte]),
                        b'\n' => commands.push([std::mem::take(&mut line), vec![byte]].concat()),
                        _ => line.push(byte),
                    }
                }
                for command in commands.iter().map(|command| Some(&command[..])).chain([None]) {
                    let said = answer(command);
                    said.iter().for_each(|line| cable.write(format!("{line}\r\n").as_bytes()));
                    let mut lines = lines.lock().unwrap();
                    lines.extend(command.map(|command| format!("> {}", shown(command))));
                    lines.extend(said.iter().map(|line| format!("< {line}")));
                }
            }
        });
        Self { port, lines }
    }
}

fn shown(command: &[u8]) -> String {
    command.escape_ascii().to_string()
}
