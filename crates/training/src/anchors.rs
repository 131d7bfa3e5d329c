//! Anchors by K-means++, on the logarithms of the boxes' widths and heights.

use detector::{ANCHORS_PER_CELL, Anchors};
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const ROUNDS: usize = 50;

/// Clusters `sizes`, of which there is at least one, and gives the smallest to the finest stride.
/// Without `plus_plus`, the first centres are drawn evenly, as in plain K-means.
pub(crate) fn cluster(sizes: &[[f32; 2]], heads: usize, plus_plus: bool, seed: u64) -> Anchors {
    let points: Vec<_> = sizes.iter().map(|size| size.map(|side| side.max(1.0).ln())).collect();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut centres = vec![points[rng.random_range(0..points.len())]];
    while centres.len() < heads * ANCHORS_PER_CELL {
        let weight = |&point| if plus_plus { nearest(&centres, point).1 } else { 1.0 };
        // The weights are all zero once every point is a centre.
        let roulette = WeightedIndex::new(points.iter().map(weight));
        centres.push(points[roulette.map_or(0, |roulette| rng.sample(roulette))]);
    }
    for _ in 0..ROUNDS {
        let mut sums = vec![[0.0; 3]; centres.len()];
        for &point in &points {
            let [x, y, count] = &mut sums[nearest(&centres, point).0];
            (*x, *y, *count) = (*x + point[0], *y + point[1], *count + 1.0);
        }
        for (centre, [x, y, count]) in centres.iter_mut().zip(sums).filter(|(_, sum)| sum[2] > 0.0) {
            *centre = [x / count, y / count];
        }
    }
    centres.sort_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
    let pixels = |index: usize| centres[index].map(|side| side.exp().round());
    (0..heads).map(|level| std::array::from_fn(|anchor| pixels(level * ANCHORS_PER_CELL + anchor))).collect()
}

/// The nearest centre's index and squared distance.
fn nearest(centres: &[[f32; 2]], [x, y]: [f32; 2]) -> (usize, f32) {
    let distances = centres.iter().map(|centre| (centre[0] - x).powi(2) + (centre[1] - y).powi(2));
    distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_twelve_separate_shapes_in_order_of_area() {
        let shapes: Vec<_> =
            (0..12).map(|i| [8 << (i / 2), 6 << (i % 2 * 2)].map(|side| side as f32)).collect();
        let sizes: Vec<_> =
            shapes.iter().flat_map(|shape| [0.999, 1.0, 1.001].map(|k| shape.map(|side| side * k))).collect();
        let anchors = cluster(&sizes, 4, true, 0);
        let found = anchors.as_flattened();
        assert!(shapes.iter().all(|shape| found.contains(shape)), "{found:?}");
        assert!(found.is_sorted_by_key(|[width, height]| width * height));
    }

    #[test]
    fn one_shape_is_enough() {
        assert_eq!(cluster(&[[20.0, 10.0]], 4, true, 0), [[[20.0, 10.0]; 3]; 4]);
    }
}
