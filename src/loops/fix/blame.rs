//! Finds which fixes of a batch did harm, without rendering the whole site for each.

use crate::assessment::{Assessment, MeasuredTree};
use crate::engine::{Engine, Reuse};
use crate::model::{Patch, View};
use crate::proof::{Harm, HarmKind, Noise, harms, learn};
use crate::repair::Proposal;
use anyhow::Result;
use std::ops::Range;

/// How often a view is rendered with no fix, when it seems to convict too many.
const CONTROLS: usize = 4;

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

/// Those of the suspects that are to mend something in the very place of a harm.
pub fn on_the_spot(
    base: &MeasuredTree,
    fixes: &[&Proposal],
    suspects: &[usize],
    harm: &Harm,
) -> Vec<usize> {
    let there = base.assessment.faults.iter().filter(|own| {
        let area = own.sighting.element.area.grown(1.0, 1.0);
        *own.view() == harm.view
            && harm.area.is_some_and(|own| area.holds((own.left as usize, own.top as usize)))
    });
    let there: Vec<_> = there.map(|own| own.lineage).collect();
    let mends_there = |&at: &usize| fixes[at].targets.iter().any(|own| there.contains(own));
    suspects.iter().copied().filter(mends_there).collect()
}

/// Renders one view alone, with some of the fixes.
pub struct Inquiry<'a, 'run> {
    pub engine: &'a mut Engine<'run>,
    pub base: &'a MeasuredTree,
    pub noise: &'a mut Noise,
    pub fixes: &'a [&'a Proposal],
    pub view: &'a View,
}

impl Inquiry<'_, '_> {
    async fn render(&mut self, patch: &Patch) -> Result<Option<Assessment>> {
        let reuse = Reuse::AllBut(&self.base.assessment, std::slice::from_ref(self.view));
        Ok(self
            .engine
            .measure(&self.base.tree.patched(patch)?, reuse)
            .await?
            .ok()
            .map(|own| own.assessment))
    }

    async fn harm_of(&mut self, group: &[usize]) -> Result<Option<String>> {
        let members: Vec<_> = group.iter().map(|&index| self.fixes[index]).collect();
        let Some(mut single) = self.render(&joined(members.iter().copied())).await? else {
            return Ok(None);
        };
        // One view cannot tell whether another shows a rule.
        let mut found = harms(&self.base.assessment, &mut single, &members, self.noise).into_iter();
        Ok(found.find(|harm| harm.kind != HarmKind::UnseenStyle).map(|harm| harm.reason()))
    }

    /// Whether the view differs in a new way with no fix at all.
    async fn differs_by_itself(&mut self) -> Result<bool> {
        for _ in 0..CONTROLS {
            if let Some(mut again) = self.render(&Patch::default()).await?
                && !learn(self.noise, &self.base.assessment, &mut again).is_empty()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The suspects that harm the view each by itself, and how. `None` where the view turns out to be at fault.
    pub async fn culprits(
        &mut self,
        suspects: Vec<usize>,
        mut may_doubt: bool,
    ) -> Result<Option<Vec<(usize, String)>>> {
        let first = if suspects.is_empty() { None } else { self.harm_of(&suspects).await? };
        let (mut guilty, mut culprits) =
            (Vec::from_iter(first.map(|why| (suspects, why))), Vec::new());
        while let Some((group, why)) = guilty.pop() {
            if let [only] = group[..] {
                culprits.push((only, why));
                continue;
            }
            let waiting = guilty.len();
            for half in group.chunks(group.len().div_ceil(2)) {
                guilty.extend(self.harm_of(half).await?.map(|why| (half.to_vec(), why)));
            }
            // Two sets of fixes seldom do one harm that neither's text explains.
            if guilty.len() == waiting + 2
                && std::mem::take(&mut may_doubt)
                && self.differs_by_itself().await?
            {
                return Ok(None);
            }
        }
        Ok(Some(culprits))
    }
}
