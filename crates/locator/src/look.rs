//! What a recording keeps of a target, and its two files.

use perception::layout::gaps;
use perception::{Colour, Kind};
use screen::{Class, Frame, Point, Rect, Size};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Error;
use crate::patch::Patch;

const VERSION: u64 = 1;
const MAX_NEIGHBOURS: usize = 32;
const MAX_SIDE: u32 = 32_768;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub(crate) screen: Size,
    #[serde(rename = "box")]
    pub(crate) bounds: Rect,
    pub(crate) point: [f32; 2],
    pub(crate) class: Option<Class>,
    pub(crate) missed: bool,
    pub(crate) twins: Twins,
    /// It was on a dialog, a drawer or a sheet.
    pub(crate) on_panel: bool,
    /// It lay over the page, which says nothing of which one it is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) floats: bool,
    /// It is the place of a value, and is found whatever that says.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_value: bool,
    /// Its text, glyph or picture. An empty field or a bare spot has none.
    pub(crate) face: Option<Patch>,
    pub(crate) neighbours: Vec<Neighbour>,
    #[serde(skip, default = "no_picture")]
    pub(crate) picture: Frame,
}

/// What else on the recorded screen had the target's face.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Twins {
    None,
    /// As a title may have the words of a button.
    Elsewhere,
    /// As in a list, where more may be out of sight.
    InColumn,
    /// As in a grid.
    InRow,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Neighbour {
    #[serde(flatten)]
    pub patch: Patch,
    pub role: Role,
    /// A bit for each twin that had the like beside it. Where it is 0, the `role` tells.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub shared_with: u32,
}

fn is_zero(bits: &u32) -> bool {
    *bits == 0
}

impl Neighbour {
    pub(crate) fn tells_from(&self, twin: u32) -> bool {
        if self.shared_with == 0 { self.role != Role::Common } else { self.shared_with & 1 << twin == 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    /// The text that names the target or its row.
    Label,
    Landmark,
    /// A twin has the like beside it.
    Common,
}

/// Stands in until the PNG is read.
pub(crate) fn no_picture() -> Frame {
    Frame::filled(Size::new(1, 1), [0; 3])
}

impl Look {
    /// A PNG of its pictures, one under another, and all else about it.
    pub fn to_files(&self) -> (Vec<u8>, Value) {
        let stacked = |all: Size, one: Size| Size::new(all.width.max(one.width), all.height + one.height);
        let size = self.pictures().map(Frame::size).fold(Size::new(1, 0), stacked);
        let mut sheet = Frame::filled(size, [255; 3]).rgb().to_vec();
        let rows = self.pictures().flat_map(|picture| picture.rows());
        for (room, row) in sheet.chunks_exact_mut(3 * size.width as usize).zip(rows) {
            room[..row.len()].copy_from_slice(row);
        }
        (Frame::new(size, sheet).to_png(), self.details())
    }

    pub fn details(&self) -> Value {
        let sizes =
            Vec::from_iter(self.pictures().map(|picture| [picture.size().width, picture.size().height]));
        let mut details = json!(self);
        (details["version"], details["pictures"]) = (json!(VERSION), json!(sizes));
        details
    }

    pub fn from_files(png: &[u8], json: &Value) -> Result<Self, Error> {
        let damaged = |cause: &dyn std::fmt::Display| Error::DamagedLook(cause.to_string());
        match json["version"].as_u64() {
            Some(VERSION) => {}
            Some(version) if version > VERSION => return Err(Error::NewerLook(version)),
            _ => return Err(damaged(&"it names no format version")),
        }
        let mut look = Self::deserialize(json).map_err(|cause| damaged(&cause))?;
        let sizes = Vec::<[u16; 2]>::deserialize(&json["pictures"]).map_err(|cause| damaged(&cause))?;
        if !look.is_sound() || sizes.len() != 1 + look.patches().count() {
            return Err(damaged(&"its numbers do not fit together"));
        }
        let sheet = Frame::decode(png).map_err(|cause| damaged(&cause))?;
        let (mut top, mut right) = (0.0, 0.0_f32);
        let patches = look.face.iter_mut().chain(look.neighbours.iter_mut().map(|next| &mut next.patch));
        let pictures = [&mut look.picture].into_iter().chain(patches.map(|patch| &mut patch.picture));
        for (picture, [width, height]) in pictures.zip(sizes.into_iter().map(|size| size.map(f32::from))) {
            *picture = sheet.cropped(&Rect::new(0.0, top, width, top + height));
            (top, right) = (top + height, right.max(width));
        }
        match sheet.size() == Size::new(right as u32, top as u32) {
            true => Ok(look),
            false => Err(damaged(&"its picture belongs to another")),
        }
    }

    /// The target alone, as a thumbnail.
    pub fn picture(&self) -> &Frame {
        &self.picture
    }

    /// Of all its pictures.
    pub fn pixels(&self) -> usize {
        self.pictures().map(|picture| picture.rgb().len() / 3).sum()
    }

    /// On the recorded screen.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Where it was touched.
    pub fn point(&self) -> Point {
        Point::new(self.point[0], self.point[1])
    }

    pub fn screen_size(&self) -> Size {
        self.screen
    }

    /// Whether the detector had no box for it.
    pub fn was_missed(&self) -> bool {
        self.missed
    }

    pub(crate) fn text(&self) -> Option<&str> {
        self.face.as_ref()?.text.as_deref()
    }

    pub(crate) fn icon(&self) -> Option<&str> {
        self.face.as_ref()?.icon.as_deref()
    }

    pub(crate) fn shows(&self, kind: Kind) -> bool {
        self.face.as_ref().is_some_and(|face| face.kind == kind)
    }

    /// Its colour, if it is a plain disc or square that has nothing else to be known by.
    pub(crate) fn swatch(&self) -> Option<Colour> {
        let is_square = (0.8..1.25).contains(&(self.ink().width() / self.ink().height()));
        let is_a_shape = self.shows(Kind::Glyph) || self.shows(Kind::Picture) && self.class.is_some();
        if !is_square || !is_a_shape || self.icon().is_some() {
            return None;
        }
        let whole: Rect = self.picture.size().rect();
        let middle = Rect::around(whole.centre(), 0.5 * whole.x1, 0.5 * whole.y1);
        let (colour, inside) = (Colour::of(&self.picture, &middle), self.picture.cropped(&middle));
        let pixels = inside.rgb().as_chunks().0;
        let others = pixels.iter().filter(|&&pixel| colour.distance(Colour(pixel)) > 16.0).count();
        let stands_out = colour.distance(Colour::of(&self.picture, &Rect::new(0.0, 0.0, 2.0, 2.0))) > 16.0;
        (25 * others < pixels.len() && stands_out).then_some(colour)
    }

    pub(crate) fn label(&self) -> Option<&Patch> {
        self.neighbours.iter().find(|next| next.role == Role::Label).map(|label| &label.patch)
    }

    pub(crate) fn label_text(&self) -> Option<&str> {
        self.label()?.text.as_deref()
    }

    /// Whether its label says what it is. A text that follows another is rather that one's value.
    pub(crate) fn is_named(&self) -> bool {
        let is_before = |label: &Rect| label.x1 <= self.bounds.x0 && gaps(label, &self.bounds).1 == 0.0;
        self.label().is_some_and(|label| {
            self.is_one_of_many() || is_before(&label.ink) || self.face.is_some() && !self.shows(Kind::Text)
        })
    }

    /// What a pose is fitted to: the face, or else the box.
    pub(crate) fn ink(&self) -> Rect {
        self.face.as_ref().map_or(self.bounds, |face| face.ink)
    }

    /// Whether its face is one of many, so that only its label says which it is.
    pub fn is_one_of_many(&self) -> bool {
        matches!(self.twins, Twins::InColumn | Twins::InRow) || self.is_toggle()
    }

    /// Whether it should look the same whatever was done in the app.
    pub(crate) fn has_a_steady_face(&self) -> bool {
        self.face.is_some() && !self.is_value && !self.is_toggle() && !self.is(&Class::TEXT_FIELD)
    }

    pub(crate) fn is_toggle(&self) -> bool {
        self.class.as_ref().is_some_and(Class::has_state) && self.swatch().is_none()
    }

    /// The shorter side of the recorded screen.
    pub(crate) fn side(&self) -> f32 {
        self.screen.width.min(self.screen.height) as f32
    }

    pub(crate) fn is(&self, class: &Class) -> bool {
        self.class.as_ref() == Some(class)
    }

    fn patches(&self) -> impl Iterator<Item = &Patch> {
        self.face.iter().chain(self.neighbours.iter().map(|next| &next.patch))
    }

    fn pictures(&self) -> impl Iterator<Item = &Frame> {
        [&self.picture].into_iter().chain(self.patches().map(|patch| &patch.picture))
    }

    fn is_sound(&self) -> bool {
        let screen = self.screen.rect();
        [self.screen.width, self.screen.height].iter().all(|side| (1..=MAX_SIDE).contains(side))
            && screen.contains(self.point())
            && self.bounds.area() > 0.0
            && self.bounds.intersection(&screen.grown(2.0)) == self.bounds
            && self.neighbours.len() <= MAX_NEIGHBOURS
            && self.patches().all(|patch| patch.is_sound(&screen))
    }
}
