//! Varies a screen the way that a camera does, after its picture has been straightened.

use std::f32::consts::TAU;

use rand::Rng;
use screen::{Frame, Homography, Label, Point, Rect, Screen, Shares, Size};

/// How far a corner may be misplaced, as a share of the screen's side.
const MAX_SKEW: f32 = 0.025;

/// With perspective, blur, uneven light, a colour cast, glare, moiré and noise, each of a random strength.
pub fn photographed((frame, labels): (Frame, Vec<Label>), rng: &mut impl Rng) -> (Frame, Vec<Label>) {
    let (whole, skew): (Rect, _) = (frame.size().rect(), rng.random_range(0.001..MAX_SKEW));
    let photo_from_shares = Homography::<Screen, Shares>::onto(Shares::CORNERS.map(|corner| {
        let [x, y] = [corner.x, corner.y].map(|share| share + rng.random_range(-skew..skew));
        Point::new(x * whole.x1, y * whole.y1)
    }));
    let sharpness = rng.random_range(0.45..1.0);
    let [width, height] = [whole.x1, whole.y1].map(|side| (side * sharpness).ceil() as u32);
    let mut photo =
        warped(&frame.resized(Size::new(width, height)), frame.size(), &photo_from_shares.inverse());
    expose(&mut photo, rng);

    let moved = |label: Label| {
        let ([x0, y0, x1, y1], Point { x, y, .. }) = (label.bounds.corners(), label.bounds.centre());
        let at = |x: f32, y: f32| photo_from_shares.point(Point::new(x / whole.x1, y / whole.y1));
        let moved = Rect::new(at(x0, y).x, at(x, y0).y, at(x1, y).x, at(x, y1).y);
        let bounds = moved.intersection(&whole);
        (bounds.area() > 0.5 * moved.area()).then_some(Label { bounds, ..label })
    };
    (photo, labels.into_iter().filter_map(moved).collect())
}

fn warped(frame: &Frame, size: Size, shares_from_photo: &Homography<Shares, Screen>) -> Frame {
    let (Size { width, height }, pixels) = (frame.size(), frame.rgb().as_chunks::<3>().0);
    // The two nearest pixels, and the 256ths of the way between them.
    let between = |share: f32, side: u32| {
        let at = ((256.0 * (share * side as f32 - 0.5)) as u32).min(256 * (side - 1));
        (at / 256, (at / 256 + 1).min(side - 1), at % 256)
    };
    let mut photo = Frame::filled(size, [0; 3]);
    for (y, row) in photo.rows_mut().enumerate() {
        for (x, pixel) in row.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            let share = shares_from_photo.point(Point::new(x as f32 + 0.5, y as f32 + 0.5));
            let ((left, right, across), (top, bottom, down)) =
                (between(share.x, width), between(share.y, height));
            let at = |x: u32, y: u32| pixels[(y * width + x) as usize].map(u32::from);
            let a = at(left, top);
            let b = at(right, top);
            let c = at(left, bottom);
            let d = at(right, bottom);
            let mixed = |from: u32, to: u32, share: u32| from * (256 - share) + to * share;
            for (at, value) in pixel.iter_mut().enumerate() {
                *value = (mixed(mixed(a[at], b[at], across), mixed(c[at], d[at], across), down) >> 16) as u8;
            }
        }
    }
    photo
}

fn expose(photo: &mut Frame, rng: &mut impl Rng) {
    let Size { width, height } = photo.size();
    let mut between = |least: f32, most: f32| rng.random_range(least..most);
    let gamma = between(0.7, 1.45);
    let exposure = between(0.65, 1.2);
    let black = between(0.0, 40.0);
    let tones = [(); 3].map(|()| {
        let white = (255.0 - black) * exposure * between(0.85, 1.1);
        std::array::from_fn::<_, 256, _>(|tone| white * (tone as f32 / 255.0).powf(gamma))
    });
    let (glare, reach) = (110.0 * between(0.0, 1.0).powi(3), between(40.0, 260.0));
    let (moire, noise) = (0.08 * between(0.0, 1.0).powi(2), between(0.0, 12.0));
    // Each effect is a product of one part for the column and one for the row.
    let [columns, rows] = [width, height].map(|side| {
        let lamp = between(0.0, side as f32);
        let slope = between(-0.25, 0.25);
        let pitch = between(-1.2, 1.2);
        let bend = between(-0.3, 0.3) / side as f32;
        Vec::from_iter((0..side).map(|at| at as f32).map(|at| {
            let (sine, cosine) = (at * (pitch + bend * at) % TAU).sin_cos();
            [1.0 + slope * (at / side as f32 - 0.5), (-((at - lamp) / reach).powi(2)).exp(), sine, cosine]
        }))
    });
    let mut grain = vec![0u8; 3 * width as usize];
    for (pixels, row) in photo.rows_mut().zip(rows) {
        rng.fill_bytes(&mut grain);
        for ((pixel, grain), column) in pixels.chunks_exact_mut(3).zip(grain.chunks_exact(3)).zip(&columns) {
            let [light, lamp, sines, cosines] = [0, 1, 2, 3].map(|part| row[part] * column[part]);
            let (gain, floor) = (light * (1.0 + moire * (cosines - sines)), black + glare * lamp);
            for ((value, &grain), tones) in pixel.iter_mut().zip(grain).zip(&tones) {
                *value = (floor
                    + gain * tones[usize::from(*value)]
                    + noise * (f32::from(grain) / 127.5 - 1.0)) as u8;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use screen::Class;

    #[test]
    fn a_label_stays_on_what_it_names() {
        let (mut frame, bounds) =
            (Frame::filled(Size::new(384, 640), [0; 3]), Rect::new(20.0, 30.0, 34.0, 44.0));
        frame.fill(&bounds, [255; 3]);
        for seed in 0..10 {
            let screen = (frame.clone(), vec![Label::new(Class::ICON, bounds)]);
            let (photo, labels) = photographed(screen, &mut StdRng::seed_from_u64(seed));
            let light = |margin| {
                let part = photo.cropped(&labels[0].bounds.grown(margin));
                part.rgb().iter().map(|&value| f32::from(value)).sum::<f32>() / part.rgb().len() as f32
            };
            assert!(light(0.0) > 0.88 * light(-4.0) && light(0.0) > light(10.0) + 60.0, "{seed}");
        }
    }
}
