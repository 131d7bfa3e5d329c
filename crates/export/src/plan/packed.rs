//! A test with its targets, its scripts and the tests that it runs, as JSON.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flow::Session;
use flow::target::{Pixels, RecordedTarget};
use serde::{Deserialize, Serialize};

use crate::Error;

const DETAILS_BYTES: usize = 4000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Packed {
    name: String,
    flow: String,
    targets: BTreeMap<String, Target>,
    runs: BTreeMap<String, Packed>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    scripts: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Target {
    png: String,
    details: serde_json::Value,
}

impl Packed {
    pub(super) fn of(session: &Session) -> Self {
        let target = |(name, recorded): (&String, &Arc<RecordedTarget>)| {
            let (png, details) = (recorded.to_files().0, recorded.look().details());
            (name.clone(), Target { png: BASE64_STANDARD.encode(png), details })
        };
        Self {
            name: session.name(),
            flow: session.source.clone(),
            scripts: session.scripts.clone(),
            targets: session.targets.iter().map(target).collect(),
            runs: session.children.iter().map(|(path, child)| (path.clone(), Self::of(child))).collect(),
        }
    }

    /// A little more than its JSON takes, in bytes.
    pub(super) fn size(&self) -> usize {
        let own = self.targets.values().map(|target| target.png.len() + DETAILS_BYTES).sum::<usize>();
        own + 2 * self.flow.len() + self.runs.values().map(Self::size).sum::<usize>()
    }

    pub(super) fn unpack(&self, plan: &Path, pixels: &mut Pixels) -> Result<Session, Error> {
        let refused = |cause| Error::Plan { path: plan.into(), cause };
        let target = |(name, Target { png, details }): (&String, &Target)| {
            let recorded = RecordedTarget::from_files(
                &BASE64_STANDARD.decode(png).unwrap_or_default(),
                &details.to_string(),
            )
            .map_err(|_| refused(format!("the target {name} is damaged. Export the plan again")))?;
            pixels.add(&recorded).map_err(refused)?;
            Ok((name.clone(), recorded.into()))
        };
        let targets = self.targets.iter().map(target).collect::<Result<_, Error>>()?;
        let child =
            |(path, child): (&String, &Packed)| Ok((path.clone(), Arc::new(child.unpack(plan, pixels)?)));
        let children = self.runs.iter().map(child).collect::<Result<_, Error>>()?;
        let mut session =
            Session::assembled(plan, self.flow.clone(), targets, children, self.scripts.clone())?;
        session.flow.name = Some(self.name.clone());
        Ok(session)
    }
}
