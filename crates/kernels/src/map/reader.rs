//! Puts some rows of a map together.

use std::ops::Range;

use super::{Deferred, Map, Source, Term};
use crate::activation::for_the;
use crate::isa::vectorised;
use crate::parallel::{Rows, Scratch};
use crate::simd::{Lanes, Vector};
use crate::view::{Dims, View};

pub(crate) struct Reader<'a> {
    map: &'a Map,
    /// One for each term.
    sources: Vec<Opened<'a>>,
}

enum Opened<'a> {
    Stored(View<'a>),
    Deferred(&'a Deferred, Reader<'a>),
}

pub(crate) enum Values<'a> {
    Borrowed(&'a [f32]),
    Made(Scratch),
}

impl std::ops::Deref for Values<'_> {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        match self {
            Self::Borrowed(values) => values,
            Self::Made(values) => values,
        }
    }
}

impl<'a> Opened<'a> {
    fn dims(&self) -> Dims {
        match self {
            Self::Stored(view) => view.dims,
            Self::Deferred(deferred, _) => deferred.dims,
        }
    }

    fn rows(&self, rows: &Rows) -> Values<'a> {
        match self {
            Self::Stored(View { values, dims }) => Values::Borrowed(&values[dims.span(rows)]),
            Self::Deferred(deferred, input) => {
                let mut values = Scratch::new(deferred.dims.span(rows).len());
                deferred.layer.compute(input, rows, &mut values);
                Values::Made(values)
            }
        }
    }
}

impl<'a> Reader<'a> {
    /// `views` are of the tensors that `map` is made from.
    pub(crate) fn new(map: &'a Map, views: &mut dyn Iterator<Item = View<'a>>) -> Self {
        let open = |term: &'a Term| match &term.source {
            Source::Stored(_) => views.next().map(Opened::Stored),
            Source::Deferred(deferred) => Some(Opened::Deferred(deferred, Self::new(&deferred.input, views))),
        };
        Self { map, sources: map.terms.iter().filter_map(open).collect() }
    }

    pub(crate) fn dims(&self) -> Dims {
        self.map.dims
    }

    pub(crate) fn rows(&self, rows: &Rows) -> Values<'a> {
        if self.map.whole().is_some() {
            return self.sources[0].rows(rows);
        }
        let mut values = Scratch::new(self.dims().span(rows).len());
        self.fill(rows, &mut values, self.dims().row());
        Values::Made(values)
    }

    /// Writes `rows` to `out`, `pitch` apart.
    pub(crate) fn fill(&self, rows: &Rows, out: &mut [f32], pitch: usize) {
        let (dims, Range { start, end }) = (self.dims(), rows.range.clone());
        for (term, source) in self.map.terms.iter().zip(&self.sources) {
            let (own, first) = (source.dims(), start >> term.zoom);
            let values = source.rows(&Rows { image: rows.image, range: first..end.div_ceil(1 << term.zoom) });
            for (y, out) in (start..end).zip(out.chunks_mut(pitch)) {
                let (from, to) =
                    (&values[((y >> term.zoom) - first) * own.row()..][..own.row()], &mut out[..dims.row()]);
                match self.map.whole() {
                    Some(_) => to.copy_from_slice(from),
                    None => term.put(from, own.channels, to, dims.channels),
                }
            }
        }
    }
}

impl Term {
    /// From a row of this term's source to one of the map, each with its number of channels.
    fn put(&self, from: &[f32], from_channels: usize, to: &mut [f32], to_channels: usize) {
        let Self { channels: Range { start, end }, place, zoom, adds, .. } = *self;
        let width = to.len() / to_channels;
        vectorised!(start | end | place | from_channels | to_channels, |simd| {
            let count = |values: usize| simd.starts(values).count();
            let from = simd.vectors(from);
            let to = simd.vectors_mut(to);
            let first = count(start);
            let walk = Walk { width, zoom, from_pitch: count(from_channels), to_pitch: count(to_channels) };
            // Down one vector of channels at a time: a pixel often has too few to pay for a loop.
            for vector in 0..count(end - start) {
                let (from, to) = (&from[first + vector..], &mut to[count(place) + vector..]);
                let Some(response) = &self.response else {
                    walk.run(
                        simd,
                        from,
                        to,
                        adds,
                        #[inline(always)]
                        |x| x,
                    );
                    continue;
                };
                let scale = Vector(simd, simd.vectors(&response.scale)[first + vector]);
                let shift = Vector(simd, simd.vectors(&response.shift)[first + vector]);
                for_the!(response.activation, |activation| {
                    walk.run(
                        simd,
                        from,
                        to,
                        adds,
                        #[inline(always)]
                        |x| activation.value(x.mul_add(scale, shift)),
                    )
                });
            }
        });
    }
}

/// The way along a row, in vectors.
struct Walk {
    width: usize,
    zoom: u32,
    from_pitch: usize,
    to_pitch: usize,
}

impl Walk {
    #[inline(always)]
    #[allow(unsafe_code)]
    fn run<S: pulp::Simd>(
        &self,
        simd: S,
        from: &[S::f32s],
        to: &mut [S::f32s],
        adds: bool,
        change: impl Fn(Vector<S>) -> Vector<S>,
    ) {
        let Self { width, zoom, from_pitch, to_pitch } = *self;
        let (copies, pixels) = (1 << zoom, width >> zoom);
        assert!((pixels - 1) * from_pitch < from.len() && (width - 1) * to_pitch < to.len());
        for copy in 0..copies {
            for x in 0..pixels {
                // SAFETY: the last pixel of each row was checked above.
                let (from, to) = unsafe {
                    (
                        *from.get_unchecked(x * from_pitch),
                        to.get_unchecked_mut((x * copies + copy) * to_pitch),
                    )
                };
                change(Vector(simd, from)).put(adds, to);
            }
        }
    }
}
