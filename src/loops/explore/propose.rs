//! Forms one hypothesis: the implementer's where there is one, else the most promising built-in move.

use super::history::Row;
use super::{Explorer, decide};
use crate::agent::{Failure, Request, Shown};
use crate::assessment::MeasuredTree;
use crate::config::Axis;
use crate::model::{Area, Patch, View};
use crate::repair::Situation;
use crate::source::Tree;
use serde_json::json;

const ASK: &str = "Form one specific, minimal design hypothesis on the given `axis` that should improve `metric`, or take the given \
    `hypothesis`, and make that one change. `history` lists earlier attempts: do not repeat one, least of all one that was declined. \
    Your note names the change.";
const REPAIR: &str = "The files hold your last change, which crashed with `crash_log`. If the mistake is trivial, mend it. Otherwise change nothing.";
const REMEMBERED_ROWS: usize = 60;

pub struct Idea {
    pub description: String,
    pub patch: Patch,
    pub example: Option<(View, Area)>,
    pub by_model: bool,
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
        if let Some(named) = hypothesis.and_then(decide::axis_of) {
            axes = vec![named];
        }
        if self.engine.services().agents.implementer().is_some() {
            let request = self.request(
                state,
                rows,
                axes[0],
                iteration,
                ASK,
                json!({"hypothesis": hypothesis}),
            );
            return Some((axes[0], self.ask(&request, &state.tree).await));
        }
        let may_edit = |file: &str| self.engine.guard().objection(&state.tree, file).is_none();
        let situation = Situation {
            tree: &state.tree,
            assessment: &state.assessment,
            may_edit: &may_edit,
            fell_short: false,
            was_rejected: false,
        };
        axes.into_iter().find_map(|axis| {
            let mut moves = crate::craft::moves(axis, &situation);
            moves.retain(|own| {
                rows.iter().all(|row| !row.description.starts_with(&own.description))
            });
            let likeness = |description: &str| {
                hypothesis.map_or(0, |text| {
                    (strsim::sorensen_dice(&text.to_lowercase(), &description.to_lowercase())
                        * 1000.0) as i64
                })
            };
            let chosen = moves.into_iter().min_by_key(|own| -likeness(&own.description))?;
            Some((
                axis,
                Ok(Idea {
                    description: chosen.description,
                    patch: chosen.patch,
                    example: chosen.example,
                    by_model: false,
                }),
            ))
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
        let request = self.request(
            state,
            rows,
            axis,
            iteration,
            REPAIR,
            json!({"hypothesis": idea.description, "crash_log": log}),
        );
        let mending =
            self.ask(&request, &broken).await.ok().filter(|mending| !mending.patch.0.is_empty())?;
        let mended = broken.patched(&mending.patch).ok()?;
        let patches = mended
            .changes_since(&state.tree)
            .map(|(file, then, now)| Patch::between(file, &then, &now));
        Some(Patch::join(&patches.collect::<Option<Vec<_>>>()?))
    }

    async fn ask(&self, request: &Request, tree: &Tree) -> Result<Idea, Failure> {
        let edited = self.engine.services().agents.implement(request, tree).await?;
        Ok(Idea { description: edited.note, patch: edited.patch, example: None, by_model: true })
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
        let facts = json!({
            "kind": "explore", "axis": axis.name(), "metric": config.metric_name,
            "better_is": if config.metric_direction.gain(0.0, 1.0) > 0.0 { "higher" } else { "lower" },
            "metrics": self.metrics, "constraints": config.constraints, "target_files": config.target_files,
            "tokens": state.assessment.rulebook.tokens.listed(), "history": rows[rows.len().saturating_sub(REMEMBERED_ROWS)..],
        });
        facts.as_object().into_iter().flatten().for_each(|(key, value)| data[key] = value.clone());
        let views = state
            .assessment
            .observations
            .iter()
            .filter(|own| own.photo.is_some())
            .take(config.site.viewports.len());
        let pictures = views.filter_map(|own| {
            Some(Shown::tiles(
                &format!("{} at {}", own.view.page(), own.view.viewport()),
                &own.picture()?,
            ))
        });
        let is_relevant = |file: &&str| {
            !config.target_files.is_empty() || crate::source::Dialect::of(file).is_some()
        };
        let files = state
            .tree
            .files()
            .filter(is_relevant)
            .filter(|file| self.engine.guard().objection(&state.tree, file).is_none());
        Request {
            iteration,
            ask,
            data,
            pictures: pictures.flatten().collect(),
            files: files.take(40).map(str::to_owned).collect(),
        }
    }
}
