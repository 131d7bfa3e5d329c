//! The peak memory of commands.

use std::process::{Command, Stdio};
use std::time::Duration;

use mockup::{Demo, Theme};
use screen::Size;
use tapsight_tests::{Family, Running, program, shared};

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

pub(crate) fn peak_megabytes(command: &mut Command) -> f64 {
    let (mut process, mut megabytes) = (Running::start(command.stdout(Stdio::null())), 0.0);
    while process.0.try_wait().unwrap().is_none() {
        megabytes = Family::of(process.0.id()).peak_megabytes().max(megabytes);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(process.0.wait().unwrap().success());
    megabytes
}
