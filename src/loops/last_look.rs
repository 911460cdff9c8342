//! The last render, as a visitor's browser gets the site: with no stamps, and with its policies and hashes enforced.

use crate::assessment::MeasuredTree;
use crate::engine::Engine;
use crate::model::{Verdict, View};
use crate::proof::matching;
use crate::system::progress;
use anyhow::Result;

/// Says how the site differs from what was proved, if it does so twice and did not before the fixes.
pub async fn difference(
    engine: &mut Engine<'_>,
    start: &MeasuredTree,
    proved: &MeasuredTree,
) -> Result<Option<String>> {
    progress::stage("QA: rendering without stamps");
    let mut found = differences(engine, proved, Some(start)).await?;
    if !found.is_empty() {
        // The further looks only confirm or excuse, so they need no other state.
        if let Some(views) = found.iter().map(|own| own.view.as_ref()).collect::<Option<Vec<_>>>() {
            let all = start.assessment.observations.iter();
            engine.keep_states(all.filter(|own| views.contains(&&own.view)));
        }
        // A policy may refuse something of the site's own, whatever the fixes.
        let old = differences(engine, start, None).await?;
        found.retain(|own| !own.is_among(&old) || own.view.is_none());
    }
    if !found.is_empty() {
        let again = differences(engine, proved, Some(start)).await?;
        found.retain(|own| own.view.is_none() || own.is_among(&again));
        found.truncate(again.len());
    }
    Ok(found.into_iter().next().map(|own| own.what))
}

struct Difference {
    what: String,
    /// `None` where the look itself failed, which nothing excuses.
    view: Option<View>,
}

impl Difference {
    fn is_among(&self, others: &[Self]) -> bool {
        others.iter().any(|own| own.what == self.what)
    }
}

/// Views that load nothing else than they do in `unchanged` are not rendered.
async fn differences(
    engine: &mut Engine<'_>,
    stamped: &MeasuredTree,
    unchanged: Option<&MeasuredTree>,
) -> Result<Vec<Difference>> {
    let failed = |what| Difference { what, view: None };
    let mut plain =
        match engine.measure_plain(&stamped.tree, unchanged.map(|own| &own.assessment)).await? {
            Ok(plain) => plain,
            Err(log) => return Ok(vec![failed(log)]),
        };
    let arisen = matching::inherit(&mut plain.assessment, &stamped.assessment);
    let faults = arisen
        .into_iter()
        .map(|index| &plain.assessment.faults[index])
        .filter(|own| own.result == Verdict::Fail);
    let mut found: Vec<_> = faults
        .map(|own| {
            let what = format!(
                "{} fails at {} on {}",
                own.sighting.rule,
                own.sighting.element.selector,
                own.view().page()
            );
            (what, own.view())
        })
        .collect();
    let mut unseen = Vec::new();
    for now in &plain.assessment.observations {
        let Some(then) =
            stamped.assessment.observation(&now.view).filter(|own| own.failure.is_none())
        else {
            continue;
        };
        let page = now.view.page();
        unseen.extend(
            now.failure.as_ref().map(|why| failed(format!("{page} could not be measured: {why}"))),
        );
        found.extend(
            now.troubles
                .iter()
                .filter(|own| !then.troubles.contains(own))
                .map(|own| (format!("it {own} on {page}"), &now.view)),
        );
    }
    Ok(unseen
        .into_iter()
        .chain(found.into_iter().map(|(what, view)| Difference { what, view: Some(view.clone()) }))
        .collect())
}
