//! Lets visitors zoom, by taking the limits out of the viewport `<meta>`.

use super::proposal::written_tag;
use super::{Fix, Situation};
use crate::assessment::Fault;
use crate::model::Edit;
use crate::model::text::pattern;
use regex::Regex;
use std::sync::LazyLock;

pub fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    if situation.assessment.scripts_of(&faults[0].observation).iter().any(|own| own.follows_pinches)
    {
        return Err("A script follows pinches, which would then zoom the page too. Give its element `touch-action: none`, and take the lock out.".into());
    }
    let tag = written_tag(faults[0])?;
    let edit = || {
        let range = tag.attribute("content")?.value.clone()?;
        let (kept, removed) = without_limits(&tag.written("content")?)?;
        let is_wider = faults.iter().any(|own| own.observation.page.is_wider);
        let kept = if is_wider { with_floor(kept, &removed) } else { kept };
        let file = tag.document.source.as_deref()?;
        Some((Edit::replace(file, range, kept), removed))
    };
    let (edit, removed) = edit().ok_or("A script sets the viewport's limits; change it there.")?;
    Ok(Fix::new(vec![edit], "Let visitors zoom", format!("Removed {removed} from the viewport")))
}

/// Browsers take a space for a comma too.
static LIMIT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b((?:user-scalable|maximum-scale)\s*=\s*[^\s,;]*)[\s,;]*"));

static LOCK: LazyLock<Regex> = LazyLock::new(|| pattern(r"user-scalable\s*=\s*(no|0)"));
static INITIAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"initial-scale\s*=\s*([\d.]+)"));

/// What stays, with its own separators, and what went.
fn without_limits(content: &str) -> Option<(String, String)> {
    let removed: Vec<_> = LIMIT.captures_iter(content).map(|own| own[1].to_owned()).collect();
    let kept = LIMIT.replace_all(content, "").trim_end_matches([' ', ',', ';']).to_owned();
    (!removed.is_empty()).then(|| (kept, removed.join(" and ")))
}

/// The lock also kept phones from shrinking a page to fit what reaches past its side.
fn with_floor(kept: String, removed: &str) -> String {
    let lower = format!("{kept} {removed}").to_ascii_lowercase();
    let is_needed = LOCK.is_match(&lower) && !lower.contains("minimum-scale");
    match INITIAL.captures(&lower).filter(|_| is_needed) {
        Some(scale) => format!("{kept}, minimum-scale={}", &scale[1]),
        None => kept,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_floor_is_added_only_where_the_lock_was_one() {
        let floor = |removed| super::with_floor("initial-scale=1".into(), removed);
        assert_eq!(floor("user-scalable=no"), "initial-scale=1, minimum-scale=1");
        assert_eq!(floor("maximum-scale=1 and user-scalable=yes"), "initial-scale=1");
    }

    #[test]
    fn only_the_limits_go() {
        let content = "user-scalable=no, width=device-width,initial-scale=1, Maximum-Scale = 1.0";
        let (kept, removed) = super::without_limits(content).unwrap();
        assert_eq!(kept, "width=device-width,initial-scale=1");
        assert_eq!(removed, "user-scalable=no and Maximum-Scale = 1.0");
    }
}
