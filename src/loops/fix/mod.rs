//! The capped review, modify, QA loop.

mod blame;
mod consult;
mod evidence;
mod example;
mod excerpt;
mod history;
mod outputs;
mod plan;
mod referral;
mod session;
mod simulate;
mod trial;

use crate::agent::Failure;
use crate::assessment::MeasuredTree;
use crate::loops::last_look;
use crate::proof::{limits, matching};
use crate::repair::{Proposal, Proposer};
pub use evidence::Album;
pub use plan::Scope;
pub use session::{Session, Store};

use crate::engine::{Engine, OVERTIME, Reuse};
use crate::model::text::count;
use crate::model::{Blocker, Commit, Finding, Outcome, Patch, Status, Verdict};

use crate::system::progress;
use anyhow::{Result, anyhow};
use plan::Plan;
use session::{Fate, Try};
use std::collections::HashSet;
use tokio::time::timeout_at;
use trial::{Stop, Trial};

pub struct Loop<'a, 'run> {
    pub engine: &'a mut Engine<'run>,
    pub proposer: &'a dyn Proposer,
    pub scope: &'a Scope,
    /// Where progress is saved, so that an interrupted run can resume.
    pub store: Option<&'a Store>,
}

pub struct Finished {
    pub outcome: Outcome,
    /// The findings of the starting tree, each with why it was left, if it was.
    pub at_start: Vec<Finding>,
    pub commits: Vec<Commit>,
    /// The pictures that the changes name.
    pub album: Album,
    /// The final tree and what it measured; `None` where no loop ran.
    pub end: Option<MeasuredTree>,
}

impl From<Outcome> for Finished {
    fn from(outcome: Outcome) -> Self {
        let at_start = outcome.findings.clone();
        Self { outcome, at_start, commits: Vec::new(), album: Album::new(), end: None }
    }
}

/// What a review reports: the findings, and which of them a fixer would take on.
pub fn survey(
    engine: &Engine,
    state: &MeasuredTree,
    proposer: &dyn Proposer,
    scope: &Scope,
) -> Finished {
    let plan = Plan::new(state, engine.guard(), proposer, scope, &Default::default(), false);
    outcome_of(state, state, &plan).into()
}

/// No fix opens a route, and only `start` knows which of those that were missed matter to the change.
fn outcome_of(start: &MeasuredTree, state: &MeasuredTree, plan: &Plan) -> Outcome {
    let pages = state.assessment.pages();
    let outcome = Outcome::covering(pages, plan.findings(state), &start.assessment.coverage);
    let unused_waivers = start.assessment.unused_waivers();
    let states = start
        .assessment
        .observations
        .iter()
        .filter(|own| own.view.state().is_some() && own.failure.is_none());
    let states = states.map(|own| own.view.clone()).collect();
    Outcome { states, folder: state.tree.prefix().to_owned(), unused_waivers, ..outcome }
}

/// The files that a loop would begin by editing; `None` where that is not known beforehand.
pub fn intended_files(
    engine: &Engine,
    state: &MeasuredTree,
    proposer: &dyn Proposer,
    scope: &Scope,
) -> Option<Vec<String>> {
    let has_implementer = engine.services().agents.implementer().is_some();
    Plan::new(state, engine.guard(), proposer, scope, &Default::default(), has_implementer).files()
}

/// Whether the fixes that a loop would begin with can show only where their files' elements are drawn.
pub fn intends_markup_only(
    engine: &Engine,
    state: &MeasuredTree,
    proposer: &dyn Proposer,
    scope: &Scope,
) -> bool {
    let plan = Plan::new(state, engine.guard(), proposer, scope, &Default::default(), false);
    let patched = state.tree.patched(&Patch::join(plan.patches()));
    patched.is_ok_and(|tree| engine.differs_in_markup_only(state, &tree))
}

impl Loop<'_, '_> {
    pub async fn run(mut self, start: &MeasuredTree, session: &mut Session) -> Result<Finished> {
        self.engine.keep_states(&start.assessment.observations);
        let mut state = self.resume(start, session).await?;
        session.spec_hash = state.tree.state_hash();
        session.see_current();
        let mut stop = None;
        let mut plan = loop {
            let plan = self.plan(&state, session);
            let findings = plan.findings(&state);
            session.describe(&findings, &history::resolved(start, &state));
            if stop.is_some() || plan.is_empty() || session.iteration >= session.max_iterations {
                break plan;
            }
            // Before any fix is chosen, so that each can suit those pages too.
            if let Some(wider) = self.engine.guard_unlisted(&state, plan.files().as_deref()).await?
            {
                state = wider;
                continue;
            }
            if let Some(store) = self.store {
                store.save(session)?;
                store.save_review(session.iteration + 1, &findings)?;
            }
            session.iteration += 1;
            (state, stop) = self.prove(start, state, plan.batch, session).await?;
            for finding in plan.referred {
                if stop.is_none() {
                    (state, stop) = self.refer(start, state, &finding, session).await?;
                }
            }
        };

        if !session.steps.is_empty() && self.engine.services().renders() {
            // What stamps could hide is a fault that stays, so only the states in which one was mended are opened.
            let left: HashSet<_> = state.assessment.faults.iter().map(|own| own.lineage).collect();
            let mended = start.assessment.faults.iter().filter(|own| !left.contains(&own.lineage));
            let views: HashSet<_> = mended.map(|own| own.view()).collect();
            self.engine.keep_states(
                start.assessment.observations.iter().filter(|own| views.contains(&own.view)),
            );
            let end = self.engine.deadline() + OVERTIME;
            let why = "The fixes were rolled back, as they do not hold in a render without stamps";
            let refusal = match timeout_at(end, last_look::difference(self.engine, start, &state))
                .await
            {
                Ok(found) => found?.map(|own| (Blocker::PipelineFailed, format!("{why}: {own}"))),
                Err(_) => Some(out_of_time()),
            };
            if refusal.is_some() {
                (state, session.steps, stop) = (start.clone(), Vec::new(), refusal);
                plan = self.plan(&state, session);
            }
        }
        let mut outcome = outcome_of(start, &state, &plan);
        let agents = &self.engine.services().agents;
        outcome.spent = agents.spent();
        let stop = stop.or_else(|| judge(&outcome, &plan, session, agents.obstacle()));
        if let Some((blocker, reason)) = stop {
            outcome.block(blocker, reason);
        }
        outcome.iterations = session.iteration.max(1);
        outcome.max_iterations = session.max_iterations;
        let patches: Vec<_> = session.steps.iter().map(|step| step.patch()).collect();
        let passed = limits::passed(&state.assessment, &Patch::join(&patches));
        outcome.notes.extend(passed.into_iter().map(limits::note));
        outcome.resolved = history::resolved(start, &state);
        let album;
        (outcome.changes, album) =
            evidence::illustrated(&session.kept().collect::<Vec<_>>(), start, &state);
        let mut commits = history::commits(&start.tree, &session.steps)?;
        outputs::add(self.engine, &mut commits, &mut outcome).await?;
        Ok(Finished {
            album,
            at_start: history::at_start(start, &state, &outcome),
            commits: commits.into_iter().map(|(commit, _)| commit).collect(),
            end: Some(state),
            outcome,
        })
    }

    fn plan(&self, state: &MeasuredTree, session: &Session) -> Plan {
        let agents = &self.engine.services().agents;
        let can_ask = agents.implementer().is_some() && agents.obstacle().is_none();
        Plan::new(state, self.engine.guard(), self.proposer, self.scope, &session.tried, can_ask)
    }

    /// Replays what an interrupted run had proved.
    async fn resume(&mut self, start: &MeasuredTree, session: &Session) -> Result<MeasuredTree> {
        if session.steps.is_empty() {
            return Ok(start.clone());
        }
        progress::stage(format!("Resuming after iteration {}", session.iteration));
        let mut steps = session.steps.iter();
        let tree = steps.try_fold(start.tree.clone(), |tree, step| tree.patched(&step.patch()))?;
        let built = self.engine.measure(&tree, Reuse::Unchanged(&start.assessment)).await?;
        let mut state = built.map_err(|failure| {
            anyhow!(
                "the interrupted run's fixes no longer build; run again with --reset\n{failure}"
            )
        })?;
        matching::inherit(&mut state.assessment, &start.assessment);
        Ok(state)
    }

    /// Modify and QA. Returns the state to go on from.
    async fn prove(
        &mut self,
        start: &MeasuredTree,
        base: MeasuredTree,
        batch: Vec<Proposal>,
        session: &mut Session,
    ) -> Result<(MeasuredTree, Option<Stop>)> {
        if batch.is_empty() {
            return Ok((base, None));
        }
        let iteration = session.iteration;
        progress::stage(format!("Iteration {iteration}: proving {}", count(batch.len(), "fix")));
        let seen = session.spec_hashes_seen.iter().cloned().collect();
        let deadline = self.engine.deadline();
        let mut trial = Trial::new(self.engine, &base, seen);
        match timeout_at(deadline, trial.run(batch)).await {
            Ok(result) => result?,
            Err(_) => trial.stop = Some(out_of_time()),
        }
        let Trial { kept, rejected, best, stop, .. } = trial;
        let accepted = kept.iter().map(|proposal| (proposal, None));
        let refused = rejected.iter().map(|(proposal, why)| (proposal, Some(why.clone())));
        for (proposal, failure) in accepted.chain(refused) {
            let description = proposal.fix.description.clone();
            if let Some(store) = self.store {
                store.log(iteration, &description, failure.as_ref().map(|f| f.why.as_str()))?;
            }
            let tries = session.tried.entry(proposal.finding.clone()).or_default();
            tries.push(Try { description, failure, subject: None, is_final: false });
        }
        let Some(best) = best else { return Ok((base, stop)) };
        session.steps.push(history::step(iteration, &kept, start, &base, &best));
        session.spec_hash = best.tree.state_hash();
        session.see_current();
        Ok((best, stop))
    }
}

fn out_of_time() -> Stop {
    (Blocker::CapReached, "The time budget ran out; raise `budget.minutes`".into())
}

/// Why a person is needed, where failures are left. `obstacle` is what has stopped the agents.
fn judge(
    outcome: &Outcome,
    plan: &Plan,
    session: &Session,
    obstacle: Option<Failure>,
) -> Option<Stop> {
    use Blocker::{CannotFix, CapReached, PipelineFailed};
    if outcome.status != Status::Fail {
        return None;
    }
    let left = count(outcome.open(Verdict::Fail).count(), "failure");
    let tries = || {
        outcome.open(Verdict::Fail).filter_map(|finding| session.tried.get(&finding.id)).flatten()
    };
    let ended = |fate| {
        tries().flat_map(|tried| &tried.failure).filter(|failure| failure.kind == fate).last()
    };
    let obstacle = obstacle.filter(|_| {
        outcome.spent.is_some_and(|spent| spent.calls > 0)
            || tries().any(|tried| tried.subject.is_some())
    });
    let cap = session.max_iterations;
    Some(match (ended(Fate::Crashed), ended(Fate::Infeasible), obstacle) {
        (Some(crash), ..) if plan.batch.is_empty() => {
            (PipelineFailed, format!("A fix was rolled back because {}", crash.why))
        }
        _ if !plan.is_empty() => {
            (CapReached, format!("Max iterations ({cap}) reached with {left} left"))
        }
        (_, Some(conflict), _) => (CannotFix, format!("{left} left, as {}", conflict.why)),
        (.., Some(Failure::Exhausted(why))) => (CapReached, format!("{left} left, as {why}")),
        (.., Some(why)) => {
            (PipelineFailed, format!("{left} left, and the implementer cannot be used: {why}"))
        }
        _ => (CannotFix, format!("{left} left that only a person can fix")),
    })
}

// The proposers of these tests are scripted, and fakes live under tests/.
#[cfg(test)]
#[path = "../../../tests/unit/fix_loop.rs"]
mod tests;
