//! The findings that count, as SARIF 2.1.0 and as reviewdog's rdjson. Paths start at the repository's root.

use crate::model::{Finding, Location, Outcome, Verdict};
use crate::source::join;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

fn counted(outcome: &Outcome) -> impl Iterator<Item = &Finding> {
    outcome.findings.iter().filter(|finding| finding.new)
}

fn message(finding: &Finding) -> String {
    let example = finding.example().map(|at| format!(" At {} on {}.", at.selector, at.view.page()));
    let way = finding.way().map(|way| format!(" {way}."));
    let why = finding.why.as_ref().map(|why| format!(" {why}"));
    format!("{}.{}", finding.message, [example, way, why].into_iter().flatten().collect::<String>())
}

fn place(finding: &Finding) -> Option<&Location> {
    finding.location.as_ref().or_else(|| finding.example()?.location.as_ref())
}

pub fn sarif(outcome: &Outcome) -> String {
    let rule = |finding: &Finding| {
        let mut rule = json!({"id": finding.rule});
        finding.help_url.iter().for_each(|url| rule["helpUri"] = url.as_str().into());
        rule
    };
    let rules: BTreeMap<_, _> =
        counted(outcome).map(|finding| (&finding.rule, rule(finding))).collect();
    let result = |finding: &Finding| {
        // Code scanning refuses a result with no file, so the page stands in, without a line.
        let page = finding.example().map(|at| at.view.page().trim_start_matches('/'));
        let page = page.map(|page| percent_decode_str(page).decode_utf8_lossy());
        let page = page.filter(|page| !page.is_empty());
        let file = place(finding).map(|at| at.file.as_str()).or(page.as_deref());
        let file = join(&outcome.folder, file.unwrap_or("index.html"));
        let mut location =
            json!({"artifactLocation": {"uri": utf8_percent_encode(&file, IN_PATHS).to_string()}});
        place(finding).iter().for_each(|at| location["region"] = json!({"startLine": at.line}));
        json!({
            "ruleId": finding.rule,
            "level": match finding.result { Verdict::Fail => "error", Verdict::Warn => "warning", Verdict::CannotVerify => "note" },
            "message": {"text": message(finding)},
            "locations": [{"physicalLocation": location}],
            "partialFingerprints": {"designLoop/v1": finding.id},
        })
    };
    let trouble = outcome.reason.iter().filter(|_| !outcome.saw_every_page());
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "design-loop", "version": env!("CARGO_PKG_VERSION"), "rules": rules.into_values().collect::<Value>()}},
            "invocations": [{
                "executionSuccessful": outcome.saw_every_page(),
                "toolExecutionNotifications": trouble.map(|reason| json!({"level": "error", "message": {"text": reason}})).collect::<Value>(),
            }],
            "results": counted(outcome).map(result).collect::<Value>(),
        }],
    });
    format!("{log:#}\n")
}

pub fn rdjson(outcome: &Outcome) -> String {
    let diagnostic = |finding: &Finding| {
        let mut diagnostic = json!({
            "message": message(finding),
            "severity": match finding.result { Verdict::Fail => "ERROR", Verdict::Warn => "WARNING", Verdict::CannotVerify => "INFO" },
            "code": {"value": finding.rule, "url": finding.help_url.as_deref().unwrap_or_default()},
        });
        place(finding).iter().for_each(|at| {
            diagnostic["location"] = json!({"path": join(&outcome.folder, &at.file), "range": {"start": {"line": at.line}}})
        });
        diagnostic
    };
    let trouble = outcome.reason.iter().filter(|_| !outcome.saw_every_page());
    let trouble = trouble.map(|reason| json!({"message": reason, "severity": "ERROR"}));
    let all: Value = trouble.chain(counted(outcome).map(diagnostic)).collect();
    format!("{:#}\n", json!({"source": {"name": "design-loop"}, "diagnostics": all}))
}
