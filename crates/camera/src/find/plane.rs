//! Points, lines and quadrilaterals. The centre of the top left pixel is (0.5, 0.5).

use std::array;
use std::iter::Sum;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug)]
pub(super) struct Vector {
    pub(super) x: f32,
    pub(super) y: f32,
}

impl Vector {
    pub(super) const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub(super) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub(super) fn unit(self) -> Self {
        self * self.length().max(f32::EPSILON).recip()
    }

    /// A quarter turn clockwise.
    pub(super) fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub(super) fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sum for Vector {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::new(0.0, 0.0), Self::add)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Its inside lies to the right of `along`, as for the sides of a shape drawn clockwise.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) origin: Vector,
    pub(super) along: Vector,
}

impl Line {
    pub(super) fn through(start: Vector, end: Vector) -> Self {
        Self { origin: start, along: (end - start).unit() }
    }

    pub(super) fn inward(&self) -> Vector {
        self.along.turned()
    }

    pub(super) fn at(&self, position: f32) -> Vector {
        self.origin + self.along * position
    }

    pub(super) fn position(&self, point: Vector) -> f32 {
        (point - self.origin).dot(self.along)
    }

    /// How far inside `point` lies.
    pub(super) fn depth(&self, point: Vector) -> f32 {
        (point - self.origin).dot(self.inward())
    }

    /// The position at which `other` crosses.
    pub(super) fn crossing(&self, other: &Self) -> f32 {
        -other.depth(self.origin) / self.along.dot(other.inward())
    }

    /// The least-squares line through `points`, which lie near this one.
    pub(super) fn fitted(&self, points: &[Vector]) -> Self {
        if points.is_empty() {
            return *self;
        }
        let origin = points.iter().copied().sum::<Vector>() * (1.0 / points.len() as f32);
        let centred = Self { origin, ..*self };
        let spread: f32 = points.iter().map(|&point| centred.position(point).powi(2)).sum();
        let lean: f32 = points.iter().map(|&point| centred.position(point) * centred.depth(point)).sum();
        Self { origin, along: (self.along + self.inward() * (lean / spread.max(1.0))).unit() }
    }
}

/// Corners, clockwise. Side `n` runs from corner `n` to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quad(pub(super) [Vector; 4]);

impl Quad {
    pub(super) fn within(sides: [Line; 4]) -> Self {
        Self(array::from_fn(|n| sides[n].at(sides[n].crossing(&sides[(n + 3) % 4]))))
    }

    pub(super) fn sides(&self) -> [Line; 4] {
        array::from_fn(|n| Line::through(self.0[n], self.0[(n + 1) % 4]))
    }

    pub(super) fn starting_at(&self, corner: usize) -> Self {
        Self(array::from_fn(|n| self.0[(corner + n) % 4]))
    }

    /// Each side in turn is made the first, and is replaced if `moved` gives another.
    pub(super) fn with_each_side(self, moved: impl Fn(&Self) -> Option<Line>) -> Self {
        (0..4).fold(self, |quad, _| {
            let [_, second, third, fourth] = quad.sides();
            moved(&quad).map_or(quad, |first| Self::within([first, second, third, fourth])).starting_at(1)
        })
    }

    /// The mean length of the first side and its opposite, then of the other two.
    pub(super) fn extent(&self) -> [f32; 2] {
        let [a, b, c, d] = self.0;
        [(b - a).length().midpoint((c - d).length()), (d - a).length().midpoint((c - b).length())]
    }

    pub(super) fn area(&self) -> f32 {
        self.extent().iter().product()
    }

    /// The long sides over the short ones.
    pub(super) fn aspect(&self) -> f32 {
        let [width, height] = self.extent();
        width.max(height) / width.min(height)
    }

    /// The point a share `across` the first side and a share `down` from it.
    pub(super) fn at(&self, across: f32, down: f32) -> Vector {
        let [a, b, c, d] = self.0;
        a.towards(b, across).towards(d.towards(c, across), down)
    }

    /// How many of `points` lie inside.
    pub(super) fn holds(&self, points: &[Vector]) -> usize {
        let sides = self.sides();
        points.iter().filter(|&&point| sides.iter().all(|side| side.depth(point) > 0.0)).count()
    }
}
