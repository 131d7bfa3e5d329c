//! The stand-in phone as a program, for trying Tapsight by hand.

use std::path::PathBuf;

use clap::Parser;
use screen::Size;
use tapsight_tests::daemon::{Android, Content, Daemon, Trace};

const WORDS: &str = "rotate, stall, drop, sleep, lock, secure, reject";

/// A phone on loopback, for `tapsight connect`. Type a word to turn a fault on or off.
#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value_t = 5599)]
    port: u16,
    /// Show a task of this folder's traces.jsonl, not the demo app
    #[arg(long, value_name = "DIR", requires = "task")]
    traces: Option<PathBuf>,
    #[arg(long, value_name = "NAME", requires = "traces")]
    task: Option<String>,
}

fn main() -> anyhow::Result<()> {
    let Arguments { port, traces, task } = Arguments::parse();
    let content = match traces.zip(task) {
        Some((folder, name)) => Content::Trace(Trace::open(&folder, &name)?),
        None => Content::demo(Size::new(1080, 2400)),
    };
    let daemon = Daemon::start(Android { content, ..Android::default() }, port);
    println!("Run: tapsight connect {}\nThen type here: {WORDS}", daemon.address);
    for word in std::io::stdin().lines() {
        let word = word?;
        daemon.change(|android| match word.trim() {
            "rotate" if matches!(android.content, Content::Demo(_)) => android.rotate(),
            "rotate" => println!("A trace cannot be turned"),
            "stall" => android.stalled ^= true,
            "drop" => android.unplugged ^= true,
            "sleep" => android.asleep ^= true,
            "lock" => android.locked ^= true,
            "secure" => android.secure ^= true,
            "reject" => android.rejects_input ^= true,
            _ => println!("Type one of: {WORDS}"),
        });
    }
    Ok(())
}
