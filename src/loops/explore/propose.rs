//! Forms one hypothesis: the implementer's where there is one, else the most promising built-in move.

use super::history::Row;
use super::{Explorer, decide};
use crate::agent::{Failure, Request};
use crate::assessment::MeasuredTree;
use crate::config::Axis;
use crate::loops::pictures::shown;
use crate::model::{Patch, Verdict};
use crate::repair::Situation;
use crate::source::{Dialect, Tree};
use serde_json::json;

const ASK: &str = "Form one specific, minimal design hypothesis on the given `axis` that should improve `metric`, or take the given \
    `hypothesis`, and make that one change. `history` lists earlier attempts: do not repeat one, least of all one that was declined. \
    Mend real `failures` before anything else. A change that nobody could see or feel is not kept. Unless the hypothesis asks \
    for others, keep the site's hues, its typefaces and the order of its headings' sizes. Your note is one plain sentence that names the change.";
const REPAIR: &str = "The files hold your last change, which crashed with `crash_log`. If the mistake is trivial, mend it. Otherwise change nothing.";
const REMEMBERED_ROWS: usize = 60;
const MOST_FAILURES: usize = 10;

pub struct Idea {
    pub description: String,
    pub patch: Patch,
    /// For the body of its commit.
    pub details: String,
    pub by_model: bool,
}

impl Idea {
    pub fn new(description: String, patch: Patch) -> Self {
        Self { description, patch, details: String::new(), by_model: false }
    }

    pub fn of_model(description: String, patch: Patch) -> Self {
        Self {
            by_model: true,
            details: "Written by a model.\n".into(),
            ..Self::new(description, patch)
        }
    }
}

impl Explorer<'_, '_> {
    /// `None` where no axis has a move left.
    pub(super) async fn propose(
        &self,
        state: &MeasuredTree,
        rows: &[Row],
        iteration: u32,
    ) -> Option<(Axis, Result<Idea, Failure>)> {
        let hypothesis = self.hypothesis.filter(|_| iteration == 1);
        let mut axes = decide::ranked(&self.engine.config().exploration_axes, rows);
        if let Some(named) = hypothesis.and_then(|own| decide::axes_of(own).first().copied()) {
            axes = vec![named];
        }
        if self.engine.services().agents.implementer().is_some() {
            let data = json!({"hypothesis": hypothesis});
            let request = self.request(state, rows, axes[0], iteration, ASK, data);
            return Some((axes[0], self.ask(&request, &state.tree).await));
        }
        let may_edit = |file: &str| self.engine.guard().objection(&state.tree, file).is_none();
        let situation = Situation {
            tree: &state.tree,
            assessment: &state.assessment,
            may_edit: &may_edit,
            fell_short: false,
            rejections: 0,
        };
        let likeness = |description: &str| {
            let dice = |text: &str| {
                strsim::sorensen_dice(&text.to_lowercase(), &description.to_lowercase())
            };
            (hypothesis.map_or(0.0, dice) * 1000.0) as i64
        };
        let is_new = |words: &str| rows.iter().all(|row| !row.description.starts_with(words));
        axes.into_iter().find_map(|axis| {
            let mut moves = crate::craft::moves(axis, &situation);
            moves.retain(|own| is_new(&own.description));
            let chosen = moves.into_iter().min_by_key(|own| -likeness(&own.description))?;
            Some((axis, Ok(Idea::new(chosen.description, chosen.patch))))
        })
    }

    /// One try at mending a candidate that crashed. The patch is from `state`, as the first was.
    pub(super) async fn repair(
        &self,
        state: &MeasuredTree,
        rows: &[Row],
        (axis, iteration): (Axis, u32),
        idea: &Idea,
        log: &str,
    ) -> Option<Patch> {
        let broken = state.tree.patched(&idea.patch).ok()?;
        let data = json!({"hypothesis": idea.description, "crash_log": log});
        let request = self.request(state, rows, axis, iteration, REPAIR, data);
        let mending =
            self.ask(&request, &broken).await.ok().filter(|mending| !mending.patch.0.is_empty())?;
        broken.patched(&mending.patch).ok()?.patch_since(&state.tree)
    }

    async fn ask(&self, request: &Request, tree: &Tree) -> Result<Idea, Failure> {
        let edited = self.engine.services().agents.implement(request, tree).await?;
        Ok(Idea::of_model(edited.note, edited.patch))
    }

    fn request(
        &self,
        state: &MeasuredTree,
        rows: &[Row],
        axis: Axis,
        iteration: u32,
        ask: &'static str,
        mut data: serde_json::Value,
    ) -> Request {
        let config = self.engine.config();
        let failures =
            state.assessment.findings().into_iter().filter(|own| own.result == Verdict::Fail);
        let failures = failures
            .map(|own| json!({"rule": own.rule, "message": own.message, "location": own.location}));
        let facts = json!({
            "failures": Vec::from_iter(failures.take(MOST_FAILURES)),
            "kind": "explore", "axis": axis.name(), "metric": config.metric_name,
            "better_is": if config.metric_direction.gain(0.0, 1.0) > 0.0 { "higher" } else { "lower" },
            "metrics": self.metrics, "constraints": config.constraints, "target_files": config.target_files,
            "tokens": state.assessment.rulebook.tokens.listed(), "history": rows[rows.len().saturating_sub(REMEMBERED_ROWS)..],
        });
        facts.as_object().into_iter().flatten().for_each(|(key, value)| data[key] = value.clone());
        let views = state.assessment.observations.iter().filter(|own| own.photo.is_some());
        let pictures = shown(views.take(config.site.viewports.len()).map(|own| &**own));
        let is_relevant =
            |file: &&str| !config.target_files.is_empty() || Dialect::of(file).is_some();
        let may_edit = |file: &&str| self.engine.guard().objection(&state.tree, file).is_none();
        let files = state.tree.files().filter(is_relevant).filter(may_edit).take(40);
        Request { iteration, ask, data, pictures, files: files.map(str::to_owned).collect() }
    }
}
