//! The refine loop of one sub-task: propose, implement, render, capture, conform, refine.

mod capture;
pub mod conformance;

use crate::assessment::MeasuredTree;
use crate::loops::sifting::Sifter;
use crate::proof::{Eye, Harm, Objection, notice};
pub use conformance::ConformanceResult;

use crate::agent::{self, Failure, Request};
use crate::engine::{Attempt, Engine};
use crate::loops::pictures::shown;
use crate::model::Patch;
use anyhow::Result;
use conformance::Source;
use globset::GlobSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use tokio::time::timeout_at;

const IMPLEMENT: &str = "Carry out the design task for the given `subTask`, inside its `scope`, so that its `acceptanceCriteria` hold. \
    `lastAttempt` has the findings and the critique of your last edit, and says whether the files still hold it.";
const CRITICISE: &str = "Judge the pictures against the task's `intent`, its `brand` and each of its `acceptanceCriteria`.";

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Planning,
    Implementing,
    Rendering,
    Critiquing,
    Refining,
}

pub struct SubTask {
    pub name: String,
    /// `None` for the site as a whole.
    pub page: Option<String>,
    pub section: Option<String>,
}

/// The phase, the sub-task and its iteration, a note, and the latest result.
pub type Listener<'a> = &'a dyn Fn(Phase, Option<(&str, u32)>, &str, Option<&ConformanceResult>);

pub struct Refiner<'a, 'run> {
    pub engine: &'a mut Engine<'run>,
    /// What every gate compares with.
    pub baseline: &'a MeasuredTree,
    /// The task, as agents are told it; an object.
    pub brief: Value,
    pub max_iterations: u32,
    pub files: Option<GlobSet>,
    /// Empty for all.
    pub pages: Vec<String>,
    pub may_remove: bool,
    pub captures: &'a Path,
    pub listener: Listener<'a>,
}

#[derive(Clone)]
pub struct Candidate {
    pub state: MeasuredTree,
    pub conformance: ConformanceResult,
    pub note: String,
    pub bundle: PathBuf,
}

#[derive(Default)]
pub struct Refined {
    /// Sound if any was, and then the highest in score.
    pub best: Option<Candidate>,
    pub iterations: u32,
    pub first_score: Option<f64>,
    /// Why the last attempt gave no candidate, if it did not.
    pub mishap: Option<String>,
    /// What ends the whole task.
    pub halt: Option<Failure>,
}

impl Refined {
    pub fn sound(&self) -> Option<&Candidate> {
        self.best.as_ref().filter(|best| best.conformance.is_sound())
    }

    pub fn is_accepted(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.conformance.passed)
    }
}

fn blamed_on(role: &str, failure: Failure) -> Failure {
    match failure {
        Failure::Failed(why) => Failure::Failed(format!("the {role} failed: {why}")),
        Failure::Unusable(why) => Failure::Unusable(format!("the {role} cannot be used: {why}")),
        other => other,
    }
}

impl Refiner<'_, '_> {
    /// `number` tells its capture bundles from those of other sub-tasks.
    pub async fn run(
        &mut self,
        start: &MeasuredTree,
        task: &SubTask,
        number: usize,
    ) -> Result<Refined> {
        let (mut refined, mut current, mut last) = (Refined::default(), start.clone(), Value::Null);
        while refined.iterations < self.max_iterations
            && !refined.is_accepted()
            && refined.halt.is_none()
        {
            if let Some(obstacle) = self.engine.services().agents.obstacle() {
                refined.halt = Some(obstacle);
                break;
            }
            refined.iterations += 1;
            let bundle = self.captures.join(format!("{number}-{}", refined.iterations));
            let late = |_| Ok(Err(Failure::Exhausted("the deadline passed".into())));
            let (listener, turn) = (self.listener, Some((&*task.name, refined.iterations)));
            let deadline = self.engine.deadline();
            let attempt = self.attempt(start, &current, task, (refined.iterations, &last), bundle);
            match timeout_at(deadline, attempt).await.unwrap_or_else(late)? {
                Ok(candidate) => {
                    let result = &candidate.conformance;
                    listener(Phase::Refining, turn, &result.critique(), Some(result));
                    last = json!({"stillInTheFiles": result.is_sound(), "note": candidate.note, "critique": result.critique(), "conformance": result});
                    refined.first_score =
                        refined.first_score.or((refined.iterations == 1).then_some(result.score));
                    if result.is_sound() {
                        current = candidate.state.clone();
                    }
                    let merit = |own: &ConformanceResult| {
                        (own.passed, own.is_sound(), own.score, -(own.objections().count() as i64))
                    };
                    let best = refined.best.as_ref();
                    if best.is_none_or(|best| merit(result) > merit(&best.conformance)) {
                        refined.best = Some(candidate);
                    }
                    refined.mishap = None;
                }
                Err(Failure::Failed(why)) => {
                    listener(Phase::Refining, turn, &why, None);
                    last = json!({"stillInTheFiles": false, "failure": why, "before": last["conformance"].is_object().then(|| last.clone())});
                    refined.mishap = Some(why);
                }
                Err(halt) => refined.halt = Some(halt),
            }
        }
        Ok(refined)
    }

    async fn attempt(
        &mut self,
        start: &MeasuredTree,
        current: &MeasuredTree,
        task: &SubTask,
        (iteration, last): (u32, &Value),
        bundle: PathBuf,
    ) -> Result<Result<Candidate, Failure>> {
        let listener = self.listener;
        let tell = |phase, note: &str| listener(phase, Some((&task.name, iteration)), note, None);
        tell(Phase::Implementing, "Asking the implementer");
        let mut request = self.request(current, task, iteration, IMPLEMENT);
        request.data["lastAttempt"] = last.clone();
        let edited = match self.engine.services().agents.implement(&request, &current.tree).await {
            Ok(edited) => edited,
            Err(failure) => return Ok(Err(blamed_on("implementer", failure))),
        };
        if let Some(why) = self.trespass(current, &edited.patch) {
            return Ok(Err(Failure::Trespassed(why)));
        }
        tell(Phase::Rendering, &edited.note);
        let seen = HashSet::from([start.tree.state_hash()]);
        let mut state = match self.engine.attempt(current, &edited.patch, &seen).await? {
            Attempt::Measured(state) => *state,
            Attempt::Repeated => return Ok(Err(Failure::Failed("the diff was empty".into()))),
            Attempt::Refused(Objection { why, .. }) | Attempt::Crashed(why) => {
                return Ok(Err(Failure::Failed(format!("the edit was not kept, as {why}"))));
            }
        };
        let pairs = start.assessment.observations.iter().zip(&state.assessment.observations);
        let mut pairs = pairs
            .filter(|(then, _)| task.page.as_ref().is_none_or(|page| then.view.page() == page));
        if pairs.all(|(then, now)| now.failure.is_none() && then.loaded_the_same_as(now)) {
            return Ok(Err(Failure::Failed("the render did not change".into())));
        }
        let is_measured = state.assessment.observations.iter().all(|own| own.failure.is_none());
        if is_measured && notice(start, &mut state, Eye::KEEN).is_some_and(|own| own.is_nothing()) {
            let why = "the edit changed nothing that any view shows or announces";
            return Ok(Err(Failure::Failed(why.into())));
        }
        tell(Phase::Critiquing, "Running the gates");
        let conformance = self.conform(&mut state, task, iteration).await?;
        if let Ok(conformance) = &conformance {
            let views = capture::views(&state, self.baseline, task.page.as_deref());
            let diff = state.tree.diff_since(&self.baseline.tree);
            capture::write(&bundle, &views, &diff, conformance)?;
        }
        let note = edited.note;
        Ok(conformance.map(|conformance| Candidate { state, conformance, note, bundle }))
    }

    /// `state` is what the engine measured last.
    pub async fn conform(
        &mut self,
        state: &mut MeasuredTree,
        task: &SubTask,
        iteration: u32,
    ) -> Result<Result<ConformanceResult, Failure>> {
        let mut result = ConformanceResult::measure(self.baseline, state, self.may_remove);
        if result.is_sound()
            && let Some(why) =
                Sifter::first_harm(self.engine, (self.baseline, state), Harm::breaks_the_page)
                    .await?
        {
            result
                .flags
                .push(conformance::error("behaviour-broken", crate::model::text::capitalize(&why)));
        }
        if result.is_sound()
            && let Err(log) = self.engine.verify(&state.tree).await?
        {
            result.flags.push(conformance::error("verify", log));
        }
        if !result.is_sound() {
            return Ok(Ok(result));
        }
        let (agents, request) =
            (&self.engine.services().agents, || self.request(state, task, iteration, CRITICISE));
        let (critique, source) = match agents.critic() {
            _ if agent::has_hosted_critic() => {
                (agents.ask_hosted(&request()).await.map(Some), Source::DesignMcp)
            }
            Some(_) => (agents.criticise(&request(), &state.tree).await.map(Some), Source::Local),
            None => (Ok(None), Source::Local),
        };
        Ok(match critique {
            Ok(critique) => {
                result.conclude(critique, source);
                Ok(result)
            }
            Err(Failure::Declined(why)) => Err(blamed_on("critic", Failure::Failed(why))),
            Err(failure) => Err(blamed_on("critic", failure)),
        })
    }

    fn request(
        &self,
        state: &MeasuredTree,
        task: &SubTask,
        iteration: u32,
        ask: &'static str,
    ) -> Request {
        let views = capture::views(state, self.baseline, task.page.as_deref());
        let mut data = self.brief.clone();
        data["subTask"] = json!({"name": task.name, "page": task.page, "section": task.section});
        data["tokens"] = state.assessment.rulebook.tokens.listed().into();
        let resources = views.iter().flat_map(|view| view.loaded.values().flatten());
        let loaded = resources.filter_map(|resource| resource.source.as_deref());
        let texts = views.iter().flat_map(|view| &view.page.texts);
        let written = texts.flat_map(|text| &text.holder_tags).map(|tag| tag.document.name());
        let is_named = |file: &&str| self.files.as_ref().is_some_and(|files| files.is_match(file));
        let named = state.tree.files().filter(is_named);
        let mut seen = HashSet::new();
        let files = named.chain(loaded).chain(written).filter(|file| {
            seen.insert(*file) && self.engine.guard().objection(&state.tree, file).is_none()
        });
        let pictures = shown(views.iter().copied());
        Request { iteration, ask, data, pictures, files: files.map(str::to_owned).collect() }
    }

    /// Why an edit lies beyond the task's scope, if it does.
    fn trespass(&self, state: &MeasuredTree, patch: &Patch) -> Option<String> {
        patch.files().into_iter().find_map(|file| {
            let loaders = state.assessment.observations.iter().filter(|own| own.loads(&file));
            let users: Vec<_> = loaders.map(|own| own.view.page()).collect();
            let is_beyond = match &self.files {
                Some(files) => !Path::new(&file).ancestors().any(|step| files.is_match(step)),
                None if self.pages.is_empty() || users.is_empty() => false,
                None => !users.iter().any(|page| self.pages.contains(page)),
            };
            let objection = self.engine.guard().objection(&state.tree, &file).map(|own| own.why);
            objection.or(is_beyond.then(|| format!("{file} is outside the task's scope")))
        })
    }
}
