//! Memory and processor time, as Linux reports them.

use std::process::{Command, Stdio};
use std::time::Duration;

use mockup::{Demo, Theme};
use screen::Size;
use tapsight_tests::{Running, program, shared};

pub(crate) fn memory() {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("screen.png");
    std::fs::write(&image, Demo::new(Size::new(1080, 2400), Theme::Light).frame().to_png()).unwrap();
    let detect = peak_megabytes(Command::new(program("tapsight")).arg("detect").args([&image; 50]));
    println!("peak memory of `detect` on 50 screenshots of 1080x2400: {detect:.0} MB");

    let Some(shared) = shared("the memory of training") else { return };
    let mut train = Command::new(program("tapsight"));
    train
        .arg("train")
        .arg(shared.join("data/gui8/data.yaml"))
        .args(["--images", "160", "--out"])
        .arg(folder.path().join("model"));
    println!("peak memory of `train` on gui8: {:.0} MB", peak_megabytes(&mut train));
}

fn peak_megabytes(command: &mut Command) -> f64 {
    let (mut process, mut megabytes) = (Running::start(command.stdout(Stdio::null())), 0.0);
    while process.0.try_wait().unwrap().is_none() {
        megabytes = peak_so_far(process.0.id()).unwrap_or(megabytes);
        std::thread::sleep(Duration::from_millis(2));
    }
    assert!(process.0.wait().unwrap().success());
    megabytes
}

fn peak_so_far(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Some(kibibytes?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// The sum of the peaks of a process and all its descendants.
pub(crate) fn family_megabytes(process: u32) -> f64 {
    family(process).into_iter().filter_map(|(member, _)| peak_so_far(member)).sum()
}

/// The processor time that a process and all its descendants have used.
pub(crate) fn processor_seconds(process: u32) -> f64 {
    const TICKS_PER_SECOND: f64 = 100.0;
    family(process).iter().map(|(_, ticks)| ticks).sum::<f64>() / TICKS_PER_SECOND
}

/// A process and all its descendants, each with the ticks that it has used.
fn family(process: u32) -> Vec<(u32, f64)> {
    let read = |entry: std::fs::DirEntry| {
        let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let ticks = fields[11].parse::<f64>().ok()? + fields[12].parse::<f64>().ok()?;
        Some((entry.file_name().to_str()?.parse::<u32>().ok()?, fields[1].parse::<u32>().ok()?, ticks))
    };
    let all: Vec<_> = std::fs::read_dir("/proc").unwrap().flatten().filter_map(read).collect();
    let (mut waiting, mut family) = (vec![process], vec![]);
    while let Some(member) = waiting.pop() {
        family.extend(all.iter().filter(|(id, ..)| *id == member).map(|&(id, _, ticks)| (id, ticks)));
        waiting.extend(all.iter().filter(|(_, parent, _)| *parent == member).map(|(id, ..)| id));
    }
    family
}
