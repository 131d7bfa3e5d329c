//! A filter's two gradients. They are taken band by band together, so that main memory is read once for both.

use crate::activation::Finish;
use crate::band::{Band, Window};
use crate::filter::{Filter, Packed};
use crate::map::Reader;
use crate::parallel::{Rows, Scratch, build, share, total};
use crate::product::{Panels, Scattered, cut, multiply};
use crate::view::{Dims, View};
use crate::{Precision, depthwise};

pub(crate) struct Backward<'a> {
    pub filter: Filter,
    pub window: Window,
    pub precision: Precision,
    pub weights: View<'a>,
    pub input: &'a Reader<'a>,
    /// At the output.
    pub gradient: &'a Reader<'a>,
}

impl Backward<'_> {
    pub(crate) fn of_weights(&self) -> Vec<f32> {
        let slabs = self.gradient.dims().bands(self.slab());
        total(share(slabs, |rows| self.through(rows, |_| ())))
    }

    pub(crate) fn of_input_and_weights(&self) -> (Vec<f32>, Vec<f32>) {
        let (dims, stride, phases) = (self.input.dims(), self.window.stride, self.phases());
        let (of_input, parts) = build(dims, stride * self.slab(), |Rows { image, range }, out| {
            let mut pieces = out.chunks_mut(stride * self.band() * dims.row());
            let rows = Rows { image, range: range.start / stride..range.end.div_ceil(stride) };
            self.through(rows, |rows| {
                pieces.next().into_iter().for_each(|out| self.to_input(&phases, rows, out))
            })
        });
        (of_input, total(parts))
    }

    /// In rows of output. Even, since bf16 pairs them.
    fn band(&self) -> usize {
        self.gradient.dims().band().next_multiple_of(2)
    }

    /// The rows of one job. Each job has sums of its own, so there are no more than it takes to keep all threads busy.
    fn slab(&self) -> usize {
        let Dims { batch, height, .. } = self.gradient.dims();
        height.div_ceil(rayon::current_num_threads().div_ceil(batch)).next_multiple_of(self.band())
    }

    /// What `slab` adds to the gradient of the weights. `visit` gets each band while that is in cache.
    fn through(&self, slab: Rows, mut visit: impl FnMut(&Rows)) -> Vec<f32> {
        let taps = self.weights.dims;
        let (precision, band) =
            (self.filter.precision(self.precision, taps.width, taps.channels), self.band());
        let mut sums = vec![0.0; taps.len()];
        for first in slab.range.clone().step_by(band) {
            let mut rows = Rows { image: slab.image, range: first..slab.range.end.min(first + band) };
            visit(&rows);
            if precision == Precision::Bf16 {
                // Only an image's last band can be odd, and beyond that the gradient reads as zero.
                rows.range.end += rows.range.len() % 2;
            }
            let input = Band::new(self.input, self.window, &rows);
            let gradient = Band::new(self.gradient, Window::PIXEL, &rows);
            match (self.filter, precision) {
                (Filter::Depthwise, _) => depthwise::weight_gradient(&input, &gradient.values, &mut sums),
                (_, Precision::F32) => dense_gradient(&input, &gradient, precision, &mut sums),
                _ => dense_gradient(&input.rows_paired(), &gradient.rows_paired(), precision, &mut sums),
            }
        }
        sums
    }

    /// The filters that carry the gradient back, each at stride 1.
    ///
    /// At stride 2, an even row or column met the middle tap of one window. An odd one met the last tap
    /// of that window and the first of the next. So there are four, by rows and then columns.
    fn phases(&self) -> Vec<Packed> {
        let met = match self.window.stride {
            1 => vec![Vec::from_iter((0..self.window.size).rev())],
            _ => vec![vec![1], vec![2, 0]],
        };
        let pairs = met.iter().flat_map(|rows| met.iter().map(move |columns| [&rows[..], columns]));
        pairs.map(|taps| Packed::reversed(self.filter, self.weights, taps, self.precision)).collect()
    }

    /// `out` is the part of the input's gradient that lies under these `rows` of output.
    fn to_input(&self, phases: &[Packed], rows: &Rows, out: &mut [f32]) {
        const BOTH_WINDOWS: Window = Window { size: 2, stride: 1, padding: 0 };
        if let [only] = phases {
            return only.slide(self.gradient, self.window, rows, Finish::Store, out);
        }
        let input = self.input.dims();
        let (band, row) =
            (phases[0].band(self.gradient, BOTH_WINDOWS, rows), self.gradient.dims().width * input.channels);
        let mut values = Scratch::new(rows.range.len() * row);
        for (index, phase) in phases.iter().enumerate() {
            phase.apply(&band, Finish::Store, &mut values);
            for (to, from) in
                out.chunks_exact_mut(input.row()).skip(index / 2).step_by(2).zip(values.chunks(row))
            {
                spread(from, &mut to[index % 2 * input.channels..], input.channels);
            }
        }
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
