//! An exploration as text, JSON or Markdown.

use super::escape::text;
use crate::loops::explore::Exploration;
use crate::loops::explore::decide::{self, AxisRecord};
use crate::loops::explore::history::{Fate, Row};
use crate::model::Pictures;
use crate::model::text::count;
use serde_json::json;

/// More would not fit a chart, nor a pull request's body.
const MOST_SHOWN: usize = 60;

pub fn records(run: &Exploration) -> Vec<AxisRecord> {
    run.axes.iter().map(|&axis| AxisRecord::of(axis, &run.rows)).collect()
}

fn attempts(run: &Exploration) -> &[Row] {
    &run.rows[run.rows.len() - run.attempts..]
}

/// The best score after each row.
pub fn progress(run: &Exploration) -> Vec<f64> {
    let best = run.rows.iter().scan(None, |best, row| {
        *best = Some(row.score).filter(|_| row.status == Fate::Keep).or(*best);
        Some(*best)
    });
    let all: Vec<_> = best.flatten().collect();
    all[all.len().saturating_sub(MOST_SHOWN)..].to_vec()
}

pub fn headline(run: &Exploration) -> String {
    let Some((before, after)) = run.before.get(&run.metric).zip(run.after.get(&run.metric)) else {
        let best =
            progress(run).pop().map(|best| format!(" The best {} is {best:.2}.", run.metric));
        let tried = run.rows.iter().filter(|row| !row.is_baseline()).count();
        return format!("{} so far.{}", count(tried, "attempt"), best.unwrap_or_default());
    };
    let kept = attempts(run).iter().filter(|row| row.status == Fate::Keep).count();
    let noise =
        if run.spread > 0.0 { format!(" (noise {:.2})", run.spread) } else { String::new() };
    let attempts = count(run.attempts, "attempt");
    format!("Kept {kept} of {attempts}. {}: {before:.2} → {after:.2}{noise}.", run.metric)
}

fn advice(run: &Exploration) -> String {
    let blocked = records(run).into_iter().filter_map(|own| {
        Some(format!(" Avoid {}: its last two attempts failed {}.", own.axis, own.blocked_by?))
    });
    let next = AxisRecord::of(decide::ranked(&run.axes, &run.rows)[0], &run.rows);
    let why = match next.attempts {
        0 => "is unexplored".into(),
        attempts => format!("has kept {} of {attempts}", next.kept),
    };
    format!("Try {} next, which {why}.{}", next.axis, blocked.collect::<String>())
}

pub fn cells(record: &AxisRecord) -> [String; 6] {
    let failures: Vec<_> =
        record.constraint_failures.iter().map(|(key, times)| format!("{key} ×{times}")).collect();
    let rate = match record.attempts {
        0 => "-".into(),
        _ => format!("{:.0}%", record.keep_rate() * 100.0),
    };
    let [attempts, kept, crashes] =
        [record.attempts, record.kept, record.crashes].map(|number| number.to_string());
    [record.axis.into(), attempts, kept, rate, crashes, failures.join(", ")]
}

pub const COLUMNS: [&str; 6] =
    ["Axis", "Attempts", "Kept", "Keep rate", "Crashes", "Constraint failures"];

fn remarks(run: &Exploration) -> impl Iterator<Item = String> {
    run.notes.iter().cloned().chain(run.spent.map(|spent| spent.to_string()))
}

pub fn plain(run: &Exploration) -> String {
    let rows =
        attempts(run).iter().map(|Row { commit, score, status, axis, description, .. }| {
            format!("{commit:7} {score:>8.2}  {:15} {axis:10} {description}\n", status.name())
        });
    let records = records(run);
    let table = [COLUMNS.map(String::from)].into_iter().chain(records.iter().map(cells));
    let table = table.map(|[axis, a, b, c, d, failures]| {
        format!("{axis:10} {a:>8} {b:>4} {c:>9} {d:>7}  {failures}").trim_end().to_owned() + "\n"
    });
    let parts = run.after.iter().filter(|(name, _)| **name != run.metric);
    let parts = parts.filter_map(|(name, after)| Some((name, run.before.get(name)?, after)));
    let moved = parts
        .filter(|(_, before, after)| (*before - *after).abs() >= 0.05)
        .map(|(name, before, after)| format!("{name}: {before:.1} → {after:.1}\n"));
    let notes = remarks(run).map(|note| format!("Note: {note}\n"));
    let branch = run.branch.as_ref().filter(|_| run.attempts > 0);
    let branch =
        branch.map(|branch| format!("Look at what was kept with `git log -p ..{branch}`.\n"));
    let ending = format!("{}\n{}\n{}", headline(run), advice(run), branch.unwrap_or_default());
    let blocks =
        [rows.collect(), table.collect(), moved.collect(), notes.collect::<String>() + &ending];
    let filled: Vec<String> = blocks.into_iter().filter(|block| !block.is_empty()).collect();
    crate::system::progress::inert(&filled.join("\n"))
}

pub fn json(run: &Exploration) -> String {
    let by_axis = records(run).into_iter().map(|record| {
        let mut value = json!(record);
        value["keep_rate"] = record.keep_rate().into();
        value
    });
    let report = json!({
        "version": 1, "branch": run.branch, "metric": run.metric, "baseline": run.before.get(&run.metric), "best": progress(run).last(),
        "spread": run.spread, "metrics_before": run.before, "metrics_after": run.after, "iterations": run.attempts, "duration_seconds": run.seconds,
        "rows": run.rows, "axes": by_axis.collect::<Vec<_>>(), "next": advice(run), "notes": run.notes, "spent": run.spent,
    });
    format!("{report:#}\n")
}

/// `kept` are the rows on the branch, each with the addresses of its pictures. They come first, and the scores last.
pub fn markdown(run: &Exploration, kept: &[(&Row, Option<Pictures>)]) -> String {
    let mut parts = vec!["## design-loop exploration".to_owned()];
    parts.extend((!kept.is_empty()).then(|| format!("### Kept changes ({})", kept.len())));
    parts.extend(kept.iter().take(MOST_SHOWN).map(|(row, pictures)| {
        let shown = pictures.as_ref().map(|Pictures { before, after }| {
            format!(
                "\n\n| Before | After |\n| --- | --- |\n| ![Before]({before}) | ![After]({after}) |"
            )
        });
        format!(
            "{}. {}{}",
            text(row.description.trim_end_matches('.')),
            text(&row.commit),
            shown.unwrap_or_default()
        )
    }));
    parts.push("### Scores".into());
    parts.push(text(&headline(run)));
    let scores = progress(run);
    let line = scores.iter().map(|score| format!("{score:.2}")).collect::<Vec<_>>().join(", ");
    parts.extend((scores.len() > 1).then(|| format!("```mermaid\nxychart-beta\n  title \"Best score by iteration\"\n  x-axis 0 --> {}\n  line [{line}]\n```", scores.len() - 1)));
    let row =
        |own: &AxisRecord| format!("\n| {} |", cells(own).map(|cell| text(&cell)).join(" | "));
    let rows: String = records(run).iter().map(row).collect();
    parts.push(format!("| {} |\n|{}{rows}", COLUMNS.join(" | "), " --- |".repeat(COLUMNS.len())));
    parts.extend(remarks(run).chain([advice(run)]).map(|note| text(&note)));
    parts.join("\n\n") + "\n"
}
