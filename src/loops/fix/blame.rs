//! Finds which fixes of a batch did harm, without rendering the whole site for each.

use crate::assessment::MeasuredTree;
use crate::engine::{Engine, Reuse};
use crate::model::{Patch, View};
use crate::proof::{Harm, HarmKind, Noise, harms};
use crate::repair::Proposal;
use anyhow::Result;
use std::ops::Range;

pub fn joined<'a>(fixes: impl IntoIterator<Item = &'a Proposal>) -> Patch {
    Patch::join(fixes.into_iter().map(|proposal| &proposal.fix.patch))
}

/// Where the text of each fix of a batch lies in the candidate's files.
pub struct Written(Vec<(usize, String, Range<usize>)>);

impl Written {
    pub fn of(base: &MeasuredTree, fixes: &[&Proposal]) -> Self {
        let (patch, mut places) = (joined(fixes.iter().copied()), Vec::new());
        for file in patch.files() {
            let patched = patch.apply_to(&file, &base.tree.read(&file).unwrap_or_default());
            for (edit, range) in patched.into_iter().flat_map(|patched| patched.written) {
                let authors =
                    (0..fixes.len()).filter(|&index| fixes[index].fix.patch.0.contains(edit));
                places.extend(authors.map(|index| (index, file.clone(), range.clone())));
            }
        }
        Self(places)
    }

    /// The fixes whose own text lies where a harm came from.
    pub fn authors(&self, harm: &Harm) -> impl Iterator<Item = usize> {
        let places = self.0.iter().filter(|(_, file, at)| {
            harm.suspects
                .iter()
                .any(|(own, range)| own == file && at.start < range.end && range.start < at.end)
        });
        places.map(|own| own.0)
    }
}

/// The indexes of the fixes that can show in a view.
pub fn reaching(base: &MeasuredTree, fixes: &[&Proposal], view: &View) -> Vec<usize> {
    let Some(observation) = base.assessment.observation(view) else { return Vec::new() };
    let reaches = |&index: &usize| observation.may_show(&fixes[index].fix.patch.files());
    (0..fixes.len()).filter(reaches).collect()
}

/// The suspects that harm this view each by itself, and how. Renders that view alone.
pub async fn culprits(
    engine: &mut Engine<'_>,
    (base, noise): (&MeasuredTree, &Noise),
    (fixes, suspects): (&[&Proposal], Vec<usize>),
    view: &View,
) -> Result<Vec<(usize, String)>> {
    let (mut groups, mut culprits) = (vec![suspects], Vec::new());
    while let Some(mut group) = groups.pop().filter(|group| !group.is_empty()) {
        let members: Vec<_> = group.iter().map(|&index| fixes[index]).collect();
        let tree = base.tree.patched(&joined(members.iter().copied()))?;
        let reuse = Reuse::AllBut(&base.assessment, std::slice::from_ref(view));
        let Ok(mut single) = engine.measure(&tree, reuse).await? else { continue };
        // One view cannot tell whether another shows a rule.
        let mut found =
            harms(&base.assessment, &mut single.assessment, &members, noise).into_iter();
        match (found.find(|harm| harm.kind != HarmKind::UnseenStyle), &group[..]) {
            (None, _) => {}
            (Some(harm), &[only]) => culprits.push((only, harm.reason())),
            (Some(_), _) => groups.extend([group.split_off(members.len() / 2), group]),
        }
    }
    Ok(culprits)
}
