//! Integrity hashes and those of content security policies, which an edit has to bring up to date.

use super::{Dialect, file_name, ownership};
use crate::model::text::pattern;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256, Sha384, Sha512};
use std::sync::LazyLock;

/// Besides pages, templates and scripts: where hosts and servers are configured.
const SETTINGS: [&str; 11] =
    ["_headers", "htaccess", "toml", "json", "conf", "config", "yml", "yaml", "ts", "mjs", "php"];

static HASH: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
    regex::bytes::Regex::new("sha(256|384|512)-[A-Za-z0-9+/]{43}").expect("the pattern is valid")
});
static INLINE: LazyLock<regex::Regex> = LazyLock::new(|| {
    pattern(r#"(?is)<style\b[^>]*>(.*?)</style|<script\b[^>]*>(.*?)</script|\sstyle="([^"]*)""#)
});

pub fn may_hold(path: &str) -> bool {
    let name = file_name(path);
    let is_known = Dialect::of(path).is_some_and(|own| !own.is_stylesheet())
        || SETTINGS.contains(&name.rsplit('.').next().unwrap_or(name));
    // A lockfile's are those of packages.
    is_known && !name.contains("lock.") && !ownership::in_foreign_folder(path)
}

pub fn holds_any(bytes: &[u8]) -> bool {
    HASH.is_match(bytes)
}

fn hashes(bytes: &[u8]) -> [String; 3] {
    [Sha256::digest(bytes).to_vec(), Sha384::digest(bytes).to_vec(), Sha512::digest(bytes).to_vec()]
        .map(|digest| format!("sha{}-{}", digest.len() * 8, BASE64_STANDARD.encode(digest)))
}

/// The file, and then its inline styles and scripts as a browser reads them.
fn sealable(bytes: &[u8]) -> Vec<Vec<u8>> {
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let inline = INLINE.captures_iter(&text).filter_map(|own| own.iter().skip(1).flatten().next());
    [bytes.to_vec()].into_iter().chain(inline.map(|own| own.as_str().into())).collect()
}

/// Each hash that a new version of a file outdates, with what takes its place.
pub fn outdated(old: &[u8], new: &[u8]) -> Vec<(String, String)> {
    let (then, now) = (sealable(old), sealable(new));
    // Where a block was added or removed, it is not known which became which.
    let comparable = if then.len() == now.len() { then.len() } else { 1 };
    let changed = then.iter().zip(&now).take(comparable).filter(|(a, _)| !now.contains(a));
    changed.flat_map(|(a, b)| hashes(a).into_iter().zip(hashes(b))).collect()
}

/// `None` where it holds none of them.
pub fn renewed(bytes: &[u8], outdated: &[(String, String)]) -> Option<Vec<u8>> {
    let mut renewed = bytes.to_vec();
    for found in HASH.find_iter(bytes) {
        let rest = &bytes[found.start()..];
        if let Some((_, new)) = outdated.iter().find(|(old, _)| rest.starts_with(old.as_bytes())) {
            renewed[found.start()..][..new.len()].copy_from_slice(new.as_bytes());
        }
    }
    (renewed != bytes).then_some(renewed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_policys_hash_follows_its_inline_style_and_no_other_does() {
        let page = |css: &str| format!("<style>{css}\r\n</style><script>go()</script>");
        let policy = |css: &str| {
            format!("'{}' '{}'", hashes(format!("{css}\n").as_bytes())[0], hashes(b"go()")[2])
        };
        let outdated = outdated(page("a{}").as_bytes(), page("b{}").as_bytes());
        assert_eq!(renewed(policy("a{}").as_bytes(), &outdated).unwrap(), policy("b{}").as_bytes());
        assert_eq!(renewed(policy("c{}").as_bytes(), &outdated), None);
    }
}
