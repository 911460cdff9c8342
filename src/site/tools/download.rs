//! Fetches a release from its makers, and checks it against the sums that they publish.

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use std::path::Path;
use std::time::Duration;

const CONNECT_LIMIT: Duration = Duration::from_secs(10);
const LIMIT: Duration = Duration::from_secs(300);
const LARGEST: usize = 256 << 20;

pub async fn get(url: &str) -> Result<Vec<u8>> {
    let fetch = async {
        let client =
            reqwest::Client::builder().connect_timeout(CONNECT_LIMIT).timeout(LIMIT).build()?;
        let (mut response, mut bytes) =
            (client.get(url).send().await?.error_for_status()?, Vec::new());
        while let Some(chunk) = response.chunk().await? {
            bytes.extend_from_slice(&chunk);
            ensure!(bytes.len() <= LARGEST, "it is larger than {} MB", LARGEST >> 20);
        }
        Ok(bytes)
    };
    fetch.await.map_err(|error: anyhow::Error| {
        anyhow::anyhow!("cannot fetch {url} ({})", error.root_cause())
    })
}

/// `archive` and `sums` are names under `release`; the first is a `.tar.gz`.
pub async fn unpack(release: &str, archive: &str, sums: &str, folder: &Path) -> Result<()> {
    let sums = get(&format!("{release}/{sums}")).await?;
    let bytes = get(&format!("{release}/{archive}")).await?;
    let line = format!("{}  {archive}", hex::encode(Sha256::digest(&bytes)));
    let is_published = String::from_utf8_lossy(&sums).lines().any(|own| own == line);
    ensure!(is_published, "{archive} does not have its published checksum");
    let mut files = tar::Archive::new(flate2::read::GzDecoder::new(&bytes[..]));
    files.unpack(folder).with_context(|| format!("cannot unpack {archive}"))
}
