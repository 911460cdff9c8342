//! Exploration's settings, checked and read as limits.

use super::exploration::*;
use super::{Config, relative_path};
use anyhow::{Context, Result, ensure};

/// One of `constraints`.
pub struct Limit<'a> {
    pub key: &'a str,
    pub metric: &'a str,
    pub bound: f64,
    /// Which way the metric is safe.
    pub better: Direction,
}

impl Config {
    /// The evaluators that are enabled.
    pub fn weights(&self) -> Vec<(Evaluator, f64)> {
        use Evaluator::{Completeness, Craft, Readability, Structure};
        let Some(named) = &self.evaluators else {
            return [Structure, Readability, Completeness, Craft].map(|own| (own, 1.0)).into();
        };
        let enabled = named.iter().filter(|(_, own)| own.enabled);
        enabled.map(|(&evaluator, own)| (evaluator, own.weight)).collect()
    }

    pub fn limits(&self) -> impl Iterator<Item = Limit<'_>> {
        self.constraints.iter().filter_map(|(key, &bound)| {
            let least = key.strip_suffix("_min").map(|metric| (metric, Direction::Higher));
            let (metric, better) =
                least.or(key.strip_suffix("_max").map(|metric| (metric, Direction::Lower)))?;
            Some(Limit { key, metric, bound, better })
        })
    }

    pub(super) fn validate_exploration(&mut self) -> Result<()> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./".contains(c);
        ensure!(
            (1..=80).contains(&self.tag.len()) && self.tag.chars().all(is_plain),
            "`tag` names a branch, so it must be 1 to 80 letters, digits, dots, slashes, hyphens or underscores"
        );
        let inside = relative_path(&self.results_file)
            .filter(|path| !path.is_empty() && !path.starts_with(".git"));
        self.results_file = inside.context("`results_file` must be a file inside the project")?;
        ensure!(
            !self.exploration_axes.is_empty(),
            "`exploration_axes` cannot be empty; leave it out for all six"
        );
        let weights: Vec<_> = self.weights().into_iter().map(|(_, weight)| weight).collect();
        let has_weight = weights.iter().sum::<f64>() > 0.0 || self.eval_command.is_some();
        ensure!(
            has_weight && weights.iter().all(|weight| weight.is_finite() && *weight >= 0.0),
            "`evaluators` needs one that is enabled with a weight above 0, and none below 0"
        );
        for (key, bound) in &self.constraints {
            ensure!(
                bound.is_finite() && self.limits().any(|limit| limit.key == key),
                "the constraint `{key}` must be a number, named for a metric with `_min` or `_max`, such as aeo_score_min"
            );
        }
        Ok(())
    }
}
