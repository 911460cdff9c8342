//! Takes down what a proof compares: a view's anatomy, its looks under each variant, and what its controls do.

use super::scripts::Calls;
use super::wanted::{Proving, Visit};
use crate::observation::{Dissection, Limit, Operation, Parts, Text, Variant};
use anyhow::Result;
use serde::Deserialize;
use serde_json::{json, value::RawValue};
use std::time::Duration;

/// Beyond it, a control has set off a script that never ends.
const OPERATING_LIMIT: Duration = Duration::from_secs(20);

/// As the page gave them, since they only go on to a file.
pub type RawParts = Parts<Box<RawValue>, Box<RawValue>>;

#[derive(Deserialize, ts_rs::TS)]
pub(super) struct Varied {
    text: Text,
    /// The query that holds just where it looks so, if that is known.
    media: Option<String>,
}

impl Calls<'_> {
    pub(super) async fn dissect(&self, proving: &Proving<'_>) -> Result<Box<RawValue>> {
        self.call("anatomy", &format!("dissect({})", json!(proving))).await
    }

    /// The page's scripts hear of no variant but scrolling, so it is left as it was.
    pub(super) async fn try_variants(
        &self,
        (brief, proving, visit): (&str, &Proving<'_>, &Visit<'_>),
        mut parts: RawParts,
    ) -> Result<Dissection> {
        let (arguments, window) = (format!("{brief}, {}", json!(proving)), visit.viewport);
        let mut variants: Vec<Variant> =
            self.call_afresh("variants", &format!("variants({arguments})")).await?;
        let passed_limits = Limit::trim(&mut variants);
        self.tab.evaluate(None, "__designLoop.hold(true)").await?;
        let mut varied = Vec::new();
        for variant in variants.clone() {
            match variant {
                Variant::Width(width) => self.tab.resize(width, window.height).await?,
                Variant::Scheme(scheme) => self.tab.emulate(scheme, None).await?,
                Variant::Print => self.tab.emulate_print().await?,
                Variant::Scrolled => self.call_afresh("variants", "scrollPage(true)").await?,
                Variant::Media(_) | Variant::State(_) => json!(null),
            };
            let call = format!("under({arguments}, {})", json!(variant));
            let (texts, layout): (Vec<Varied>, _) = self.call_afresh("variants", &call).await?;
            varied.extend(
                texts.into_iter().map(|Varied { text, media }| text.under(&variant, media)),
            );
            match variant {
                Variant::Width(_) => self.tab.resize(window.width, window.height).await?,
                Variant::Scheme(_) | Variant::Print => self.tab.emulate(visit.scheme, None).await?,
                Variant::Scrolled => {
                    self.call::<()>("variants", "scrollPage(false)").await?;
                    continue;
                }
                Variant::Media(_) | Variant::State(_) => continue,
            };
            parts.layouts.push((variant, layout));
        }
        self.call_afresh::<()>("elements", "finishAnimations()").await?;
        // Narrowing the window comes next, and that the page has to hear of.
        self.tab.evaluate(None, &format!("__designLoop.hold({})", !visit.is_narrowest)).await?;
        Ok(Dissection { variants, varied, passed_limits, ..filed(proving, &parts)? })
    }

    /// The page is of no use afterwards.
    pub(super) async fn operate(
        &self,
        proving: &Proving<'_>,
        dissection: &mut Dissection,
    ) -> Result<()> {
        let (mut controls, ours): (Vec<usize>, Vec<Option<usize>>) =
            self.call_afresh("anatomy", "toOperate()").await?;
        if controls.len() > Limit::Controls.most() {
            controls.truncate(Limit::Controls.most());
            dissection.passed_limits.insert(Limit::Controls);
        }
        dissection.operations = self.operations(proving, &controls, &ours).await?;
        dissection.is_stuck = dissection.operations.is_none();
        Ok(())
    }

    /// `None` where the page stopped answering.
    async fn operations(
        &self,
        proving: &Proving<'_>,
        controls: &[usize],
        ours: &[Option<usize>],
    ) -> Result<Option<Vec<Operation>>> {
        if controls.is_empty() {
            return Ok(Some(Vec::new()));
        }
        // What this makes the page load is no part of the view.
        self.tab.send("Network.disable", json!({})).await?;
        let call = format!("__designLoop.operateAll({}, {})", json!(controls), proving.is_built);
        let Ok(done) = tokio::time::timeout(OPERATING_LIMIT, self.tab.evaluate(None, &call)).await
        else {
            drop(self.tab.send("Runtime.terminateExecution", json!({})));
            return Ok(None);
        };
        let Ok(done) = done else { return Ok(None) };
        let number = |theirs: usize| ours.get(theirs).copied().flatten();
        let renumber = |mut operation: Operation| {
            operation.effects.iter_mut().for_each(|own| own.node = own.node.and_then(number));
            Some(Operation { node: number(operation.node)?, ..operation })
        };
        Ok(Some(serde_json::from_value::<Vec<_>>(done)?.into_iter().filter_map(renumber).collect()))
    }
}

/// With no variant tried and no control operated.
pub fn filed(proving: &Proving, parts: &RawParts) -> Result<Dissection> {
    let file = tempfile::NamedTempFile::new_in(proving.folder)?.into_temp_path();
    std::fs::write(&file, serde_json::to_vec(parts)?)?;
    let (variants, varied, passed_limits) = Default::default();
    Ok(Dissection { file, variants, varied, operations: None, is_stuck: false, passed_limits })
}
