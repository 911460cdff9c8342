//! Keep/revert exploration: one axis and one hypothesis an iteration.

pub mod decide;
mod evidence;
mod explorer;
pub mod history;
mod identity;
mod mend;
mod propose;
mod trial;

use super::fix::Album;
use crate::agent::Failure;
use crate::assessment::MeasuredTree;
use crate::config::Axis;
use crate::engine::{Engine, Reuse};
use crate::model::text::shorten;
use crate::model::{Commit, Pictures, Spent, changed_lines, digest, fingerprint};
use crate::score::{self, Metrics, Score, Setback};
use crate::source::Tree;
use crate::system::progress;
use anyhow::{Result, anyhow, bail};
pub use explorer::Explorer;
use history::{BASELINE, Fate, Row, cell};
use propose::Idea;
use std::time::Duration;
use tokio::time::{Instant, timeout_at};
use trial::Ruling;

/// Where attempts are recorded. Each call to [`Self::save`] is whole or nothing.
pub trait Ledger {
    /// The short id of the last kept commit, or of the head that they start from.
    fn tip(&self) -> String;
    /// Makes a commit on the tip, on no branch. Returns its short id.
    fn draft(&mut self, commit: &Commit) -> Result<String>;
    /// With `keeps`, the last draft becomes the tip.
    fn save(&mut self, rows: &[Row], keeps: bool) -> Result<()>;
}

#[derive(Default)]
pub struct Exploration {
    pub metric: String,
    pub axes: Vec<Axis>,
    pub branch: Option<String>,
    /// The whole history.
    pub rows: Vec<Row>,
    /// How many attempts this run made; they are the last rows.
    pub attempts: usize,
    pub before: Metrics,
    pub after: Metrics,
    pub spread: f64,
    /// By the subject of a kept commit.
    pub pictures: Vec<(String, Pictures)>,
    pub album: Album,
    pub notes: Vec<String>,
    pub spent: Option<Spent>,
    pub seconds: u64,
}

/// The names that a kept change's pictures have in every run.
pub fn pictures_of(subject: &str) -> Pictures {
    super::pictures::named(&fingerprint([subject]))
}

/// Names a change by the lines that it adds and removes, wherever they stand.
pub fn signature<'a>(versions: impl IntoIterator<Item = (&'a [u8], &'a [u8])>) -> String {
    let changed = versions.into_iter().map(|(then, now)| changed_lines(then, now));
    let lines =
        changed.map(|(added, removed)| digest(&[added.concat(), removed.concat()].join(&0)));
    fingerprint(lines)[..8].to_owned()
}

impl<'a, 'run> Explorer<'a, 'run> {
    pub fn new(engine: &'a mut Engine<'run>, hypothesis: Option<&'a str>) -> Self {
        Self { engine, hypothesis, best: 0.0, spread: 0.0, metrics: Metrics::new() }
    }

    /// `is_new` says that `tree` has no baseline among the rows yet.
    pub async fn run(
        mut self,
        tree: &Tree,
        mut rows: Vec<Row>,
        is_new: bool,
        iterations: u32,
        ledger: &mut dyn Ledger,
    ) -> Result<Exploration> {
        let mut state = self.baseline(tree).await?;
        state = self.engine.guard_unlisted(&state, None).await?.unwrap_or(state);
        let config = self.engine.config().clone();
        if is_new {
            let what =
                if rows.is_empty() { "initial design" } else { "the design after an update" };
            rows.push(Row { commit: ledger.tip(), score: self.best, ..Row::new(BASELINE, what) });
        }
        ledger.save(&rows, false)?;
        let mut run = Exploration {
            metric: config.metric_name,
            axes: config.exploration_axes,
            before: self.metrics.clone(),
            spread: self.spread,
            ..Exploration::default()
        };
        run.before.insert(run.metric.clone(), self.best);
        for iteration in 1..=iterations {
            let agents = &self.engine.services().agents;
            let late = (Instant::now() >= self.engine.deadline())
                .then(|| "the time budget ran out; raise `budget.minutes`".to_owned());
            let obstacle = agents.spent().and(agents.obstacle());
            if let Some(why) = late.or(obstacle.map(|failure| failure.to_string())) {
                run.notes.push(format!("It stopped early, as {why}."));
                break;
            }
            progress::stage(format!("Iteration {iteration} of {iterations}"));
            let Some(row) = self.iterate(&mut state, &rows, iteration, ledger, &mut run).await?
            else {
                break;
            };
            let Row { axis, status, score, description, .. } = &row;
            tracing::info!("{axis}: {} {score:.2}: {description}", status.name());
            let keeps = row.status == Fate::Keep;
            rows.push(row);
            ledger.save(&rows, keeps)?;
            run.attempts += 1;
        }
        self.metrics.insert(run.metric.clone(), self.best);
        run.spent = self.engine.services().agents.spent();
        Ok(Exploration { rows, after: self.metrics, ..run })
    }

    pub async fn measure(&mut self, tree: &Tree) -> Result<(MeasuredTree, Score)> {
        let unmeasured = |why: String| anyhow!("the baseline cannot be measured: {why}");
        let state = self.engine.measure(tree, Reuse::Nothing).await?.map_err(unmeasured)?;
        self.engine.keep_states(&state.assessment.observations);
        let score = score::evaluate(self.engine, &state, None)
            .await?
            .map_err(|(Setback::Crashed(why) | Setback::Violates(_, why))| unmeasured(why))?;
        Ok((state, score))
    }

    /// Three measurements, or ten where they differ; their range is the noise.
    async fn baseline(&mut self, tree: &Tree) -> Result<MeasuredTree> {
        let mut values: Vec<f64> = Vec::new();
        loop {
            progress::stage(format!("Measuring the baseline ({})", values.len() + 1));
            let (state, score) = self.measure(tree).await?;
            values.push(score.value);
            let range = values.iter().fold(f64::MIN, |a, &b| a.max(b))
                - values.iter().fold(f64::MAX, |a, &b| a.min(b));
            self.spread = if range > 1e-9 { range } else { 0.0 };
            if values.len() >= if self.spread > 0.0 { 10 } else { 3 } {
                let mean = values.iter().sum::<f64>() / values.len() as f64;
                (self.best, self.metrics) =
                    (if self.spread > 0.0 { mean } else { score.value }, score.metrics);
                return Ok(state);
            }
        }
    }

    /// `None` where there is nothing more to try.
    async fn iterate(
        &mut self,
        state: &mut MeasuredTree,
        rows: &[Row],
        iteration: u32,
        ledger: &mut dyn Ledger,
        run: &mut Exploration,
    ) -> Result<Option<Row>> {
        let limit = Duration::from_secs(self.engine.config().iteration_seconds);
        let end = self.engine.deadline().min(Instant::now() + limit);
        // An implementer is told of the failures, and an evaluator of the project's own may not care for them.
        let is_built_in = self.engine.services().agents.implementer().is_none()
            && self.engine.config().eval_command.is_none();
        let may_mend = is_built_in && !(iteration == 1 && self.hypothesis.is_some());
        let attempt = match may_mend.then(|| self.rule_to_mend(state, rows)).flatten() {
            Some((axis, rule)) => Some((axis, self.mend(state, &rule, end).await?)),
            None => self.try_an_idea(state, rows, (iteration, end), run).await?,
        };
        let Some((axis, (idea, ruling))) = attempt else { return Ok(None) };
        let mut row = Row::new(axis.name(), &cell(&idea.description));
        if let (Ok(tree), Ok(())) =
            (state.tree.patched(&idea.patch), self.engine.guard().check(state, &idea.patch))
            && !idea.patch.0.is_empty()
        {
            let changes = tree.changes_since(&state.tree);
            let files = changes.map(|(file, _, now)| (file.to_owned(), now)).collect();
            let message =
                format!("{}\n\n{}", row.subject(), idea.details).trim_end().to_owned() + "\n";
            row.commit = ledger.draft(&Commit { message, files, changes: Vec::new() })?;
        }
        let why = match ruling {
            Ruling::Keep(kept, score, sights) => {
                if let Some(crops) = evidence::crops(&sights, state, &kept) {
                    let names = pictures_of(&row.subject());
                    run.album
                        .extend([names.before.clone(), names.after.clone()].into_iter().zip(crops));
                    run.pictures.push((row.subject(), names));
                }
                (*state, row.score, self.best, self.metrics) =
                    (*kept, score.value, score.value, score.metrics);
                None
            }
            Ruling::Discard(score, why) => {
                (row.status, row.score) = (Fate::Discard, score);
                why.map(str::to_owned)
            }
            Ruling::Set(Setback::Violates(key, why)) => {
                (row.status, row.constraint) = (Fate::ConstraintFail, cell(&key));
                Some(why)
            }
            Ruling::Set(Setback::Crashed(why)) => {
                row.status = Fate::Crash;
                Some(why)
            }
        };
        row.description = why.map_or(row.description.clone(), |why| {
            cell(&format!("{} ({})", row.description, shorten(&why, 100)))
        });
        Ok(Some(row))
    }

    /// `None` where there is nothing more to try, which the run's notes then say.
    async fn try_an_idea(
        &mut self,
        state: &MeasuredTree,
        rows: &[Row],
        (iteration, end): (u32, Instant),
        run: &mut Exploration,
    ) -> Result<Option<(Axis, (Idea, Ruling))>> {
        let crashed = |why: &str| Ruling::Set(Setback::Crashed(why.into()));
        let nothing = || Idea::of_model("No change was proposed".into(), Default::default());
        let late = || Err(Failure::Failed("its time ran out".into()));
        let proposed = timeout_at(end, self.propose(state, rows, iteration)).await;
        let Some((axis, proposed)) =
            proposed.unwrap_or_else(|_| Some((decide::ranked(&run.axes, rows)[0], late())))
        else {
            run.notes.push("It stopped early, as the built-in proposer has no move left. Configure `agents.implementer` to go further.".into());
            return Ok(None);
        };
        let judged = match proposed {
            Ok(mut idea) => {
                let tried = self.try_twice(state, rows, (axis, iteration), &mut idea);
                let ruling = timeout_at(end, tried).await;
                (idea, ruling.unwrap_or_else(|_| Ok(crashed("its time ran out")))?)
            }
            Err(Failure::Trespassed(why)) => {
                (nothing(), Ruling::Set(Setback::Violates("harness".into(), why)))
            }
            Err(Failure::Exhausted(why)) => {
                run.notes.push(format!("It stopped early, as {why}."));
                return Ok(None);
            }
            Err(Failure::Unusable(why)) => bail!("the implementer cannot be used: {why}"),
            Err(failure) => (nothing(), crashed(&failure.to_string())),
        };
        Ok(Some((axis, judged)))
    }

    /// After a crash, an agent gets the log and one try at a repair.
    async fn try_twice(
        &mut self,
        state: &MeasuredTree,
        rows: &[Row],
        turn: (Axis, u32),
        idea: &mut Idea,
    ) -> Result<Ruling> {
        let patched = state.tree.patched(&idea.patch);
        let changes = patched.iter().flat_map(|tree| tree.changes_since(&state.tree));
        let versions: Vec<_> = changes.map(|(_, then, now)| (then, now)).collect();
        let mark = format!("[{}]", signature(versions.iter().map(|(then, now)| (&**then, &**now))));
        if rows.iter().any(|row| row.description.ends_with(&mark)) {
            return Ok(Ruling::Discard(self.best, Some("a person declined this change")));
        }
        let ruling = self.judge(state, &idea.patch, turn.1).await?;
        if let (Ruling::Set(Setback::Crashed(log)), true) = (&ruling, idea.by_model)
            && let Some(mended) = self.repair(state, rows, turn, idea, log).await
        {
            idea.patch = mended;
            return self.judge(state, &idea.patch, turn.1).await;
        }
        Ok(ruling)
    }
}
