//! What was seen of a candidate: the views for an agent, and a bundle on disk for a person.

use super::ConformanceResult;
use crate::assessment::MeasuredTree;
use crate::model::text::words;
use crate::observation::Observation;
use crate::system::files::write_atomically;
use crate::system::secrets::masked;
use anyhow::Result;
use serde_json::json;
use std::path::Path;

const MOST_PAGES: usize = 2;
const MOST_STATES: usize = 4;

/// The views of one page; or with none named, of the first pages that differ from the baseline.
pub fn views<'a>(
    state: &'a MeasuredTree,
    baseline: &MeasuredTree,
    page: Option<&str>,
) -> Vec<&'a Observation> {
    let all = state.assessment.observations.iter().map(|own| &**own);
    let states = all.clone().filter(|own| own.view.state().is_some() && differs(own, baseline));
    let all = all.filter(|own| !own.view.is_check() && own.view.state().is_none());
    let earlier = &baseline.assessment.observations;
    let changed = all.clone().filter(|own| {
        earlier.iter().all(|then| then.view != own.view || !then.loaded_the_same_as(own))
    });
    let mut pages: Vec<_> = changed.map(|own| own.view.page()).collect();
    pages.dedup();
    pages.truncate(MOST_PAGES);
    if pages.is_empty() {
        let paths = all.clone().map(|own| own.view.page());
        pages.extend(paths.min_by_key(|page| page.trim_end_matches("index.html").len()));
    }
    let is_wanted = |own: &String| page.map_or(pages.contains(&own), |page| own == page);
    let states = states.filter(|own| is_wanted(own.view.page())).take(MOST_STATES);
    all.filter(|own| is_wanted(own.view.page())).chain(states).collect()
}

/// Whether a state is new, or says or is coloured otherwise than it was.
fn differs(now: &Observation, baseline: &MeasuredTree) -> bool {
    let looks = |own: &Observation| {
        Vec::from_iter(
            own.page
                .texts
                .iter()
                .map(|text| format!("{:?}", (&text.label, text.color, &text.backgrounds))),
        )
    };
    baseline.assessment.observation(&now.view).is_none_or(|then| looks(then) != looks(now))
}

pub fn write(
    folder: &Path,
    views: &[&Observation],
    diff: &str,
    conformance: &ConformanceResult,
) -> Result<()> {
    let mut screenshots = Vec::new();
    for (index, observation) in views.iter().enumerate() {
        let (page, viewport) = (observation.view.page(), observation.view.viewport());
        let file = format!("{}-{}-{viewport}.png", index + 1, words(page).join("-"));
        if let Some(bytes) = observation.png() {
            write_atomically(&folder.join(&file), &bytes)?;
            screenshots.push(json!({"page": page, "viewport": viewport, "state": observation.view.state(), "file": file}));
        }
    }
    write_atomically(&folder.join("changes.diff"), diff.as_bytes())?;
    let manifest = json!({"version": 1, "screenshots": screenshots, "conformance": conformance});
    write_atomically(&folder.join("capture.json"), format!("{:#}\n", masked(&manifest)?).as_bytes())
}
