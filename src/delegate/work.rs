//! Carries out a task: screen it, split it, refine each part, and check the whole again.

use super::contract::{ProgressEvent, RevisionSpec, TaskSpec, VERSION, WorkReport, WorkStatus};
use super::write_up::{Done, Part};
use super::{screen, write_up};
use crate::agent::Failure;
use crate::assessment::MeasuredTree;
use crate::config::{Config, Level, decode};
use crate::engine::{Engine, OVERTIME, Reuse, Services};
use crate::loops::last_look;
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
        let feedback = self.revisions.iter().map(|revision| &revision.feedback);
        let lines = [&self.task.intent].into_iter().chain(criteria).chain(feedback);
        lines.map(String::as_str).collect::<Vec<_>>().join("\n")
    }

    /// With the last revision's adjustments. An earlier deadline was for the earlier work.
    fn adjusted(&self) -> TaskSpec {
        let mut task = self.task.clone();
        let constraints = task.constraints.get_or_insert_default();
        if let Some(revision) = self.revisions.last() {
            let adjust = revision.adjust.clone().unwrap_or_default();
            constraints.max_iterations = adjust.max_iterations.or(constraints.max_iterations);
            constraints.token_budget = adjust.token_budget.or(constraints.token_budget);
            constraints.deadline = adjust.deadline;
        }
        task
    }

    fn settings(&self, task: &TaskSpec) -> Config {
        let mut config = crate::site::completed(self.config, self.tree);
        let constraints = task.constraints.clone().unwrap_or_default();
        config.site.viewports =
            ["mobile", "tablet", "desktop"].into_iter().flat_map(str::parse).collect();
        let level = task.guardrails.as_ref().and_then(|own| own.wcag);
        config.wcag = config.wcag.max(level.unwrap_or(Level::AA));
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
        if let Some(reference) = &task.brand_design_ref {
            let path = reference.path.trim_start_matches("./");
            let bytes = self.tree.read(path).filter(|_| self.tree.has(path));
            let text = bytes.and_then(|bytes| decode(&bytes));
            let text = text.with_context(|| format!("invalid TaskSpec: `brandDesignRef.path` names {path}, which is no committed text file of the project"))?;
            brief["brandDesign"] = crate::model::text::shorten(&text, LONGEST_BRAND_FILE).into();
        }
        Ok(brief)
    }
}

/// `/pricing`, `pricing.html` and `pricing/index.html` are one page.
fn place(page: &str) -> String {
    let bare = page.trim().trim_end_matches(".html").trim_matches('/').to_lowercase();
    match bare.as_str() {
        "home" | "homepage" => String::new(),
        bare => bare.trim_end_matches("index").trim_end_matches('/').into(),
    }
}

pub async fn carry_out(assignment: &Assignment<'_>) -> Result<Done> {
    let task = &assignment.adjusted();
    let ended = |status, summary: &str| {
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
    let (mut config, brief) = (assignment.settings(task), assignment.brief(task)?);
    let scope = task.scope.clone().unwrap_or_default();
    if let Some(why) = screen::objection(&assignment.asked()) {
        return ended(WorkStatus::Rejected, &format!("The task was rejected. {why}"));
    } else if config.agents.implementer.is_none() && config.agents.default.is_none() {
        return ended(WorkStatus::Blocked, NO_IMPLEMENTER);
    } else if config.budget.minutes <= 0.0 {
        return ended(WorkStatus::Escalated, "The deadline had passed before the work began.");
    }
    let Assignment { tree, config_file: file, offline, ref confinement, .. } = *assignment;
    let services = Services::open(tree, &config, &[], offline, confinement.clone()).await?;
    let mut engine = Engine::new(&services, tree, &config, file).await?.for_proving(tree)?;
    engine.expect_verify().await?;
    let mut measured = engine.measure(tree, Reuse::Nothing).await?;
    let find = |state: &MeasuredTree, page: &str| {
        let mut paths = state.assessment.pages().into_iter().map(|own| own.path);
        paths.find(|own| place(own) == place(page))
    };
    let is_unlisted =
        |page: &&String| measured.as_ref().is_ok_and(|state| find(state, page).is_none());
    let unlisted = scope.pages.iter().filter(is_unlisted);
    config.site.further_pages =
        unlisted.map(|page| format!("/{}", page.trim().trim_start_matches('/'))).collect();
    if !config.site.further_pages.is_empty() {
        engine = Engine::new(&services, tree, &config, file).await?.for_proving(tree)?;
        measured = engine.measure(tree, Reuse::Nothing).await?;
    }
    let baseline = match measured.and_then(seen_whole) {
        Ok(baseline) => baseline,
        Err(why) => {
            let summary = format!("The site could not be measured as it is: {why}");
            return ended(WorkStatus::Blocked, &summary);
        }
    };
    let baseline = engine.guard_unlisted(&baseline, None).await?.unwrap_or(baseline);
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
        for part in &mut parts {
            part.refined.best.take_if(|best| best.conformance.is_sound());
        }
    } else {
        listener(Phase::Rendering, None, "Checking all pages again together", None);
        check_together(&mut refiner, &mut parts).await?;
    }
    Ok(write_up::done(task, &baseline.tree, &parts, &services.agents))
}

fn seen_whole(state: MeasuredTree) -> Result<MeasuredTree, String> {
    let observations = &state.assessment.observations;
    match state.assessment.pages().into_iter().find(|page| !page.measured) {
        Some(page) => Err(format!("{}: {}", page.path, page.reason.unwrap_or_default())),
        None if observations.iter().all(|own| own.view.is_check()) => Err("it has no page".into()),
        None => Ok(state),
    }
}

fn split(pages: &[String], sections: &[String]) -> Vec<SubTask> {
    let each = |all: &[String]| {
        if all.is_empty() { vec![None] } else { all.iter().cloned().map(Some).collect() }
    };
    let part = |page: &Option<String>, section: Option<String>| {
        let anchor = section.as_ref().map(|section| format!("#{section}")).unwrap_or_default();
        let name = format!("{}{anchor}", page.as_deref().unwrap_or("site"));
        SubTask { name, page: page.clone(), section }
    };
    let of_page = |page| each(sections).into_iter().map(move |section| part(&page, section));
    each(pages).into_iter().flat_map(of_page).collect()
}

/// Measures the final tree afresh, giving up the latest work until the gates hold. A page that later work changed is judged anew.
async fn check_together(refiner: &mut Refiner<'_, '_>, parts: &mut [Part]) -> Result<()> {
    while let Some(last) = parts.iter().rposition(|part| part.refined.sound().is_some()) {
        let proved = parts[last].refined.sound().context("it was just found")?.state.clone();
        let end = refiner.engine.deadline() + OVERTIME;
        let looking = last_look::difference(refiner.engine, refiner.baseline, &proved);
        let fault = tokio::time::timeout_at(end, looking)
            .await
            .unwrap_or(Ok(Some("the time ran out".into())))?;
        if let Some(why) = fault {
            let mishap = format!("it was given up when all pages were checked together: {why}");
            (parts[last].refined.best, parts[last].refined.mishap) = (None, Some(mishap));
            continue;
        }
        for Part { task, refined } in &mut parts[..last] {
            let sound = refined.best.as_mut().filter(|best| best.conformance.is_sound());
            let Some(best) = sound else { continue };
            let mut pairs =
                best.state.assessment.observations.iter().zip(&proved.assessment.observations);
            if pairs.any(|(then, now)| {
                task.page.as_ref().is_none_or(|page| then.view.page() == page)
                    && !then.loaded_the_same_as(now)
            }) {
                // What follows takes it to be what is served.
                drop(
                    refiner
                        .engine
                        .measure(&proved.tree, Reuse::AllBut(&proved.assessment, &[]))
                        .await?,
                );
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
