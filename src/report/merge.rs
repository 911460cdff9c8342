//! Joins the reviews of a site's shards into the one that a single run would have given.

use crate::model::{Blocker, Finding, Outcome, Status, Verdict};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A shard that is missing blocks the result. `Err` where the reports do not belong together.
pub fn shards(mut parts: Vec<Outcome>) -> Result<Outcome> {
    let stamps: Vec<_> =
        parts.iter().map(|part| part.shard.clone()).collect::<Option<_>>().context(
            "a report is not a shard's; make each with `review --shard I/N --format json`",
        )?;
    let first = stamps.first().context("there is no report to merge")?;
    let present: BTreeSet<_> = stamps.iter().map(|stamp| stamp.shard.index).collect();
    ensure!(
        stamps
            .iter()
            .all(|stamp| (stamp.shard.count, &stamp.input) == (first.shard.count, &first.input)),
        "the reports are of different trees, settings or numbers of shards; run them all again"
    );
    ensure!(present.len() == stamps.len(), "a shard is given twice");
    parts.sort_by_key(|part| part.shard.as_ref().map(|stamp| stamp.shard.index));
    let unbuilt = parts
        .iter()
        .find(|part| part.pages.is_empty())
        .and_then(|part| part.blocker.zip(part.reason.clone()));
    let mut whole = joined(
        parts,
        stamps.iter().map(|stamp| &stamp.site).max_by_key(|site| site.len()).unwrap_or(&first.site),
    );
    let missing: Vec<_> = (1..=first.shard.count)
        .filter(|index| !present.contains(index))
        .map(|index| index.to_string())
        .collect();
    if !missing.is_empty() {
        whole.block(
            Blocker::NotMeasured,
            format!(
                "Of {} shards, these are missing: {}. Their pages were not seen",
                first.shard.count,
                missing.join(", ")
            ),
        );
        let unseen =
            first.site.iter().filter(|page| whole.pages.iter().all(|seen| seen.path != **page));
        let unseen: Vec<_> = unseen
            .map(|page| crate::model::PageResult {
                path: page.clone(),
                measured: false,
                reason: Some("its shard is missing".into()),
                is_check: false,
                found_by: None,
            })
            .collect();
        whole.pages.extend(unseen);
    } else if let Some((blocker, reason)) = unbuilt {
        whole.block(blocker, reason);
    }
    Ok(whole)
}

/// The pages on which a review found failures that count.
pub fn failing_pages(review: &Outcome) -> BTreeSet<String> {
    let occurrences = review.open(Verdict::Fail).flat_map(|finding| &finding.occurrences);
    occurrences
        .filter(|own| own.new && !own.view.is_check())
        .map(|own| own.view.page().clone())
        .collect()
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
        seconds: review.seconds,
        ..run
    }
}

fn joined(parts: Vec<Outcome>, site: &[String]) -> Outcome {
    let places: HashMap<_, _> =
        site.iter().enumerate().map(|(index, page)| (page.as_str(), index)).collect();
    let place = |page: &str| places.get(page).copied().unwrap_or(usize::MAX);
    let (seconds, mut pages, mut notes, mut groups) = (
        parts.iter().map(|part| part.seconds).max(),
        Vec::new(),
        Vec::new(),
        BTreeMap::<_, Vec<Finding>>::new(),
    );
    let unused_waivers: Vec<_> =
        parts.iter().flat_map(|part| part.unused_waivers.clone()).collect();
    // A waiver is unused only if no shard used it.
    let holds = |note: &String| {
        !unused_waivers.contains(note)
            || parts.iter().all(|part| part.pages.is_empty() || part.notes.contains(note))
    };
    for part in &parts {
        notes.extend(
            part.notes
                .iter()
                .filter(|note| holds(note) && !notes.contains(*note))
                .cloned()
                .collect::<Vec<_>>(),
        );
        pages.extend_from_slice(&part.pages);
        part.findings.iter().for_each(|finding| {
            groups.entry(finding.id.clone()).or_default().push(finding.clone())
        });
    }
    pages.sort_by_key(|page| place(&page.path));
    let one = |group: Vec<Finding>| {
        let mut occurrences: Vec<_> =
            group.iter().flat_map(|finding| finding.occurrences.clone()).collect();
        occurrences.sort_by_key(|own| place(own.view.page()));
        let urgency = |finding: &Finding| {
            (
                !finding.new,
                (finding.measured.unwrap_or(0.0) * 1e6) as i64,
                finding.example().map(|own| place(own.view.page())),
            )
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
        unopened,
        seconds: seconds.unwrap_or(0),
        ..Outcome::reviewed(pages, findings)
    }
}
