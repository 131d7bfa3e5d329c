//! Fitting a few numbers to measurements.

/// The weights that bring each row's terms nearest to its value. `None` if the rows do not settle them.
pub fn least_squares<const N: usize>(rows: impl IntoIterator<Item = ([f64; N], f64)>) -> Option<[f64; N]> {
    let mut system = [([0.0; N], 0.0); N];
    for (terms, value) in rows {
        for ((left, right), term) in system.iter_mut().zip(terms) {
            left.iter_mut().zip(terms).for_each(|(sum, other)| *sum += term * other);
            *right += term * value;
        }
    }
    // The system is symmetric and positive, so elimination needs no search for a pivot.
    let sizes: [f64; N] = std::array::from_fn(|at| system[at].0[at]);
    for at in 0..N {
        let (pivot, pivot_value) = system[at];
        (pivot[at] > 1e-12 * sizes[at]).then_some(())?;
        for (_, (left, right)) in system.iter_mut().enumerate().filter(|(row, _)| *row != at) {
            let factor = left[at] / pivot[at];
            left.iter_mut().zip(pivot).for_each(|(term, pivot)| *term -= factor * pivot);
            *right -= factor * pivot_value;
        }
    }
    Some(std::array::from_fn(|at| system[at].1 / system[at].0[at]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_fitted_through_scatter_but_not_through_one_place() {
        let [offset, slope] =
            least_squares([(0.0, 1.5), (0.0, 0.5), (2.0, 7.0)].map(|(x, y)| ([1.0, x], y))).unwrap();
        assert!((offset - 1.0).abs() < 1e-9 && (slope - 3.0).abs() < 1e-9);
        assert_eq!(least_squares([([1.0, 2.0], 1.0), ([1.0, 2.0], 3.0)]), None);
    }
}
