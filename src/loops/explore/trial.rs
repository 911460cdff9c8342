//! Measures one candidate: the guard, the gates, the score, and then the noise and the critic.

use super::{Explorer, decide, evidence, identity};
use crate::agent::{Failure, Shown};
use crate::assessment::{Assessment, Fault, MeasuredTree};
use crate::craft;
use crate::engine::{Attempt, Reuse};
use crate::loops::sifting::Sifter;
use crate::model::{Family, Patch, Verdict};
use crate::observation::Visible;
use crate::proof::{Eye, Harm, Objection, Sight, lost, matching, notice};
use crate::score::{self, Score, Setback};
use anyhow::Result;
use std::collections::HashSet;

/// In points of the craft score: a fall at one viewport that a gain at another does not make up for.
const HARM_ELSEWHERE: f64 = 0.5;
/// In points of Lighthouse's performance score: a gain that a visitor feels.
const FASTER: f64 = 3.0;

pub enum Ruling {
    /// With the places where it shows.
    Keep(Box<MeasuredTree>, Score, Vec<Sight>),
    /// With the score, and why it does not count where that is not plain.
    Discard(f64, Option<&'static str>),
    Set(Setback),
}

impl Explorer<'_, '_> {
    pub(super) async fn judge(
        &mut self,
        base: &MeasuredTree,
        patch: &Patch,
        iteration: u32,
    ) -> Result<Ruling> {
        if base.tree.patched(patch).is_ok_and(|tree| tree.state_hash() == base.tree.state_hash()) {
            return Ok(Ruling::Discard(self.best, Some("it changes nothing")));
        }
        let mut state = match self.engine.attempt(base, patch, &HashSet::new()).await? {
            Attempt::Measured(state) => state,
            Attempt::Repeated => return Ok(Ruling::Discard(self.best, None)),
            Attempt::Crashed(log) => return Ok(Ruling::Set(Setback::Crashed(log))),
            Attempt::Refused(Objection { why, is_off_target }) => {
                let key = if is_off_target { "target_files" } else { "harness" };
                return Ok(Ruling::Set(Setback::Violates(key.into(), why)));
            }
        };
        if let Some(setback) = self.gate(base, &mut state) {
            return Ok(Ruling::Set(setback));
        }
        let (added, removed) = state.tree.lines_since(&base.tree);
        let (lines, is_noisy) = (added as i64 - removed as i64, self.spread > 0.0);
        let mut scores = Vec::new();
        // Under noise, a gain must show again when measured anew.
        for _ in 0..if is_noisy { 2 } else { 1 } {
            let score = match score::evaluate(self.engine, &state, Some(&self.metrics)).await? {
                Ok(score) => score,
                Err(setback) => return Ok(Ruling::Set(setback)),
            };
            let gain = self.engine.config().metric_direction.gain(self.best, score.value);
            if !decide::is_worth_keeping(gain, self.best, self.spread, lines) {
                let is_noise = is_noisy && gain <= self.spread;
                let why =
                    if is_noise { "within the noise" } else { "too little gain for its size" };
                return Ok(Ruling::Discard(score.value, (gain > 0.0).then_some(why)));
            }
            scores.push(score);
            if is_noisy && scores.len() == 1 && self.engine.config().eval_command.is_none() {
                match self.engine.measure(&state.tree, Reuse::Nothing).await? {
                    Ok(again) => *state = again,
                    Err(log) => return Ok(Ruling::Set(Setback::Crashed(log))),
                }
            }
        }
        let mean = scores.iter().map(|score| score.value).sum::<f64>() / scores.len() as f64;
        let notice =
            notice(base, &mut state, Eye::PLAIN).filter(|_| self.engine.services().renders());
        let speed = |metrics: &score::Metrics| {
            metrics.get("lighthouse_performance").copied().unwrap_or_default()
        };
        let is_its_own_reward =
            lines < 0 || speed(&scores[0].metrics) >= speed(&self.metrics) + FASTER;
        let is_idle = !is_its_own_reward && notice.as_ref().is_some_and(|own| own.is_nothing());
        let why = is_idle.then_some("nobody could see or feel it");
        if let Some(why) = why.or_else(|| self.distaste(base, &state, iteration)) {
            return Ok(Ruling::Discard(mean, Some(why)));
        }
        if let Some(why) =
            Sifter::first_harm(self.engine, (base, &mut state), Harm::goes_beyond_design).await?
        {
            return Ok(Ruling::Set(Setback::Violates("proof".into(), why)));
        }
        if let Err(log) = self.engine.verify(&state.tree).await? {
            return Ok(Ruling::Set(Setback::Violates("verify".into(), log)));
        }
        let sights = notice.unwrap_or_default().sights;
        Ok(match self.is_vetoed((base, &state), &sights, iteration).await {
            Ok(false) => Ruling::Keep(state, Score { value: mean, ..scores.remove(0) }, sights),
            Ok(true) => Ruling::Discard(mean, Some("vetoed by the critic")),
            Err(why) => Ruling::Set(Setback::Crashed(format!("the critic gave no verdict: {why}"))),
        })
    }

    /// What no score makes up for: lost content, filler, and any fault that is new.
    fn gate(&self, base: &MeasuredTree, candidate: &mut MeasuredTree) -> Option<Setback> {
        let arisen = matching::inherit(&mut candidate.assessment, &base.assessment);
        candidate.assessment.pages().iter().all(|page| page.measured).then_some(())?;
        let faults = base.assessment.faults.iter();
        let placeholders: Vec<String> = faults
            .filter(|fault| fault.sighting.rule == "completeness/placeholder-text")
            .map(|fault| fault.sighting.element.text.chars().take(20).collect())
            .collect();
        let count = |state: &MeasuredTree| -> usize {
            state.assessment.observations.iter().map(|own| own.page.content.len()).sum()
        };
        let was_filler = |what: &Visible| {
            count(candidate) >= count(base)
                && placeholders.iter().any(|start| what.label.contains(start))
        };
        let gone = lost(&base.assessment, &candidate.assessment);
        if let Some((view, what)) = gone.into_iter().find(|(_, what)| !was_filler(what)) {
            let why = format!("{what} is gone from {}", view.page());
            return Some(Setback::Violates("content".into(), why));
        }
        let is_grave = |fault: &&Fault| {
            let is_axe = Family::of(&fault.sighting.rule) == Family::Axe;
            fault.result == Verdict::Fail || (fault.result == Verdict::Warn && !is_axe)
        };
        let fault =
            arisen.into_iter().map(|index| &candidate.assessment.faults[index]).find(is_grave)?;
        let rule = &fault.sighting.rule;
        let key = match Family::of(rule) {
            Family::Axe | Family::Keyboard | Family::Layout => "structure",
            _ => Family::name_in(rule),
        };
        let configured =
            self.engine.config().limits().map(|limit| limit.key).find(|own| own.starts_with(key));
        let why = format!("it caused {rule} on {}", fault.view().page());
        Some(Setback::Violates(configured.unwrap_or(key).into(), why))
    }

    /// Why a person would not want it, whatever its score.
    fn distaste(
        &self,
        base: &MeasuredTree,
        candidate: &MeasuredTree,
        iteration: u32,
    ) -> Option<&'static str> {
        let (before, after) = (&base.assessment, &candidate.assessment);
        let craft_at = |site: &Assessment, viewport: &str| {
            let mut own = site.clone();
            own.observations.retain(|own| own.view.viewport() == viewport);
            craft::score(&craft::aspects(&own))
        };
        let viewports = self.engine.config().site.viewports.iter();
        let gains: Vec<_> =
            viewports.map(|own| craft_at(after, &own.name) - craft_at(before, &own.name)).collect();
        let is_uneven =
            gains.iter().any(|own| *own > 0.0) && gains.iter().any(|own| *own < -HARM_ELSEWHERE);
        let asked =
            self.hypothesis.filter(|_| iteration == 1).map(decide::axes_of).unwrap_or_default();
        let has_critic = self.engine.services().agents.critic().is_some();
        let loss = (!has_critic).then(|| identity::loss(before, after, &asked)).flatten();
        loss.or(is_uneven.then_some("it helps at one viewport and harms at another"))
    }

    async fn is_vetoed(
        &self,
        (base, candidate): (&MeasuredTree, &MeasuredTree),
        sights: &[Sight],
        iteration: u32,
    ) -> Result<bool, Failure> {
        let agents = &self.engine.services().agents;
        let pair =
            agents.critic().and_then(|_| evidence::pictures(sights.first()?, base, candidate));
        let Some(pair) = pair else { return Ok(false) };
        let [before, after] = pair.map(|own| Shown::tiles("", &own));
        agents.vetoes(iteration, &before, &after, &candidate.tree).await
    }
}
