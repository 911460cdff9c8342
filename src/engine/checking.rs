//! Runs the project's own judges: its pipeline, its checks and its evaluator.

use super::Engine;
use crate::checks::observation;
use crate::observation::Observation;
use crate::source::{Tree, read_inside, within};
use crate::system::process::Printed;
use anyhow::Result;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

type Checked = Result<Vec<Arc<Observation>>, String>;
type Files = BTreeMap<String, Arc<[u8]>>;

impl Engine<'_> {
    /// The inner `Err` says how the pipeline failed. Without `draws` it is left out, as for a simulation.
    pub async fn check(&mut self, tree: &Tree, draws: bool) -> Result<Checked> {
        let is_due = draws && (self.has_drawn || !tree.edited().is_empty());
        let checked = self.run_checks(tree, is_due).await?;
        // A check may read what the pipeline writes, which git may not hold.
        let has_crash = checked.iter().flatten().any(|observation| observation.failure.is_some());
        match has_crash && !is_due && self.config.pipeline.is_some() {
            true => Ok(self.run_checks(tree, true).await?.or(checked)),
            false => Ok(checked),
        }
    }

    async fn run_checks(&mut self, tree: &Tree, draws: bool) -> Result<Checked> {
        let runs_checks = self.config.site.share.runs_checks();
        let checks = if runs_checks { self.config.checks.clone() } else { Vec::new() };
        let (pipeline, limit) =
            (self.config.pipeline.clone().filter(|_| draws), self.config.page_timeout());
        if checks.is_empty() && pipeline.is_none() {
            return Ok(Ok(Vec::new()));
        }
        self.has_drawn |= pipeline.is_some();
        let build_folder = match self.prepared(tree).await? {
            Ok(build_folder) => build_folder,
            Err(failure) => return Ok(Err(failure)),
        };
        if let Some(pipeline) = &pipeline
            && let Err(failure) = build_folder.run_pipeline(pipeline).await?
        {
            return Ok(Err(failure));
        }
        let (mut observations, mut taken) = (Vec::new(), HashSet::new());
        for check in &checks {
            let printed = build_folder.ask(&check.command, &[], limit).await?;
            let observed = observation(check, &printed, tree, build_folder.project(), &mut taken);
            observations.push(Arc::new(observed));
        }
        Ok(Ok(observations))
    }

    /// What the pipeline makes of a tree, in those of its outputs that the project tracks.
    pub async fn tracked_outputs(&mut self, tree: &Tree) -> Result<Result<Files, String>> {
        let Some(pipeline) = self.config.pipeline.clone() else { return Ok(Ok(Files::new())) };
        let is_output = |file: &&str| {
            let mut outputs = pipeline
                .outputs
                .iter()
                .map(|own| own.trim_start_matches("./").trim_end_matches('/'));
            outputs.any(|own| own == *file || within(own, file).is_some())
        };
        let is_ours = |file: &&str| {
            !self.guard.is_harness(file) && !tree.is_borrowed(file) && !tree.is_linked(file)
        };
        let tracked: Vec<_> = tree.files().filter(is_output).filter(is_ours).collect();
        if tracked.is_empty() {
            return Ok(Ok(Files::new()));
        }
        self.has_drawn = true;
        let build_folder = match self.prepared(tree).await? {
            Ok(build_folder) => build_folder,
            Err(failure) => return Ok(Err(failure)),
        };
        let read = |file: &str| Some((file.to_owned(), read_inside(build_folder.project(), file)?));
        let drawn = build_folder.run_pipeline(&pipeline).await?;
        Ok(drawn.map(|()| tracked.into_iter().filter_map(read).collect()))
    }

    /// Runs a command on the tree that was measured last, which is served at `DESIGN_LOOP_URL`.
    pub async fn evaluate(&mut self, tree: &Tree, line: &str) -> Result<Result<Printed, String>> {
        let (address, limit) = (self.address("")?.to_string(), self.config.page_timeout());
        match self.prepared(tree).await? {
            Ok(folder) => folder.ask(line, &[("DESIGN_LOOP_URL", address)], limit).await.map(Ok),
            Err(failure) => Ok(Err(failure)),
        }
    }
}
