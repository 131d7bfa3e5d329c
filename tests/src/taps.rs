//! How well the demo rig hits what it sees.

use android::Adb;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rig::{DemoOptions, Hardware};
use screen::Point;

/// In millimetres, of taps at seeded points once the rig has found its corners and calibrated itself.
pub fn tap_errors(mounting: u64, taps: usize) -> Vec<f32> {
    let options = DemoOptions { mounting, pace: f32::INFINITY, ..DemoOptions::default() };
    let hardware = Hardware::demo(Adb::from_environment(), options).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(mounting);
    let mut share = move || random.random_range(0.02..0.98);
    (0..taps).map(|_| hardware.demo_tap_error(Point::new(share(), share())).unwrap()).collect()
}
