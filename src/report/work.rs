//! A WorkReport as Markdown, for a pull request.

use super::escape::{code, text};
use crate::delegate::contract::WorkReport;
use crate::model::text::count;

pub fn markdown(report: &WorkReport) -> String {
    let mut parts =
        vec![format!("## design-loop task: {}", report.status.name()), text(&report.summary)];
    let (changes, stat) = (&report.changes, &report.changes.diff_stat);
    parts.extend(changes.branch.as_ref().map(|branch| {
        let commits = changes.commits.join(", ");
        let (branch, files) = (code(branch), count(stat.files, "file"));
        let size = format!("{files}, +{} −{}", stat.insertions, stat.deletions);
        format!("{branch} has {commits}: {size}. **Written by a model. Needs review.**")
    }));
    if !report.sub_tasks.is_empty() {
        let rows = report.sub_tasks.iter().map(|part| {
            let score =
                part.conformance.as_ref().map_or("–".into(), |result| result.score.to_string());
            let (name, status) = (text(&part.sub_task), part.status.name());
            format!("\n| {name} | {status} | {} | {score} |", part.iterations)
        });
        let head = "| Sub-task | Status | Iterations | Score |\n| --- | --- | --- | --- |";
        parts.push(format!("{head}{}", rows.collect::<String>()));
    }
    let open = report.unresolved.iter().take(20);
    let open: Vec<_> =
        open.map(|own| format!("- {} {}", text(&own.reason), text(&own.suggested_next))).collect();
    parts.extend((!open.is_empty()).then(|| format!("### Unresolved\n\n{}", open.join("\n"))));
    parts.push(report.spent.to_string());
    parts.join("\n\n") + "\n"
}
