//! The linear part of a convolution, and its two gradients.

use rayon::prelude::*;

use crate::activation::Finish;
use crate::band::{Band, Window};
use crate::bf16::pair_halves;
use crate::int8::ColumnScales;
use crate::map::Reader;
use crate::parallel::{Rows, Scratch, build, total};
use crate::product::{Panels, Scattered, cut, multiply};
use crate::view::{Dims, View};
use crate::{Precision, depthwise};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    /// Weights are `[size, size, inputs, outputs]`.
    Dense,
    /// Each channel has a filter of its own. Weights are `[3, 3, 1, channels]`.
    Depthwise,
}

impl Filter {
    /// Only a product with whole vectors on both sides gains from rounding. That leaves the stem, which sees
    /// the pixels, and the attention's gates in f32.
    fn precision(self, wanted: Precision, inputs: usize, outputs: usize) -> Precision {
        if self == Self::Dense && (inputs | outputs).is_multiple_of(16) { wanted } else { Precision::F32 }
    }
}

/// A filter's weights, in the order and the precision in which they are used.
pub(crate) struct Packed {
    filter: Filter,
    /// Rows and columns.
    taps: [usize; 2],
    weights: Panels<Vec<f32>>,
    /// In int8.
    scales: Option<ColumnScales>,
}

impl Packed {
    pub(crate) fn new(filter: Filter, View { values, dims }: View, precision: Precision) -> Self {
        let Dims { batch: rows, height: columns, width: inputs, channels: outputs } = dims;
        let (precision, mut values) = (filter.precision(precision, inputs, outputs), values.to_vec());
        let mut scales = None;
        if precision == Precision::Bf16 {
            let mut pairs = vec![0.0; values.len() / 2];
            pair_halves(&values, inputs / 2 * outputs, &mut pairs);
            values = pairs;
        } else if precision == Precision::Int8 {
            let (own, fours) = ColumnScales::of(&values, outputs);
            (scales, values) = (Some(own), fours);
        }
        if filter == Filter::Dense {
            cut(&values.clone(), outputs, &mut values);
        }
        Self {
            filter,
            taps: [rows, columns],
            weights: Panels { values, columns: outputs, precision },
            scales,
        }
    }

    /// The filter that carries a gradient back through these `rows` and `columns` of `weights`.
    fn reversed(filter: Filter, weights: View, [rows, columns]: [&[usize]; 2], precision: Precision) -> Self {
        let mut dims = Dims { batch: rows.len(), height: columns.len(), ..weights.dims };
        let (mut values, outputs) = (Vec::with_capacity(dims.len()), dims.channels);
        for (row, column) in rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column))) {
            let tap = &weights.values[row * weights.dims.image() + column * dims.row()..][..dims.row()];
            (0..outputs).for_each(|output| values.extend(tap.chunks_exact(outputs).map(|row| row[output])));
        }
        if filter == Filter::Dense {
            (dims.width, dims.channels) = (dims.channels, dims.width);
        }
        Self::new(filter, View { values: &values, dims }, precision)
    }

    fn band<'a>(&self, input: &Reader<'a>, window: Window, rows: &Rows) -> Band<'a> {
        let band = Band::new(input, window, rows);
        if self.weights.precision == Precision::Bf16 { band.channels_paired() } else { band }
    }

    fn apply(&self, band: &Band, finish: Finish, out: &mut [f32]) {
        if self.filter == Filter::Depthwise {
            return depthwise::slide(band, &self.weights.values, self.taps, finish, out);
        }
        let windows =
            Scattered { values: &band.values, starts: band.windows(), along: band.window(self.taps) };
        multiply(&windows, &self.weights, finish, out);
    }

    /// Slides over `input`, for some rows of output.
    pub(crate) fn slide(&self, input: &Reader, window: Window, rows: &Rows, finish: Finish, out: &mut [f32]) {
        let band = self.band(input, window, rows);
        let (Some(scales), Finish::Activate(bias, activation)) = (&self.scales, finish) else {
            return self.apply(&band, finish, out);
        };
        let (band, scale) = band.quantised();
        let [factors, terms] = &scales.for_input(scale, bias);
        self.apply(&band, Finish::Rescale { factors, terms, activation }, out);
    }
}

impl Filter {
    pub(crate) fn weight_gradient(
        self,
        input: &Reader,
        gradient: &Reader,
        window: Window,
        weights: Dims,
        precision: Precision,
    ) -> Vec<f32> {
        let (dims, precision) = (gradient.dims(), self.precision(precision, weights.width, weights.channels));
        let bands = dims.bands(dims.band().next_multiple_of(2));
        let parts = bands.par_chunks(bands.len().div_ceil(rayon::current_num_threads())).map(|bands| {
            let mut sums = vec![0.0; weights.len()];
            for mut rows in bands.iter().cloned() {
                if precision == Precision::Bf16 {
                    // Only an image's last band can be odd, and beyond that the gradient reads as zero.
                    rows.range.end += rows.range.len() % 2;
                }
                let (input, gradient) =
                    (Band::new(input, window, &rows), Band::new(gradient, Window::PIXEL, &rows));
                match (self, precision) {
                    (Self::Depthwise, _) => depthwise::weight_gradient(&input, &gradient.values, &mut sums),
                    (_, Precision::F32) => dense_gradient(&input, &gradient, precision, &mut sums),
                    _ => dense_gradient(&input.rows_paired(), &gradient.rows_paired(), precision, &mut sums),
                }
            }
            sums
        });
        total(parts.collect())
    }

    pub(crate) fn input_gradient(
        self,
        input: Dims,
        gradient: &Reader,
        weights: View,
        window: Window,
        precision: Precision,
    ) -> Vec<f32> {
        if window.stride == 1 {
            let taps = Vec::from_iter((0..window.size).rev());
            let reversed = Packed::reversed(self, weights, [&taps, &taps], precision);
            return build(input, input.band(), |rows, out| {
                reversed.slide(gradient, window, &rows, Finish::Store, out)
            })
            .0;
        }
        // At stride 2, an even row or column met the middle tap of one window. An odd one met the last tap
        // of that window and the first of the next. So there are four phases, each a stride-1 convolution.
        const MET: [&[usize]; 2] = [&[1], &[2, 0]];
        const BOTH_WINDOWS: Window = Window { size: 2, stride: 1, padding: 0 };
        let phases = [[0, 0], [0, 1], [1, 0], [1, 1]]
            .map(|[y, x]| (y, x, Packed::reversed(self, weights, [MET[y], MET[x]], precision)));
        let phase = Dims { channels: input.channels, ..gradient.dims() };
        let fill = |Rows { image, range }, out: &mut [f32]| {
            let rows = Rows { image, range: range.start / 2..range.end.div_ceil(2) };
            let band = phases[0].2.band(gradient, BOTH_WINDOWS, &rows);
            let mut values = Scratch::new(rows.range.len() * phase.row());
            for (y, x, reversed) in &phases {
                reversed.apply(&band, Finish::Store, &mut values);
                for (to, from) in
                    out.chunks_exact_mut(input.row()).skip(*y).step_by(2).zip(values.chunks(phase.row()))
                {
                    spread(from, &mut to[x * input.channels..], input.channels);
                }
            }
        };
        build(input, 2 * phase.band(), fill).0
    }
}

/// Copies each pixel of `from` to every other pixel of `to`.
fn spread(from: &[f32], to: &mut [f32], channels: usize) {
    for (to, from) in to.chunks_mut(2 * channels).zip(from.chunks_exact(channels)) {
        to[..channels].copy_from_slice(from);
    }
}

fn dense_gradient(input: &Band, gradient: &Band, precision: Precision, sums: &mut [f32]) {
    let transposed_windows = Scattered {
        values: &input.values,
        starts: input.window([input.window.size; 2]),
        along: input.windows(),
    };
    let mut panels = Scratch::new(gradient.values.len());
    cut(&gradient.values, gradient.channels, &mut panels);
    let panels = Panels { values: &*panels, columns: gradient.channels, precision };
    multiply(&transposed_windows, &panels, Finish::Accumulate, sums);
}
