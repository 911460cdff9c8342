//! Tells harm from what a page does by itself, by rendering the unchanged tree again.

use crate::assessment::{Assessment, MeasuredTree};
use crate::engine::{Engine, Reuse};
use crate::model::View;
use crate::proof::{self, Harm, HarmKind, Noise};
use crate::repair::Proposal;
use anyhow::Result;
use std::collections::{HashMap, HashSet};

/// A page that picks one of two things picks the same again half of the time.
const FEWEST_LOOKS: u8 = 2;
/// A view that still differs in new ways after so many is given up on.
const MOST_LOOKS: u8 = 4;
/// A real harm tends to show in many views, and then one is enough.
const FIRST_VIEWS: usize = 3;
/// Each harm that is left for the next attempt costs a rendering of the whole site.
pub const MOST_CONFIRMED: usize = 8;

/// For one base.
#[derive(Default)]
pub struct Sifter {
    pub noise: Noise,
    /// How often each view was rendered again, and whether the last time showed new noise.
    looks: HashMap<View, (u8, bool)>,
}

/// What becomes of a harm.
pub enum Weight {
    Ignored,
    /// It is known whose it is, so it is no chance.
    Certain,
    Doubtful,
}

impl Sifter {
    fn is_settled(&self, view: &View) -> bool {
        self.looks
            .get(view)
            .is_some_and(|&(looks, grew)| looks >= MOST_LOOKS || (looks >= FEWEST_LOOKS && !grew))
    }

    /// Empty only if there is no real harm. Where there is, some may be left out.
    pub async fn harms(
        &mut self,
        engine: &mut Engine<'_>,
        (base, candidate): (&MeasuredTree, &mut Assessment),
        fixes: &[&Proposal],
        weigh: &dyn Fn(&Harm) -> Weight,
    ) -> Result<Vec<Harm>> {
        let mut most = FIRST_VIEWS;
        let mut harms = proof::harms(&base.assessment, candidate, fixes, &self.noise);
        loop {
            harms.retain(|harm| !matches!(weigh(harm), Weight::Ignored));
            let is_doubtful =
                |harm: &&Harm| matches!(weigh(harm), Weight::Doubtful) && !harm.view.is_check();
            let (settled, open): (Vec<_>, Vec<_>) =
                harms.iter().filter(is_doubtful).partition(|harm| self.is_settled(&harm.view));
            let confirmed: HashSet<_> = settled.iter().map(|own| &own.kind).collect();
            let known = open.iter().chain(&settled).filter(|own| confirmed.contains(&own.kind));
            // A view that shows a confirmed harm may owe its others to the same fix.
            let mut listed: HashSet<_> = known.map(|own| &own.view).collect();
            let is_enough = !settled.is_empty()
                && (fixes.len() < 2
                    || HashSet::<_>::from_iter(settled.iter().map(|own| &own.view)).len()
                        >= MOST_CONFIRMED);
            let views = open.iter().map(|own| &own.view).filter(|view| listed.insert(*view));
            let views: Vec<_> = views.take(most).cloned().collect();
            if is_enough || views.is_empty() {
                harms.retain(|harm| !is_doubtful(&harm) || self.is_settled(&harm.view));
                for harm in harms.iter_mut().filter(|harm| {
                    self.looks.get(&harm.view) == Some(&(MOST_LOOKS, true)) && is_doubtful(&&**harm)
                }) {
                    harm.kind = HarmKind::Random;
                }
                return Ok(harms);
            }
            for harm in views.iter().filter_map(|view| harms.iter().find(|own| own.view == *view)) {
                tracing::debug!("Looking again, as {}", harm.reason());
            }
            let grown =
                match engine.measure(&base.tree, Reuse::AllBut(&base.assessment, &views)).await? {
                    Ok(mut again) => {
                        proof::learn(&mut self.noise, &base.assessment, &mut again.assessment)
                    }
                    // A look that fails excuses nothing.
                    Err(_) => HashSet::new(),
                };
            for view in views {
                let (looks, _) = self.looks.get(&view).copied().unwrap_or_default();
                self.looks.insert(view.clone(), (looks + 1, grown.contains(&view)));
            }
            if !grown.is_empty() {
                (most, harms) =
                    (usize::MAX, proof::harms(&base.assessment, candidate, fixes, &self.noise));
            }
        }
    }

    /// For a change that has no footprint: the first real harm that `counts`.
    pub async fn first_harm(
        engine: &mut Engine<'_>,
        (base, candidate): (&MeasuredTree, &mut MeasuredTree),
        counts: fn(&Harm) -> bool,
    ) -> Result<Option<String>> {
        let (weigh, mut sifter) = (
            |harm: &Harm| if counts(harm) { Weight::Doubtful } else { Weight::Ignored },
            Self::default(),
        );
        let harm = sifter
            .harms(engine, (base, &mut candidate.assessment), &[], &weigh)
            .await?
            .first()
            .map(Harm::reason);
        if harm.is_none() && !sifter.looks.is_empty() {
            // What follows takes the candidate to be what is served.
            if let Err(log) =
                engine.measure(&candidate.tree, Reuse::AllBut(&candidate.assessment, &[])).await?
            {
                return Ok(Some(log));
            }
        }
        Ok(harm)
    }
}
