//! What a change introduced, in few words, for a coding agent.

use super::{spread, tally};
use crate::model::text::{count, one_line, shorten, some_of};
use crate::model::{Change, Finding, Outcome, Status};
use serde_json::{Value, json};

const MOST_FINDINGS: usize = 15;
const LONGEST_DIFF: usize = 3000;

/// The text, and the same as data. With a note it is no bare pass. `proved` are the edits that wait to be applied, and `diff` is all of them.
pub fn render(outcome: &Outcome, proved: &[Change], diff: &str) -> (String, Value) {
    let new: Vec<_> = outcome.findings.iter().filter(|own| own.new).collect();
    let fix_of = |finding: &Finding| proved.iter().find(|own| finding.answers_to(&own.finding));
    let status = outcome.status.max(if outcome.notes.is_empty() {
        Status::Pass
    } else {
        Status::PassWithWarnings
    });
    let pages = outcome.pages.iter().filter(|own| own.measured).count();
    let what = match (outcome.status, &outcome.reason) {
        (Status::Pass, _) => {
            format!("nothing new in the {} that the change reaches", count(pages, "page"))
        }
        (_, Some(reason)) => shorten(reason, 1500),
        _ => format!("the change brings {}", tally(outcome)),
    };
    let mut lines = vec![format!("{}: {what}.", status.name().to_uppercase())];
    lines.extend(outcome.notes.iter().map(|own| format!("Note: {own}")));
    for finding in new.iter().take(MOST_FINDINGS) {
        let example = finding.example().filter(|own| !own.view.is_check());
        let written = example.and_then(|own| own.location.as_ref());
        let place =
            finding.location.as_ref().or(written).map_or("(no line)".into(), ToString::to_string);
        lines.push(format!(
            "{place} {}: {} [id {}]",
            finding.rule,
            one_line(&finding.message),
            finding.id
        ));
        lines.extend(example.map(|own| {
            let line =
                written.filter(|own| own.to_string() != place).map(|own| format!(" ({own})"));
            let more = spread(finding).map(|own| format!(", {own}"));
            let selector = shorten(&one_line(&own.selector), 80);
            format!(
                "  at {selector} on {}{}{}",
                own.view.page_in_words(),
                line.unwrap_or_default(),
                more.unwrap_or_default()
            )
        }));
        let fix = fix_of(finding).map(|own| {
            format!("Proved: {}, in {}{}", own.description, some_of(&own.files, 4), own.caveat())
        });
        lines.extend(
            fix.or(finding.why.clone()).map(|own| format!("  {}", shorten(&one_line(&own), 300))),
        );
    }
    lines
        .extend((new.len() > MOST_FINDINGS).then(|| {
            format!("And {} more; `review_design` lists all.", new.len() - MOST_FINDINGS)
        }));
    lines.extend((!proved.is_empty()).then(|| {
        format!(
            "Call apply_fixes to write these edits:\n{}",
            shorten(diff.trim_end(), LONGEST_DIFF)
        )
    }));
    let entry = |own: &&Finding| {
        let fix = fix_of(own).map(|fix| json!({"description": fix.description, "needs_review": fix.needs_review, "edit": fix.suggestion}));
        json!({"id": own.id, "rule": own.rule, "result": own.result, "message": own.message, "location": own.location, "fix": fix})
    };
    let findings: Vec<_> = new.iter().take(MOST_FINDINGS).map(entry).collect();
    let data = json!({"status": status, "notes": outcome.notes, "reason": outcome.reason.as_ref().map(|_| what), "pages": pages, "findings": findings});
    (lines.join("\n"), data)
}
