//! Git LFS, which libgit2 lacks: pointer files, and downloads through the batch API.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::path::Path;
use std::time::Duration;

const LONGEST_POINTER: usize = 1024;
const LARGEST_FILE: u64 = 256 << 20;
const BATCH: usize = 100;
const TRANSFER_LIMIT: Duration = Duration::from_secs(300);
const MEDIA_TYPE: &str = "application/vnd.git-lfs+json";

pub struct Pointer {
    pub path: String,
    oid: String,
    size: u64,
}

impl Pointer {
    pub fn read(path: &str, bytes: &[u8]) -> Option<Self> {
        let text =
            std::str::from_utf8(bytes.get(..=LONGEST_POINTER).map_or(bytes, |_| b"")).ok()?;
        text.strip_prefix("version https://git-lfs.github.com/spec/v1")?;
        let field = |key| text.lines().find_map(|line| line.strip_prefix(key));
        let oid = field("oid sha256:")
            .filter(|oid| oid.len() == 64 && oid.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        Some(Self { path: path.into(), oid: oid.into(), size: field("size ")?.parse().ok()? })
    }

    fn fill(&self, top: &Path, bytes: &[u8]) -> Result<()> {
        let is_intact = hex::encode(Sha256::digest(bytes)) == self.oid;
        ensure!(is_intact, "{} came with the wrong contents", self.path);
        Ok(std::fs::write(top.join(&self.path), bytes)?)
    }

    /// From a clone's own store.
    pub fn fill_from(&self, git_folder: &Path, top: &Path) -> Result<()> {
        let stored = format!("lfs/objects/{}/{}/{}", &self.oid[..2], &self.oid[2..4], self.oid);
        self.fill(top, &std::fs::read(git_folder.join(stored))?)
    }
}

/// The token goes to the repository's own address only; a download carries what the server names for it.
pub async fn download(pointers: &[Pointer], top: &Path, url: &str, token: &str) -> Result<()> {
    let client = reqwest::Client::builder().timeout(TRANSFER_LIMIT).build()?;
    let wanted: Vec<_> = pointers.iter().filter(|pointer| pointer.size <= LARGEST_FILE).collect();
    for batch in wanted.chunks(BATCH) {
        let objects: Value =
            batch.iter().map(|pointer| json!({"oid": pointer.oid, "size": pointer.size})).collect();
        let request = client.post(format!("{url}/info/lfs/objects/batch"));
        let request = request.basic_auth("x-access-token", Some(token));
        let request = request.header("accept", MEDIA_TYPE).header("content-type", MEDIA_TYPE);
        let body = json!({"operation": "download", "transfers": ["basic"], "objects": objects});
        let response = request.body(body.to_string()).send().await?.error_for_status()?;
        let reply: Value = serde_json::from_slice(&response.bytes().await?)?;
        for pointer in batch {
            let mut objects = reply["objects"].as_array().into_iter().flatten();
            let object = objects.find(|object| object["oid"] == pointer.oid);
            let action = object.map_or(&Value::Null, |object| &object["actions"]["download"]);
            let lacking = || format!("the server lacks {}", pointer.path);
            let mut request = client.get(action["href"].as_str().with_context(lacking)?);
            for (name, value) in action["header"].as_object().into_iter().flatten() {
                request = request.header(name, value.as_str().unwrap_or_default());
            }
            // The address may be signed, so it is kept out of messages.
            let bytes = async { request.send().await?.error_for_status()?.bytes().await };
            pointer.fill(top, &bytes.await.map_err(reqwest::Error::without_url)?)?;
        }
    }
    Ok(())
}
