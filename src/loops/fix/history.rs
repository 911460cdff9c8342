//! Turns what the loop kept into changes, commits and resolved findings.

use super::example::Example;
use super::session::{Kept, Step};
use crate::assessment::{Fault, MeasuredTree};
use crate::model::text::shorten;
use crate::model::{Change, Commit, Finding, Outcome, Patch, Suggestion};
use crate::repair::{Proposal, Redraws};
use crate::source::Tree;
use anyhow::Result;
use std::collections::{BTreeSet, HashMap, HashSet};

const MOST_EXAMPLES: usize = 4;

fn lineages(state: &MeasuredTree) -> HashMap<usize, &Fault> {
    state.assessment.faults.iter().map(|fault| (fault.lineage, fault)).collect()
}

pub fn step(
    iteration: u32,
    kept: &[Proposal],
    start: &MeasuredTree,
    before: &MeasuredTree,
    after: &MeasuredTree,
) -> Step {
    let (first, earlier, left) = (lineages(start), lineages(before), lineages(after));
    let groups = before.assessment.groups();
    let record = |proposal: &Proposal| {
        let fix = &proposal.fix;
        let targets = proposal.targets.iter().filter_map(|lineage| earlier.get(lineage));
        let measure = |fault: &&&Fault| fault.sighting.measured.unwrap_or(0.0);
        let worst = targets.clone().min_by(|a, b| measure(a).total_cmp(&measure(b)));
        let group = groups.get(proposal.finding.as_str()).into_iter().flatten();
        let old = group.filter(|fault| !fault.new && !left.contains_key(&fault.lineage));
        let old: HashSet<_> =
            old.map(|f| (f.view().page(), &f.sighting.element.selector)).collect();
        let origin = worst.and_then(|fault| first.get(&fault.lineage));
        let change = Change {
            commit: None,
            iteration,
            rule: proposal.rule.clone(),
            finding: origin.map_or(&proposal.finding, |fault| &fault.finding).clone(),
            files: changed_files(&before.tree, &fix.patch),
            description: fix.description.clone(),
            measured_before: worst.and_then(|fault| fault.sighting.measured),
            measured_after: worst.and_then(|fault| measured_after(fault, after)),
            old_occurrences: old.len(),
            suggestion: suggestion(&fix.patch, &before.tree),
            needs_review: fix.needs_review,
            by_model: fix.by_model,
            pictures: None,
            speech: None,
        };
        let only_recolors =
            !fix.recolors.is_empty() || worst.is_some_and(|fault| fault.text().is_some());
        let shown = worst.map(|worst| worst.lineage);
        let mut others: Vec<_> =
            targets.copied().filter(|own| Some(own.lineage) != shown).collect();
        // Those nearest the top are the likeliest to be in a picture, but a drawer's lie beside the page.
        others.sort_by_key(|fault| {
            (fault.sighting.element.area.left < 0.0, fault.sighting.element.area.top as u32)
        });
        Kept {
            subject: fix.subject.clone(),
            patch: fix.patch.clone(),
            change,
            example: worst.map(|fault| Example::of(fault)),
            further_examples: others.into_iter().take(MOST_EXAMPLES).map(Example::of).collect(),
            is_unseen: !only_recolors && fix.redraws == Redraws::Nothing && !fix.by_model,
            only_recolors,
        }
    };
    Step { fixes: kept.iter().map(record).collect() }
}

/// The same item's measure, or the same text's contrast, in the candidate.
fn measured_after(fault: &Fault, after: &MeasuredTree) -> Option<f64> {
    if let Some(item) = &fault.sighting.item {
        let mut items = after.assessment.observations.iter().flat_map(|own| &own.items);
        return items.find(|other| other.id == item.id)?.measured;
    }
    let (index, label) = (fault.sighting.text?, &fault.text()?.label);
    let twins_before = fault.observation.page.texts[..index].iter().filter(|t| t.label == *label);
    let observation = after.assessment.observation(&fault.observation.view)?;
    let text =
        observation.page.texts.iter().filter(|t| t.label == *label).nth(twins_before.count())?;
    Some((f64::from(text.contrast()?) * 100.0).floor() / 100.0)
}

/// With those whose hashes it brings up to date.
fn changed_files(tree: &Tree, patch: &Patch) -> Vec<String> {
    let changed = |patched: Tree| patched.changes_since(tree).map(|own| own.0.to_owned()).collect();
    tree.patched(patch).map_or_else(|_| patch.files(), changed)
}

/// The fix as whole lines, where it lies in one place that is still as the run found it.
fn suggestion(patch: &Patch, tree: &Tree) -> Option<Suggestion> {
    let [file] = &changed_files(tree, patch)[..] else { return None };
    let (bytes, original) = (tree.read(file)?, tree.read_original(file)?);
    let from = patch.0.iter().map(|edit| edit.range.start).min()?;
    let to = patch.0.iter().map(|edit| edit.range.end).max()?;
    let is_end = |byte: &u8| *byte == b'\n';
    let start = bytes[..from].iter().rposition(is_end).map_or(0, |at| at + 1);
    let end = bytes[to..].iter().position(is_end).map_or(bytes.len(), |at| to + at);
    let skipped = bytes[..start].iter().filter(|byte| is_end(byte)).count();
    let lines: Vec<_> = bytes[start..end].split(is_end).collect();
    if !original.split(is_end).skip(skipped).take(lines.len()).eq(lines.iter().copied()) {
        return None;
    }
    let patched = patch.apply_to(file, &bytes)?.bytes;
    // Taken without the hash that goes with it, it would do harm.
    (*tree.patched(patch).ok()?.read(file)? == *patched).then_some(())?;
    let text = std::str::from_utf8(&patched[start..patched.len() - (bytes.len() - end)]).ok()?;
    (text.len() <= Suggestion::LONGEST).then(|| Suggestion {
        file: file.clone(),
        first_line: skipped as u32 + 1,
        last_line: (skipped + lines.len()) as u32,
        text: text.replace('\r', ""),
    })
}

/// One commit for each subject of each iteration, with the tree that it leaves.
pub fn commits(start: &Tree, steps: &[Step]) -> Result<Vec<(Commit, Tree)>> {
    let (mut commits, mut previous, mut number) = (Vec::new(), start.clone(), 0);
    for step in steps {
        let base = previous.clone();
        let mut done = 0;
        for family in step.fixes.chunk_by(|a, b| a.subject == b.subject) {
            done += family.len();
            let tree =
                base.patched(&Patch::join(step.fixes[..done].iter().map(|kept| &kept.patch)))?;
            let touched: BTreeSet<_> = family.iter().flat_map(|kept| &kept.change.files).collect();
            let changed = touched.into_iter().filter(|file| tree.read(file) != previous.read(file));
            let commit = Commit {
                message: message(family),
                files: changed.filter_map(|file| Some((file.clone(), tree.read(file)?))).collect(),
                changes: (number..number + family.len()).collect(),
            };
            commits.push((commit, tree.clone()));
            (previous, number) = (tree, number + family.len());
        }
    }
    Ok(commits)
}

fn message(family: &[Kept]) -> String {
    let line = |kept: &Kept| {
        let change = &kept.change;
        let place = match (&change.suggestion, &change.files[..]) {
            (Some(at), _) => format!("{}:{}: ", at.file, at.first_line),
            (None, [file]) => format!("{file}: "),
            _ => String::new(),
        };
        let measured = change.measures().map(|measures| format!(" ({measures})"));
        let review = change.caveat();
        let line = format!("{place}{}{}{review}", change.description, measured.unwrap_or_default());
        format!("- {}\n", crate::model::text::one_line(&line))
    };
    let mut lines: Vec<_> = family.iter().map(line).collect();
    lines.dedup();
    format!("{}\n\n{}", shorten(&family[0].subject, 72), lines.concat())
}

/// The starting tree's failures that are gone: wholly, or as far as they were new.
pub fn resolved(start: &MeasuredTree, end: &MeasuredTree) -> Vec<Finding> {
    let left = lineages(end);
    let groups = start.assessment.groups();
    let mut findings = start.assessment.findings();
    findings.retain(|finding| {
        let mut counted = groups[finding.id.as_str()].iter().filter(|f| f.new || !finding.new);
        counted.all(|fault| fault.is_to_be_fixed && !left.contains_key(&fault.lineage))
    });
    for finding in &mut findings {
        finding.auto_fixable = true;
    }
    findings
}

/// The starting tree's findings, each with the reason given for what is left of it.
pub fn at_start(start: &MeasuredTree, end: &MeasuredTree, outcome: &Outcome) -> Vec<Finding> {
    let left = lineages(end);
    let groups = start.assessment.groups();
    let remaining: HashMap<_, _> = outcome.findings.iter().map(|f| (&f.id, f)).collect();
    let mut findings = start.assessment.findings();
    for finding in &mut findings {
        let mut counted = groups[finding.id.as_str()].iter().filter(|f| f.new || !finding.new);
        let rest = counted.find_map(|fault| remaining.get(&left.get(&fault.lineage)?.finding));
        finding.auto_fixable = rest.is_none_or(|rest| rest.auto_fixable);
        finding.why = rest.and_then(|rest| rest.why.clone());
    }
    findings
}
