//! Report JSON, version 1. Fields may be added; none is ever renamed or dropped.

use crate::model::{Change, Finding, Outcome};
use serde_json::{Value, from_value, json};
use std::collections::BTreeSet;

pub fn render(outcome: &Outcome) -> String {
    let report = json!({
        "version": 1,
        "status": outcome.status,
        "reason": outcome.reason,
        "blocked_by": outcome.blocker,
        "iterations": outcome.iterations,
        "max_iterations": outcome.max_iterations,
        "duration_seconds": outcome.seconds,
        "branch": outcome.branch,
        "pages": outcome.pages.iter().filter(|page| !page.is_check).map(|page| {
            json!({"path": page.path, "measured": page.measured, "reason": page.reason, "found_by": page.found_by})
        }).collect::<Value>(),
        "states": outcome.states,
        "unopened": outcome.unopened,
        "checks": outcome.pages.iter().filter(|page| page.is_check).map(|check| {
            json!({"name": check.path, "measured": check.measured, "reason": check.reason})
        }).collect::<Value>(),
        "findings": outcome.findings.iter().map(finding).collect::<Value>(),
        "old_failures": outcome.old_failures,
        "resolved": outcome.resolved.iter().map(finding).collect::<Value>(),
        "changes": outcome.changes.iter().map(change).collect::<Value>(),
        "notes": outcome.notes,
        "unused_waivers": outcome.unused_waivers.iter().filter(|own| outcome.notes.contains(own)).collect::<BTreeSet<_>>(),
        "spent": outcome.spent,
        "shard": outcome.shard,
        "folder": outcome.folder,
    });
    format!("{report:#}\n")
}

/// A shard's report, as far as a review has fields.
pub fn read(bytes: &[u8]) -> anyhow::Result<Outcome> {
    let report: Value = serde_json::from_str(&crate::config::decode(bytes).unwrap_or_default())?;
    anyhow::ensure!(report["version"] == 1, "it is not a report of version 1");
    let check = |check: &Value| json!({"path": check["name"], "measured": check["measured"], "reason": check["reason"], "is_check": true});
    let list = |key: &str| report[key].as_array().into_iter().flatten();
    let pages = from_value(list("pages").cloned().chain(list("checks").map(check)).collect())?;
    let mut outcome = Outcome::reviewed(pages, from_value(report["findings"].clone())?);
    if let Some(blocker) = from_value(report["blocked_by"].clone())? {
        outcome.block(blocker, report["reason"].as_str().unwrap_or_default());
    }
    let notes: Vec<String> = from_value(report["notes"].clone())?;
    // A report from before the key has them among its notes alone.
    let migrated = || notes.iter().filter(|note| note.starts_with("Waiver ")).cloned().collect();
    Ok(Outcome {
        unused_waivers: from_value(report["unused_waivers"].clone()).unwrap_or_else(|_| migrated()),
        notes,
        shard: from_value(report["shard"].clone())?,
        unopened: from_value::<Option<_>>(report["unopened"].clone())?.unwrap_or_default(),
        states: from_value::<Option<_>>(report["states"].clone())?.unwrap_or_default(),
        folder: report["folder"].as_str().unwrap_or_default().to_owned(),
        seconds: report["duration_seconds"].as_u64().unwrap_or(0),
        ..outcome
    })
}

fn finding(finding: &Finding) -> Value {
    json!({
        "id": finding.id,
        "rule": finding.rule,
        "result": finding.result,
        "severity": finding.severity,
        "message": finding.message,
        "measured": finding.measured,
        "required": finding.required,
        "new": finding.new,
        "auto_fixable": finding.auto_fixable,
        "why": finding.why,
        "help_url": finding.help_url,
        "location": finding.location,
        "occurrences": finding.occurrences,
    })
}

fn change(change: &Change) -> Value {
    json!({
        "commit": change.commit,
        "iteration": change.iteration,
        "rule": change.rule,
        "finding": change.finding,
        "files": change.files,
        "description": change.description,
        "measured_before": change.measured_before,
        "measured_after": change.measured_after,
        "old_occurrences": change.old_occurrences,
        "safety": if change.needs_review { "needs-review" } else { "safe" },
        "author": if change.by_model { "model" } else { "rule" },
        "screen_reader": change.speech,
        "pictures": change.pictures.as_ref().map(|at| json!({"before": at.before, "after": at.after})),
    })
}
