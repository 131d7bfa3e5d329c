use screen::{Frame, Size};

use super::find_display;
use super::plane::Vector;

const PHOTO: Size = Size::new(480, 400);
const CENTRE: Vector = Vector::new(243.3, 198.6);
/// Half the display's width and height.
const HALF: Vector = Vector::new(75.0, 150.0);
const BLACK: f32 = 14.0;

/// Levels at points measured from the middle of the display.
type Paint = fn(Vector) -> f32;

fn is_within(point: Vector, margin: f32) -> bool {
    point.x.abs() < HALF.x + margin && point.y.abs() < HALF.y + margin
}

fn is_text(point: Vector) -> bool {
    is_within(point, -4.0)
        && point.x.abs() < 50.0
        && point.x.rem_euclid(8.0) < 3.0
        && (point.y + 146.0) % 30.0 < 6.0
}

fn page(point: Vector) -> f32 {
    if is_text(point) { 60.0 } else { 235.0 }
}

fn under_a_black_bar(point: Vector) -> f32 {
    match (point.y < -136.0, is_text(point)) {
        (true, true) => 235.0,
        (true, false) => BLACK,
        (false, _) => page(point),
    }
}

fn behind_a_dialog(point: Vector) -> f32 {
    page(point) * if point.x.abs() < 60.0 && point.y.abs() < 45.0 { 1.0 } else { 0.3 }
}

fn with_a_notch(point: Vector) -> f32 {
    if point.x.abs() < 45.0 && point.y < -138.0 { BLACK } else { page(point) }
}

fn black_phone(point: Vector) -> f32 {
    if is_within(point, 6.0) { BLACK } else { 120.0 }
}

fn white_phone_on_black(point: Vector) -> f32 {
    let is_body = point.x.abs() < HALF.x + 10.0 && point.y.abs() < HALF.y + 28.0;
    if is_body && !is_within(point, 3.0) { 200.0 } else { BLACK }
}

fn rotated(point: Vector, degrees: f32) -> Vector {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    point * cosine + point.turned() * sine
}

fn noise(index: u32) -> u8 {
    (index.wrapping_mul(0x9e37_79b9).rotate_left(15).wrapping_mul(0x85eb_ca6b) >> 24) as u8
}

fn photo(display: Paint, surroundings: Paint, degrees: f32) -> Frame {
    let across = rotated(Vector::new(1.0, 0.0), degrees);
    let pixel = |index: u32| {
        let corner = Vector::new((index % PHOTO.width) as f32, (index / PHOTO.width) as f32) - CENTRE;
        let samples = [(0.125, 0.625), (0.375, 0.125), (0.625, 0.875), (0.875, 0.375)].map(|(x, y)| {
            let offset = corner + Vector::new(x, y);
            let point = Vector::new(offset.dot(across), offset.dot(across.turned()));
            if is_within(point, 0.0) { display(point) } else { surroundings(point) }
        });
        [(samples.iter().sum::<f32>() / 4.0) as u8 + noise(index) / 32; 3]
    };
    Frame::new(PHOTO, (0..PHOTO.width * PHOTO.height).flat_map(pixel).collect())
}

/// The worst corner's distance in pixels, for a display whose top is nearer the photo's top.
fn error(photo: &Frame, degrees: f32) -> f32 {
    let Some(found) = find_display(photo) else { return f32::INFINITY };
    let drawn = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| CENTRE + rotated(Vector::new(x * HALF.x, y * HALF.y), degrees));
    found.iter().zip(drawn).map(|(&[x, y], drawn)| (Vector::new(x, y) - drawn).length()).fold(0.0, f32::max)
}

#[test]
fn corners_are_exact_and_in_order_at_any_angle() {
    for (degrees, upright) in [(0.0, 0.0), (17.0, 17.0), (45.0, 45.0), (-88.0, -88.0), (150.0, -30.0)] {
        let error = error(&photo(page, black_phone, degrees), upright);
        assert!(error < 0.3, "{error} px off at {degrees} degrees");
    }
}

#[test]
fn the_display_is_told_from_its_parts_and_from_the_phone() {
    let cases: [(&str, Paint, Paint); 5] = [
        ("blank page", |_| 235.0, black_phone),
        ("black bar", under_a_black_bar, black_phone),
        ("dialog", behind_a_dialog, black_phone),
        ("notch", with_a_notch, black_phone),
        ("white phone", page, white_phone_on_black),
    ];
    for (name, display, surroundings) in cases {
        let error = error(&photo(display, surroundings, 10.0), 10.0);
        assert!(error < 2.0, "{name}: {error} px off");
    }
}

#[test]
fn a_dark_or_missing_display_is_not_found() {
    let cases: [(&str, Paint, Paint); 4] = [
        ("switched off", |_| BLACK, black_phone),
        ("mirroring the room", |_| 60.0, black_phone),
        ("white phone, switched off", |_| BLACK, white_phone_on_black),
        ("bare table", |_| 120.0, |_| 120.0),
    ];
    for (name, display, surroundings) in cases {
        assert_eq!(find_display(&photo(display, surroundings, 10.0)), None, "{name}");
    }
}

#[test]
fn flat_and_noisy_frames_of_any_size_have_no_display() {
    for (width, height) in [(1, 1), (2, 3), (5, 5), (3000, 1), (6, 3000), (320, 240)] {
        let size = Size::new(width, height);
        assert_eq!(find_display(&Frame::filled(size, [255; 3])), None);
        assert_eq!(find_display(&Frame::new(size, (0..width * height * 3).map(noise).collect())), None);
    }
}
