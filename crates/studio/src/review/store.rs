//! A workspace's `frames` folder. A frame is named by its picture's hash, so colleagues' frames never clash.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use dataset::Sample;
use rayon::prelude::*;
use screen::Frame;

use super::fingerprint::Fingerprint;
use super::messages::{Reason, Spot, Stage};
use super::record::FrameRecord;
use crate::stored::{self, Unreadable};
use crate::workspace::{Workspace, make_folder};
use crate::{Error, ReviewError, WorkspaceError};

const FRAMES: &str = "frames";
const ID_LENGTH: usize = 16;
/// The most frames kept automatically: for a certain miss, and for a doubt.
const MAX_WAITING: [usize; 2] = [500, 50];

/// A file's time and length, by which a change to it is noticed.
type Stamp = (SystemTime, u64);

pub(crate) struct FrameStore {
    workspace: Workspace,
    /// Each record, or the reason that it does not open.
    read: BTreeMap<String, (Stamp, Result<FrameRecord, String>)>,
}

impl FrameStore {
    pub(crate) fn new(workspace: Workspace) -> Self {
        Self { workspace, read: BTreeMap::new() }
    }

    /// Reads the records that are new or have changed.
    pub(super) fn refresh(&mut self) {
        let listed = |entry: std::fs::DirEntry| {
            let id = entry.file_name().to_str()?.strip_suffix(".json").filter(|id| is_id(id))?.to_owned();
            let metadata = entry.metadata().ok()?;
            Some((id, (metadata.modified().ok()?, metadata.len())))
        };
        let entries = self.workspace.folder.join(FRAMES).read_dir().into_iter().flatten().flatten();
        let stamps: BTreeMap<_, _> = entries.filter_map(listed).collect();
        self.read.retain(|id, (stamp, _)| stamps.get(id) == Some(stamp));
        let unread = stamps.into_par_iter().filter(|(id, _)| !self.read.contains_key(id));
        let read = |(id, stamp): (String, Stamp)| {
            let record = self.record(&id).map_err(|error| error.to_string());
            (id, (stamp, record))
        };
        self.read.extend(unread.map(read).collect::<Vec<_>>());
    }

    /// As of the last `refresh`.
    pub(super) fn records(&self) -> impl Iterator<Item = (&str, &FrameRecord)> {
        self.read.iter().filter_map(|(id, (_, record))| Some((id.as_str(), record.as_ref().ok()?)))
    }

    pub(super) fn problems(&self) -> Vec<String> {
        self.read.values().filter_map(|(_, record)| record.as_ref().err().cloned()).collect()
    }

    pub(super) fn samples(&self) -> Vec<Sample> {
        self.records().filter_map(|(id, record)| record.sample(self.picture(id, record))).collect()
    }

    /// As it is on disk now.
    pub(super) fn record(&self, id: &str) -> Result<FrameRecord, Error> {
        let file = self.file(id, "json");
        if !is_id(id) || !file.exists() {
            return Err(ReviewError::NoSuchFrame.into());
        }
        let checked = |record: FrameRecord| record.check().map(|()| record).map_err(Unreadable::Damaged);
        stored::read(&file).and_then(checked).map_err(|unreadable| unreadable.at(&file))
    }

    pub(super) fn record_and_picture(&self, id: &str) -> Result<(FrameRecord, PathBuf), Error> {
        let record = self.record(id)?;
        let picture = self.picture(id, &record);
        Ok((record, picture))
    }

    pub(super) fn picture(&self, id: &str, record: &FrameRecord) -> PathBuf {
        self.file(id, &record.extension)
    }

    pub(super) fn write(&mut self, id: &str, record: &FrameRecord) -> Result<(), Error> {
        record.check().map_err(ReviewError::BadLabels)?;
        // Two saves may fall within one tick of the file system's clock.
        self.read.remove(id);
        stored::write(&self.file(id, "json"), record)
    }

    /// The id for this picture, and its record if it is already stored.
    pub(super) fn look_up(&self, picture: &[u8]) -> Result<(String, Option<FrameRecord>), Error> {
        let id = stored::sha256(picture)[..ID_LENGTH].to_owned();
        let record = self.file(&id, "json").exists().then(|| self.record(&id)).transpose()?;
        Ok((id, record))
    }

    /// The record is written last, so that a half-written frame is ignored.
    pub(super) fn add(&mut self, id: &str, picture: &[u8], record: &FrameRecord) -> Result<(), Error> {
        record.check().map_err(ReviewError::BadLabels)?;
        make_folder(&self.workspace.folder.join(FRAMES))?;
        self.workspace.mark()?;
        screen::replace_file(&self.picture(id, record), picture)?;
        self.write(id, record)
    }

    pub(super) fn remove(&self, id: &str) -> Result<(), Error> {
        let files = [self.file(id, "json"), self.record_and_picture(id)?.1];
        let remove = |path: PathBuf| {
            std::fs::remove_file(&path).map_err(|cause| WorkspaceError::Remove { path, cause })
        };
        Ok(files.into_iter().filter(|file| file.exists()).try_for_each(remove)?)
    }

    /// Adds `spots` to the record of a near-duplicate, or else stores the frame.
    pub(crate) fn keep(&mut self, frame: &Frame, spots: Vec<Spot>) -> Result<(), Error> {
        let Some(best) = spots.iter().map(|spot| spot.reason).min() else { return Ok(()) };
        self.refresh();
        let (fingerprint, size) = (Fingerprint::of(frame), frame.size());
        let places = Vec::from_iter(
            spots.iter().filter(|spot| spot.reason < Reason::Flicker).filter_map(|spot| spot.bounds),
        );
        let is_twin = |(_, record): &(&str, &FrameRecord)| {
            record.size == size
                && record.fingerprint.as_ref().is_some_and(|own| own.is_near(&fingerprint, size, &places))
        };
        let twin = self.records().find(is_twin).map(|(id, record)| (id.to_owned(), record.clone()));
        if let Some((id, mut record)) = twin {
            // Only the user's flag reopens a complete frame.
            if record.complete && best != Reason::Flagged {
                return Ok(());
            }
            record.add_sighting(spots);
            return self.write(&id, &record);
        }
        let waiting = self.records().filter(|(_, record)| record.stage() == Stage::Waiting).count();
        if best != Reason::Flagged && waiting >= MAX_WAITING[usize::from(best >= Reason::Flicker)] {
            return Ok(());
        }
        let png = frame.to_png();
        let (id, record) = self.look_up(&png)?;
        let mut record = FrameRecord {
            fingerprint: Some(fingerprint),
            ..record.unwrap_or_else(|| FrameRecord::new("png", size))
        };
        record.add_sighting(spots);
        self.add(&id, &png, &record)
    }

    fn file(&self, id: &str, extension: &str) -> PathBuf {
        self.workspace.folder.join(FRAMES).join(format!("{id}.{extension}"))
    }
}

/// Any name that is no path, and is not hidden as a save in progress is.
fn is_id(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':'])
}
