//! Finds the pinned release of axe-core, fetching it once where it is missing.

use crate::config::Level;
use crate::model::Verdict;
use crate::system::files;
use crate::system::process::Confinement;
use crate::system::scratch::Scratch;
use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use std::io::Read;
use std::time::Duration;

const VERSION: &str = "4.14.1";
/// Of `axe.min.js`.
const SHA256: &str = "29348999450cdf2849a8e70b7912fc2da85a849da39c0d0d5394f51d4a9ed95c";
/// Of the list of its rules, as JSON.
const RULES_SHA256: &str = "993a6feec2077b08f0ec4c8f3bef9821980c88d598891c9fb214cde6e6e7002a";
const FETCH_LIMIT: Duration = Duration::from_secs(120);

/// A rule as axe-core lists it.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AxeRule {
    pub rule_id: String,
    pub description: String,
    pub help: String,
    pub help_url: String,
    tags: Vec<String>,
    #[serde(default)]
    pub act_ids: Vec<String>,
}

impl AxeRule {
    /// Its success criteria: the tag `wcag1410` is 1.4.10.
    pub fn wcag(&self) -> Vec<String> {
        let numbers = self.tags.iter().filter_map(|tag| tag.strip_prefix("wcag"));
        let criteria = numbers.filter(|own| own.len() > 2 && own.parse::<u32>().is_ok());
        criteria.map(|own| format!("{}.{}.{}", &own[..1], &own[1..2], &own[2..])).collect()
    }

    pub fn verdict_at(&self, level: Level) -> Option<Verdict> {
        let has = |tags: &[&str]| self.tags.iter().any(|tag| tags.contains(&tag.as_str()));
        let fails = has(&["wcag2a", "wcag21a"])
            || (level >= Level::AA && has(&["wcag2aa", "wcag21aa", "wcag22aa"]))
            || (level >= Level::AAA && has(&["wcag2aaa"]));
        match () {
            () if has(&["experimental", "deprecated"]) => None,
            () if fails => Some(Verdict::Fail),
            () => has(&["best-practice"]).then_some(Verdict::Warn),
        }
    }
}

pub async fn source() -> Result<String> {
    let name = format!("axe-core-{VERSION}.min.js");
    let beside = std::env::current_exe().ok();
    let beside = beside.map(|binary| binary.with_file_name("axe.min.js"));
    let cached = files::cache_folder().map(|folder| folder.join(name));
    let mut stored = beside.iter().chain(&cached).flat_map(std::fs::read_to_string);
    if let Some(source) = stored.find(|source| is_pinned(source)) {
        return Ok(source);
    }
    let source = fetch().await.with_context(|| {
        format!(
            "axe-core {VERSION} is needed and could not be fetched; install npm, or put that \
             release's axe.min.js beside the design-loop binary"
        )
    })?;
    if let Some(Err(error)) = cached.map(|path| files::write_atomically(&path, source.as_bytes())) {
        tracing::warn!("axe-core will be fetched again next time: {error:#}");
    }
    Ok(source)
}

/// Asking axe-core costs a tab, so its answer is kept.
pub async fn rules(ask: impl Future<Output = Result<String>>) -> Result<Vec<AxeRule>> {
    let path =
        files::cache_folder().map(|folder| folder.join(format!("axe-core-{VERSION}.rules.json")));
    let stored = path.as_ref().and_then(|path| std::fs::read_to_string(path).ok());
    let list = match stored.filter(|list| digest(list) == RULES_SHA256) {
        Some(list) => list,
        None => {
            let list = ask.await?;
            // Where it cannot be kept, it is asked for again next time.
            let _ = path.map(|path| files::write_atomically(&path, list.as_bytes()));
            list
        }
    };
    Ok(serde_json::from_str(&list)?)
}

fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

fn is_pinned(source: &str) -> bool {
    digest(source) == SHA256
}

async fn fetch() -> Result<String> {
    tracing::info!("Fetching axe-core {VERSION} with npm, once");
    let scratch = Scratch::new()?;
    let folder = scratch.folder("axe")?;
    let line = format!("npm pack --loglevel=error axe-core@{VERSION}");
    let packed = Confinement::default().shell(&line, &folder, &folder, FETCH_LIMIT).await?;
    packed.map_err(|failure| anyhow!(failure))?;
    let archive = std::fs::File::open(folder.join(format!("axe-core-{VERSION}.tgz")))?;
    let mut source = String::new();
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(archive)).entries()? {
        let mut entry = entry?;
        if entry.path_bytes().as_ref() == b"package/axe.min.js" {
            entry.read_to_string(&mut source)?;
        }
    }
    ensure!(is_pinned(&source), "the package's checksum is not the pinned one");
    Ok(source)
}
