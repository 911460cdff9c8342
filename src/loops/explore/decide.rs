//! The rules of an exploration: what is kept, and which axis comes next. No I/O.

use super::history::{Fate, Row};
use crate::config::Axis;
use crate::locale::REQUESTS;
use serde::Serialize;
use std::collections::BTreeMap;

const MODEST_GAIN: f64 = 0.01;
const SLIGHT_GAIN: f64 = 0.001;
const MOST_LINES_FOR_MODEST: i64 = 20;
/// Scores closer than this are equal but for rounding.
const TIE: f64 = 1e-9;

/// `gain` is positive for the better, `spread` is the baseline's noise, and `lines` are net added.
pub fn is_worth_keeping(gain: f64, best: f64, spread: f64, lines: i64) -> bool {
    match gain / best.abs() {
        // Under noise, no tie can be told from a small loss.
        _ if spread > TIE && gain <= spread => false,
        _ if gain.abs() <= TIE => lines < 0,
        _ if gain < 0.0 => false,
        share if share > MODEST_GAIN + TIE => true,
        share if share >= SLIGHT_GAIN - TIE => lines <= MOST_LINES_FOR_MODEST,
        _ => lines <= 0,
    }
}

#[derive(Debug, Serialize)]
pub struct AxisRecord {
    pub axis: &'static str,
    pub attempts: usize,
    pub kept: usize,
    pub crashes: usize,
    /// By constraint.
    pub constraint_failures: BTreeMap<String, usize>,
    /// The constraint that its last two attempts both failed.
    pub blocked_by: Option<String>,
}

impl AxisRecord {
    pub fn of(axis: Axis, rows: &[Row]) -> Self {
        let own: Vec<_> = rows.iter().filter(|row| row.axis == axis.name()).collect();
        let with = |fate| own.iter().filter(move |row| row.status == fate);
        let mut constraint_failures = BTreeMap::new();
        with(Fate::ConstraintFail)
            .for_each(|row| *constraint_failures.entry(row.constraint.clone()).or_default() += 1);
        let last_two = own.last_chunk().filter(|[a, b]| {
            [a.status, b.status] == [Fate::ConstraintFail; 2] && a.constraint == b.constraint
        });
        Self {
            axis: axis.name(),
            attempts: own.len(),
            kept: with(Fate::Keep).count(),
            crashes: with(Fate::Crash).count(),
            constraint_failures,
            blocked_by: last_two.map(|[a, _]| a.constraint.clone()),
        }
    }

    pub fn keep_rate(&self) -> f64 {
        self.kept as f64 / self.attempts.max(1) as f64
    }
}

/// The unexplored first, then by keep rate, the less tried first among equals. The blocked come last, for when no other has anything.
pub fn ranked(axes: &[Axis], rows: &[Row]) -> Vec<Axis> {
    let mut records: Vec<_> = axes.iter().map(|&axis| (axis, AxisRecord::of(axis, rows))).collect();
    let tier = |record: &AxisRecord| (record.blocked_by.is_some(), record.attempts > 0);
    records.sort_by(|(_, a), (_, b)| {
        let by_rate = b.keep_rate().total_cmp(&a.keep_rate());
        tier(a).cmp(&tier(b)).then(by_rate).then(a.attempts.cmp(&b.attempts))
    });
    records.into_iter().map(|(axis, _)| axis).collect()
}

/// The axes that a hypothesis speaks of; first those that it names.
pub fn axes_of(hypothesis: &str) -> Vec<Axis> {
    let lower = hypothesis.to_lowercase();
    let named = lower.split(|c: char| !c.is_alphabetic()).filter_map(Axis::named);
    let fits = |axis: &Axis| REQUESTS.axes[axis.name()].iter().any(|sign| lower.contains(sign));
    named.chain(Axis::ALL.into_iter().filter(fits)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_of_the_simplicity_rule() {
        for (gain, most_lines) in [(1.01, i64::MAX - 1), (1.0, 20), (0.1, 20), (0.09, 0), (0.0, -1)]
        {
            assert!(is_worth_keeping(gain, 100.0, 0.0, most_lines), "{gain}");
            assert_eq!(is_worth_keeping(gain, 100.0, 0.0, most_lines + 1), gain > 1.0, "{gain}");
        }
        assert!(!is_worth_keeping(-0.001, 100.0, 0.0, -500));
        assert!(is_worth_keeping(0.001, 0.0, 0.0, 500));
        assert!(!is_worth_keeping(4.0, 80.0, 4.0, -5));
    }

    #[test]
    fn axes_go_unexplored_first_then_by_keep_rate_and_the_blocked_last() {
        let row = |axis, status| Row { status, constraint: "content".into(), ..Row::new(axis, "") };
        let rows = [
            row("layout", Fate::Keep),
            row("layout", Fate::ConstraintFail),
            row("layout", Fate::ConstraintFail),
            row("color", Fate::Discard),
            row("typography", Fate::Keep),
        ];
        assert_eq!(
            ranked(&Axis::ALL[..4], &rows),
            [Axis::Animation, Axis::Typography, Axis::Color, Axis::Layout]
        );
    }
}
