//! A screen in perspective.

use std::marker::PhantomData;

use crate::{Point, Shares};

/// Carries the points of one plane to another, as a camera does.
#[derive(Clone, Copy, Debug)]
pub struct Homography<To, From> {
    rows: [[f32; 3]; 3],
    spaces: PhantomData<(To, From)>,
}

impl<To> Homography<To, Shares> {
    /// Lays a screen on these corners, which go round from its top left. They must enclose something.
    pub fn onto([a, b, c, d]: [Point<To>; 4]) -> Self {
        let skew = (a.x - b.x + c.x - d.x, a.y - b.y + c.y - d.y);
        let (right, bottom) = ((b.x - c.x, b.y - c.y), (d.x - c.x, d.y - c.y));
        let cross = |p: (f32, f32), q: (f32, f32)| p.0 * q.1 - p.1 * q.0;
        let [g, h] = [cross(skew, bottom), cross(right, skew)].map(|part| part / cross(right, bottom));
        let row = |a: f32, b: f32, d: f32| [b - a + g * b, d - a + h * d, a];
        Self { rows: [row(a.x, b.x, d.x), row(a.y, b.y, d.y), [g, h, 1.0]], spaces: PhantomData }
    }
}

impl<To, From> Homography<To, From> {
    #[inline]
    pub fn point(&self, point: Point<From>) -> Point<To> {
        let [x, y, depth] = self.rows.map(|[a, b, c]| a * point.x + b * point.y + c);
        Point::new(x / depth, y / depth)
    }

    pub fn inverse(&self) -> Homography<From, To> {
        let at = |row: usize, column: usize| self.rows[row % 3][column % 3];
        let cofactor = |r, c| at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1);
        let rows = std::array::from_fn(|row| std::array::from_fn(|column| cofactor(column, row)));
        Homography { rows, spaces: PhantomData }
    }

    /// Where its two axes vanish, as `[x, y, depth]`.
    pub fn axes(&self) -> [[f32; 3]; 2] {
        [0, 1].map(|axis| self.rows.map(|row| row[axis]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Photo;

    #[test]
    fn corners_go_to_corners_and_back() {
        let corners =
            [[900.0, 80.0], [1010.0, 520.0], [130.0, 700.0], [90.0, 170.0]].map(Point::<Photo>::from);
        let photo_from_shares = Homography::onto(corners);
        for (share, corner) in Shares::CORNERS.into_iter().zip(corners) {
            assert!(photo_from_shares.point(share).distance(corner) < 0.01);
            assert!(photo_from_shares.inverse().point(corner).distance(share) < 1e-4);
        }
    }
}
