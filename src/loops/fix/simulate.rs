//! Finds a value for a spec's number by running the checks on candidates, before anything is edited.
//!
//! How the number bears on the measure is not known, so candidates lie on a grid around the present
//! value, which is searched outwards in growing strides and then by halves.

use crate::assessment::MeasuredTree;
use crate::checks::numbers::{self, Number};
use crate::engine::Engine;
use crate::model::{Patch, Verdict};
use crate::observation::{Field, Item, Observation};
use crate::repair::Fix;
use anyhow::Result;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

/// In steps.
const FURTHEST: i64 = 1 << 16;
/// How many steps are tried one by one where the strides find nothing that will do.
const NEARBY: i64 = 24;
/// A step has so many parts, in which a check's rounding is looked into.
const PARTS: i64 = 64;
/// In steps. A measure that stays the same for longer is capped, not rounded.
const WIDEST_ROUNDING: i64 = 1024;

/// What the checks said of one candidate.
#[derive(Clone, Default)]
struct Probe {
    item: Option<Arc<Item>>,
    /// The items that passed before, and do not here.
    broken: Vec<String>,
}

struct Simulation<'a, 'run> {
    engine: &'a mut Engine<'run>,
    base: &'a MeasuredTree,
    item: &'a Item,
    number: Number,
    step: f64,
    draws: bool,
    /// By parts of a step.
    probes: HashMap<i64, Probe>,
}

/// The inner `Err` completes "tried …, but".
pub async fn fix(
    engine: &mut Engine<'_>,
    base: &MeasuredTree,
    item: &Item,
    field: &Field,
) -> Result<Result<Fix, String>> {
    let number = match numbers::find(&base.tree, &field.file, &field.path) {
        Ok(number) => number,
        Err(why) => return Ok(Err(why)),
    };
    let step = field.step.unwrap_or(number.usual_step());
    let mut simulation =
        Simulation { engine, base, item, number, step, draws: false, probes: HashMap::new() };
    let mut found = simulation.search().await?;
    if found.is_none() && simulation.is_deaf() && simulation.engine.config().pipeline.is_some() {
        // The check measures what the pipeline draws.
        (simulation.draws, simulation.probes) = (true, HashMap::new());
        found = simulation.search().await?;
    }
    let Some(steps) = found else { return Ok(Err(simulation.obstacle(field))) };
    let (number, value) = (&simulation.number, simulation.value(steps * PARTS));
    let description =
        format!("Changed {} from {} to {}", field.path, number.written, number.spelled(value));
    let subject = format!("Adjust {} to meet {}", field.path, item.rule);
    Ok(Ok(Fix::new(vec![number.set(value)], subject, description)))
}

fn by_id(observations: &[Arc<Observation>]) -> HashMap<&String, &Arc<Item>> {
    observations.iter().flat_map(|own| &own.items).map(|item| (&item.id, item)).collect()
}

impl Probe {
    fn reaches(&self, bound: Option<f64>) -> bool {
        self.item.as_ref().is_some_and(|item| {
            item.result.is_none()
                && bound.is_none_or(|bound| item.margin(bound).is_some_and(|margin| margin >= 0.0))
        })
    }

    /// Higher is better.
    fn merit(&self) -> f64 {
        self.item.as_ref().and_then(|item| item.margin(0.0)).unwrap_or(f64::MIN)
    }
}

impl Simulation<'_, '_> {
    fn value(&self, parts: i64) -> f64 {
        self.number.value + parts as f64 * self.step / PARTS as f64
    }

    async fn probe(&mut self, steps: i64) -> Result<Probe> {
        self.probe_finely(steps * PARTS).await
    }

    async fn probe_finely(&mut self, parts: i64) -> Result<Probe> {
        if !self.probes.contains_key(&parts) {
            let tree = self.base.tree.patched(&Patch(vec![self.number.set(self.value(parts))]))?;
            let observations = self.engine.check(&tree, self.draws).await?.unwrap_or_default();
            let (earlier, now) = (by_id(&self.base.assessment.observations), by_id(&observations));
            let gone =
                earlier.values().filter(|own| own.is_measurement && !now.contains_key(&own.id));
            let gone = gone.map(|item| format!("{} (it vanishes)", item.id));
            let worse = now.values().filter(|item| {
                let then = earlier.get(&item.id).and_then(|then| then.result);
                let differs =
                    |now| then.is_none_or(|then| (now == Verdict::Fail) != (then == Verdict::Fail));
                item.result.is_some_and(differs)
            });
            let broken = gone.chain(worse.map(|item| item.id.clone())).collect();
            let item = now.get(&self.item.id).map(|&item| item.clone());
            self.probes.insert(parts, Probe { item, broken });
        }
        Ok(self.probes[&parts].clone())
    }

    async fn will_do(&mut self, steps: i64, bound: Option<f64>) -> Result<bool> {
        self.probe(steps).await.map(|probe| probe.reaches(bound) && probe.broken.is_empty())
    }

    /// What reaches `preferred` and breaks nothing; else the nearest that passes and breaks nothing.
    async fn search(&mut self) -> Result<Option<i64>> {
        for bound in self.item.preferred.map(Some).into_iter().chain([None]) {
            let mut edges = Vec::new();
            for direction in [1, -1] {
                if let Some(edge) = self.edge(direction, bound).await? {
                    edges.push(self.past_rounding(edge, bound).await?);
                }
            }
            edges.sort_by_key(|steps| steps.abs());
            let beyond: Vec<_> = match edges.is_empty() && bound.is_none() && !self.is_deaf() {
                true => (1..=NEARBY).flat_map(|steps| [steps, -steps]).collect(),
                false => (0..=NEARBY)
                    .flat_map(|more| edges.iter().map(move |edge| edge + more * edge.signum()))
                    .collect(),
            };
            for steps in beyond {
                if self.will_do(steps, bound).await? {
                    return Ok(Some(steps));
                }
            }
        }
        Ok(None)
    }

    /// The nearest candidate in one direction that reaches the bound, whatever else it breaks.
    async fn edge(&mut self, direction: i64, bound: Option<f64>) -> Result<Option<i64>> {
        let (mut earlier, mut near, mut far, mut merit) =
            (0, 0, direction, self.item.margin(0.0).unwrap_or(f64::MIN));
        while !self.probe(far).await?.reaches(bound) {
            let now = self.probe(far).await?.merit();
            if now < merit {
                // The stride may have passed over a peak, as between two walls.
                (near, far) = (earlier, self.peak(earlier, far).await?);
                if far == 0 || !self.probe(far).await?.reaches(bound) {
                    return Ok(None);
                }
            } else if far.abs() >= FURTHEST {
                return Ok(None);
            } else {
                (earlier, near, far, merit) = (near, far, far * 2, now);
            }
        }
        while (far - near).abs() > 1 {
            let middle = i64::midpoint(near, far);
            *(if self.probe(middle).await?.reaches(bound) { &mut far } else { &mut near }) = middle;
        }
        Ok(Some(far))
    }

    /// A check that rounds shows the bound itself over a stretch of values, and only its middle is truly there.
    async fn past_rounding(&mut self, edge: i64, bound: Option<f64>) -> Result<i64> {
        let (start, direction) = (edge * PARTS, edge.signum());
        let item = self.probe(edge).await?.item;
        let margin = item.and_then(|item| item.margin(bound.or(item.required)?));
        if margin != Some(0.0) {
            return Ok(edge);
        }
        let Some(before @ 1..) = self.stretch(start, -direction).await? else { return Ok(edge) };
        let Some(after) = self.stretch(start, direction).await? else { return Ok(edge) };
        // Less one part, by which the middle may be off.
        let further = ((after - before) / 2 - 1).max(0);
        Ok(edge + direction * ((further + PARTS - 1) / PARTS))
    }

    /// For how many parts the measure stays what it is at `start`; `None` where it does not change.
    async fn stretch(&mut self, start: i64, direction: i64) -> Result<Option<i64>> {
        let measure = self.probe_finely(start).await?.merit();
        let mut is_same = async |parts: i64| {
            anyhow::Ok(self.probe_finely(start + direction * parts).await?.merit() == measure)
        };
        let (mut near, mut far) = (0, 1);
        while is_same(far).await? {
            if far >= WIDEST_ROUNDING * PARTS {
                return Ok(None);
            }
            (near, far) = (far, far * 16);
        }
        while far - near > 1 {
            let middle = i64::midpoint(near, far);
            *(if is_same(middle).await? { &mut near } else { &mut far }) = middle;
        }
        Ok(Some(near))
    }

    async fn peak(&mut self, from: i64, to: i64) -> Result<i64> {
        let (mut low, mut high) = (from.min(to), from.max(to));
        while low < high {
            let middle = (low + high).div_euclid(2);
            match self.probe(middle).await?.merit() < self.probe(middle + 1).await?.merit() {
                true => low = middle + 1,
                false => high = middle,
            }
        }
        Ok(low)
    }

    fn is_deaf(&self) -> bool {
        let mut items = self.probes.values().flat_map(|probe| &probe.item);
        items.all(|item| item.measured == self.item.measured && item.result == self.item.result)
    }

    fn obstacle(&self, field: &Field) -> String {
        let (id, path) = (&self.item.id, &field.path);
        let passes =
            |probe: &Probe| probe.reaches(None) || (probe.item.is_none() && self.is_deaf());
        let passing =
            self.probes.iter().filter(|(parts, probe)| *parts % PARTS == 0 && passes(probe));
        match passing.min_by_key(|(steps, _)| (steps.abs(), **steps)) {
            Some((_, probe)) if probe.item.is_none() => format!(
                "{id} vanished from its check when {path} changed, and what is not measured never passes"
            ),
            Some((_, probe)) => {
                let broken: BTreeSet<_> =
                    probe.broken.iter().map(String::as_str).take(10).collect();
                format!(
                    "it is infeasible: {id} is in conflict with {}, which every value of {path} that meets it would break",
                    Vec::from_iter(broken).join(" and ")
                )
            }
            None if self.is_deaf() => format!("it is infeasible: {path} has no bearing on {id}"),
            None if self.probes.values().any(|probe| probe.item.is_none()) => format!(
                "it is infeasible: {id} vanished from its check before any value of {path} met it"
            ),
            None => format!("it is infeasible: no value of {path} meets {id}"),
        }
    }
}
