//! The linear part of a convolution.

use crate::activation::Finish;
use crate::band::{Band, Window};
use crate::bf16::pair_halves;
use crate::int8::ColumnScales;
use crate::map::Reader;
use crate::parallel::Rows;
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
    pub(crate) fn precision(self, wanted: Precision, inputs: usize, outputs: usize) -> Precision {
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
    pub(crate) fn reversed(
        filter: Filter,
        weights: View,
        [rows, columns]: [&[usize]; 2],
        precision: Precision,
    ) -> Self {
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

    pub(crate) fn band<'a>(&self, input: &Reader<'a>, window: Window, rows: &Rows) -> Band<'a> {
        let band = Band::new(input, window, rows);
        if self.weights.precision == Precision::Bf16 { band.channels_paired() } else { band }
    }

    pub(crate) fn apply(&self, band: &Band, finish: Finish, out: &mut [f32]) {
        if self.filter == Filter::Depthwise {
            return depthwise::slide(band, &self.weights.values, self.taps, finish, out);
        }
        let windows =
            Scattered { values: &band.values, starts: band.windows(), along: band.window(self.taps) };
        multiply(&windows, &self.weights, finish, out);
    }

    /// Slides over `input`, for some rows of output.
    pub(crate) fn slide(&self, input: &Reader, window: Window, rows: &Rows, finish: Finish, out: &mut [f32]) {
        let (Some(scales), Finish::Activate(bias, activation)) = (&self.scales, finish) else {
            return self.apply(&self.band(input, window, rows), finish, out);
        };
        let (band, scale) = Band::quantised(input, window, rows);
        let [factors, terms] = &scales.for_input(scale, bias);
        self.apply(&band, Finish::Rescale { factors, terms, activation }, out);
    }
}
