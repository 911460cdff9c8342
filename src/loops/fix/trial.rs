//! Proves a batch of fixes: all at once where they hold, and by halves where they do not.

use super::blame::{self, Inquiry, Written, joined};
use super::session::{Failure, Fate};
use crate::assessment::{Fault, MeasuredTree};
use crate::engine::{Attempt, Engine, Reuse};
use crate::loops::sifting::{MOST_CONFIRMED, Sifter, Weight};
use crate::model::{Blocker, View};
use crate::proof::{self, Harm, HarmKind, Objection};
use crate::repair::{Proposal, Redraws};
use crate::system::progress;
use anyhow::Result;
use std::collections::{HashMap, HashSet};

const MOST_SECOND_LOOKS: usize = 10;

/// Why the loop ends early.
pub type Stop = (Blocker, String);

pub struct Trial<'a, 'run> {
    engine: &'a mut Engine<'run>,
    base: &'a MeasuredTree,
    seen: HashSet<String>,
    sifter: Sifter,
    /// Most of a batch's harms show at rest on the pages under review, or where others have, for a small part of the cost.
    sample: HashSet<View>,
    /// The views that were found to convict fixes by chance. Each gives the batch one more try.
    doubted: HashSet<View>,
    base_verifies: bool,
    pub kept: Vec<Proposal>,
    pub rejected: Vec<(Proposal, Failure)>,
    /// The base with every kept fix.
    pub best: Option<MeasuredTree>,
    pub stop: Option<Stop>,
}

/// Which views were rendered from the candidate.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Sample,
    Whole,
}

enum Ruling {
    Holds(Box<MeasuredTree>),
    /// These members of the group are at fault, by index.
    Blames(HashMap<usize, Failure>),
    /// The group fails, and nothing shows which member is at fault.
    Fails(Failure),
    Repeats,
}

impl<'a, 'run> Trial<'a, 'run> {
    pub fn new(
        engine: &'a mut Engine<'run>,
        base: &'a MeasuredTree,
        seen: HashSet<String>,
    ) -> Self {
        Self {
            engine,
            base,
            seen,
            sifter: Sifter::default(),
            sample: base
                .assessment
                .observations
                .iter()
                .map(|own| own.view.clone())
                .filter(|own| own.state().is_none())
                .collect(),
            doubted: HashSet::new(),
            base_verifies: false,
            kept: Vec::new(),
            rejected: Vec::new(),
            best: None,
            stop: None,
        }
    }

    pub async fn run(&mut self, batch: Vec<Proposal>) -> Result<()> {
        // Those that change variables and those that move things come last, each kind by itself, so that no other fix is first tried under their allowance.
        let (moving, still): (Vec<_>, Vec<_>) = batch.into_iter().partition(Proposal::moves_things);
        let kinds = moving.chunk_by(|a, b| a.fix.subject == b.fix.subject).rev().map(<[_]>::to_vec);
        let (spreading, still) = still.into_iter().partition(|own| own.fix.spreads);
        let mut groups: Vec<_> =
            kinds.chain([spreading, still]).filter(|group| !group.is_empty()).collect();
        while let (None, Some(mut group)) = (&self.stop, groups.pop()) {
            match self.attempt(&group).await? {
                Ruling::Holds(state) => {
                    self.kept.append(&mut group);
                    self.best = Some(*state);
                }
                Ruling::Blames(mut blamed) => {
                    let mut rest = Vec::new();
                    for (index, proposal) in group.into_iter().enumerate() {
                        match blamed.remove(&index) {
                            Some(failure) => self.rejected.push((proposal, failure)),
                            None => rest.push(proposal),
                        }
                    }
                    groups.extend(Some(rest).filter(|rest| !rest.is_empty()));
                }
                _ if group.len() > 1 => groups.extend([group.split_off(group.len() / 2), group]),
                Ruling::Fails(failure) => self.rejected.push((group.remove(0), failure)),
                Ruling::Repeats => {
                    let why = "it would bring back a state that the loop has already been in";
                    let fix = &group[0].fix.description;
                    let reason = format!("Oscillation detected: \"{fix}\" was not kept, as {why}");
                    self.stop = Some((Blocker::Oscillation, reason));
                    self.rejected.push((group.remove(0), Fate::Harmful.because(why)));
                }
            }
        }
        self.assure_quality().await
    }

    /// Measures the group on top of what is kept.
    async fn attempt(&mut self, group: &[Proposal]) -> Result<Ruling> {
        let kept = self.kept.clone();
        let all: Vec<_> = kept.iter().chain(group).collect();
        let fails = |fate: Fate, why: String| Ok(Ruling::Fails(fate.because(why)));
        let patch = joined(all.iter().copied());
        let overstep = group
            .iter()
            .filter(|own| own.declared.is_none() && !own.fix.edits_code)
            .find_map(|own| {
                proof::oversteps(
                    &self.base.tree,
                    &self.base.tree.patched(&own.fix.patch).ok()?,
                    own.fix.redraws == Redraws::Words,
                )
            });
        let (base, sample) = (&self.base.assessment, self.sample.clone());
        let is_staged = group.len() > 1
            && !self.engine.config().is_live()
            && sample.len() < base.with_guards().count();
        let reuse = if is_staged { Reuse::Sample(base, &sample) } else { Reuse::Unchanged(base) };
        let mut state =
            match self.engine.attempt_reusing(self.base, &patch, &self.seen, reuse).await? {
                Attempt::Measured(state) => state,
                Attempt::Repeated => return Ok(Ruling::Repeats),
                Attempt::Refused(Objection { why, .. }) => return fails(Fate::Harmful, why),
                Attempt::Crashed(log) => return fails(Fate::Crashed, log),
            };
        if is_staged {
            if let Some(ruling) = self.objection(&mut state, &all, Reach::Sample).await? {
                return Ok(ruling);
            }
            match self.engine.measure(&state.tree, Reuse::Completing(&state.assessment)).await? {
                Ok(whole) => *state = whole,
                Err(log) => return fails(Fate::Crashed, log),
            }
        }
        if let Some(ruling) = self.objection(&mut state, &all, Reach::Whole).await? {
            return Ok(ruling);
        }
        // After the render, which can say more exactly what changed.
        if let Some(why) = overstep {
            return fails(Fate::Harmful, why);
        }
        if let Err(log) = self.engine.verify(&state.tree).await? {
            self.verify_base().await?;
            return fails(Fate::Harmful, log);
        }
        Ok(Ruling::Holds(state))
    }

    /// What the render holds against `all`, which are the kept fixes and then those on trial.
    async fn objection(
        &mut self,
        state: &mut MeasuredTree,
        all: &[&Proposal],
        reach: Reach,
    ) -> Result<Option<Ruling>> {
        let (kept, tried) = (self.kept.len(), all.len() - self.kept.len());
        let written = Written::of(self.base, all);
        let harms = self.lasting_harms(state, all, &written, reach).await?;
        for harm in &harms {
            let viewport = harm.view.viewport();
            tracing::debug!("with {} fixes, at {viewport}: {}", all.len(), harm.reason());
        }
        let is_seen = |left: &Fault| reach == Reach::Whole || self.sample.contains(left.view());
        let mut failures: HashMap<_, _> = persisting(state, all, is_seen)
            .map(|(at, left)| (at, Fate::Ineffective.because(self.shortfall(state, left))))
            .collect();
        let left = persisting(state, all, is_seen).map(|own| own.1.view());
        let troubled: Vec<_> = harms.iter().map(|own| &own.view).chain(left).cloned().collect();
        self.sample.extend(troubled);
        let (mut unexplained, first) = (Vec::<Harm>::new(), harms.first().map(Harm::reason));
        // Of several harms, the first explains best.
        for harm in harms.into_iter().rev() {
            let culprits = match harm.kind {
                HarmKind::Random => blame::reaching(self.base, all, &harm.view),
                _ => written.authors(&harm).collect(),
            };
            failures.extend(culprits.iter().map(|&at| (at, Fate::Harmful.because(harm.reason()))));
            unexplained.retain(|own| own.view != harm.view && own.kind != harm.kind);
            unexplained.extend(culprits.is_empty().then_some(harm));
        }
        // How much is pushed is weighed over the whole site, so one view cannot tell whose doing that is.
        let is_traceable = |harm: &&Harm| tried > 1 && harm.kind != HarmKind::Moved;
        for harm in unexplained.iter().rev().take(MOST_CONFIRMED).filter(is_traceable) {
            // The harm may be a result of those that are out already, and those that are kept have passed this view.
            let mut suspects = blame::reaching(self.base, all, &harm.view);
            suspects.retain(|at| *at >= kept && !failures.contains_key(at));
            let (base, noise, view) = (self.base, &mut self.sifter.noise, &harm.view);
            let mut inquiry = Inquiry { engine: self.engine, base, noise, fixes: all, view };
            // Each half that need not be tried saves a build.
            let likeliest = blame::on_the_spot(base, all, &suspects, harm);
            let (may_doubt, mut found) = (!self.doubted.contains(view), Some(Vec::new()));
            if likeliest.len() < suspects.len() {
                found = inquiry.culprits(likeliest, may_doubt).await?;
            }
            if found.as_ref().is_some_and(Vec::is_empty) {
                found = inquiry.culprits(suspects, may_doubt).await?;
            }
            let Some(culprits) = found else {
                self.doubted.insert(view.clone());
                return Ok(Some(Ruling::Blames(HashMap::new())));
            };
            failures.extend(culprits.into_iter().map(|(at, why)| (at, Fate::Harmful.because(why))));
        }

        let undone =
            failures.keys().any(|&at| at < kept).then(|| "it spoiled another fix".to_owned());
        let in_group = |(at, failure): (usize, Failure)| Some((at.checked_sub(kept)?, failure));
        let mut blamed: HashMap<_, _> = failures.into_iter().filter_map(in_group).collect();
        // What is left may be a harmful fix's doing, so the others are tried again without that.
        if blamed.values().any(|own| own.kind == Fate::Harmful) {
            blamed.retain(|_, own| own.kind == Fate::Harmful);
        }
        let is_alone = all.len() == 1;
        let why =
            unexplained.pop().and_then(|harm| first.filter(|_| is_alone).or(Some(harm.reason())));
        Ok(match why.or(undone) {
            Some(why) if blamed.is_empty() || tried == 1 => {
                Some(Ruling::Fails(Fate::Harmful.because(why)))
            }
            _ => (!blamed.is_empty()).then_some(Ruling::Blames(blamed)),
        })
    }

    /// Where nothing shows whose a harm is, its view is rendered again, since halving a batch for a chance event costs minutes.
    async fn lasting_harms(
        &mut self,
        state: &mut MeasuredTree,
        fixes: &[&Proposal],
        written: &Written,
        reach: Reach,
    ) -> Result<Vec<Harm>> {
        let is_explained =
            |harm: &Harm| harm.kind == HarmKind::Moved || written.authors(harm).next().is_some();
        let weigh = |harm: &Harm| match harm.kind {
            HarmKind::UnseenStyle if reach == Reach::Sample => Weight::Ignored,
            _ if is_explained(harm) => Weight::Certain,
            _ => Weight::Doubtful,
        };
        // What a model wrote may do its harm only now and then.
        let is_by_rules = fixes.iter().all(|own| own.declared.is_some());
        let mut looked_at = HashSet::new();
        loop {
            let harms = self
                .sifter
                .harms(self.engine, (self.base, &mut state.assessment), fixes, &weigh)
                .await?;
            let unexplained = harms.iter().filter(|own| !is_explained(own) && !own.view.is_check());
            let views =
                Vec::from_iter(unexplained.map(|own| own.view.clone()).collect::<HashSet<_>>());
            let is_chance = is_by_rules
                && !harms.iter().any(is_explained)
                && looked_at.len() < MOST_SECOND_LOOKS
                && views.iter().all(|own| !looked_at.contains(own));
            if views.is_empty() || !is_chance {
                return Ok(harms);
            }
            let views = &views[..views.len().min(MOST_SECOND_LOOKS)];
            looked_at.extend(views.iter().cloned());
            match self.engine.measure(&state.tree, Reuse::AllBut(&state.assessment, views)).await? {
                Ok(again) => *state = again,
                Err(_) => return Ok(harms),
            }
        }
    }

    fn shortfall(&self, state: &MeasuredTree, left: &Fault) -> String {
        let mut pairs =
            self.base.assessment.observations.iter().zip(&state.assessment.observations);
        let is_same =
            pairs.all(|(then, now)| !then.view.is_check() && then.loaded_the_same_as(now));
        let (selector, page) = (&left.sighting.element.selector, left.view().page_in_words());
        match () {
            () if is_same => "the render did not change".into(),
            () if left.view().is_check() => "the failure was still there".into(),
            () => format!("the failure was still there at {selector} on {page}"),
        }
    }

    /// Where `verify` fails without any fix, halving the batch would only waste time.
    async fn verify_base(&mut self) -> Result<()> {
        if !self.base_verifies {
            let reuse = Reuse::Unchanged(&self.base.assessment);
            let built = self.engine.measure(&self.base.tree, reuse).await?;
            match built.map(drop).and(self.engine.verify(&self.base.tree).await?) {
                Ok(()) => self.base_verifies = true,
                Err(log) => {
                    let reason =
                        format!("`verify` fails before any fix, so none can be proved: {log}");
                    self.stop = Some((Blocker::PipelineFailed, reason));
                }
            }
        }
        Ok(())
    }

    /// Has every page rendered from the final tree. A regression that shows twice rolls the iteration back.
    async fn assure_quality(&mut self) -> Result<()> {
        // A stamped site is measured once more at the very end, as visitors get it.
        let Some(best) = self.best.clone().filter(|_| !self.engine.is_stamping()) else {
            return Ok(());
        };
        progress::stage("QA: measuring the final tree");
        let proved = self.kept.clone();
        let kept: Vec<_> = proved.iter().collect();
        let mut failure = None;
        let own = Reuse::Own { candidate: &best.assessment, base: &self.base.assessment };
        for reuse in [own, Reuse::Nothing] {
            let mut fresh = match self.engine.measure(&best.tree, reuse).await? {
                Ok(fresh) => fresh,
                Err(log) => {
                    failure = Some(Fate::Crashed.because(log));
                    continue;
                }
            };
            let sides = (self.base, &mut fresh.assessment);
            let harm = self
                .sifter
                .harms(self.engine, sides, &kept, &|_| Weight::Doubtful)
                .await?
                .into_iter()
                .next();
            let returned = persisting(&fresh, &kept, |_| true)
                .next()
                .map(|_| "a failure came back".to_owned());
            failure =
                harm.map(|harm| harm.reason()).or(returned).map(|why| Fate::Harmful.because(why));
            if failure.is_none() {
                (self.best, self.kept) = (Some(fresh), proved.clone());
                break;
            }
            // Withdrawn at once, in case the time runs out before a second look clears it.
            (self.best, self.kept) = (None, Vec::new());
        }
        if let Some(failure) = failure {
            let has_crashed = failure.kind == Fate::Crashed;
            let blocker = if has_crashed { Blocker::PipelineFailed } else { Blocker::CannotFix };
            let why = &failure.why;
            let reason = format!("QA found a regression, and the iteration was rolled back: {why}");
            self.stop = Some((blocker, reason));
            self.rejected.extend(proved.into_iter().map(|proposal| (proposal, failure.clone())));
        }
        Ok(())
    }
}

/// The indexes of the fixes that left one of their targets, each with that one.
fn persisting<'a>(
    state: &'a MeasuredTree,
    fixes: &[&Proposal],
    counts: impl Fn(&Fault) -> bool,
) -> impl Iterator<Item = (usize, &'a Fault)> {
    let faults = state.assessment.faults.iter().filter(|own| counts(own));
    let left: HashMap<_, _> = faults.map(|own| (own.lineage, own)).collect();
    fixes.iter().enumerate().filter_map(move |(index, fix)| {
        Some((index, *fix.targets.iter().find_map(|target| left.get(target))?))
    })
}

#[cfg(test)]
#[path = "../../../tests/unit/mutants.rs"]
mod tests;
