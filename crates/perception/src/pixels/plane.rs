//! Small grey pictures, compared by correlation. Its sign is dropped, so a dark theme changes nothing.

/// A picture whose lightness deviates by less than this shows nothing.
const BLANK: f32 = 2.0;

/// Lightness from 0 to 255. Never empty.
#[derive(Clone)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

impl Plane {
    /// The lightness of the paper, which is most of it, and of the ink, which is furthest from that.
    pub(crate) fn tones(&self) -> (f32, f32) {
        let mut sorted = self.values.clone();
        sorted.sort_unstable_by(f32::total_cmp);
        let [dark, paper, light] = [1, 50, 99].map(|percent| sorted[sorted.len() * percent / 100]);
        (paper, if paper - dark > light - paper { dark } else { light })
    }

    /// With mean 0 and length 1, or all 0 if it is blank.
    pub fn standardised(mut self) -> Self {
        let count = self.values.len() as f32;
        let mean = total(&self.values) / count;
        self.values.iter_mut().for_each(|value| *value -= mean);
        let length = dot(&self.values, &self.values).sqrt();
        let gain = if length < BLANK * count.sqrt() { 0.0 } else { length.recip() };
        self.values.iter_mut().for_each(|value| *value *= gain);
        self
    }

    pub fn deviation(&self) -> f32 {
        let count = self.values.len() as f32;
        let mean = total(&self.values) / count;
        (self.values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt()
    }

    /// Of two standardised planes of one size. Negative if one is the other's negative.
    pub fn correlation(&self, other: &Self) -> f32 {
        dot(&self.values, &other.values)
    }

    /// How much two standardised planes differ in their worst square of `side`, in standard deviations.
    /// One changed letter of a long line hardly moves the correlation, but shows here.
    pub fn worst_difference(&self, other: &Self, side: usize) -> f32 {
        let sign = self.correlation(other).signum();
        let squares = self.values.iter().zip(&other.values).map(|(a, b)| (a - sign * b).powi(2)).collect();
        let (across, down) = (side.clamp(1, self.width), side.clamp(1, self.height));
        let worst =
            Self { values: squares, ..*self }.window_sums(across, down).into_iter().fold(0.0, f64::max);
        (worst as f32 * self.values.len() as f32 / (across * down) as f32).sqrt()
    }

    /// Where the standardised `pattern` fits better than `least` and than all around: column, row and fit.
    pub fn peaks(&self, pattern: &Self, least: f32) -> Vec<(usize, usize, f32)> {
        let Some(fits) = self.fits(pattern) else { return vec![] };
        let around = |at: usize, end: usize| at.saturating_sub(1)..(at + 2).min(end);
        let is_peak = |&(x, y, fit): &(usize, usize, f32)| {
            fit >= least
                && around(y, fits.height).all(|y| {
                    fits.values[y * fits.width..][around(x, fits.width)].iter().all(|&other| other <= fit)
                })
        };
        let places = (0..fits.height).flat_map(|y| (0..fits.width).map(move |x| (x, y)));
        places.zip(&fits.values).map(|((x, y), &fit)| (x, y, fit)).filter(is_peak).collect()
    }

    fn fits(&self, pattern: &Self) -> Option<Self> {
        let width = self.width.checked_sub(pattern.width)? + 1;
        let height = self.height.checked_sub(pattern.height)? + 1;
        let squared = Self { values: self.values.iter().map(|value| value * value).collect(), ..*self };
        let [sums, squares] = [self, &squared].map(|plane| plane.window_sums(pattern.width, pattern.height));
        let count = pattern.values.len() as f32;
        let spread = |(sum, square): (&f64, &f64)| (square - sum * sum / f64::from(count)) as f32;
        let spreads: Vec<_> = sums.iter().zip(&squares).map(spread).collect();
        let shows = |spread: f32| spread > BLANK * BLANK * count;
        let mut values = vec![0.0; width * height];
        for (y, (fits, spreads)) in
            values.chunks_exact_mut(width).zip(spreads.chunks_exact(width)).enumerate()
        {
            // Most of a screen is blank.
            let Some(first) = spreads.iter().position(|&spread| shows(spread)) else { continue };
            let last = spreads.iter().rposition(|&spread| shows(spread)).unwrap_or(first);
            let fits = &mut fits[first..=last];
            for (down, weights) in pattern.values.chunks_exact(pattern.width).enumerate() {
                let row = &self.values[(y + down) * self.width + first..];
                for (across, weight) in weights.iter().enumerate() {
                    fits.iter_mut().zip(&row[across..]).for_each(|(fit, value)| *fit += weight * value);
                }
            }
            for (fit, &spread) in fits.iter_mut().zip(&spreads[first..]) {
                *fit = if shows(spread) { fit.abs() / spread.sqrt() } else { 0.0 };
            }
        }
        Some(Self { width, height, values })
    }

    /// The sum of every window of this size, row by row.
    fn window_sums(&self, across: usize, down: usize) -> Vec<f64> {
        let (mut columns, mut sums) = (vec![0.0; self.width], Vec::with_capacity(self.values.len()));
        let row = |y: usize| self.values[y * self.width..].iter().map(|&value| f64::from(value));
        for y in 0..self.height {
            columns.iter_mut().zip(row(y)).for_each(|(sum, value)| *sum += value);
            if let Some(top) = (y + 1).checked_sub(down) {
                let mut sum: f64 = columns[..across].iter().sum();
                sums.push(sum);
                sums.extend(columns[across..].iter().zip(&columns).map(|(gained, lost)| {
                    sum += gained - lost;
                    sum
                }));
                columns.iter_mut().zip(row(top)).for_each(|(sum, value)| *sum -= value);
            }
        }
        sums
    }
}

/// In eight lanes, which the compiler may not choose for floats by itself.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let lanes = a.iter().zip(b).fold([0.0; 8], |sums, (a, b)| std::array::from_fn(|i| sums[i] + a[i] * b[i]));
    lanes.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

fn total(values: &[f32]) -> f32 {
    let (chunks, rest) = values.as_chunks::<8>();
    let lanes = chunks.iter().fold([0.0; 8], |sums, chunk| std::array::from_fn(|i| sums[i] + chunk[i]));
    lanes.iter().chain(rest).sum()
}
