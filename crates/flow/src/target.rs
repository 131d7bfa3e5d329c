//! A recorded target's files in a test: `targets/NAME.png`, `.json` and `.screen.jpg`.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use device::Node;
use locator::{Locator, Look, Purpose, Search, describe};
use perception::Perception;
use screen::{Frame, Point, Scaling, Size};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Selector;
use crate::error::Problem;
use crate::text::Text;
use crate::{Session, file};

pub(crate) const FOLDER: &str = "targets";
pub const MARK: [u8; 3] = [0x3B, 0x5B, 0xDB];
const SCREEN_ROOM: Size = Size::new(720, 720);
const SCREEN_QUALITY: u8 = 70;
const MAX_MEGAPIXELS: usize = 200;

/// It stays in the form of its files until it is needed, since decoded pictures would fill the memory in a long test.
pub struct RecordedTarget {
    png: Vec<u8>,
    details: String,
    pixels: usize,
    pub view_selector: Option<ViewSelector>,
}

/// Counts the pixels of all loaded looks, since a small PNG can decode to a huge picture.
#[derive(Default)]
pub struct Pixels(usize);

impl Pixels {
    pub fn add(&mut self, recorded: &RecordedTarget) -> Result<(), String> {
        self.0 += recorded.pixels;
        match self.0 <= MAX_MEGAPIXELS * 1_000_000 {
            true => Ok(()),
            false => Err(format!(
                "the targets' pictures pass the limit of {MAX_MEGAPIXELS} megapixels. Split the test"
            )),
        }
    }
}

/// What picked the target out in the phone's own hierarchy. Only exports use it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ViewSelector {
    /// A whole resource id, such as `com.example:id/send`.
    Id(String),
    Text(String),
    /// A content description.
    Description(String),
}

impl ViewSelector {
    /// The first unique id, description or text among the nodes at `point`, from the smallest up to the clickable one.
    pub fn at(point: Point, nodes: &[Node], look: &Look) -> Option<Self> {
        let mut under: Vec<_> = nodes.iter().filter(|node| node.bounds.contains(point)).collect();
        under.sort_by(|a, b| a.bounds.area().total_cmp(&b.bounds.area()));
        let own = under.iter().position(|node| node.clickable).map_or(1, |index| index + 1);
        // Other tools tap a node's middle, which for a whole page is somewhere else.
        let is_small =
            |node: &&Node| node.bounds.area() < look.screen_size().rect::<screen::Screen>().area() / 4.0;
        let names = |node: &Node| {
            let is_field =
                ["EditText", "Field", "XCUIElementTypeTextView"].iter().any(|kind| node.class.contains(kind));
            let text = if node.password || is_field { "" } else { &node.text };
            [Self::Id(node.id.clone()), Self::Text(text.into()), Self::Description(node.description.clone())]
        };
        let is_unique = |name: &Self| {
            !name.value().is_empty()
                && nodes.iter().flat_map(names).filter(|other| other.value() == name.value()).count() == 1
        };
        under.into_iter().take(own).filter(is_small).flat_map(names).find(is_unique)
    }

    pub fn value(&self) -> &str {
        let (Self::Id(value) | Self::Text(value) | Self::Description(value)) = self;
        value
    }
}

/// The picture, the details and the screen of the target `name`.
pub fn paths(session: &Path, name: &str) -> [PathBuf; 3] {
    ["png", "json", "screen.jpg"].map(|extension| session.join(FOLDER).join(format!("{name}.{extension}")))
}

pub fn small_jpeg(frame: &Frame) -> Vec<u8> {
    frame.to_jpeg(SCREEN_ROOM, SCREEN_QUALITY)
}

pub fn line_width(frame: &Frame) -> f32 {
    (frame.size().width.max(frame.size().height) as f32 / 240.0).round().max(2.0)
}

impl RecordedTarget {
    pub fn new(look: &Look, view_selector: Option<ViewSelector>) -> Self {
        let (png, mut details) = look.to_files();
        if let Some(view_selector) = &view_selector {
            details["selector"] = json!(view_selector);
        }
        // A key to a line keeps the file short, and its diffs readable.
        let lines: Vec<_> = details
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, value)| format!("  {}: {value}", json!(key)))
            .collect();
        let details = format!("{{\n{}\n}}\n", lines.join(",\n"));
        Self { png, details, pixels: look.pixels(), view_selector }
    }

    pub fn to_files(&self) -> (&[u8], &str) {
        (&self.png, &self.details)
    }

    pub fn look(&self) -> Look {
        decode(&self.png, &self.details).expect("it was decoded when it was read").0
    }

    pub fn from_files(png: &[u8], details: &str) -> Result<Self, String> {
        let details = details.trim_start_matches('\u{feff}');
        let (look, view_selector) = decode(png, details)?;
        Ok(Self { png: png.into(), details: details.into(), pixels: look.pixels(), view_selector })
    }
}

fn decode(png: &[u8], details: &str) -> Result<(Look, Option<ViewSelector>), String> {
    let damaged = |error: serde_json::Error| {
        format!("its details are damaged ({error}). Restore them, or pick the target again")
    };
    let details: serde_json::Value = serde_json::from_str(details).map_err(damaged)?;
    Ok((
        Look::from_files(png, &details).map_err(|error| error.to_string())?,
        Deserialize::deserialize(&details["selector"]).map_err(damaged)?,
    ))
}

/// A described target as a test names it, with its look under `name`.
pub fn written(described: &locator::Selector, name: &str) -> Selector {
    let Ok(selector) =
        described.try_map(&|text, _| Ok::<_, Infallible>(Text::literal(text)), &|_| Some(name.into()));
    selector
}

impl Session {
    /// For each recorded target, by the name of its look, whether it is found on the screen kept beside it.
    pub fn found_again<'a>(&'a self, perception: &'a Perception) -> impl Iterator<Item = (&'a str, bool)> {
        self.targets.iter().filter_map(|(name, recorded)| {
            let look = recorded.look();
            let frame = Frame::decode(&self.recorded_screen(name)?).ok()?;
            let place = Scaling::new(frame.size().rect(), look.screen_size().rect()).rect(&look.bounds());
            let selector = locator::Selector { look: Some(look), ..Default::default() };
            let search = Locator::new(perception.screen(Arc::new(frame)).ok()?).find(&selector).ok()?;
            Some((
                name.as_str(),
                matches!(search, Search::Found { candidate, .. } if place.contains(candidate.point)),
            ))
        })
    }
}

/// Finds in `now` what a tap `at` a point of `recorded` meant, through the form in which a test stores it.
pub fn locate(
    perception: &Perception,
    recorded: Frame,
    at: Point,
    now: Frame,
) -> Result<Search, crate::Error> {
    let described = describe(&perception.screen(Arc::new(recorded))?, at, Purpose::Touch)?;
    let unreadable = |message: String| Problem::new(1, message).in_file(Path::new(crate::FLOW_FILE));
    let selector = file::parse_selector(&file::write_selector(&written(&described, "target")));
    let stored = described.look.map(|look| RecordedTarget::new(&look, None));
    let selector = selector.map_err(|problem| unreadable(problem.message))?;
    let fill = |text: &Text, _| text.filled(|_| None).map_err(|name| unreadable(name.into()));
    let selector = selector.try_map(&fill, &|_| Some(stored.as_ref()?.look()))?;
    Ok(Locator::new(perception.screen(Arc::new(now))?).find(&selector)?)
}
