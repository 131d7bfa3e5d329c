//! The exported network in other engines.

use std::path::{Path, PathBuf};
use std::process::Command;

use detector::{Detector, Engine, Model, REFERENCE_INPUT};
use mockup::{Demo, Theme};

use crate::{program, python};

pub struct PeerRun {
    pub median_ms: f64,
    /// Between an output of the peer's and ours in f32.
    pub largest_difference: f32,
    pub mean_difference: f32,
}

/// Of the shipped model.
pub fn export_onnx(folder: &Path) -> PathBuf {
    let network = folder.join("network.onnx");
    let exported =
        Command::new(program("tapsight")).args(["model", "export", "--onnx"]).arg(&network).output().unwrap();
    assert!(exported.status.success(), "{exported:?}");
    network
}

/// Runs the shipped model `runs` times on a screen, in "ONNX Runtime", "OpenVINO" or "OpenVINO in int8".
pub fn run_in_peer(peer: &str, runs: u32, variables: &[(&str, &str)]) -> PeerRun {
    let folder = tempfile::tempdir().unwrap();
    let (network, [image, outputs]) =
        (export_onnx(folder.path()), ["image.rgb", "outputs.f32"].map(|name| folder.path().join(name)));
    let frame = Demo::new(REFERENCE_INPUT, Theme::Light).frame();
    std::fs::write(&image, frame.rgb()).unwrap();

    let mut script = python();
    script.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/reference/network.py")).envs(variables.iter().copied());
    let ran = script.arg(peer).args([&network, &image, &outputs]).arg(runs.to_string()).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let theirs: Vec<_> =
        std::fs::read(outputs).unwrap().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();

    let (model, mut ours) = (Model::shipped(), Vec::new());
    let input = detector::batch(&[&frame], REFERENCE_INPUT).unwrap();
    for head in Detector::on(&model, &Engine::F32).unwrap().network(&input).unwrap() {
        let unpadded = head.narrow(3, 0, model.heads().outputs()).unwrap();
        ours.extend(unpadded.flatten_all().unwrap().to_vec1::<f32>().unwrap());
    }
    assert_eq!(ours.len(), theirs.len());
    let differences = ours.iter().zip(theirs).map(|(ours, theirs)| (ours - theirs).abs());
    PeerRun {
        median_ms: String::from_utf8(ran.stdout).unwrap().lines().last().unwrap().parse().unwrap(),
        largest_difference: differences.clone().max_by(f32::total_cmp).unwrap(),
        mean_difference: differences.sum::<f32>() / ours.len() as f32,
    }
}
