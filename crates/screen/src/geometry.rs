//! Points and boxes that know which space they are measured in.

use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Pixels of a frame, from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen;

/// Pixels of the scaled and padded picture that the network sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModelInput;

/// Pixels of all that a camera sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Photo;

/// Fractions of a screen's width and height, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shares;

impl Shares {
    pub const WHOLE: Rect<Self> = Rect::new(0.0, 0.0, 1.0, 1.0);
    /// Clockwise from the top left.
    pub const CORNERS: [Point<Self>; 4] =
        [Point::new(0.0, 0.0), Point::new(1.0, 0.0), Point::new(1.0, 1.0), Point::new(0.0, 1.0)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The largest size of the same shape that fits in `bounds`.
    pub fn fitted(self, bounds: Self) -> Self {
        let ratio = |bound: u32, side: u32| f64::from(bound) / f64::from(side);
        let factor = ratio(bounds.width, self.width).min(ratio(bounds.height, self.height));
        let scaled = |side: u32| ((f64::from(side) * factor).round() as u32).max(1);
        Self::new(scaled(self.width), scaled(self.height))
    }

    pub fn turned(self) -> Self {
        Self::new(self.height, self.width)
    }

    pub fn rect<S>(self) -> Rect<S> {
        Rect::new(0.0, 0.0, self.width as f32, self.height as f32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point<S = Screen> {
    pub x: f32,
    pub y: f32,
    space: PhantomData<S>,
}

impl<S> Point<S> {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y, space: PhantomData }
    }

    pub fn distance(self, other: Self) -> f32 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    /// The point that is `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self::new(self.x + share * (other.x - self.x), self.y + share * (other.y - self.y))
    }
}

impl Point<Shares> {
    /// The same spot of the glass, once Android has turned the screen by this many quarters.
    pub fn turned(self, quarter_turns: u8) -> Self {
        (0..quarter_turns % 4).fold(self, |point, _| Self::new(point.y, 1.0 - point.x))
    }
}

impl<S> From<[f32; 2]> for Point<S> {
    fn from([x, y]: [f32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl<S> From<Point<S>> for [f32; 2] {
    fn from(point: Point<S>) -> Self {
        [point.x, point.y]
    }
}

/// As `[x, y]`, to four decimals.
impl<S> Serialize for Point<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        [self.x, self.y].map(|value| (f64::from(value) * 1e4).round() / 1e4).serialize(serializer)
    }
}

impl<'de, S> Deserialize<'de> for Point<S> {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        <[f32; 2]>::deserialize(deserializer).map(Self::from)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect<S = Screen> {
    pub x0: f32,
    pub y0: f32,
    pub x1: f32,
    pub y1: f32,
    space: PhantomData<S>,
}

impl<S> Rect<S> {
    pub const fn new(x0: f32, y0: f32, x1: f32, y1: f32) -> Self {
        Self { x0, y0, x1, y1, space: PhantomData }
    }

    pub fn around(centre: Point<S>, width: f32, height: f32) -> Self {
        let Point { x, y, .. } = centre;
        Self::new(x - width / 2.0, y - height / 2.0, x + width / 2.0, y + height / 2.0)
    }

    pub fn width(&self) -> f32 {
        self.x1 - self.x0
    }

    pub fn height(&self) -> f32 {
        self.y1 - self.y0
    }

    pub fn area(&self) -> f32 {
        self.width().max(0.0) * self.height().max(0.0)
    }

    pub fn centre(&self) -> Point<S> {
        Point::new(self.x0.midpoint(self.x1), self.y0.midpoint(self.y1))
    }

    pub fn contains(&self, point: Point<S>) -> bool {
        (self.x0..=self.x1).contains(&point.x) && (self.y0..=self.y1).contains(&point.y)
    }

    /// Has no area where the two do not meet.
    pub fn intersection(&self, other: &Self) -> Self {
        Self::new(self.x0.max(other.x0), self.y0.max(other.y0), self.x1.min(other.x1), self.y1.min(other.y1))
    }

    /// The smallest box that holds both.
    pub fn union(&self, other: &Self) -> Self {
        Self::new(self.x0.min(other.x0), self.y0.min(other.y0), self.x1.max(other.x1), self.y1.max(other.y1))
    }

    pub fn grown(&self, margin: f32) -> Self {
        Self::new(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)
    }

    /// Intersection over union.
    pub fn iou(&self, other: &Self) -> f32 {
        let shared = self.intersection(other).area();
        shared / (self.area() + other.area() - shared).max(f32::MIN_POSITIVE)
    }

    pub fn corners(&self) -> [f32; 4] {
        [self.x0, self.y0, self.x1, self.y1]
    }
}

/// As `[x0, y0, x1, y1]`, to a hundredth of a pixel.
impl Serialize for Rect {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        self.corners().map(|value| (value * 100.0).round() / 100.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rect {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        Deserialize::deserialize(deserializer).map(|[x0, y0, x1, y1]: [f32; 4]| Self::new(x0, y0, x1, y1))
    }
}

/// Carries coordinates from one space to another, by a stretch and a shift.
#[derive(Clone, Copy, Debug)]
pub struct Scaling<To, From> {
    to: Rect<To>,
    from: Rect<From>,
}

impl<To, From> Scaling<To, From> {
    /// The scaling that lays `from` on `to`.
    pub fn new(to: Rect<To>, from: Rect<From>) -> Self {
        Self { to, from }
    }

    pub fn point(&self, point: Point<From>) -> Point<To> {
        let Self { to, from } = self;
        Point::new(
            to.x0 + (point.x - from.x0) * to.width() / from.width(),
            to.y0 + (point.y - from.y0) * to.height() / from.height(),
        )
    }

    pub fn rect(&self, rect: &Rect<From>) -> Rect<To> {
        let (first, last) =
            (self.point(Point::new(rect.x0, rect.y0)), self.point(Point::new(rect.x1, rect.y1)));
        Rect::new(first.x, first.y, last.x, last.y)
    }
}
