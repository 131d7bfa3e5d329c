//! The phone's clock, its log and `logcat`.

use mockup::Event;

use super::Android;
use super::shell::Outcome;

/// Midnight on 1 January 2024, in microseconds. No computer's clock agrees with this phone's.
const BOOT: u64 = 1_704_067_200_000_000;
const TICK: u64 = 1_001;

#[derive(Default)]
pub struct Log {
    ticks: u64,
    entries: Vec<Entry>,
    /// How many of the demo app's events have been written.
    events_written: usize,
}

struct Entry {
    time: u64,
    /// It is in the buffer `events`, which `logcat` leaves out unless asked.
    is_event: bool,
    priority: char,
    tag: String,
    message: String,
}

impl Log {
    pub fn write(&mut self, priority: char, tag: &str, message: &str) {
        self.add(false, priority, tag, message);
    }

    /// As the activity manager notes it: pid, user, process, flags, exception, message, file and line,
    /// and on newer phones whether it can be recovered from.
    pub fn crash(&mut self, process: &str, exception: &str, message: &str) {
        let fields = format!("[4242,0,{process},952680262,{exception},{message},Payment.kt,58,0]");
        self.add(true, 'I', "am_crash", &fields);
        self.add(true, 'I', "am_proc_died", &format!("[0,4242,{process},0,2]"));
    }

    pub fn not_responding(&mut self, process: &str) {
        self.add(true, 'I', "am_anr", &format!("[0,4242,{process},952680262,Input dispatching timed out]"));
    }

    fn add(&mut self, is_event: bool, priority: char, tag: &str, message: &str) {
        let time = self.tick();
        self.entries.push(Entry { time, is_event, priority, tag: tag.into(), message: message.into() });
    }

    fn tick(&mut self) -> u64 {
        self.ticks += 1;
        BOOT + TICK * self.ticks
    }
}

/// The shell's `$EPOCHREALTIME`.
pub(super) fn now(android: &mut Android) -> String {
    catch_up(android);
    let time = android.log.tick();
    format!("{}.{:06}", time / 1_000_000, time % 1_000_000)
}

/// `-t` prints what there is from a time on, and ends. `-s` silences all but the tags that follow.
pub(super) fn logcat(options: &[&str], android: &mut Android) -> Option<Outcome> {
    if let Some(status) = android.logcat_fails_with {
        return Some(Outcome { errors: "logcat: Logcat read failure\n".into(), status, out: vec![] });
    }
    let (events, options) =
        options.strip_prefix(&["-b", "events"]).map_or((false, options), |rest| (true, rest));
    let (format, since, tags) = match *options {
        ["-v", format @ ("tag" | "threadtime"), "-t", since] => (format, since, None),
        ["-v", format @ ("tag" | "threadtime"), "-t", since, "-s", ref tags @ ..] => {
            (format, since, Some(tags))
        }
        _ => return None,
    };
    // Without a point, it would be a number of lines.
    let (seconds, fraction) = since.split_once('.')?;
    let since = format!("{seconds}{fraction:0<6.6}").parse::<u64>().ok()?;
    catch_up(android);
    let is_wanted = |entry: &&Entry| {
        entry.time >= since && entry.is_event == events && tags.is_none_or(|tags| tags.contains(&&*entry.tag))
    };
    let mut out = format!("--------- beginning of {}\n", if events { "events" } else { "main" });
    for Entry { time, priority, tag, message, .. } in android.log.entries.iter().filter(is_wanted) {
        let millis = (time - BOOT) / 1000;
        let clock = format!("01-01 00:{:02}:{:02}.{:03}", millis / 60_000, millis / 1000 % 60, millis % 1000);
        let start =
            if format == "tag" { format!("{priority}/") } else { format!("{clock}  4242  4242 {priority} ") };
        out.extend(message.lines().map(|line| format!("{start}{tag:<8}: {line}\n")));
    }
    Some(Outcome::printing(out))
}

fn catch_up(Android { content, log, .. }: &mut Android) {
    for event in content.events().iter().skip(log.events_written) {
        for line in event.lines() {
            let (tag, message) = line[2..].split_once(": ").unwrap();
            log.write(line.chars().next().unwrap(), tag.trim(), message);
        }
        match event {
            Event::Crashed { exception, message } => log.crash(content.app(), exception, message),
            Event::NotResponding => log.not_responding(content.app()),
            _ => {}
        }
    }
    log.events_written = content.events().len();
}
