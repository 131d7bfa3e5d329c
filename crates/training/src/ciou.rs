//! Complete IoU (Zheng et al., 2020), with its gradient by forward-mode differentiation.

use std::ops::{Add, Div, Mul, Sub};

use screen::{ModelInput, Rect};

const EPSILON: f32 = 1e-7;

/// A value, and how fast it moves with the predicted box's centre x and y, width and height.
#[derive(Clone, Copy)]
pub(crate) struct Dual {
    pub value: f32,
    pub slopes: [f32; 4],
}

/// IoU, less penalties for the distance between the centres and for a different aspect.
pub(crate) fn ciou(predicted: &Rect<ModelInput>, truth: &Rect<ModelInput>) -> Dual {
    let parts = |rect: &Rect<ModelInput>| [rect.centre().x, rect.centre().y, rect.width(), rect.height()];
    let [x, y, width, height] = std::array::from_fn(|index| Dual::variable(parts(predicted)[index], index));
    let [true_x, true_y, true_width, true_height] = parts(truth).map(Dual::constant);
    let [zero, half, epsilon] = [0.0, 0.5, EPSILON].map(Dual::constant);

    // Along one axis: how much the two boxes share, and how much they span together.
    let extents = |centre: Dual, side: Dual, from: f32, to: f32| {
        let (starts, ends) = (
            (centre - side * half).sorted(Dual::constant(from)),
            (centre + side * half).sorted(Dual::constant(to)),
        );
        ((ends[0] - starts[1]).sorted(zero)[1], ends[1] - starts[0])
    };
    let (shared_x, span_x) = extents(x, width, truth.x0, truth.x1);
    let (shared_y, span_y) = extents(y, height, truth.y0, truth.y1);
    let shared = shared_x * shared_y;
    let iou = shared / (width * height + true_width * true_height - shared + epsilon);
    let distance =
        ((x - true_x).squared() + (y - true_y).squared()) / (span_x.squared() + span_y.squared() + epsilon);
    let turn = (true_width / (true_height + epsilon)).atan() - (width / (height + epsilon)).atan();
    let aspect = (turn * Dual::constant(std::f32::consts::FRAC_2_PI)).squared();
    let trade_off = Dual::constant(aspect.value / (1.0 - iou.value + aspect.value + EPSILON));
    iou - distance - trade_off * aspect
}

impl Dual {
    fn constant(value: f32) -> Self {
        Self { value, slopes: [0.0; 4] }
    }

    fn variable(value: f32, index: usize) -> Self {
        Self { value, slopes: std::array::from_fn(|other| f32::from(other == index)) }
    }

    fn sorted(self, other: Self) -> [Self; 2] {
        if self.value <= other.value { [self, other] } else { [other, self] }
    }

    fn squared(self) -> Self {
        self * self
    }

    fn atan(self) -> Self {
        self.chain(self, self.value.atan(), [1.0 / (1.0 + self.value * self.value), 0.0])
    }

    /// A function of `self` and `other`, from its value and its two partial derivatives.
    fn chain(self, other: Self, value: f32, partials: [f32; 2]) -> Self {
        Self {
            value,
            slopes: std::array::from_fn(|i| partials[0] * self.slopes[i] + partials[1] * other.slopes[i]),
        }
    }
}

macro_rules! arithmetic {
    ($($name:ident $method:ident: |$a:ident, $b:ident| $partials:expr;)*) => {$(
        impl $name for Dual {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.value, other.value);
                self.chain(other, $a.$method($b), $partials)
            }
        }
    )*};
}

arithmetic! {
    Add add: |a, b| [1.0, 1.0];
    Sub sub: |a, b| [1.0, -1.0];
    Mul mul: |a, b| [b, a];
    Div div: |a, b| [b.recip(), -a / (b * b)];
}
