//! What the heads' numbers mean.
//!
//! A cell has three anchors. Each has four box values, an objectness, a value for each class and,
//! in a model that tells states, one for being on. All are logits.

use candle_core::{Result, Tensor};
use screen::{ModelInput, Point, Rect};

pub const ANCHORS_PER_CELL: usize = 3;
pub const BOX_VALUES: usize = 4;
/// The objectness' place among an anchor's values. The classes follow it.
pub const OBJECTNESS: usize = 4;

/// Width and height in input pixels, for each stride.
pub type Anchors = Vec<[[f32; 2]; ANCHORS_PER_CELL]>;

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

#[derive(Clone, Debug)]
pub struct Heads {
    pub strides: &'static [usize],
    pub anchors: Anchors,
    pub classes: usize,
    pub tells_state: bool,
}

impl Heads {
    pub(crate) fn values_per_anchor(&self) -> usize {
        OBJECTNESS + 1 + self.classes + usize::from(self.tells_state)
    }

    /// The channels of one head.
    pub fn outputs(&self) -> usize {
        ANCHORS_PER_CELL * self.values_per_anchor()
    }
}

/// The layout of one head's output.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub stride: f32,
    pub anchors: [[f32; 2]; ANCHORS_PER_CELL],
    pub images: usize,
    pub rows: usize,
    pub columns: usize,
    pub classes: usize,
    /// The state's place among an anchor's values.
    pub state: Option<usize>,
    pub values_per_anchor: usize,
    /// Values from one cell to the next: the anchors', then padding up to whole vectors.
    pitch: usize,
}

impl Level {
    pub fn of(output: &Tensor, index: usize, heads: &Heads) -> Result<Self> {
        let (images, rows, columns, pitch) = output.dims4()?;
        Ok(Self {
            stride: heads.strides[index] as f32,
            anchors: heads.anchors[index],
            images,
            rows,
            columns,
            classes: heads.classes,
            state: heads.tells_state.then_some(OBJECTNESS + 1 + heads.classes),
            values_per_anchor: heads.values_per_anchor(),
            pitch,
        })
    }

    /// Cells are numbered by image, then row, then column.
    pub fn cells(&self) -> usize {
        self.images * self.rows * self.columns
    }

    /// Where an anchor's values begin.
    pub fn offset(&self, cell: usize, anchor: usize) -> usize {
        cell * self.pitch + anchor * self.values_per_anchor
    }

    /// The box that an anchor's `values` stand for: its centre within a cell of this cell's, and
    /// its sides up to four times the anchor's.
    pub fn decode(&self, cell: usize, anchor: usize, values: &[f32]) -> Rect<ModelInput> {
        let centre = |index: usize, logit: f32| (index as f32 + 2.0 * sigmoid(logit) - 0.5) * self.stride;
        let side = |axis: usize| (2.0 * sigmoid(values[2 + axis])).powi(2) * self.anchors[anchor][axis];
        let (column, row) = (cell % self.columns, cell / self.columns % self.rows);
        Rect::around(Point::new(centre(column, values[0]), centre(row, values[1])), side(0), side(1))
    }

    /// How fast the centre's x and y, the width and the height of `decode` move with their logits.
    pub fn slopes(&self, anchor: usize, values: &[f32]) -> [f32; BOX_VALUES] {
        std::array::from_fn(|index| {
            let s = sigmoid(values[index]);
            s * (1.0 - s)
                * if index < 2 { 2.0 * self.stride } else { 8.0 * s * self.anchors[anchor][index - 2] }
        })
    }
}
