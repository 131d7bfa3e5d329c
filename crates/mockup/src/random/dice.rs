//! A random source behind a shared reference, so that it can be used within a drawing call.

use std::cell::Cell;

pub(super) struct Random(Cell<u64>);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(Cell::new(seed))
    }

    /// From 0 to just under 1, by SplitMix64.
    pub(super) fn share(&self) -> f32 {
        self.0.set(self.0.get().wrapping_add(0x9E37_79B9_7F4A_7C15));
        let stirred = [(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB)]
            .iter()
            .fold(self.0.get(), |bits, &(shift, factor)| (bits ^ (bits >> shift)).wrapping_mul(factor));
        (stirred >> 41) as f32 / (1 << 23) as f32
    }

    pub(super) fn chance(&self, probability: f32) -> bool {
        self.share() < probability
    }

    pub(super) fn between(&self, least: f32, most: f32) -> f32 {
        least + self.share() * (most - least)
    }

    /// Both ends can come up.
    pub(super) fn count(&self, least: usize, most: usize) -> usize {
        (least + (self.share() * (most + 1 - least) as f32) as usize).min(most)
    }

    pub(super) fn pick<T: Copy>(&self, options: &[T]) -> T {
        options[self.count(0, options.len() - 1)]
    }

    /// Each option comes up in proportion to the number before it.
    pub(super) fn weighted<T: Copy>(&self, options: &[(usize, T)]) -> T {
        self.pick(&Vec::from_iter(
            options.iter().flat_map(|&(weight, option)| std::iter::repeat_n(option, weight)),
        ))
    }
}
