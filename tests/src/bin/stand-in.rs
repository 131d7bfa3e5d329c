//! The stand-in phone as a program, for trying Tapsight by hand.

use std::path::PathBuf;

use clap::Parser;
use mockup::{Demo, Fault, Theme};
use screen::Size;
use tapsight_tests::daemon::{Android, Content, Daemon, Style, Task, Trace};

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
    /// Show the task's screens at this many times their size
    #[arg(long, default_value_t = 1.0, requires = "task")]
    scale: f32,
    /// Push the task's screens down
    #[arg(long, value_name = "PIXELS", default_value_t = 0, requires = "task")]
    banner: u16,
    /// Break the demo app
    #[arg(long, value_parser = fault, conflicts_with = "task")]
    fault: Option<Fault>,
    /// Start the demo app in its dark theme
    #[arg(long, conflicts_with = "task")]
    dark: bool,
    /// Answer as the phone in this report of `tapsight doctor` did
    #[arg(long, value_name = "FILE", conflicts_with_all = ["task", "fault", "dark"])]
    report: Option<PathBuf>,
}

fn fault(name: &str) -> Result<Fault, String> {
    let found = Fault::ALL.into_iter().find(|fault| fault.name() == name);
    found.ok_or_else(|| format!("choose from {}", Fault::ALL.map(Fault::name).join(", ")))
}

fn main() -> anyhow::Result<()> {
    let Arguments { port, traces, task, scale, banner, fault, dark, report } = Arguments::parse();
    let (style, theme) =
        (Style { scale, banner: banner.into() }, if dark { Theme::Dark } else { Theme::Light });
    let content = match traces.zip(task) {
        Some((folder, name)) => Content::Trace(Trace::open(&Task::named(&folder, &name)?, style)?),
        None => Content::Demo(Box::new(Demo::with_fault(Size::new(1080, 2400), theme, fault))),
    };
    let android =
        report.map_or(Ok(Android { content, ..Android::default() }), |file| Android::from_report(&file))?;
    let daemon = Daemon::start(android, port);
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
            "reject" => android.restricted ^= true,
            _ => println!("Type one of: {WORDS}"),
        });
    }
    Ok(())
}
