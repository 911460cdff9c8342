//! The design documents of a pull request: validate each that it changes, review each once, and add that to the report.

use super::examine::{Examined, Subject};
use super::job::Job;
use crate::agent::Agents;
use crate::config::{decode, globs};
use crate::doc_review::{self, Gravity, Remark, Round, Verb};
use crate::model::text::{capitalize, name_of};
use crate::model::{
    Blocker, Change, Commit, Finding, Location, Outcome, Severity, Status, Verdict, digest,
    fingerprint,
};
use crate::report::escape;
use crate::source::Tree;
use crate::system::process::Confinement;
use anyhow::Result;
use std::collections::BTreeMap;
use tokio::time::Instant;

const MOST_DOCUMENTS: usize = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum DocumentOrder {
    /// Review only what has had no round.
    #[default]
    Usual,
    NewRound,
    /// The reply, and whose it is.
    Resolve(String, String),
}

/// What the documents add to a run.
#[derive(Default)]
pub struct Dossier {
    findings: Vec<Finding>,
    notes: Vec<String>,
    commits: Vec<(Commit, Change)>,
}

/// `Ok(Err)` is the answer to a reply that was not applied. `None` where the pull request changes no design document.
pub async fn attend(
    job: &Job,
    subject: &Subject<'_>,
    asked: &DocumentOrder,
    rounds: &mut BTreeMap<String, Round>,
) -> Result<Result<Option<Dossier>, String>> {
    let (sources, config) = (subject.sources, &subject.settings.config);
    let globs = globs(&config.design_docs)?;
    let mut paths: Vec<_> = subject.diff.0.keys().collect();
    paths.retain(|path| globs.is_match(path) && sources.repo.file_at(subject.head, path).is_some());
    anyhow::ensure!(
        paths.len() <= MOST_DOCUMENTS,
        "the pull request changes more than {MOST_DOCUMENTS} design documents; split it"
    );
    rounds.retain(|path, _| paths.contains(&path) && *asked != DocumentOrder::NewRound);
    if paths.is_empty() {
        return Ok(if *asked == DocumentOrder::Usual {
            Ok(None)
        } else {
            Err("This pull request changes no file that `design_docs` names.".into())
        });
    }
    let checkout = sources.checkout(subject.head, subject.is_fork).await?;
    let (tree, _shield) = (&checkout.tree, job.shield());
    sources.trust_scripts(tree, config)?;
    let deadline = Instant::now() + config.time_budget();
    let agents = Agents::new(config, Confinement::unprivileged(), deadline);
    let validates = config.validate_design_docs;
    if let DocumentOrder::Resolve(reply, by) = asked {
        let earlier = Vec::from_iter(rounds.values().cloned());
        match doc_review::resolve(&agents, tree, &earlier, (reply, by), validates).await {
            Ok(settled) => rounds.extend(settled.into_iter().map(|own| (own.path.clone(), own))),
            Err(why) => {
                let lines: String =
                    why.lines().map(|line| format!("\n{}", escape::text(line))).collect();
                return Ok(Err(format!("Nothing was applied.{lines}")));
            }
        }
    }
    let role = sources.repo.file_at(sources.base_tip()?, doc_review::ROLE_FILE);
    let role = role.and_then(|bytes| decode(&bytes));
    let mut dossier = Dossier::default();
    for path in paths {
        let errors = match doc_review::text_of(path, &tree.read(path).unwrap_or_default()) {
            Ok(text) if validates && !path.ends_with("overview.md") => doc_review::validate(&text),
            Ok(_) => Vec::new(),
            Err(error) => vec![(1, error.to_string())],
        };
        if errors.is_empty() && !rounds.contains_key(path) {
            let remarks = rounds.values().flat_map(|round| &round.findings);
            let first = remarks.map(|remark| remark.number).max().unwrap_or(0) + 1;
            let round = doc_review::review(&agents, tree, path, role.as_deref(), first).await?;
            rounds.insert(path.clone(), round);
        }
        dossier.findings.extend(errors.into_iter().map(|(line, message)| {
            let at = Location::new(path, line);
            finding("doc-review/shape", [path, &message], at, capitalize(&message))
        }));
        rounds.get(path).map(|round| dossier.add(round, tree, subject)).transpose()?;
    }
    let spent = agents.spent().filter(|spent| spent.calls > 0);
    dossier.notes.extend(spent.map(|spent| format!("For the documents: {spent}")));
    Ok(Ok(Some(dossier)))
}

fn finding(rule: &str, identity: [&String; 2], location: Location, message: String) -> Finding {
    Finding {
        former_ids: Vec::new(),
        id: fingerprint(identity),
        rule: rule.into(),
        result: Verdict::Fail,
        severity: Severity::Serious,
        message,
        measured: None,
        required: None,
        new: true,
        auto_fixable: false,
        location: Some(location),
        occurrences: Vec::new(),
        why: None,
        help_url: None,
        excerpt: None,
    }
}

impl Dossier {
    fn add(&mut self, round: &Round, tree: &Tree, subject: &Subject) -> Result<()> {
        let path = &round.path;
        let is_current = tree.read(path).is_some_and(|bytes| digest(&bytes) == round.hash);
        let first_changed =
            subject.diff.0.get(path).and_then(|file| file.added.first().copied()).unwrap_or(1);
        let open = |remark: &Remark| {
            let Remark { number, location, .. } = remark;
            let (gravity, issue) = (name_of(remark.severity), remark.issue.trim_end_matches('.'));
            let message = format!("{number}. {gravity} | {location} | {issue}");
            let severity = match remark.severity {
                Gravity::Blocker => Severity::Critical,
                Gravity::Major => Severity::Serious,
                Gravity::Minor => Severity::Minor,
            };
            let at = Location::new(path, remark.line.unwrap_or(first_changed));
            Finding {
                severity,
                why: Some(remark.recommendation.clone()),
                ..finding("doc-review", [&round.hash, &message], at, message.clone())
            }
        };
        self.findings.extend(round.open().map(open));
        self.notes.extend(round.account());
        if round.reviewer.is_none() {
            let at = Location::new(path, first_changed);
            let message = "No independent review was to be had".into();
            let unavailable =
                finding("doc-review/unavailable", [path, &String::new()], at, message);
            self.findings.push(Finding { result: Verdict::CannotVerify, ..unavailable });
        }
        if !is_current && round.open().next().is_some() {
            self.notes.push(format!("{path} has changed since its review. Comment `/design-loop doc-review` for a new round."));
        } else if is_current && let Some(bytes) = tree.patched(&round.edits)?.edited().get(path) {
            let description = if round.reviewer.is_some() {
                "Applied the dispositions of the review"
            } else {
                "Recorded that no review was available"
            };
            let mut dispositions = round.findings.iter().flat_map(|remark| &remark.disposition);
            let change = Change {
                rule: "doc-review".into(),
                finding: round.hash.clone(),
                files: vec![path.clone()],
                description: description.into(),
                iteration: 1,
                needs_review: true,
                by_model: dispositions.any(|own| own.verb == Verb::Fix),
                ..Change::default()
            };
            let commit = Commit {
                message: format!("Settle the review of {path}\n\n{}\n", round.account().join("\n")),
                files: [(path.clone(), bytes.clone())].into(),
                changes: Vec::new(),
            };
            self.commits.push((commit, change));
        }
        Ok(())
    }

    pub fn join(self, pages: Option<Examined>) -> Examined {
        let mut examined =
            pages.unwrap_or_else(|| Examined::of(Outcome::reviewed(Vec::new(), Vec::new())));
        let (finished, status) = (&mut examined.finished, Status::of(&self.findings));
        for (commit, change) in self.commits {
            let changes = vec![finished.outcome.changes.len()];
            finished.commits.push(Commit { changes, ..commit });
            finished.outcome.changes.push(change);
        }
        if !self.findings.is_empty() && finished.outcome.blocker.is_none() {
            finished.outcome.block(Blocker::DocReview, "A design document waits for a person");
        }
        examined.head_status = examined.head_status.max(status);
        finished.outcome.notes.extend(self.notes);
        finished.at_start.extend_from_slice(&self.findings);
        finished.outcome.findings.extend(self.findings);
        examined
    }
}
