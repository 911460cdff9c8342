//! Merges the sub-tasks of a task into its commits and one WorkReport.

use super::contract::*;
use crate::agent::{self, Agents, Failure};
use crate::loops::refine::conformance::Gates;
use crate::loops::refine::{Candidate, Refined, SubTask};
use crate::model::Commit;
use crate::model::text::{count, one_line, shorten};
use crate::source::Tree;

pub struct Done {
    /// With no branch and no commit ids yet.
    pub report: WorkReport,
    pub commits: Vec<Commit>,
}

/// One sub-task, and how it went.
pub(super) struct Part {
    pub task: SubTask,
    pub refined: Refined,
}

pub(super) fn done(task: &TaskSpec, start: &Tree, parts: &[Part], agents: &Agents) -> Done {
    let (mut commits, mut tree) = (Vec::new(), start);
    for (part, best) in parts.iter().filter_map(|part| Some((part, part.refined.sound()?))) {
        let (subject, name) = (shorten(&one_line(&task.intent), 72), one_line(&part.task.name));
        let (note, score) = (&best.note, best.conformance.score);
        let message = format!("{subject}\n\n{name}: {note}\nWritten by a model. Score {score}.\n");
        let changed = best.state.tree.changes_since(tree);
        let files = changed.map(|(file, _, now)| (file.to_owned(), now)).collect();
        commits.push(Commit { message, files, changes: Vec::new() });
        tree = &best.state.tree;
    }
    let sub_tasks: Vec<_> = parts.iter().map(sub_task).collect();
    let gravest = [WorkStatus::Rejected, WorkStatus::Blocked, WorkStatus::Escalated]
        .into_iter()
        .find(|status| sub_tasks.iter().any(|own| own.status == *status));
    let status = gravest.unwrap_or(WorkStatus::Completed);
    let trouble =
        sub_tasks.iter().find(|own| own.status == status).and_then(|own| own.critique.as_deref());
    let accepted = sub_tasks.iter().filter(|own| own.status == WorkStatus::Completed).count();
    let why = trouble.unwrap_or_default();
    let summary = if status == WorkStatus::Rejected {
        format!("The task was rejected, and nothing was committed. {why}")
    } else {
        let (all, made) = (count(parts.len(), "sub-task"), count(commits.len(), "commit"));
        format!("{accepted} of {all} accepted, {made}. {why}")
    };
    let mut report = WorkReport::bare(task, status, summary.trim());

    // What is on the branch speaks for the task, and else the best attempt.
    let attempts = parts.iter().flat_map(|part| &part.refined.best);
    let mut candidates = attempts.filter(|best| commits.is_empty() || best.conformance.is_sound());
    let weakest =
        candidates.clone().min_by(|a, b| a.conformance.score.total_cmp(&b.conformance.score));
    let latest = candidates.next_back();
    report.conformance = weakest.map(|best| best.conformance.clone());
    report.capture_bundle_ref = latest.map(|best| best.bundle.display().to_string());
    report.gates = latest.map(gates).unwrap_or_default();
    report.loop_health = LoopHealth {
        iterations: parts.iter().map(|part| part.refined.iterations).sum(),
        escalated: status == WorkStatus::Escalated,
        first_pass_conformance: status == WorkStatus::Completed
            && parts.iter().all(|part| part.refined.iterations == 1),
        first_pass_score: parts.iter().filter_map(|part| part.refined.first_score).reduce(f64::min),
        best_candidate_critique: weakest
            .filter(|_| status != WorkStatus::Completed)
            .map(|best| best.conformance.critique()),
        ..report.loop_health
    };
    report.unresolved = sub_tasks.iter().filter_map(unresolved).collect();
    if agents.critic().is_none() && !agent::has_hosted_critic() && !commits.is_empty() {
        let criteria = task.acceptance_criteria.iter().flatten();
        let criteria =
            criteria.map(|criterion| format!("The acceptance criterion \"{criterion}\""));
        let unverified = ["Persona fit".to_owned()].into_iter().chain(criteria);
        report.unresolved.extend(unverified.map(|what| Unresolved {
            sub_task: "all".into(),
            reason: format!("{what} is unverified, as there is no critic."),
            suggested_next: "Look at the captures, or configure `agents.critic`.".into(),
        }));
    }
    if !commits.is_empty() {
        let advice = "A model wrote these changes: read them before you merge.";
        report.recommendations.push(advice.into());
    }
    report.provenance["implementer"] = agents.implementer().map(agent::name_of).into();
    report.provenance["critic"] = if agent::has_hosted_critic() {
        "design-mcp".into()
    } else {
        agents.critic().map(agent::name_of).into()
    };
    (report.sub_tasks, report.spent) = (sub_tasks, agents.spent().unwrap_or_default());
    Done { report, commits }
}

fn sub_task(Part { task, refined }: &Part) -> SubTaskReport {
    let status = match &refined.halt {
        _ if refined.is_accepted() => WorkStatus::Completed,
        Some(Failure::Trespassed(_) | Failure::Declined(_)) => WorkStatus::Rejected,
        Some(Failure::Unusable(_)) => WorkStatus::Blocked,
        _ => WorkStatus::Escalated,
    };
    let why = refined.halt.as_ref().map(ToString::to_string).or(refined.mishap.clone());
    let why = why.map(|why| why.trim_end_matches('.').replace("the edit was not kept, as ", ""));
    let mut reasons = Vec::from_iter(why.map(|why| format!("It stopped because {why}.")));
    reasons.extend(refined.best.as_ref().map(|best| best.conformance.critique()));
    SubTaskReport {
        sub_task: task.name.clone(),
        status,
        iterations: refined.iterations,
        escalated: status == WorkStatus::Escalated,
        conformance: refined.best.as_ref().map(|best| best.conformance.clone()),
        critique: (status != WorkStatus::Completed && !reasons.is_empty())
            .then(|| reasons.join(" ")),
    }
}

fn unresolved(part: &SubTaskReport) -> Option<Unresolved> {
    let next = match part.status {
        WorkStatus::Escalated => {
            "Revise the task with feedback or a larger budget, or finish it by hand."
        }
        WorkStatus::Blocked => "Mend the configuration, then revise the task.",
        WorkStatus::Rejected => "Widen the scope if the edit is wanted, in a new task.",
        _ => return None,
    };
    Some(Unresolved {
        sub_task: part.sub_task.clone(),
        reason: part.critique.clone().unwrap_or("Its work was not kept.".into()),
        suggested_next: next.into(),
    })
}

fn gates(candidate: &Candidate) -> ReportGates {
    let Gates { dark_pattern, a11y, token_fidelity } = candidate.conformance.gates.clone();
    ReportGates {
        dark_pattern: DarkPatternGate { passed: dark_pattern.passed, hits: dark_pattern.findings },
        a11y: A11yGate { passed: a11y.passed, violations: a11y.findings },
        token_fidelity: TokenGate { passed: token_fidelity.passed, drift: token_fidelity.findings },
    }
}
