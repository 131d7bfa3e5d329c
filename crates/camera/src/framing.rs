//! Where the display is in a camera's photos, and the straight, evenly lit picture that is made of it.

use screen::{Frame, Homography, Photo, Point, Shares, Size};
use serde::{Deserialize, Serialize};

use crate::light::Light;
use crate::pixels::{paint, sample};
use crate::{Error, Thumbnail, find_display, rim};

const MIN_SIDE: f32 = 40.0;
/// Of a picture's shorter side. Text is read best within these.
const PICTURE_SIDES: (f32, f32) = (540.0, 1080.0);
/// Corners that are nearer than this share of the diagonal are the same.
const SAME_PLACE: f32 = 0.005;
/// Pixels in a row that share one correction of the light.
const RUN: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Framing {
    photo: Size,
    /// Clockwise from the screen's own top left.
    corners: [Point<Photo>; 4],
    light: Light,
    rim: Vec<u8>,
}

impl Framing {
    /// `photo` should show a light page, and nothing in the way.
    pub fn new(photo: &Frame, corners: [Point<Photo>; 4]) -> Result<Self, Error> {
        let mut framing =
            Self { photo: photo.size(), corners, light: Light::AS_IT_IS, rim: vec![0; rim::CELLS] };
        framing.check()?;
        framing.light = Light::of(&framing.straightened(photo, 0, None));
        framing.rim = framing.rim_in(photo);
        Ok(framing)
    }

    /// Refuses corners that no display has.
    pub fn check(&self) -> Result<(), Error> {
        let corner = |at: usize| self.corners[at % 4];
        let near = self.photo.rect().grown(0.25 * self.photo.width as f32);
        let turns_right = |at: usize| {
            let [a, b, c] = [at, at + 1, at + 2].map(corner);
            (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x) > 0.4 * a.distance(b) * b.distance(c)
        };
        let is_sound = |at| near.contains(corner(at)) && corner(at).distance(corner(at + 1)) > MIN_SIDE;
        if !(0..4).all(turns_right) {
            return Err(Error::CrossedCorners);
        }
        ((0..4).all(is_sound) && self.rim.len() == rim::CELLS).then_some(()).ok_or(Error::BadCorners)
    }

    pub fn corners(&self) -> [Point<Photo>; 4] {
        self.corners
    }

    pub fn photo(&self) -> Size {
        self.photo
    }

    fn photo_from_shares(&self) -> Homography<Photo, Shares> {
        Homography::onto(self.corners)
    }

    /// Whether each corner is where `corners` has it.
    pub fn agrees_with(&self, corners: &[Point<Photo>; 4]) -> bool {
        let near = SAME_PLACE * self.corners[0].distance(self.corners[2]);
        self.corners.iter().zip(corners).all(|(ours, theirs)| ours.distance(*theirs) < near)
    }

    /// Like `straightened`, but fails if the phone has moved, is covered or is dark.
    pub fn picture(&mut self, photo: &Frame, quarter_turns: u8, shape: Option<f32>) -> Result<Frame, Error> {
        if photo.size() != self.photo {
            return Err(Error::OtherResolution(photo.size()));
        }
        let rim = self.rim_in(photo);
        match rim::compare(&self.rim, &rim) {
            // Only the room's light has changed.
            Err(Error::Moved) if self.is_still_in(photo) => self.rim = rim,
            other => other?,
        }
        let picture = self.straightened(photo, quarter_turns, shape);
        if Thumbnail::of(&picture).is_dark() { Err(Error::Dark) } else { Ok(picture) }
    }

    /// The display as it reads once Android has turned it. `shape` is its width over its height before
    /// that, if something knows it better than the perspective does.
    pub fn straightened(&self, photo: &Frame, quarter_turns: u8, shape: Option<f32>) -> Frame {
        let upright = self.size(shape.unwrap_or_else(|| self.shape()));
        let size = if quarter_turns % 2 == 1 { upright.turned() } else { upright };
        let mut corners = self.corners;
        corners.rotate_left(usize::from(quarter_turns % 4));
        let photo_from_shares = Homography::onto(corners);
        let (pitch_x, pitch_y) = (1.0 / size.width as f32, 1.0 / size.height as f32);
        paint(size, |y, row| {
            let share = |x: usize| Point::new((x as f32 + 0.5) * pitch_x, (y as f32 + 0.5) * pitch_y);
            for (first, run) in (0..).step_by(RUN).zip(row.chunks_mut(RUN)) {
                let (black, gains) =
                    self.light.correction(share(first + RUN / 2).turned(4 - quarter_turns % 4));
                for (x, pixel) in (first..).zip(run) {
                    let at = photo_from_shares.point(share(x));
                    let colour = sample(photo, at.x, at.y);
                    *pixel =
                        [0, 1, 2].map(|channel| ((colour[channel] - black) * gains[channel] + 0.5) as u8);
                }
            }
        })
    }

    /// Width over height, assuming the focal length that makes the display's corners square.
    pub fn shape(&self) -> f32 {
        let (centre, side) =
            (self.photo.rect::<Photo>().centre(), self.photo.width.max(self.photo.height) as f32);
        let through = |lens: f32| {
            let in_space =
                |[x, y, depth]: [f32; 3]| [x - centre.x * depth, y - centre.y * depth, lens * side * depth];
            let [across, down] = self.photo_from_shares().axes().map(in_space);
            let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
            let (width, height) = (dot(across, across).sqrt(), dot(down, down).sqrt());
            ((dot(across, down) / (width * height)).abs() + 0.005 * lens.ln().abs(), width / height)
        };
        let lenses = (-25..=50).map(|step| through(1.02_f32.powi(step)));
        lenses.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |(_, shape)| shape)
    }

    /// With about as many pixels as the display has in the photo.
    fn size(&self, shape: f32) -> Size {
        let ([a, b, c, d], shape) = (self.corners, shape.clamp(0.2, 5.0));
        let area = a.distance(b).midpoint(c.distance(d)) * b.distance(c).midpoint(d.distance(a));
        let shorter = (area * shape.min(1.0 / shape)).sqrt().clamp(PICTURE_SIDES.0, PICTURE_SIDES.1);
        Size::new((shorter * shape.max(1.0)).round() as u32, (shorter / shape.min(1.0)).round() as u32)
    }

    fn rim_in(&self, photo: &Frame) -> Vec<u8> {
        rim::of(photo, &self.photo_from_shares(), self.shape())
    }

    fn is_still_in(&self, photo: &Frame) -> bool {
        let starting_at =
            |found: [[f32; 2]; 4], first: usize| std::array::from_fn(|at| found[(first + at) % 4].into());
        find_display(photo)
            .is_some_and(|found| (0..4).any(|first| self.agrees_with(&starting_at(found, first))))
    }
}
