//! What a phone shows.

use std::sync::Arc;

use screen::{Frame, Rect, Scaling, Screen, Size};
use tokio::sync::watch;

use crate::{Error, FrameSource};

/// The highest pixel value that still counts as black in a video.
const BLACK: u8 = 6;

#[derive(Clone, Debug, Default)]
pub struct Feed {
    /// The last picture that arrived. It is out of date while the phone is `Connecting` or `Lost`.
    pub picture: Option<Picture>,
    pub condition: FeedStatus,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum FeedStatus {
    #[default]
    Connecting,
    Live,
    /// The phone gives no video, so stills are shown as fast as it makes them.
    Stills,
    Locked,
    /// The screen is black, as a secure one is to any capture.
    Black,
    Lost(Error),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub frame: Arc<Frame>,
    pub geometry: Geometry,
}

/// Maps a picture's pixels to the display that receives the touches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    pub frame: Size,
    /// In the current rotation. A video may be smaller than this.
    pub display: Size,
    pub quarter_turns: u8,
}

impl Geometry {
    /// A video of another shape than the display holds it in the middle, between black bars.
    pub fn content(self) -> Rect {
        let fitted = self.display.fitted(self.frame);
        Rect::around(self.frame.rect().centre(), fitted.width as f32, fitted.height as f32)
    }

    pub fn picture_from_display(self) -> Scaling<Screen, Screen> {
        Scaling::new(self.content(), self.display.rect())
    }
}

impl Picture {
    /// A frame at the display's own resolution.
    pub fn exact(frame: Frame) -> Self {
        Self {
            geometry: Geometry { frame: frame.size(), display: frame.size(), quarter_turns: 0 },
            frame: Arc::new(frame),
        }
    }
}

impl Feed {
    pub fn live(picture: Picture) -> Self {
        Self { picture: Some(picture), condition: FeedStatus::Live }
    }

    /// The picture, if it is what the phone shows now.
    pub fn current(&self) -> Result<Picture, Error> {
        match (&self.picture, &self.condition) {
            (_, FeedStatus::Lost(error)) => Err(error.clone()),
            (None, _) | (_, FeedStatus::Connecting) => Err(Error::NoPictureYet),
            (Some(picture), _) => Ok(picture.clone()),
        }
    }
}

/// Secure windows are captured as black. The system bars stay visible, so they are ignored.
pub fn is_black(frame: &Frame) -> bool {
    let (margin, height) = (frame.rows().len() / 10, frame.rows().len());
    let dark = |row: &[u8]| row[row.len() / 10..row.len() * 9 / 10].iter().all(|&value| value <= BLACK);
    frame.rows().take(height - margin).skip(margin).all(dark)
}

pub struct FixedFrames(watch::Sender<Feed>);

impl FixedFrames {
    pub fn new(frame: Frame) -> Self {
        Self(watch::Sender::new(Feed::live(Picture::exact(frame))))
    }

    pub fn nothing(cause: Error) -> Self {
        Self(watch::Sender::new(Feed { picture: None, condition: FeedStatus::Lost(cause) }))
    }
}

impl FrameSource for FixedFrames {
    fn feed(&self) -> watch::Receiver<Feed> {
        self.0.subscribe()
    }

    fn still(&self) -> Result<Picture, Error> {
        self.0.borrow().current()
    }
}
