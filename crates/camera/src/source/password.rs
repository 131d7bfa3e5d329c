//! A camera's password stays on this computer. A rig's file, which teams commit, has `***` in its place.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use crate::Error;

const MASK: &str = "***";
pub(crate) const VARIABLE: &str = "TAPSIGHT_CAMERA_PASSWORD";

/// After `user:`, where that is no host with its port; or as the value of a parameter.
static PLACES: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        r"^(\s*(?:\w+://)?[^:/?]*:)([^/?]*|\d*[^\d/?].*)(@[^@]*)$",
        r"(?i)([?&;][\w-]*(?:pas|pwd|secret|token|key|auth)[\w-]*=)([^&;#]+)()",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is fixed"))
});

pub(super) fn masked(url: &str) -> String {
    let mask = |url: String, place: &Regex| place.replace_all(&url, format!("${{1}}{MASK}${{3}}")).into();
    PLACES.iter().fold(url.into(), mask)
}

/// Keeps the whole address, by its masked form.
pub(super) fn keep(url: &str) -> Result<(), Error> {
    let file = file();
    let failed =
        |cause: &dyn std::fmt::Display| Error::Passwords { file: file.clone(), cause: cause.to_string() };
    let mut all = kept(&file).map_err(|cause| failed(&cause))?;
    all.insert(masked(url), url.into());
    let mut folder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(file.with_file_name("")).map_err(|cause| failed(&cause))?;
    let json = serde_json::to_vec_pretty(&all).map_err(|cause| failed(&cause))?;
    screen::replace_file(&file, &json).map_err(|cause| failed(&cause))
}

pub(super) fn unmasked(url: &str) -> Result<String, Error> {
    if !url.contains(MASK) || masked(url) != url {
        return Ok(url.into());
    }
    match std::env::var(VARIABLE).ok().filter(|password| !password.is_empty()) {
        Some(password) => Ok(url.replace(MASK, &password)),
        None => kept(&file()).ok().and_then(|mut all| all.remove(url)).ok_or(Error::NoPassword),
    }
}

fn file() -> PathBuf {
    dirs::data_local_dir().unwrap_or_else(std::env::temp_dir).join("tapsight/passwords/cameras.json")
}

fn kept(file: &Path) -> std::io::Result<BTreeMap<String, String>> {
    if file.exists() { Ok(serde_json::from_slice(&std::fs::read(file)?)?) } else { Ok(BTreeMap::new()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_masked_wherever_cameras_take_it() {
        for (url, expected) in [
            ("http://ada:hunter2@cam:8080/video", "http://ada:***@cam:8080/video"),
            (" ada:12p@ss/w?rd@cam/video", " ada:***@cam/video"),
            ("http://ada@example.com:1234@cam", "http://ada@example.com:***@cam"),
            ("http://cam/v.cgi?user=ada&pwd=hunter2&rate=5", "http://cam/v.cgi?user=ada&pwd=***&rate=5"),
            ("http://cam/v.cgi?loginpas=a&Access_Token=b", "http://cam/v.cgi?loginpas=***&Access_Token=***"),
        ] {
            assert_eq!([masked(url), masked(expected)], [expected; 2]);
        }
        for url in ["http://cam:8080/video?from=a@b", "http://ada@cam:8080/?action=stream", "cam:8080"] {
            assert_eq!(masked(url), url);
        }
    }
}
