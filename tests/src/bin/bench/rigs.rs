//! The camera, and the demo rig.

use std::process::Command;

use camera::{Framing, SimulatedCamera, find_display};
use mockup::{Demo, Theme};
use screen::{Frame, Point};
use tapsight_tests::{EXAMPLES, program, shared, tap_errors};

use crate::replays::side_by_side;
use crate::{json, score};

const MOUNTINGS: u64 = 20;
const TAPS_A_MOUNTING: usize = 50;
const RUNS: usize = 100;

pub(crate) fn camera() {
    let Some(shared) = shared("the camera") else { return };
    println!("corners in real photos: {}", json(&mut score(&shared, "corners", &shared.join("data/camera"))));

    let (plain, seen) = (shared.join("data/gui8"), tempfile::tempdir().unwrap());
    let images = seen.path().join("images/val");
    std::fs::create_dir_all(&images).unwrap();
    std::os::unix::fs::symlink(plain.join("labels").canonicalize().unwrap(), seen.path().join("labels"))
        .unwrap();
    let mut files: Vec<_> =
        plain.join("images/val").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    for (seed, file) in (0..).zip(files) {
        let screen = Frame::open(&file).unwrap();
        // Set up on a light page, as a rig is.
        let table = SimulatedCamera::new(screen.size(), seed);
        let photo = |screen: &Frame| table.photo(&table.scene(screen), None, seed);
        let first = photo(&Demo::new(screen.size(), Theme::Light).frame());
        let mut corners = find_display(&first).unwrap().map(Point::from);
        let top_left = (0..4).min_by_key(|&at| corners[at].distance(table.corners()[0]) as u32).unwrap();
        corners.rotate_left(top_left);
        let picture = Framing::new(&first, corners).unwrap().straightened(&photo(&screen), 0, None);
        std::fs::write(images.join(file.file_name().unwrap()), picture.to_png()).unwrap();
    }
    println!("gui8 val through the simulated camera: {}", json(&mut score(&shared, "boxes", seen.path())));
}

pub(crate) fn keyboards() {
    let Some(shared) = shared("keyboards") else { return };
    let (perception, mut read) =
        (studio::load_perception(studio::load_detector(None).unwrap().into()).0, vec![]);
    for task in shared.join("data/traces").read_dir().unwrap().flatten() {
        for screen in task
            .path()
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|file| Frame::open(&file.path()).ok())
        {
            let lines = perception.keyboard(&screen).unwrap();
            read.extend(lines.get(..3).map(|rows| {
                rows.iter().map(|row| row.keys.replace(' ', "").to_lowercase()).collect::<String>()
            }));
        }
    }
    let (right, others): (Vec<_>, Vec<_>) =
        read.into_iter().partition(|keys| keys == "qwertyuiopasdfghjklzxcvbnm");
    println!("keyboards on real screens: {} with every letter right; others: {others:?}", right.len());
}

pub(crate) fn taps() {
    let mut errors: Vec<_> =
        (0..MOUNTINGS).flat_map(|mounting| tap_errors(mounting, TAPS_A_MOUNTING)).collect();
    errors.sort_by(f32::total_cmp);
    let within = errors.iter().filter(|&&mm| mm <= 0.5).count();
    let [median, most, worst] =
        [0.5, 0.95, 1.0].map(|share| errors[(share * (errors.len() - 1) as f32) as usize]);
    println!(
        "taps on {MOUNTINGS} mountings: {within} of {} within 0.5 mm; median {median:.2}, 95th percentile {most:.2}, worst {worst:.2} mm",
        errors.len()
    );
}

pub(crate) fn runs() {
    let sessions = studio::open_sessions(&[EXAMPLES.into()], &Default::default()).unwrap();
    let passed =
        side_by_side(3, sessions.iter().cycle().take(RUNS).enumerate().collect(), |(seed, session)| {
            let mut run = Command::new(program("tapsight"));
            let device = format!("rig:demo,mounting={seed},pace=4");
            let ran = run
                .arg("run")
                .arg(session.folder())
                .args(["--skip-setup", "--device", &device])
                .output()
                .unwrap();
            if !ran.status.success() {
                eprintln!(
                    "{device}: {}{}",
                    String::from_utf8_lossy(&ran.stdout),
                    String::from_utf8_lossy(&ran.stderr)
                );
            }
            ran.status.success()
        });
    println!(
        "{RUNS} runs of the examples through camera and arm, each mounted anew: {} passed",
        passed.iter().filter(|&&passed| passed).count()
    );
}
