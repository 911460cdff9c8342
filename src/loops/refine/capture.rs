//! What was seen of a candidate: pictures for an agent, and a bundle on disk for a person.

use super::ConformanceResult;
use crate::agent::Shown;
use crate::assessment::MeasuredTree;
use crate::model::text::words;
use crate::observation::Observation;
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
) -> Vec<&'a Observation> {
    let all =
        || state.assessment.observations.iter().filter(|observation| !observation.view.is_check());
    let is_changed = |own: &&Arc<Observation>| {
        baseline
            .assessment
            .observations
            .iter()
            .all(|then| then.view != own.view || !then.loaded_the_same_as(own))
    };
    let mut pages: Vec<_> =
        all().filter(is_changed).map(|observation| observation.view.page().as_str()).collect();
    pages.dedup();
    pages.truncate(MOST_PAGES);
    pages.extend(
        all()
            .map(|observation| observation.view.page().as_str())
            .min_by_key(|page| page.trim_end_matches("index.html").len())
            .filter(|_| pages.is_empty()),
    );
    all()
        .filter(|observation| {
            page.map_or(pages.contains(&observation.view.page().as_str()), |page| {
                *observation.view.page() == page
            })
        })
        .map(|observation| &**observation)
        .collect()
}

pub fn pictures(views: &[&Observation]) -> Vec<Shown> {
    let tiles = |own: &&Observation| {
        Some(Shown::tiles(
            &format!("{} at {}", own.view.page(), own.view.viewport()),
            &own.picture()?,
        ))
    };
    views.iter().filter_map(tiles).flatten().collect()
}

pub fn write(
    folder: &Path,
    views: &[&Observation],
    diff: &str,
    conformance: &ConformanceResult,
) -> Result<()> {
    let mut screenshots = Vec::new();
    for (index, observation) in views.iter().enumerate() {
        let view = &observation.view;
        let file =
            format!("{}-{}-{}.png", index + 1, words(view.page()).join("-"), view.viewport());
        if let Some(bytes) = observation.png() {
            write_atomically(&folder.join(&file), &bytes)?;
            screenshots
                .push(json!({"page": view.page(), "viewport": view.viewport(), "file": file}));
        }
    }
    write_atomically(&folder.join("changes.diff"), diff.as_bytes())?;
    let manifest = json!({"version": 1, "screenshots": screenshots, "conformance": conformance});
    write_atomically(
        &folder.join("capture.json"),
        format!("{:#}\n", crate::system::secrets::masked(&manifest)?).as_bytes(),
    )
}
