//! Puts some rows of a map together.

use std::ops::Range;

use super::{Deferred, Map, Source, Term};
use crate::activation::{Activation, for_the};
use crate::isa::vectorised;
use crate::parallel::{Rows, Scratch};
use crate::simd::{Lanes, Vector, prefetch_after};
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

/// Some rows of one source of a map.
pub(crate) struct Part<'a> {
    pub values: Values<'a>,
    /// The source's.
    pub dims: Dims,
    /// The source's row that `values` begin with.
    first: usize,
    /// As a term's.
    pub place: usize,
    pub zoom: u32,
}

impl Part<'_> {
    /// What it gives to this row of the map.
    #[inline(always)]
    pub(crate) fn row(&self, y: usize) -> &[f32] {
        &self.values[((y >> self.zoom) - self.first) * self.dims.row()..][..self.dims.row()]
    }
}

impl<'a> Opened<'a> {
    fn part(&self, &Term { place, zoom, .. }: &Term, Rows { image, range }: &Rows) -> Part<'a> {
        let first = range.start >> zoom;
        let values = self.rows(&Rows { image: *image, range: first..range.end.div_ceil(1 << zoom) });
        Part { values, dims: self.dims(), first, place, zoom }
    }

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

    /// As `rows`, but sources that only lie side by side, in whole `block`s of channels, are not put together.
    pub(crate) fn parts(&self, rows: &Rows, block: usize) -> Vec<Part<'a>> {
        let terms = self.map.terms.iter().zip(&self.sources);
        let is_plain = |(term, source): (&Term, &Opened)| {
            let is_whole = term.channels == (0..source.dims().channels);
            is_whole && term.channels.end.is_multiple_of(block) && !term.adds && term.response.is_none()
        };
        if terms.clone().all(is_plain) {
            return terms.map(|(term, source)| source.part(term, rows)).collect();
        }
        vec![Part { values: self.rows(rows), dims: self.dims(), first: rows.range.start, place: 0, zoom: 0 }]
    }

    /// Writes `rows` to `out`, `pitch` apart.
    pub(crate) fn fill(&self, rows: &Rows, out: &mut [f32], pitch: usize) {
        let (dims, is_whole) = (self.dims(), self.map.whole().is_some());
        for (term, source) in self.map.terms.iter().zip(&self.sources) {
            let part = source.part(term, rows);
            for (y, out) in rows.range.clone().zip(out.chunks_mut(pitch)) {
                let (from, to) = (part.row(y), &mut out[..dims.row()]);
                match is_whole {
                    true => to.copy_from_slice(from),
                    false => term.put(from, part.dims.channels, to, dims.channels),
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
            let (own, from_pitch, to_pitch) =
                (count(start)..count(end), count(from_channels), count(to_channels));
            let walk = Walk { width, zoom, adds, vectors: own.len(), from_pitch, to_pitch };
            let (from, to) = (&simd.vectors(from)[own.start..], &mut simd.vectors_mut(to)[count(place)..]);
            let Some(response) = &self.response else {
                return walk.run(simd, from, to, None, Activation::Identity);
            };
            let line = [&simd.vectors(&response.scale)[own.clone()], &simd.vectors(&response.shift)[own]];
            for_the!(response.activation, |activation| walk.run(simd, from, to, Some(line), activation));
        });
    }
}

/// The way along a row, in vectors.
struct Walk {
    width: usize,
    zoom: u32,
    adds: bool,
    /// Of each pixel.
    vectors: usize,
    from_pitch: usize,
    to_pitch: usize,
}

impl Walk {
    /// In the order of memory, and a few pixels at a time. `line` has a scale and a shift for each vector of a pixel.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn run<S: pulp::Simd>(
        &self,
        simd: S,
        from: &[S::f32s],
        to: &mut [S::f32s],
        line: Option<[&[S::f32s]; 2]>,
        activation: Activation,
    ) {
        const PIXELS: usize = 4;
        let Self { width, zoom, adds, vectors, from_pitch, to_pitch } = *self;
        let last = width - 1;
        assert!((last >> zoom) * from_pitch + vectors <= from.len() && last * to_pitch + vectors <= to.len());
        for first in (0..width).step_by(PIXELS) {
            for at in 0..vectors {
                let mut values = [simd.splat(0.0); PIXELS];
                for (x, value) in (first..).zip(&mut values) {
                    // SAFETY: the row's last pixel was checked above.
                    let own = unsafe { from.get_unchecked((x.min(last) >> zoom) * from_pitch + at) };
                    prefetch_after(own);
                    value.1 = *own;
                    if let Some([scales, shifts]) = line {
                        *value = value.mul_add(Vector(simd, scales[at]), Vector(simd, shifts[at]));
                    }
                }
                for (x, value) in (first..).zip(activation.values(values)) {
                    if x <= last {
                        // SAFETY: likewise.
                        value.put(adds, unsafe { to.get_unchecked_mut(x * to_pitch + at) });
                    }
                }
            }
        }
    }
}
