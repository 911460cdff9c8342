//! Lets visitors zoom, by taking the limits out of the viewport `<meta>`.

use super::proposal::written_tag;
use super::{Fix, Situation};
use crate::assessment::Fault;
use crate::model::Edit;
use crate::model::text::pattern;
use regex::Regex;
use std::sync::LazyLock;

pub fn fix(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    let tag = written_tag(faults[0])?;
    let edit = || {
        let range = tag.attribute("content")?.value.clone()?;
        let (kept, removed) = without_limits(&tag.written("content")?)?;
        let file = tag.document.source.as_deref()?;
        Some((Edit::replace(file, range, kept), removed))
    };
    let (edit, removed) = edit().ok_or("A script sets the viewport's limits; change it there.")?;
    Ok(Fix::new(vec![edit], "Let visitors zoom", format!("Removed {removed} from the viewport")))
}

/// Browsers take a space for a comma too.
static LIMIT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b((?:user-scalable|maximum-scale)\s*=\s*[^\s,;]*)[\s,;]*"));

/// What stays, with its own separators, and what went.
fn without_limits(content: &str) -> Option<(String, String)> {
    let removed: Vec<_> = LIMIT.captures_iter(content).map(|own| own[1].to_owned()).collect();
    let kept = LIMIT.replace_all(content, "").trim_end_matches([' ', ',', ';']).to_owned();
    (!removed.is_empty()).then(|| (kept, removed.join(" and ")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_limits_go() {
        let content = "user-scalable=no, width=device-width,initial-scale=1, Maximum-Scale = 1.0";
        let (kept, removed) = super::without_limits(content).unwrap();
        assert_eq!(kept, "width=device-width,initial-scale=1");
        assert_eq!(removed, "user-scalable=no and Maximum-Scale = 1.0");
    }
}
