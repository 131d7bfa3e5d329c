//! Setting the camera up: where the display is, and which way up.

use std::sync::Arc;

use camera::Framing;
use perception::Perception;
use rig::{CameraSetup, Lens, Rig};
use screen::{Frame, Photo, Point, Scaling, Shares};

use super::draft::RigDraft;
use crate::{Error, RigError};

impl RigDraft {
    pub(super) fn set_camera(&mut self, rig: &mut Rig, mut lens: Option<Lens>) -> Result<(), Error> {
        let has_password = match &mut lens {
            Some(Lens::Real(source)) => source.store_password().map_err(rig::Error::from)?,
            _ => false,
        };
        // A colleague who only types the password in keeps the set-up.
        if !has_password || rig.camera.as_ref().map(|camera| &camera.source) != lens.as_ref() {
            rig.camera = lens.map(CameraSetup::new);
        }
        Ok(())
    }

    pub(super) fn find_display(&mut self, rig: &mut Rig, perception: &Perception) -> Result<(), Error> {
        let photo = self.rig.hardware.clear_photo()?;
        let found = camera::find_display(&photo).ok_or(RigError::NoDisplay)?.map(Point::from);
        let ways_up = [0, 1, 2, 3].map(|first| starting_at(found, first));
        if let Some(same) =
            ways_up.iter().find(|corners| framing(rig).is_some_and(|old| old.agrees_with(corners)))
        {
            return self.frame(rig, &photo, *same);
        }
        let (mut best, quarter_turns) = ((found, 0.0), self.rig.hardware.quarter_turns());
        for corners in ways_up {
            let picture = Framing::new(&photo, corners)?.straightened(&photo, quarter_turns, None);
            let legibility = perception.screen(Arc::new(picture))?.legibility()?;
            if legibility > best.1 {
                best = (corners, legibility);
            }
        }
        self.frame(rig, &photo, best.0)
    }

    pub(super) fn set_corners(&mut self, rig: &mut Rig, shares: [[f32; 2]; 4]) -> Result<(), Error> {
        let photo = self.rig.hardware.clear_photo()?;
        let photo_from_shares = Scaling::new(photo.size().rect(), Shares::WHOLE);
        self.frame(rig, &photo, shares.map(|corner| photo_from_shares.point(corner.into())))
    }

    pub(super) fn turn(&mut self, rig: &mut Rig) -> Result<(), Error> {
        let corners = framing(rig).ok_or(rig::Error::NotFramed)?.corners();
        self.frame(rig, &*self.rig.hardware.clear_photo()?, starting_at(corners, 3))
    }

    /// If the display has moved, the arm's calibration is no longer valid and is discarded.
    fn frame(&mut self, rig: &mut Rig, photo: &Frame, corners: [Point<Photo>; 4]) -> Result<(), Error> {
        let new = Framing::new(photo, corners)?;
        if !framing(rig).map_or(rig.cable.is_some(), |old| old.agrees_with(&corners)) {
            rig.arm.iter_mut().for_each(|arm| arm.calibration = None);
            self.contacts.clear();
        }
        rig.camera.iter_mut().for_each(|camera| camera.framing = Some(new.clone()));
        Ok(())
    }
}

pub(super) fn framing(rig: &Rig) -> Option<&Framing> {
    rig.camera.as_ref()?.framing.as_ref()
}

fn starting_at(mut corners: [Point<Photo>; 4], first: usize) -> [Point<Photo>; 4] {
    corners.rotate_left(first);
    corners
}
