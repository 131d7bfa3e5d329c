//! A simulated camera over a phone on a table: perspective, blur, uneven light, a colour cast, glare, moiré,
//! noise, and an arm in the way.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use screen::{Frame, Homography, Photo, Point, Shares, Size};

use crate::pixels::{paint, sample};

const PHOTO: Size = Size::new(1280, 960);
/// In widths of the photo.
const LENS: f32 = 1.1;
const MAX_TILT: f32 = 0.2;
/// All lengths on the table are in fractions of the display's shorter side.
const BEZEL: f32 = 0.05;
const ARM_RADIUS: f32 = 0.075;
const ARM_BASE: Point<Shares> = Point::new(-2.5, 0.5);
/// Of the stylus, since its height cannot be seen from above.
const HOVERING: [u8; 3] = [235, 130, 30];
const TOUCHING: [u8; 3] = [90, 200, 255];
/// The share of the photo's sharpness that the lens passes.
const SHARPNESS: f32 = 0.85;
/// The most that noise adds or takes, which gives a deviation of about 3 levels.
const NOISE: i16 = 7;

pub struct SimulatedCamera {
    photo_from_shares: Homography<Photo, Shares>,
    /// Of the display.
    sides: [f32; 2],
    /// With the display off.
    background: Frame,
    /// For each pixel, the 255ths of the display's light that reach it.
    gains: Frame,
    grain: Vec<i16>,
}

impl SimulatedCamera {
    /// A phone with a screen of this shape, in a random pose.
    pub fn new(screen: Size, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let shorter = screen.width.min(screen.height) as f32;
        let sides = [screen.width as f32 / shorter, screen.height as f32 / shorter];
        let photo_from_shares = Homography::onto(lay_down(sides, &mut random));
        let shares_from_photo = photo_from_shares.inverse();
        let mut between = |least: f32, most: f32| random.random_range(least..most);
        let (cast, table) =
            ([between(0.8, 0.92), between(0.84, 0.92), between(0.8, 0.92)], between(95.0, 135.0));
        let (lamp, glare) = (Point::<Shares>::new(between(0.1, 0.9), between(0.1, 0.9)), between(15.0, 32.0));
        let (bands, slant) = (between(0.25, 0.6), between(0.0, PI).sin_cos());

        let (mut background, mut gains) = (vec![], vec![]);
        for index in 0..PHOTO.width * PHOTO.height {
            let at = Point::new((index % PHOTO.width) as f32 + 0.5, (index / PHOTO.width) as f32 + 0.5);
            let share = shares_from_photo.point(at);
            let past = |share: f32, side: f32| ((share - 0.5).abs() - 0.5) * side;
            let (past_x, past_y) = (past(share.x, sides[0]), past(share.y, sides[1]));
            // Edges are a pixel or two soft, as a lens leaves them.
            let within = |distance: f32| (0.5 - 280.0 * distance).clamp(0.0, 1.0);
            let (lit, body) =
                (within(past_x.max(past_y)), within(past_x.max(0.0).hypot(past_y.max(0.0)) - BEZEL));
            let vignette = 1.0 - 0.22 * (at.distance(PHOTO.rect().centre()) / 800.0).powi(2);
            let from_lamp = ((share.x - lamp.x) * sides[0]).hypot((share.y - lamp.y) * sides[1]);
            let glass = 16.0 + glare * (-4.0 * from_lamp.powi(2)).exp();
            let wood = table + 5.0 * (0.05 * at.y + 2.0 * (0.006 * at.x).sin()).sin();
            let phase = bands * (at.x * slant.0 + at.y * slant.1) + 14.0 * share.x * share.y;
            for (channel, tint) in [1.1, 1.0, 0.86].into_iter().enumerate() {
                let moire = 1.0 + 0.02 * (phase + channel as f32 * TAU / 6.0).sin();
                background.push((vignette * (body * glass + (1.0 - body) * wood * tint)) as u8);
                gains.push((255.0 * lit * vignette * cast[channel] * moire) as u8);
            }
        }
        let grain = (0..1 << 16)
            .map(|_| (random.random_range(-NOISE..=NOISE) + random.random_range(-NOISE..=NOISE)) / 2);
        let (background, gains) = (Frame::new(PHOTO, background), Frame::new(PHOTO, gains));
        Self { photo_from_shares, sides, background, gains, grain: grain.collect() }
    }

    /// Where the display truly is. For tests: the product has to find it.
    pub fn corners(&self) -> [Point<Photo>; 4] {
        Shares::CORNERS.map(|corner| self.photo_from_shares.point(corner))
    }

    /// The table with the phone showing `screen`, before the arm and the noise.
    pub fn scene(&self, screen: &Frame) -> Frame {
        let [a, b, c, _] = self.corners();
        let seen = |from: Point<Photo>, to| (SHARPNESS * from.distance(to)) as u32;
        let blurred = screen.resized(Size::new(seen(a, b), seen(b, c)));
        let (shares_from_photo, size) = (self.photo_from_shares.inverse(), blurred.size());
        paint(PHOTO, |y, row| {
            let start = y * PHOTO.width as usize;
            row.copy_from_slice(&self.background.rgb().as_chunks().0[start..][..row.len()]);
            let pixels = row.iter_mut().zip(&self.gains.rgb().as_chunks::<3>().0[start..]).enumerate();
            for (x, (pixel, gains)) in pixels.filter(|(_, (_, gains))| gains[1] > 0) {
                let share = shares_from_photo.point(Point::new(x as f32 + 0.5, y as f32 + 0.5));
                let colour = sample(&blurred, share.x * size.width as f32, share.y * size.height as f32);
                *pixel = [0, 1, 2]
                    .map(|at| pixel[at].saturating_add((colour[at] * f32::from(gains[at]) / 255.0) as u8));
            }
        })
    }

    /// A photo of `scene`, with the stylus over this point, and touching or not. Each `shot` has other noise.
    pub fn photo(&self, scene: &Frame, stylus: Option<(Point<Shares>, bool)>, shot: u64) -> Frame {
        let radius = ARM_RADIUS * self.corners()[0].distance(self.corners()[1]) / self.sides[0];
        let arm = stylus
            .map(|(tip, _)| [tip, tip.towards(ARM_BASE, 0.1)].map(|end| self.photo_from_shares.point(end)));
        let dot = if stylus.is_some_and(|(_, touches)| touches) { TOUCHING } else { HOVERING };
        paint(PHOTO, |y, row| {
            row.copy_from_slice(&scene.rgb().as_chunks().0[y * row.len()..][..row.len()]);
            if let Some([tip, towards_base]) = arm {
                draw_arm(
                    row,
                    y as f32,
                    tip,
                    tip.towards(towards_base, 1.0 / tip.distance(towards_base)),
                    radius,
                    dot,
                );
            }
            let start = ChaCha8Rng::seed_from_u64(shot << 16 | y as u64)
                .random_range(0..self.grain.len() - 3 * row.len());
            for (value, grain) in row.as_flattened_mut().iter_mut().zip(&self.grain[start..]) {
                *value = (i16::from(*value) + grain).clamp(0, 255) as u8;
            }
        })
    }
}

/// The corners of a display that lies along the photo, either way round, under a camera that is a little askew.
fn lay_down(sides: [f32; 2], random: &mut ChaCha8Rng) -> [Point<Photo>; 4] {
    let along = if sides[1] > sides[0] { FRAC_PI_2 } else { 0.0 } + if random.random() { PI } else { 0.0 };
    let turn = along + random.random_range(-0.12..0.12);
    let [pitch, roll] = [(); 2].map(|()| random.random_range(-MAX_TILT..MAX_TILT));
    let [right, down] = [(); 2].map(|()| random.random_range(-0.03..0.03));
    let (lens, centre) = (LENS * PHOTO.width as f32, PHOTO.rect::<Photo>().centre());
    let height =
        lens * (sides[0].max(sides[1]) / 0.8 / PHOTO.width as f32).max(1.0 / 0.6 / PHOTO.height as f32);
    let rotated =
        |a: f32, b: f32, angle: f32| (a * angle.cos() - b * angle.sin(), a * angle.sin() + b * angle.cos());
    Shares::CORNERS.map(|corner| {
        let (x, y) = rotated((corner.x - 0.5) * sides[0], (corner.y - 0.5) * sides[1], turn);
        let (y, z) = rotated(y + down, 0.0, pitch);
        let (x, z) = rotated(x + right, z, roll);
        Point::new(centre.x + lens * x / (height + z), centre.y + lens * y / (height + z))
    })
}

/// A dark beam that ends in the stylus. `behind` is one pixel from `tip`, towards its base.
fn draw_arm(row: &mut [[u8; 3]], y: f32, tip: Point<Photo>, behind: Point<Photo>, radius: f32, dot: [u8; 3]) {
    let (along_x, along_y) = (behind.x - tip.x, behind.y - tip.y);
    for (x, pixel) in row.iter_mut().enumerate() {
        let (x, y) = (x as f32 - tip.x, y - tip.y);
        let (along, aside) = (x * along_x + y * along_y, x * along_y - y * along_x);
        if aside.abs() < radius && along.min(0.0).powi(2) + aside * aside < radius * radius {
            let shade = (58.0 - 30.0 * (aside / radius).powi(2)) as u8;
            *pixel = if x * x + y * y < 0.1 * radius * radius { dot } else { [shade, shade + 3, shade + 9] };
        }
    }
}
