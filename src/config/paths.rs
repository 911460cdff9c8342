//! Paths and globs as the configuration writes them.

use anyhow::{Context, Result};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

/// A path with no `.` or doubled slash; `None` where it is absolute or has `..`.
pub fn relative_path(path: &str) -> Option<String> {
    let parts: Vec<_> = path.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    (!path.starts_with('/') && !parts.contains(&"..")).then(|| parts.join("/"))
}

/// `shop` as `/shop/`; `/` for an address, or a base that is relative.
pub fn base_path(base: &str) -> String {
    let path = relative_path(base.trim().trim_start_matches('/'))
        .filter(|path| !path.is_empty() && !path.contains(':'));
    path.map_or("/".into(), |path| format!("/{path}/"))
}

/// Globs in which `*` stays inside one folder and `**` does not.
pub fn globs<S: AsRef<str>>(patterns: &[S]) -> Result<GlobSet> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let pattern = pattern.as_ref();
        let relative = pattern.trim_start_matches("./").trim_start_matches('/');
        let glob = GlobBuilder::new(relative).literal_separator(true).build();
        set.add(glob.with_context(|| format!("`{pattern}` is not a valid glob"))?);
    }
    Ok(set.build()?)
}
