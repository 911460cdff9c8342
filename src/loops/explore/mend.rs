//! Real failures go before any taste: the fix loop mends those of one rule, under its whole proof.

use super::Explorer;
use super::history::Row;
use super::propose::Idea;
use super::trial::Ruling;
use crate::assessment::MeasuredTree;
use crate::config::Axis;
use crate::engine::Reuse;
use crate::loops::fix::{Loop, Scope, Session, survey};
use crate::model::text::{count, shorten};
use crate::model::{Finding, Patch, Verdict};
use crate::proof::{Eye, notice};
use crate::rules::Fixers;
use crate::score::{self, Setback};
use anyhow::Result;
use tokio::time::Instant;

fn axis_of(rule: &str) -> Axis {
    let has = |words: &[&str]| words.iter().any(|own| rule.contains(own));
    match () {
        () if has(&["contrast", "color", "link-in-text"]) => Axis::Color,
        () if has(&["image", "img"]) => Axis::Imagery,
        () if has(&["target-size"]) => Axis::Spacing,
        () => Axis::Layout,
    }
}

impl Explorer<'_, '_> {
    /// The gravest rule that has a fixer, and that was neither tried on this design nor ever declined.
    pub(super) fn rule_to_mend(
        &self,
        state: &MeasuredTree,
        rows: &[Row],
    ) -> Option<(Axis, String)> {
        let config = self.engine.config();
        let since = rows.iter().rposition(Row::is_baseline).unwrap_or(0);
        let is_open = |own: &Finding| {
            let mut tried = rows
                .iter()
                .enumerate()
                .filter(|(_, row)| row.description.contains(&format!("({})", own.rule)));
            own.result == Verdict::Fail
                && own.auto_fixable
                && own.example().is_some_and(|own| !own.view.is_check())
                && config.exploration_axes.contains(&axis_of(&own.rule))
                && !tried.any(|(at, row)| at > since || row.description.ends_with(']'))
        };
        let findings = survey(self.engine, state, &Fixers, &Scope::of(config)).outcome.findings;
        findings.into_iter().find(is_open).map(|own| (axis_of(&own.rule), own.rule))
    }

    pub(super) async fn mend(
        &mut self,
        base: &MeasuredTree,
        rule: &str,
        end: Instant,
    ) -> Result<(Idea, Ruling)> {
        let config = self.engine.config();
        let scope = &Scope { only_rule: Some(rule.into()), ..Scope::of(config) };
        let mut session = Session::new("", config.max_iterations);
        self.engine.cutoff = Some(end);
        let finished = Loop { engine: self.engine, proposer: &Fixers, scope, store: None }
            .run(base, &mut session)
            .await?;
        self.engine.cutoff = None;
        self.engine.keep_states(&base.assessment.observations);
        let (changes, mut state) =
            (&finished.outcome.changes, finished.end.unwrap_or(base.clone()));
        let subjects = finished
            .commits
            .iter()
            .filter_map(|own| Some((own.message.lines().next()?, own.changes.len())));
        let Some((subject, alike)) = subjects.rev().max_by_key(|own| own.1) else {
            let why = finished
                .outcome
                .findings
                .into_iter()
                .filter(|own| own.rule == rule)
                .find_map(|own| own.why);
            let idea =
                Idea::new(format!("Mend the failures of one rule ({rule})"), Patch::default());
            return Ok((
                idea,
                Ruling::Set(Setback::Violates("proof".into(), why.unwrap_or_default())),
            ));
        };
        let more = match changes.len() - alike {
            0 => String::new(),
            more => format!(", and {} like it", count(more, "more fix")),
        };
        let patch = state.tree.patch_since(&base.tree).unwrap_or_default();
        let mut idea = Idea::new(format!("{}{more} ({rule})", shorten(subject, 120)), patch);
        idea.details = finished
            .commits
            .iter()
            .filter_map(|own| Some(own.message.split_once("\n\n")?.1))
            .collect();
        // Lighthouse measures what is being served.
        if let Err(log) =
            self.engine.measure(&state.tree, Reuse::AllBut(&state.assessment, &[])).await?
        {
            return Ok((idea, Ruling::Set(Setback::Crashed(log))));
        }
        let ruling = match score::evaluate(self.engine, &state, Some(&self.metrics)).await? {
            // The score of a page with many failures is 0 before and after.
            Ok(score)
                if self.engine.config().metric_direction.gain(self.best, score.value)
                    >= -self.spread =>
            {
                let sights = notice(base, &mut state, Eye::PLAIN).unwrap_or_default().sights;
                Ruling::Keep(Box::new(state), score, sights)
            }
            Ok(score) => Ruling::Discard(score.value, None),
            Err(setback) => Ruling::Set(setback),
        };
        Ok((idea, ruling))
    }
}
