//! Carries out a task: screen it, split it, refine each part, and check the whole again.

use super::contract::{ProgressEvent, RevisionSpec, TaskSpec, VERSION, WorkReport, WorkStatus};
use super::write_up::{Done, Part};
use super::{screen, write_up};
use crate::agent::Failure;
use crate::assessment::MeasuredTree;
use crate::config::Config;
use crate::engine::{Engine, Reuse, Services};
use crate::loops::refine::{ConformanceResult, Phase, Refined, Refiner, SubTask};
use crate::source::Tree;
use crate::system::process::Confinement;
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::path::Path;
use std::time::SystemTime;

const LONGEST_BRAND_FILE: usize = 20_000;
const NO_IMPLEMENTER: &str = "No implementer is configured. Add `agents.implementer` or `agents.default` to design-config.yaml, \
    such as `{provider: anthropic, model: MODEL}` or `{provider: command, command: my-agent}`.";

pub struct Assignment<'a> {
    pub task: &'a TaskSpec,
    /// Oldest first; the last is the one to carry out.
    pub revisions: &'a [RevisionSpec],
    pub tree: &'a Tree,
    pub config: &'a Config,
    pub config_file: Option<&'a str>,
    pub offline: bool,
    pub confinement: Confinement,
    pub captures: &'a Path,
    pub listener: &'a dyn Fn(ProgressEvent),
}

impl Assignment<'_> {
    /// All that was asked, in words.
    fn asked(&self) -> String {
        let criteria = self.task.acceptance_criteria.iter().flatten();
        let lines = [&self.task.intent]
            .into_iter()
            .chain(criteria)
            .chain(self.revisions.iter().map(|revision| &revision.feedback));
        lines.map(String::as_str).collect::<Vec<_>>().join("\n")
    }

    /// With the last revision's adjustments. An earlier deadline was for the earlier work.
    fn adjusted(&self) -> TaskSpec {
        let mut task = self.task.clone();
        let constraints = task.constraints.get_or_insert_default();
        if let Some(adjust) =
            self.revisions.last().map(|revision| revision.adjust.clone().unwrap_or_default())
        {
            constraints.max_iterations = adjust.max_iterations.or(constraints.max_iterations);
            constraints.token_budget = adjust.token_budget.or(constraints.token_budget);
            constraints.deadline = adjust.deadline;
        }
        task
    }

    fn settings(&self, task: &TaskSpec) -> Config {
        let (mut config, constraints) = (
            crate::site::completed(self.config, self.tree),
            task.constraints.clone().unwrap_or_default(),
        );
        config.site.viewports =
            ["mobile", "tablet", "desktop"].into_iter().flat_map(str::parse).collect();
        config.wcag = config.wcag.max(
            task.guardrails.as_ref().and_then(|own| own.wcag).unwrap_or(crate::config::Level::AA),
        );
        config.budget.tokens =
            config.budget.tokens.min(constraints.token_budget.unwrap_or(u64::MAX));
        let left = constraints.ends().map(|end| {
            end.duration_since(SystemTime::now()).unwrap_or_default().as_secs_f64() / 60.0
        });
        config.budget.minutes = config.budget.minutes.min(left.unwrap_or(f64::MAX));
        config.brand_tokens =
            task.brand.as_ref().map(|brand| brand.tokens.clone()).unwrap_or_default();
        // The project may be lenient with dark patterns; a task never is.
        config.rules.retain(|id, _| !id.starts_with("dark-pattern"));
        config
    }

    fn brief(&self, task: &TaskSpec) -> Result<Value> {
        let mut brief = serde_json::to_value(task)?;
        (brief["kind"], brief["revisions"]) = ("task".into(), json!(self.revisions));
        if let Some(path) =
            task.brand_design_ref.as_ref().map(|reference| reference.path.trim_start_matches("./"))
        {
            let text = self
                .tree
                .read(path)
                .filter(|_| self.tree.has(path))
                .and_then(|bytes| crate::config::decode(&bytes));
            let text = text.with_context(|| format!("invalid TaskSpec: `brandDesignRef.path` names {path}, which is no committed text file of the project"))?;
            brief["brandDesign"] = crate::model::text::shorten(&text, LONGEST_BRAND_FILE).into();
        }
        Ok(brief)
    }
}

/// `/pricing`, `pricing.html` and `pricing/index.html` are one page.
fn place(page: &str) -> String {
    let bare = page.trim().trim_end_matches(".html").trim_matches('/').to_lowercase();
    if ["home", "homepage"].contains(&bare.as_str()) {
        String::new()
    } else {
        bare.trim_end_matches("index").trim_end_matches('/').into()
    }
}

pub async fn carry_out(assignment: &Assignment<'_>) -> Result<Done> {
    let task = &assignment.adjusted();
    let ended = |status, summary: String| {
        Ok(Done { report: WorkReport::bare(task, status, summary), commits: Vec::new() })
    };
    let listener =
        |phase, part: Option<(&str, u32)>, note: &str, result: Option<&ConformanceResult>| {
            (assignment.listener)(ProgressEvent {
                contract_version: VERSION.into(),
                task_id: task.task_id.clone(),
                ts: humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
                phase,
                sub_task: part.map(|part| part.0.into()),
                iteration: part.map(|part| part.1),
                note: note.into(),
                partial_conformance: result.cloned(),
            });
        };
    listener(Phase::Planning, None, "Measuring the site as it is", None);
    let (mut config, brief, scope) = (
        assignment.settings(task),
        assignment.brief(task)?,
        task.scope.clone().unwrap_or_default(),
    );
    if let Some(why) = screen::objection(&assignment.asked()) {
        return ended(WorkStatus::Rejected, format!("The task was rejected. {why}"));
    } else if config.agents.implementer.is_none() && config.agents.default.is_none() {
        return ended(WorkStatus::Blocked, NO_IMPLEMENTER.into());
    } else if config.budget.minutes <= 0.0 {
        return ended(
            WorkStatus::Escalated,
            "The deadline had passed before the work began.".into(),
        );
    }
    let (tree, file) = (assignment.tree, assignment.config_file);
    let services =
        Services::open(tree, &config, &[], assignment.offline, assignment.confinement.clone())
            .await?;
    let mut engine = Engine::new(&services, tree, &config, file).await?.with_pictures()?;
    engine.expect_verify().await?;
    let mut measured = engine.measure(tree, Reuse::Nothing).await?;
    let find = |state: &MeasuredTree, page: &str| {
        state
            .assessment
            .pages()
            .into_iter()
            .map(|own| own.path)
            .find(|own| place(own) == place(page))
    };
    let unlisted = scope
        .pages
        .iter()
        .filter(|page| measured.as_ref().is_ok_and(|state| find(state, page).is_none()));
    config.site.further_pages =
        unlisted.map(|page| format!("/{}", page.trim().trim_start_matches('/'))).collect();
    if !config.site.further_pages.is_empty() {
        engine = Engine::new(&services, tree, &config, file).await?.with_pictures()?;
        measured = engine.measure(tree, Reuse::Nothing).await?;
    }
    let baseline = match measured.and_then(seen_whole) {
        Ok(baseline) => baseline,
        Err(why) => {
            return ended(
                WorkStatus::Blocked,
                format!("The site could not be measured as it is: {why}"),
            );
        }
    };
    let pages: Vec<_> = scope.pages.iter().filter_map(|page| find(&baseline, page)).collect();
    let said = crate::model::text::words(&assignment.asked());
    let mut refiner = Refiner {
        engine: &mut engine,
        baseline: &baseline,
        brief,
        max_iterations: WorkReport::bare(task, WorkStatus::Running, "").loop_health.max_iterations,
        files: (!scope.files.is_empty()).then(|| crate::config::globs(&scope.files)).transpose()?,
        pages: pages.clone(),
        may_remove: said.iter().any(|word| crate::locale::REQUESTS.removing.has(word)),
        captures: assignment.captures,
        listener: &listener,
    };
    let (mut parts, mut state, mut halt) = (Vec::new(), baseline.clone(), None::<Failure>);
    for (index, task) in split(&pages, &scope.sections).into_iter().enumerate() {
        let refined = match halt.clone() {
            None => refiner.run(&state, &task, index + 1).await?,
            halt => Refined { halt, ..Refined::default() },
        };
        state = refined.sound().map_or(state, |best| best.state.clone());
        halt = refined.halt.clone();
        parts.push(Part { task, refined });
    }
    if matches!(halt, Some(Failure::Trespassed(_) | Failure::Declined(_))) {
        parts
            .iter_mut()
            .for_each(|part| drop(part.refined.best.take_if(|best| best.conformance.is_sound())));
    } else {
        listener(Phase::Rendering, None, "Checking all pages again together", None);
        check_together(&mut refiner, &mut parts).await?;
    }
    Ok(write_up::done(task, &baseline.tree, &parts, &services.agents))
}

fn seen_whole(state: MeasuredTree) -> Result<MeasuredTree, String> {
    match state.assessment.pages().into_iter().find(|page| !page.measured) {
        Some(page) => Err(format!("{}: {}", page.path, page.reason.unwrap_or_default())),
        None if state
            .assessment
            .observations
            .iter()
            .all(|observation| observation.view.is_check()) =>
        {
            Err("it has no page".into())
        }
        None => Ok(state),
    }
}

fn split(pages: &[String], sections: &[String]) -> Vec<SubTask> {
    let each = |all: &[String]| {
        if all.is_empty() { vec![None] } else { all.iter().cloned().map(Some).collect() }
    };
    let part = |page: &Option<String>, section: Option<String>| {
        let name = [page.as_deref().or(Some("site")), section.as_deref()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("#");
        SubTask { name, page: page.clone(), section }
    };
    each(pages)
        .iter()
        .flat_map(|page| each(sections).into_iter().map(|section| part(page, section)))
        .collect()
}

/// Measures the final tree afresh, giving up the latest work until the gates hold. A page that later work changed is judged anew.
async fn check_together(refiner: &mut Refiner<'_, '_>, parts: &mut [Part]) -> Result<()> {
    refiner.engine.stop_stamping();
    while let Some(last) = parts.iter().rposition(|part| part.refined.sound().is_some()) {
        let proved = parts[last]
            .refined
            .sound()
            .map(|best| best.state.clone())
            .context("it was just found")?;
        // Out of time, the proof of the last candidate has to stand.
        let Ok(fresh) = tokio::time::timeout_at(
            refiner.engine.deadline(),
            refiner.engine.measure(&proved.tree, Reuse::Nothing),
        )
        .await
        else {
            break;
        };
        let whole = fresh?.map(|mut fresh| {
            ConformanceResult::measure(refiner.baseline, &mut fresh, refiner.may_remove)
        });
        if let Some(why) =
            whole.map_or_else(Some, |whole| (!whole.is_sound()).then(|| whole.critique()))
        {
            (parts[last].refined.best, parts[last].refined.mishap) = (
                None,
                Some(format!("it was given up when all pages were checked together: {why}")),
            );
            continue;
        }
        for Part { task, refined } in &mut parts[..last] {
            let Some(best) = refined.best.as_mut().filter(|best| best.conformance.is_sound())
            else {
                continue;
            };
            let mut pairs =
                best.state.assessment.observations.iter().zip(&proved.assessment.observations);
            if pairs.any(|(then, now)| {
                task.page.as_ref().is_none_or(|page| then.view.page() == page)
                    && !then.loaded_the_same_as(now)
            }) {
                match refiner.conform(&mut proved.clone(), task, refined.iterations).await? {
                    Ok(again) => best.conformance = again,
                    Err(failure) => {
                        (best.conformance.passed, refined.mishap) =
                            (false, Some(format!("later work changed its page, and {failure}")))
                    }
                }
            }
        }
        break;
    }
    Ok(())
}
