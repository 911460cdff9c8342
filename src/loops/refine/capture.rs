//! What was seen of a candidate: pictures for an agent, and a bundle on disk for a person.

use super::ConformanceResult;
use crate::agent::Shown;
use crate::engine::MeasuredTree;
use crate::model::text::words;
use crate::snapshot::Snapshot;
use crate::system::files::write_atomically;
use anyhow::Result;
use serde_json::json;
use std::path::Path;
use std::sync::Arc;

const MOST_PAGES: usize = 2;

/// The views of one page; or with none named, of the first pages that differ from the baseline.
pub fn views<'a>(
    state: &'a MeasuredTree,
    baseline: &MeasuredTree,
    page: Option<&str>,
) -> Vec<&'a Snapshot> {
    let all = || state.assessment.snapshots.iter().filter(|snapshot| !snapshot.view.is_check());
    let is_changed = |own: &&Arc<Snapshot>| {
        baseline
            .assessment
            .snapshots
            .iter()
            .all(|then| then.view != own.view || !then.loaded_the_same_as(own))
    };
    let mut pages: Vec<_> =
        all().filter(is_changed).map(|snapshot| snapshot.view.page.as_str()).collect();
    pages.dedup();
    pages.truncate(MOST_PAGES);
    pages.extend(
        all()
            .map(|snapshot| snapshot.view.page.as_str())
            .min_by_key(|page| page.trim_end_matches("index.html").len())
            .filter(|_| pages.is_empty()),
    );
    all()
        .filter(|snapshot| {
            page.map_or(pages.contains(&snapshot.view.page.as_str()), |page| {
                snapshot.view.page == page
            })
        })
        .map(|snapshot| &**snapshot)
        .collect()
}

pub fn pictures(views: &[&Snapshot]) -> Vec<Shown> {
    let tiles = |own: &&Snapshot| {
        Some(Shown::tiles(
            &format!("{} at {}", own.view.page, own.view.viewport),
            &own.page.picture()?,
        ))
    };
    views.iter().filter_map(tiles).flatten().collect()
}

pub fn write(
    folder: &Path,
    views: &[&Snapshot],
    diff: &str,
    conformance: &ConformanceResult,
) -> Result<()> {
    let mut screenshots = Vec::new();
    for (index, Snapshot { view, page, .. }) in views.iter().enumerate() {
        let file = format!("{}-{}-{}.png", index + 1, words(&view.page).join("-"), view.viewport);
        if let Some(bytes) = page.photo.as_ref().and_then(|photo| std::fs::read(photo).ok()) {
            write_atomically(&folder.join(&file), &bytes)?;
            screenshots.push(json!({"page": view.page, "viewport": view.viewport, "file": file}));
        }
    }
    write_atomically(&folder.join("changes.diff"), diff.as_bytes())?;
    let manifest = json!({"version": 1, "screenshots": screenshots, "conformance": conformance});
    write_atomically(
        &folder.join("capture.json"),
        format!("{:#}\n", crate::system::secrets::masked(&manifest)?).as_bytes(),
    )
}
