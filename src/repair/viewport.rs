//! Lets visitors zoom, by taking the limits out of the viewport `<meta>`.

use super::proposal::written_tag;
use super::{Fix, Situation};
use crate::assessment::Fault;
use crate::model::Edit;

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

/// What stays, with its own separators, and what went.
fn without_limits(content: &str) -> Option<(String, String)> {
    let separators = [',', ';'];
    let (removed, kept): (Vec<_>, Vec<_>) = content.split_inclusive(separators).partition(|part| {
        let key = part.split('=').next().unwrap_or_default();
        let limits = ["user-scalable", "maximum-scale"];
        limits.contains(&key.trim().to_ascii_lowercase().as_str())
    });
    let bare = |text: &str| text.trim().trim_end_matches(separators).to_owned();
    let removed: Vec<_> = removed.into_iter().map(bare).collect();
    (!removed.is_empty()).then(|| (bare(&kept.concat()), removed.join(" and ")))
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
