//! Finds which fixes of a batch did harm, without rendering the whole site for each.

use crate::assessment::MeasuredTree;
use crate::engine::{Engine, Reuse};
use crate::model::{Patch, View};
use crate::proof::{Footprint, Harm, HarmKind, harms};
use crate::repair::Proposal;
use anyhow::Result;
use std::collections::{HashMap, HashSet};

pub fn joined<'a>(fixes: impl IntoIterator<Item = &'a Proposal>) -> Patch {
    Patch::join(fixes.into_iter().map(|proposal| &proposal.fix.patch))
}

/// What a candidate with these fixes made worse than the base.
pub fn harms_of(
    base: &MeasuredTree,
    candidate: &mut MeasuredTree,
    fixes: &[&Proposal],
) -> Vec<Harm> {
    harms(&base.assessment, &mut candidate.assessment, Footprint(fixes))
}

/// For each harm, the fixes whose own text lies where it came from.
pub fn by_place(base: &MeasuredTree, fixes: &[&Proposal], harms: &[Harm]) -> Vec<Vec<usize>> {
    let patch = joined(fixes.iter().copied());
    let mut written = HashMap::new();
    for file in patch.files().into_iter().filter(|_| !harms.is_empty()) {
        let patched = patch.apply_to(&file, &base.tree.read(&file).unwrap_or_default());
        written.extend(patched.into_iter().flat_map(|patched| patched.written));
    }
    let caused = |proposal: &Proposal, harm: &Harm| {
        proposal.fix.patch.0.iter().any(|edit| {
            let mut places = harm.suspects.iter().filter(|(file, _)| *file == edit.file);
            let Some(at) = written.get(edit) else { return false };
            places.any(|(_, range)| at.start < range.end && range.start < at.end)
        })
    };
    let culprits = |harm| (0..fixes.len()).filter(|&index| caused(fixes[index], harm)).collect();
    harms.iter().map(culprits).collect()
}

/// Renders single views of the base, with and without fixes.
#[derive(Default)]
pub struct Blamer {
    /// What differs between two renderings of the base itself, such as a quote of the day.
    noise: HashMap<View, HashSet<HarmKind>>,
}

impl Blamer {
    pub async fn is_noise(
        &mut self,
        engine: &mut Engine<'_>,
        base: &MeasuredTree,
        harm: &Harm,
    ) -> Result<bool> {
        if !self.noise.contains_key(&harm.view) {
            let again =
                engine.measure(&base.tree, Reuse::AllBut(&base.assessment, &harm.view)).await?.ok();
            // A page that loads only sometimes proves nothing, and is no excuse.
            let again = again.filter(|again| again.assessment.pages() == base.assessment.pages());
            let found = again.into_iter().flat_map(|mut again| harms_of(base, &mut again, &[]));
            self.noise.insert(harm.view.clone(), found.map(|harm| harm.kind).collect());
        }
        Ok(self.noise[&harm.view].contains(&harm.kind))
    }

    /// The fixes that harm this view each by itself, and how.
    pub async fn culprits(
        &mut self,
        engine: &mut Engine<'_>,
        base: &MeasuredTree,
        fixes: &[&Proposal],
        view: &View,
    ) -> Result<Vec<(usize, String)>> {
        let observation = base.assessment.observation(view);
        let reaches = |&index: &usize| {
            let files = fixes[index].fix.patch.files();
            observation.is_some_and(|observation| files.iter().any(|file| observation.loads(file)))
        };
        let mut groups = vec![(0..fixes.len()).filter(reaches).collect::<Vec<_>>()];
        let mut culprits = Vec::new();
        while let Some(mut group) = groups.pop().filter(|group| !group.is_empty()) {
            let members: Vec<_> = group.iter().map(|&index| fixes[index]).collect();
            let tree = base.tree.patched(&joined(members.iter().copied()))?;
            let reuse = Reuse::AllBut(&base.assessment, view);
            let Ok(mut single) = engine.measure(&tree, reuse).await? else { continue };
            let noise = self.noise.get(view);
            let mut found = harms_of(base, &mut single, &members).into_iter();
            let harm = found.find(|harm| !noise.is_some_and(|noise| noise.contains(&harm.kind)));
            match (harm, &group[..]) {
                (None, _) => {}
                (Some(harm), &[only]) => culprits.push((only, harm.reason())),
                (Some(_), _) => groups.extend([group.split_off(members.len() / 2), group]),
            }
        }
        Ok(culprits)
    }
}
