//! Keeps pictures coming: from the MJPEG stream where there is one, and else from screenshots.

use std::io::{BufReader, Read};
use std::sync::{Arc, Weak};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use device::{Feed, FeedStatus, FrameSource, Geometry, Picture};
use screen::Frame;
use tokio::sync::watch;

use crate::address::{Address, Service};
use crate::agent::Agent;
use crate::transport::{ORIGIN, client};
use crate::{Error, Iphone};

/// The stream sends frames of a still screen too, so this long a silence is a stall.
const STALL: Duration = Duration::from_secs(3);
const MAX_FRAME_BYTES: u64 = 30_000_000;
const BETWEEN_STILLS: Duration = Duration::from_millis(100);
/// So many stills are shown before the stream is tried again.
const STILLS_IN_A_ROW: usize = 10;
const POLL: Duration = Duration::from_secs(1);

/// Until the phone is dropped.
pub(crate) fn follow(iphone: &Arc<Iphone>) {
    let (pictured, watched, address) =
        (Arc::downgrade(iphone), Arc::downgrade(iphone), iphone.agent.address.clone());
    std::thread::spawn(move || {
        // The first still also opens the session, whose settings the stream goes by.
        while show_still(&pictured) {
            stream(&address, &pictured).ok();
            (0..STILLS_IN_A_ROW).all(|_| show_still(&pictured));
        }
    });
    std::thread::spawn(move || {
        while watched.upgrade().map(|iphone| iphone.note_lock()).is_some() {
            std::thread::sleep(POLL);
        }
    });
}

/// Returns whether the phone is still in use.
fn show_still(iphone: &Weak<Iphone>) -> bool {
    let Some(iphone) = iphone.upgrade() else { return false };
    let pause = match iphone.agent.screenshot() {
        Ok(frame) => {
            iphone.show(frame, FeedStatus::Stills);
            BETWEEN_STILLS
        }
        Err(error) => {
            iphone.feed.send_modify(|feed| feed.condition = FeedStatus::Lost(error.into()));
            POLL / 4
        }
    };
    drop(iphone);
    std::thread::sleep(pause);
    true
}

fn stream(address: &Address, iphone: &Weak<Iphone>) -> Result<(), Error> {
    let mut last = vec![];
    for jpeg in jpegs(address)? {
        let Some(iphone) = iphone.upgrade() else { break };
        if jpeg != last {
            iphone.show(decode(&jpeg)?, FeedStatus::Live);
            last = jpeg;
        }
    }
    Ok(())
}

/// Until the stream breaks off or stalls.
pub(crate) fn jpegs(address: &Address) -> Result<impl Iterator<Item = Vec<u8>>, Error> {
    let response = client(address, Service::Video, STALL).get(ORIGIN).call()?;
    let mut body = BufReader::new(response.into_body().into_reader());
    Ok(std::iter::from_fn(move || camera::next_jpeg(&mut (&mut body).take(MAX_FRAME_BYTES)).ok()))
}

fn decode(bytes: &[u8]) -> Result<Frame, Error> {
    Frame::decode(bytes).map_err(|_| Error::Garbled("its picture is damaged".into()))
}

/// Pictures and touches both turn with the app, so only their shape tells one rotation from another.
fn picture(frame: Frame) -> Picture {
    let size = frame.size();
    let geometry = Geometry { frame: size, display: size, quarter_turns: u8::from(size.width > size.height) };
    Picture { frame: Arc::new(frame), geometry }
}

impl Agent {
    pub(crate) fn screenshot(&self) -> Result<Frame, Error> {
        let text: String = self.get("/screenshot")?;
        // Older versions break its lines.
        let bytes = BASE64_STANDARD.decode(text.replace(['\r', '\n'], ""));
        decode(&bytes.map_err(|cause| Error::Garbled(cause.to_string()))?)
    }
}

impl Iphone {
    fn show(&self, frame: Frame, condition: FeedStatus) {
        self.feed.send_modify(|feed| {
            let is_locked = feed.condition == FeedStatus::Locked;
            *feed = Feed {
                picture: Some(picture(frame)),
                condition: if is_locked { FeedStatus::Locked } else { condition },
            };
        });
    }

    fn note_lock(&self) {
        let Ok(is_locked) = self.agent.ask::<bool>("/wda/locked") else { return };
        self.feed.send_if_modified(|feed| {
            let has_changed = is_locked != (feed.condition == FeedStatus::Locked);
            if has_changed {
                feed.condition = if is_locked { FeedStatus::Locked } else { FeedStatus::Live };
            }
            has_changed
        });
    }
}

impl FrameSource for Iphone {
    fn feed(&self) -> watch::Receiver<Feed> {
        self.feed.subscribe()
    }

    fn still(&self) -> Result<Picture, device::Error> {
        Ok(picture(self.agent.screenshot()?))
    }
}
