//! Joins the reviews of a site's shards into the one that a single run would have given.

use crate::model::{Blocker, Finding, Gap, Outcome, PageResult, State, Status, Verdict};
use crate::source::Kind;
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A shard that is missing blocks the result. `Err` where the reports do not belong together.
pub fn shards(mut parts: Vec<Outcome>) -> Result<Outcome> {
    let stamps: Option<Vec<_>> = parts.iter().map(|part| part.shard.clone()).collect();
    let stamps = stamps
        .context("a report is not a shard's; make each with `review --shard I/N --format json`")?;
    let first = stamps.first().context("there is no report to merge")?;
    let present: BTreeSet<_> = stamps.iter().map(|stamp| stamp.shard.index).collect();
    let count = first.shard.count;
    ensure!(
        stamps.iter().all(|stamp| stamp.shard.count == count && stamp.input == first.input),
        "the reports are of different trees, settings or numbers of shards; run them all again"
    );
    // One that could not build or sign in has made no deal, and blocks the result anyway.
    let has_dealt =
        |at: &usize| stamps[*at].deal.is_some() || parts[*at].pages.iter().any(|own| own.measured);
    let deals: BTreeSet<_> =
        (0..parts.len()).filter(has_dealt).map(|at| &stamps[at].deal).collect();
    ensure!(
        deals.len() <= 1,
        "the shards dealt the pages differently, so some may have gone to none; run them all with one release, on a build that gives the same pages each time"
    );
    ensure!(present.len() == stamps.len(), "a shard is given twice");
    parts.sort_by_key(|part| part.shard.as_ref().map(|stamp| stamp.shard.index));
    let unbuilt = parts.iter().find(|part| part.pages.is_empty());
    let unbuilt = unbuilt.and_then(|part| part.blocker.zip(part.reason.clone()));
    let longest = stamps.iter().map(|stamp| &stamp.site).max_by_key(|site| site.len());
    drop_what_one_saw(&mut parts);
    let mut whole = joined(parts, longest.unwrap_or(&first.site));
    let missing = (1..=count).filter(|index| !present.contains(index));
    let missing = missing.map(|index| index.to_string()).collect::<Vec<_>>().join(", ");
    if !missing.is_empty() {
        let reason =
            format!("Of {count} shards, these are missing: {missing}. Their pages were not seen");
        whole.block(Blocker::NotMeasured, reason);
        let mut unseen = first.site.clone();
        unseen.retain(|page| whole.pages.iter().all(|seen| seen.path != *page));
        whole.pages.extend(unseen.into_iter().map(|path| {
            let reason = Some("its shard is missing".into());
            PageResult { path, measured: false, reason, is_check: false, found_by: None }
        }));
    } else if let Some((blocker, reason)) = unbuilt {
        whole.block(blocker, reason);
    }
    Ok(whole)
}

/// A template's changed markup was seen if any shard saw it. A page's own file is loaded by its shard alone.
fn drop_what_one_saw(parts: &mut [Outcome]) {
    let ids: Vec<BTreeSet<_>> =
        parts.iter().map(|part| part.findings.iter().map(|own| own.id.clone()).collect()).collect();
    let counting: Vec<_> = ids
        .iter()
        .zip(&*parts)
        .filter(|(_, part)| !part.pages.is_empty())
        .map(|own| own.0)
        .collect();
    let is_page = |finding: &Finding| {
        finding.location.as_ref().is_some_and(|at| Kind::of(&at.file) == Some(Kind::Html))
    };
    for part in parts {
        part.findings.retain(|own| {
            own.rule != Gap::Markup.rule()
                || is_page(own)
                || counting.iter().all(|ids| ids.contains(&own.id))
        });
    }
}

/// The pages on which a review found failures that count.
pub fn failing_pages(review: &Outcome) -> BTreeSet<String> {
    let occurrences = review.open(Verdict::Fail).flat_map(|finding| &finding.occurrences);
    let counted = occurrences.filter(|own| own.new && !own.view.is_check());
    counted.map(|own| own.view.page().clone()).collect()
}

/// A later run's outcome, with what a review says of the pages that the run did not render.
pub fn completed(run: Outcome, review: &Outcome) -> Outcome {
    let (mut rest, order) =
        (review.clone(), review.pages.iter().map(|page| page.path.clone()).collect::<Vec<_>>());
    let seen: BTreeSet<_> = run.pages.iter().map(|page| page.path.clone()).collect();
    rest.pages.retain(|page| !seen.contains(&page.path));
    rest.findings.retain_mut(|finding| {
        // A route that was not opened is on no page.
        if finding.occurrences.is_empty() {
            return true;
        }
        finding.occurrences.retain(|own| !seen.contains(own.view.page()));
        finding.new = finding.occurrences.iter().any(|own| own.new);
        !finding.occurrences.is_empty()
    });
    let whole = joined(vec![run.clone(), rest], &order);
    let verdict = if run.status == Status::Blocked { &run } else { &whole };
    let (status, blocker, reason) = (verdict.status, verdict.blocker, verdict.reason.clone());
    Outcome {
        status,
        blocker,
        reason,
        pages: whole.pages,
        findings: whole.findings,
        old_failures: whole.old_failures,
        notes: whole.notes,
        unopened: whole.unopened,
        states: whole.states,
        seconds: review.seconds,
        ..run
    }
}

fn joined(parts: Vec<Outcome>, site: &[String]) -> Outcome {
    let places: HashMap<_, _> =
        site.iter().enumerate().map(|(index, page)| (page.as_str(), index)).collect();
    let place = |page: &str| places.get(page).copied().unwrap_or(usize::MAX);
    let seconds = parts.iter().map(|part| part.seconds).max().unwrap_or(0);
    let (mut pages, mut notes) = (Vec::new(), Vec::new());
    let mut groups = BTreeMap::<_, Vec<Finding>>::new();
    let unused_waivers: Vec<_> =
        parts.iter().flat_map(|part| part.unused_waivers.clone()).collect();
    // A waiver is unused only if no shard used it.
    let holds = |note: &String| {
        !unused_waivers.contains(note)
            || parts.iter().all(|part| part.pages.is_empty() || part.notes.contains(note))
    };
    for part in &parts {
        let mut further = part.notes.clone();
        further.retain(|note| holds(note) && !notes.contains(note));
        notes.extend(further);
        pages.extend_from_slice(&part.pages);
        part.findings.iter().for_each(|finding| {
            groups.entry(finding.id.clone()).or_default().push(finding.clone())
        });
    }
    pages.sort_by_key(|page| place(&page.path));
    let mut states: Vec<_> = parts.iter().flat_map(|part| part.states.clone()).collect();
    states.sort_by_key(|view| place(view.page()));
    let mut listed = std::collections::HashSet::new();
    states.retain(|view| listed.insert((view.state().cloned(), view.environment.clone())));
    // A pose adds to its state's id.
    let is_found = |state: &State| {
        states.iter().filter_map(|view| view.state()).any(|own| state.id.starts_with(&own.id))
    };
    let one = |group: Vec<Finding>| {
        let mut occurrences: Vec<_> =
            group.iter().flat_map(|finding| finding.occurrences.clone()).collect();
        // Each shard opens a shared control for itself.
        occurrences
            .sort_by_key(|own| (own.view.state().is_some_and(&is_found), place(own.view.page())));
        let mut told = std::collections::HashSet::new();
        occurrences.retain(|own| {
            own.view.state().filter(|state| is_found(state)).is_none_or(|state| {
                told.insert((state.clone(), own.view.environment.clone(), own.selector.clone()))
            })
        });
        let urgency = |finding: &Finding| {
            let measure = (finding.measured.unwrap_or(0.0) * 1e6) as i64;
            (!finding.new, measure, finding.example().map(|own| place(own.view.page())))
        };
        Some(Finding { occurrences, ..group.into_iter().min_by_key(urgency)? })
    };
    let mut findings: Vec<_> = groups.into_values().filter_map(one).collect();
    Finding::sort(&mut findings);
    let mut unopened: Vec<_> = parts.iter().flat_map(|part| part.unopened.clone()).collect();
    unopened.sort_by(|a, b| a.route.cmp(&b.route));
    unopened.dedup_by(|a, b| a.route == b.route);
    let folder = parts.iter().map(|part| part.folder.clone()).max().unwrap_or_default();
    Outcome {
        notes,
        unused_waivers,
        folder,
        states,
        unopened,
        seconds,
        ..Outcome::reviewed(pages, findings)
    }
}
