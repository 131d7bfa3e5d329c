//! The exported network in ONNX Runtime.

use std::path::Path;
use std::process::Command;

use detector::{Detector, Model, REFERENCE_INPUT};
use mockup::{Demo, Theme};

use crate::{program, python};

/// Exports the shipped model and runs it `runs` times on a screen. Returns the median time in
/// milliseconds, and the largest difference between an output of ONNX Runtime's and ours.
pub fn run_in_onnx_runtime(runs: u32) -> (f64, f32) {
    let folder = tempfile::tempdir().unwrap();
    let [network, image, outputs] =
        ["network.onnx", "image.rgb", "outputs.f32"].map(|name| folder.path().join(name));
    let exported =
        Command::new(program("tapsight")).args(["model", "export", "--onnx"]).arg(&network).output().unwrap();
    assert!(exported.status.success(), "{exported:?}");
    let frame = Demo::new(REFERENCE_INPUT, Theme::Light).frame();
    std::fs::write(&image, frame.rgb()).unwrap();

    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("reference/onnx_runtime.py");
    let ran = python().args([&script, &network, &image, &outputs]).arg(runs.to_string()).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let theirs: Vec<_> =
        std::fs::read(outputs).unwrap().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();

    let (model, mut ours) = (Model::shipped(), Vec::new());
    let input = detector::batch(&[&frame], REFERENCE_INPUT).unwrap();
    for head in Detector::new(&model).unwrap().network(&input).unwrap() {
        let unpadded = head.narrow(3, 0, 3 * (5 + model.classes().len())).unwrap();
        ours.extend(unpadded.flatten_all().unwrap().to_vec1::<f32>().unwrap());
    }
    assert_eq!(ours.len(), theirs.len());
    let difference =
        ours.iter().zip(theirs).map(|(ours, theirs)| (ours - theirs).abs()).max_by(f32::total_cmp);
    (String::from_utf8(ran.stdout).unwrap().trim().parse().unwrap(), difference.unwrap())
}
