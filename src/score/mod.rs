//! Scores a tree for exploration: the constraints first, then the metric. Whatever cannot be measured is a crash.

mod lighthouse;
mod metrics;
mod page;

use crate::assessment::MeasuredTree;
use crate::config::{Config, Evaluator};
use crate::engine::Engine;
use anyhow::Result;
use metrics::LIGHTHOUSE;
pub use metrics::Metrics;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Score {
    pub value: f64,
    pub metrics: Metrics,
}

#[derive(Clone, Debug)]
pub enum Setback {
    /// The constraint's key, and a clause that explains.
    Violates(String, String),
    Crashed(String),
}

const VIOLATED: &str = "constraint_violated";

fn metric_of(evaluator: Evaluator) -> &'static str {
    match evaluator {
        Evaluator::Structure => "structure_score",
        Evaluator::Readability => "aeo_score",
        Evaluator::Lighthouse => LIGHTHOUSE,
        Evaluator::Completeness => "completeness_score",
        Evaluator::Craft => "craft_score",
    }
}

/// `state` is what the engine measured last. With no `baseline` it is the baseline, which no constraint fails.
pub async fn evaluate(
    engine: &mut Engine<'_>,
    state: &MeasuredTree,
    baseline: Option<&Metrics>,
) -> Result<Result<Score, Setback>> {
    let config = engine.config().clone();
    let crashed = |why: String| Ok(Err(Setback::Crashed(why)));
    if let Some(unseen) = state.assessment.pages().into_iter().find(|page| !page.measured) {
        let why = unseen.reason.unwrap_or_default();
        return crashed(format!("{} could not be measured: {why}", unseen.path));
    }
    let mut metrics = page::metrics(&state.assessment);
    if let Some(line) = &config.eval_command {
        let printed = engine.evaluate(&state.tree, line).await?.map_err(Setback::Crashed);
        match printed.and_then(|printed| read_evaluator(&printed, &config, baseline.is_none())) {
            Ok(printed) => metrics.extend(printed),
            Err(setback) => return Ok(Err(setback)),
        }
    }
    if let Some(violation) = violation(&config, &metrics, baseline) {
        return Ok(Err(violation));
    }
    let weights = if config.eval_command.is_some() { Vec::new() } else { config.weights() };
    let is_wanted = weights.iter().any(|(evaluator, _)| *evaluator == Evaluator::Lighthouse)
        || config.limits().any(|limit| limit.metric.starts_with("lighthouse_"));
    let views = state.assessment.observations.iter().map(|observation| &observation.view);
    let pages = views.filter(|view| !view.is_check());
    let home = pages.min_by_key(|view| view.page().trim_end_matches("index.html").len());
    if let Some(home) = home.filter(|_| is_wanted && !metrics.contains_key(LIGHTHOUSE)) {
        match lighthouse::run(engine, home.page()).await? {
            Ok(categories) => metrics.extend(categories),
            Err(failure) => return crashed(failure),
        }
    }
    if !weights.is_empty() {
        let weighed =
            weights.iter().map(|&(own, weight)| Some(metrics.get(metric_of(own))? * weight));
        let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
        let sum: Option<f64> = weighed.sum();
        metrics.extend(sum.map(|sum| ("composite_score".into(), sum / total)));
    }
    let mut needed = config.limits().map(|limit| limit.metric).chain([config.metric_name.as_str()]);
    if let Some(name) = needed.find(|name| !metrics.contains_key(*name)) {
        let known = Vec::from_iter(metrics.keys().map(String::as_str)).join(", ");
        return crashed(format!("nothing measured `{name}`; there are only: {known}"));
    }
    let violated = violation(&config, &metrics, baseline);
    Ok(violated.map_or(Ok(Score { value: metrics[&config.metric_name], metrics }), Err))
}

/// Where the baseline is already past a limit, only getting worse violates it.
fn violation(config: &Config, metrics: &Metrics, baseline: Option<&Metrics>) -> Option<Setback> {
    config.limits().find_map(|limit| {
        let (value, before) = (*metrics.get(limit.metric)?, *baseline?.get(limit.metric)?);
        let is_past =
            limit.better.gain(limit.bound, value) < 0.0 && limit.better.gain(before, value) < 0.0;
        is_past
            .then(|| Setback::Violates(limit.key.into(), format!("{} is {value:.1}", limit.metric)))
    })
}

fn read_evaluator(
    printed: &crate::system::process::Printed,
    config: &Config,
    is_baseline: bool,
) -> Result<Metrics, Setback> {
    let text = crate::config::decode(&printed.stdout).unwrap_or_default();
    let lines = read_lines(&text);
    let is_number = |(key, value): (&&str, &&str)| {
        Some(((*key).to_owned(), value.parse().ok().filter(|number: &f64| number.is_finite())?))
    };
    let metrics: Metrics = lines.iter().filter_map(is_number).collect();
    let violated =
        lines.get(VIOLATED).filter(|key| !["none", "-", ""].contains(&key.to_lowercase().as_str()));
    match (violated, &printed.failure) {
        (Some(key), _) if printed.is_whole && !is_baseline => {
            Err(Setback::Violates((*key).to_owned(), "the evaluator says so".into()))
        }
        (_, Some(failure)) => Err(Setback::Crashed(failure.clone())),
        _ if !metrics.contains_key(&config.metric_name) => {
            let name = config.metric_name.as_str();
            let seen = lines.get(name).map(|value| format!(", but `{value}`")).unwrap_or_default();
            Err(Setback::Crashed(format!("`eval_command` printed no number for `{name}`{seen}")))
        }
        _ => Ok(metrics),
    }
}

/// `key: value`; of two with one key, the later.
fn read_lines(text: &str) -> BTreeMap<&str, &str> {
    let pairs = text.lines().filter_map(|line| line.split_once(':'));
    pairs.map(|(key, value)| (key.trim(), value.trim())).collect()
}
