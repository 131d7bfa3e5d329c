//! What lies just around the display. It stays the same whatever the phone shows, until the phone moves or
//! something reaches in.

use screen::{Frame, Homography, Photo, Point, Shares};

use crate::Error;
use crate::pixels::{lightness, percentile, sample};

/// So narrow that a finger or a stylus fills one.
const SECTORS_A_SIDE: usize = 24;
const RINGS: usize = 6;
/// Between two rings, in fractions of the display's shorter side.
const RING_PITCH: f32 = 0.02;
const SAMPLES_A_CELL: usize = 6;
pub(crate) const CELLS: usize = 4 * SECTORS_A_SIDE * RINGS;

/// The lightness of each cell: side by side, sector by sector, and outwards. `shape` is width over height.
pub(crate) fn of(photo: &Frame, photo_from_shares: &Homography<Photo, Shares>, shape: f32) -> Vec<u8> {
    let cell = |index: usize| {
        let (side, sector) = (index / RINGS / SECTORS_A_SIDE, index / RINGS % SECTORS_A_SIDE);
        let (from, to) = (Shares::CORNERS[side], Shares::CORNERS[(side + 1) % 4]);
        let out = RING_PITCH * (index % RINGS + 1) as f32;
        let spot = |step: usize| {
            let along = (sector as f32 + (step as f32 + 0.5) / SAMPLES_A_CELL as f32) / SECTORS_A_SIDE as f32;
            let edge = from.towards(to, along);
            let (x, y) = (out * (to.y - from.y) / shape.max(1.0), out * (from.x - to.x) * shape.min(1.0));
            let at = photo_from_shares.point(Point::new(edge.x + x, edge.y + y));
            lightness(sample(photo, at.x, at.y))
        };
        ((0..SAMPLES_A_CELL).map(spot).sum::<f32>() / SAMPLES_A_CELL as f32) as u8
    };
    (0..CELLS).map(cell).collect()
}

pub(crate) fn compare(taught: &[u8], now: &[u8]) -> Result<(), Error> {
    let pairs = || taught.iter().zip(now).map(|(&taught, &now)| (f32::from(taught), f32::from(now)));
    // The camera's exposure follows what the phone shows.
    let exposure = percentile(pairs().map(|(taught, now)| (now + 8.0) / (taught + 8.0)), 0.5);
    let differs =
        |(taught, now): (f32, f32)| (now - exposure * taught).abs() > 14.0 + 0.2 * now.max(exposure * taught);
    let differing: Vec<_> = pairs().map(differs).collect();
    let sectors: Vec<_> =
        differing.chunks(RINGS).map(|rings| rings.iter().filter(|&&ring| ring).count()).collect();
    let shifted: Vec<_> = sectors
        .chunks(SECTORS_A_SIDE)
        .map(|side| side.iter().filter(|&&rings| rings > 0).count() > SECTORS_A_SIDE / 3)
        .collect();
    if shifted[0] && shifted[2] || shifted[1] && shifted[3] {
        Err(Error::Moved)
    } else if sectors.iter().any(|&rings| rings >= RINGS / 2) {
        Err(Error::Covered)
    } else {
        Ok(())
    }
}
