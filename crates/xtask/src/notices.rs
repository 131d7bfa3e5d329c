//! The licence texts that must go with the programs: of the crates, the page's packages, the fonts and our own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::package::printed;
use crate::{cargo, root};

/// The npm packages of which some code is in the page.
const IN_THE_PAGE: [&str; 4] = ["svelte", "@lucide/svelte", "@tauri-apps/api", "@tauri-apps/plugin-dialog"];

/// Each licence text once, after the list of all that it covers.
pub(crate) fn all() -> Result<String> {
    let mut sources = crates()?;
    sources.extend(IN_THE_PAGE.map(|name| (name.into(), root().join("ui/node_modules").join(name))));
    sources.extend([
        ("Tapsight".into(), root().into()),
        ("The explorer's word list".into(), root().join("crates/explorer/dictionary")),
        ("Fonts".into(), root().join("crates/mockup/fonts/subsets")),
    ]);
    let mut texts = BTreeMap::<String, BTreeSet<&str>>::new();
    for (name, folder) in &sources {
        let mut own = licences_in(folder)?;
        // A crate that wraps a C library holds it in a folder, with its own licence.
        for library in
            ["upstream", "mimalloc"].map(|name| folder.join(name)).iter().filter(|path| path.is_dir())
        {
            own.extend(licences_in(library)?);
        }
        let none = own.is_empty().then(|| "These name their licence, and carry no text of it.".into());
        own.into_iter().chain(none).for_each(|text| _ = texts.entry(text).or_default().insert(name));
    }
    let section = |(text, names): (String, BTreeSet<_>)| {
        format!("\n{}\n{}\n\n{text}\n", "=".repeat(80), Vec::from_iter(names).join("\n"))
    };
    Ok(std::fs::read_to_string(root().join("docs/credits.md"))?
        + &String::from_iter(texts.into_iter().map(section)))
}

/// Each with its version and licence, and its folder.
fn crates() -> Result<Vec<(String, PathBuf)>> {
    let tree = printed(
        cargo("tree").args("--locked -p tapsight -p tapsight-studio -e normal --prefix none".split(' ')),
    )?;
    let metadata = printed(
        cargo("metadata").args("--locked --format-version 1 --filter-platform host-tuple".split(' ')),
    )?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let linked = |package: &Value| {
        let name = format!("{} v{}", package["name"].as_str()?, package["version"].as_str()?);
        let folder = Path::new(package["manifest_path"].as_str()?).with_file_name("");
        let is_linked = package["source"].is_string() && tree.lines().any(|line| line.starts_with(&name));
        is_linked
            .then(|| (format!("{name} ({})", package["license"].as_str().unwrap_or("see its text")), folder))
    };
    Ok(metadata["packages"]
        .as_array()
        .context("cargo listed no packages")?
        .iter()
        .filter_map(linked)
        .collect())
}

fn licences_in(folder: &Path) -> Result<Vec<String>> {
    let is_one = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        file.is_file()
            && ["LICEN", "COPYING", "NOTICE", "OFL", "APACHE"].iter().any(|word| name.contains(word))
    };
    let files = folder
        .read_dir()
        .with_context(|| format!("cannot list {}", folder.display()))?
        .flatten()
        .map(|entry| entry.path());
    files
        .filter(is_one)
        .map(|file| Ok(String::from_utf8_lossy(&std::fs::read(file)?).trim().into()))
        .collect()
}
