//! Finds a phone's lit display in a photo.
//!
//! Every display, even in a white phone, has a black border. So its sides are straight edges that
//! are brighter inside than out, unlike those of a black phone's body or of a dark card.

mod bars;
mod choice;
mod details;
mod edges;
mod lines;
mod lit;
mod notch;
mod outlines;
mod picture;
mod plane;
mod refine;
#[cfg(test)]
mod tests;

use screen::Frame;

use picture::Picture;
use plane::{Quad, Vector};

/// A 4 by 3 tablet, seen at a slant. Anything squarer is a card or a tile.
const MIN_ASPECT: f32 = 1.15;

/// The corners of the display, where its straight edges would meet, in the photo's pixels. They go
/// clockwise, and the first two end the short side that is nearer the top of the photo.
///
/// `None` if the display is dark or missing.
pub fn find_display(photo: &Frame) -> Option<[[f32; 2]; 4]> {
    let picture = Picture::reduced(photo);
    let edges = edges::edges(&picture);
    let runs = lines::runs(&edges, picture.size());
    let outlines = outlines::outlines(&picture, &runs);
    let details = details::details(&picture, &edges);
    let visible = choice::display(&picture, &details, &outlines)?;
    let rough = bars::with_black_bars(&picture, notch::with_notch(&picture, visible));
    if rough.aspect() < MIN_ASPECT || !lit::is_lit(&picture, &details, &rough) {
        return None;
    }
    let across = photo.size().width as f32 / picture.size().x;
    let down = photo.size().height as f32 / picture.size().y;
    let rough = Quad(rough.0.map(|corner| Vector::new(corner.x * across, corner.y * down)));
    Some(upright(refine::refined(photo, &rough, across)).0.map(|corner| [corner.x, corner.y]))
}

fn upright(quad: Quad) -> Quad {
    let [width, height] = quad.extent();
    let quad = quad.starting_at(usize::from(width > height));
    quad.starting_at(if quad.at(0.5, 0.0).y <= quad.at(0.5, 1.0).y { 0 } else { 2 })
}
