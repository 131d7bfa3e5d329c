//! A lazy feature map, assembled only where it is read. So concatenation, sums, upsampling, batch norm and a
//! convolution with one reader are never written to memory.

mod reader;

use std::ops::Range;
use std::sync::Arc;

use candle_core::{Result, Tensor, bail};

pub(crate) use self::reader::{Part, Reader, Values};
use crate::activation::Response;
use crate::parallel::{Rows, build};
use crate::view::{Dims, apply, with_views};

#[derive(Clone)]
pub struct Map {
    pub(crate) dims: Dims,
    /// Those that do not add give every channel exactly once, before any adds to it.
    pub(crate) terms: Vec<Term>,
}

/// Some channels of a source, and where they go.
#[derive(Clone)]
pub(crate) struct Term {
    pub source: Source,
    pub channels: Range<usize>,
    /// The map's channel for the first of them.
    pub place: usize,
    /// How many times the sides are doubled.
    pub zoom: u32,
    pub response: Option<Arc<Response>>,
    pub adds: bool,
}

#[derive(Clone)]
pub(crate) enum Source {
    Stored(Tensor),
    Deferred(Arc<Deferred>),
}

/// A layer's output that is not stored. Each band of rows is computed as it is read.
pub(crate) struct Deferred {
    pub layer: Arc<dyn Layer>,
    pub input: Map,
    pub dims: Dims,
}

pub(crate) trait Layer: Send + Sync {
    fn compute(&self, input: &Reader, rows: &Rows, out: &mut [f32]);
}

impl Map {
    pub fn new(tensor: &Tensor) -> Result<Self> {
        Self::responding(tensor, None)
    }

    pub(crate) fn responding(tensor: &Tensor, response: Option<Arc<Response>>) -> Result<Self> {
        Ok(Self::of(Source::Stored(tensor.contiguous()?), Dims::of(tensor.shape())?, response))
    }

    pub(crate) fn of(source: Source, dims: Dims, response: Option<Arc<Response>>) -> Self {
        let term = Term { source, channels: 0..dims.channels, place: 0, zoom: 0, response, adds: false };
        Self { dims, terms: vec![term] }
    }

    pub fn pixels(&self) -> usize {
        self.dims.len() / self.dims.channels
    }

    /// Put together, unless it is one tensor already.
    pub fn tensor(&self) -> Result<Tensor> {
        if let Some(Source::Stored(tensor)) = self.whole() {
            return Ok(tensor.clone());
        }
        let rows = |reader: &Reader| {
            build(self.dims, self.dims.band(), |rows, out| reader.fill(&rows, out, self.dims.row()))
        };
        Ok(self.apply("gather", self.dims, rows)?.0)
    }

    /// The source that is all of this map, as it is.
    pub(crate) fn whole(&self) -> Option<&Source> {
        let [Term { source, zoom: 0, response: None, .. }] = &self.terms[..] else { return None };
        let length = match source {
            Source::Stored(tensor) => tensor.elem_count(),
            Source::Deferred(deferred) => deferred.dims.len(),
        };
        (length == self.dims.len()).then_some(source)
    }

    pub fn add(&self, other: &Self) -> Result<Self> {
        if self.dims != other.dims {
            bail!("cannot add {:?} and {:?}", self.dims, other.dims);
        }
        let added = other.terms.iter().map(|term| Term { adds: true, ..term.clone() });
        Ok(Self { dims: self.dims, terms: self.terms.iter().cloned().chain(added).collect() })
    }

    /// The channels of this map, then those of `other`.
    pub(crate) fn concat(&self, other: &Self) -> Result<Self> {
        let first = self.dims.channels;
        if (Dims { channels: first, ..other.dims }) != self.dims {
            bail!("cannot concatenate {:?} and {:?}", self.dims, other.dims);
        }
        let moved = other.terms.iter().map(|term| Term { place: first + term.place, ..term.clone() });
        let dims = Dims { channels: first + other.dims.channels, ..self.dims };
        Ok(Self { dims, terms: self.terms.iter().cloned().chain(moved).collect() })
    }

    pub(crate) fn channels(&self, wanted: Range<usize>) -> Self {
        let cut = |term: &Term| {
            let (start, end) =
                (term.place.max(wanted.start), wanted.end.min(term.place + term.channels.len()));
            let own = |channel: usize| term.channels.start + channel - term.place;
            (start < end).then(|| Term {
                channels: own(start)..own(end),
                place: start - wanted.start,
                ..term.clone()
            })
        };
        Self {
            dims: Dims { channels: wanted.len(), ..self.dims },
            terms: self.terms.iter().filter_map(cut).collect(),
        }
    }

    /// Each pixel twice across and twice down.
    pub(crate) fn upsampled(&self) -> Self {
        let dims = Dims { height: 2 * self.dims.height, width: 2 * self.dims.width, ..self.dims };
        Self {
            dims,
            terms: self.terms.iter().map(|term| Term { zoom: term.zoom + 1, ..term.clone() }).collect(),
        }
    }

    pub(crate) fn read<R>(&self, read: impl FnOnce(&Reader) -> R) -> Result<R> {
        with_views(&self.tensors(), |views| read(&Reader::new(self, &mut views.iter().copied())))
    }

    /// As [`apply`], on this map.
    pub(crate) fn apply<R>(
        &self,
        name: &'static str,
        dims: Dims,
        kernel: impl Fn(&Reader) -> (Vec<f32>, R),
    ) -> Result<(Tensor, R)> {
        apply(name, &self.tensors(), dims, |views| kernel(&Reader::new(self, &mut views.iter().copied())))
    }

    /// All that it is made from, in the order of its terms.
    fn tensors(&self) -> Vec<&Tensor> {
        let of_term = |term| match term {
            &Term { source: Source::Stored(ref tensor), .. } => vec![tensor],
            Term { source: Source::Deferred(deferred), .. } => deferred.input.tensors(),
        };
        self.terms.iter().flat_map(of_term).collect()
    }
}
