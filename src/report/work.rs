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
        format!(
            "{} has {commits}: {}, +{} −{}. **Written by a model. Needs review.**",
            code(branch),
            count(stat.files, "file"),
            stat.insertions,
            stat.deletions
        )
    }));
    if !report.sub_tasks.is_empty() {
        let rows = report.sub_tasks.iter().map(|part| {
            let score =
                part.conformance.as_ref().map_or("–".into(), |result| result.score.to_string());
            format!(
                "\n| {} | {} | {} | {score} |",
                text(&part.sub_task),
                part.status.name(),
                part.iterations
            )
        });
        parts.push(format!(
            "| Sub-task | Status | Iterations | Score |\n| --- | --- | --- | --- |{}",
            rows.collect::<String>()
        ));
    }
    let open: Vec<_> = report
        .unresolved
        .iter()
        .take(20)
        .map(|own| format!("- {} {}", text(&own.reason), text(&own.suggested_next)))
        .collect();
    parts.extend((!open.is_empty()).then(|| format!("### Unresolved\n\n{}", open.join("\n"))));
    parts.push(report.spent.to_string());
    parts.join("\n\n") + "\n"
}
