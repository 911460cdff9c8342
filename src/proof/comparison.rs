//! What every invariant is given: two trees' observations, and the fixes that lie between them.

use super::alignment::Alignment;
use super::footprint::Footprint;
use super::harm::{Aspect, Harm, HarmKind};
use crate::assessment::{Assessment, Fault};
use crate::model::{Area, View};
use crate::observation::{Anatomy, Node, Observation, Parts, Variant};
use crate::repair::{Proposal, Redraws};
use crate::source::{DeclarationRef, Said};
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

pub struct Comparison<'a> {
    pub before: &'a Assessment,
    pub after: &'a Assessment,
    /// The indexes of the faults that only `after` has.
    pub arisen: Vec<usize>,
    /// Each with the faults that it is to mend.
    pub fixes: Vec<(&'a Proposal, Vec<&'a Fault>)>,
    /// What a model has changed for the elements of its finding. The same rule may hold for others too.
    pub shared: HashSet<Styling>,
}

/// A condition, states, and a declaration that holds then.
pub type Styling = (String, String, (String, String));

/// One view, before and after.
pub struct Pair<'a> {
    pub comparison: &'a Comparison<'a>,
    pub old: &'a Observation,
    pub new: &'a Observation,
    /// The page, then its frames.
    pub documents: Vec<Sides<'a>>,
    pub layouts: Vec<(Variant, Vec<Area>, Vec<Area>)>,
}

impl Pair<'_> {
    pub fn may_reflow(&self) -> bool {
        self.comparison.reflowing(&self.old.view).next().is_some()
            || self.comparison.redraws(Redraws::Layout)
    }
}

/// What a change to a variable has given another colour.
#[derive(Default)]
pub struct Retinted {
    pub nodes: HashSet<usize>,
    /// Those of the nodes in which more than the text's colour changes.
    pub boxes: HashSet<usize>,
    /// The stamps of the rules in which that does.
    pub inks: HashSet<String>,
}

/// One document of a view, before and after. Nodes go by their earlier numbers.
pub struct Sides<'a> {
    pub observations: [&'a Observation; 2],
    pub frame: usize,
    pub old: Anatomy,
    pub new: Anatomy,
    pub alignment: Alignment,
    /// A build or a server wrote it, and names its files and classes anew after any edit.
    pub is_generated: bool,
    /// What the project's scripts that run in it say.
    pub scripts: Vec<&'a Said>,
    pub footprints: Vec<Footprint<'a>>,
    pub retinted: Retinted,
}

impl<'a> Comparison<'a> {
    pub fn new(
        before: &'a Assessment,
        after: &'a Assessment,
        arisen: Vec<usize>,
        fixes: &[&'a Proposal],
    ) -> Self {
        let faults: HashMap<_, _> = before.faults.iter().map(|own| (own.lineage, own)).collect();
        let targets = |fix: &Proposal| {
            fix.targets.iter().filter_map(|own| faults.get(own).copied()).collect()
        };
        Self {
            before,
            after,
            arisen,
            shared: HashSet::new(),
            fixes: fixes.iter().map(|&fix| (fix, targets(fix))).collect(),
        }
    }

    /// Each view that was measured before, and what it is now.
    pub fn views(
        &self,
    ) -> impl Iterator<Item = (&'a Observation, Option<&'a Observation>)> + use<'a> {
        let later: HashMap<_, _> =
            self.after.with_guards().map(|own| (&own.view, &**own)).collect();
        let measured = self.before.with_guards().filter(|old| old.failure.is_none());
        measured.map(move |old| (&**old, later.get(&old.view).copied()))
    }

    /// The views that were measured again.
    pub fn renewed(&self) -> impl Iterator<Item = (&'a Observation, &'a Observation)> + use<'a> {
        let pairs = self.views().filter_map(|(old, new)| Some((old, new?)));
        pairs.filter(|(old, new)| !std::ptr::eq(*old, *new) && new.failure.is_none())
    }

    /// `None` where either lacks its anatomy, or they have different frames.
    pub fn pair(&'a self, old: &'a Observation, new: &'a Observation) -> Option<Pair<'a>> {
        let parts = |own: &Observation| -> Option<Parts> { own.dissection.as_ref()?.parts() };
        let (then, mut now) = (parts(old)?, parts(new)?);
        (then.documents.len() == now.documents.len()).then_some(())?;
        let sides = |(frame, (a, b)): (usize, (Anatomy, Anatomy))| Sides {
            observations: [old, new],
            frame,
            alignment: Alignment::of(&a, &b),
            is_generated: old.is_generated(),
            scripts: self.before.scripts_of(old),
            footprints: self
                .fixes
                .iter()
                .map(|(fix, faults)| Footprint::new(fix, faults, old, &a))
                .collect(),
            old: a,
            new: b,
            retinted: Retinted::default(),
        };
        let layout = |(variant, a): (Variant, _)| {
            let at = now.layouts.iter().position(|(other, _)| *other == variant)?;
            Some((variant, a, now.layouts.swap_remove(at).1))
        };
        let layouts = then.layouts.into_iter().filter_map(layout).collect();
        let documents =
            then.documents.into_iter().zip(now.documents).enumerate().map(sides).collect();
        Some(Pair { comparison: self, old, new, documents, layouts })
    }

    pub fn recolors(&self, declaration: &DeclarationRef) -> bool {
        self.fixes.iter().any(|(own, _)| own.fix.recolors.contains(declaration))
    }

    pub fn redraws(&self, kind: Redraws) -> bool {
        self.fixes.iter().any(|(own, _)| own.fix.redraws == kind)
    }

    /// The fixes that may set this view's text anew.
    pub fn reflowing(&self, view: &View) -> impl Iterator<Item = &'a Proposal> {
        self.fixes.iter().filter_map(|(own, faults)| {
            let is_here = faults.iter().any(|fault| fault.view().page() == view.page());
            (is_here && matches!(own.fix.redraws, Redraws::Views | Redraws::Words)).then_some(*own)
        })
    }
}

impl Sides<'_> {
    /// Each node that both have, with its number and its later number.
    pub fn nodes(&self) -> impl Iterator<Item = (usize, usize, &Node, &Node)> {
        let pairs =
            self.alignment.pairs().map(|(a, b)| (a, b, &self.old.nodes[a], &self.new.nodes[b]));
        pairs.filter(|(_, _, old, _)| !self.is_plumbing(old))
    }

    /// What it brings into the page is compared, and it is not.
    pub fn is_plumbing(&self, node: &Node) -> bool {
        let is_sheet =
            node.name == "style" || (node.name == "link" && node.attribute("rel") == "stylesheet");
        let is_loader = node.is_code() || ["link", "noscript"].contains(&node.name.as_str());
        // A module loader adds these in the order in which its requests were answered.
        let is_made_script = node.name == "script" && node.stamp.is_empty();
        is_sheet || is_made_script || (self.is_generated && is_loader)
    }

    /// The earlier node that a later one is, or else lies in.
    pub fn anchor(&self, later: usize) -> usize {
        self.new.lineage(later).find_map(|at| self.alignment.earlier[at]).unwrap_or(0)
    }

    pub fn spreads(&self) -> bool {
        self.allows(|own| own.proposal.fix.spreads)
    }

    /// With what inherits from such a node, or lies on it.
    pub fn is_retinted(&self, node: usize) -> bool {
        !self.retinted.nodes.is_empty()
            && self.old.lineage(node).any(|own| self.retinted.nodes.contains(&own))
    }

    pub fn allows(&self, is_meant: impl Fn(&Footprint) -> bool) -> bool {
        self.footprints.iter().any(is_meant)
    }

    pub fn harm(&self, node: usize, aspect: Aspect, detail: impl Into<String>) -> Harm {
        let kind = HarmKind::Changed { aspect, what: self.old.label(node), detail: detail.into() };
        let area = (self.frame == 0).then(|| self.old.nodes[node].area);
        let stamp = Some(self.old.nodes[node].stamp.clone()).filter(|own| own.starts_with('s'));
        Harm {
            spot: Some((self.frame, node)),
            stamp,
            area,
            ..kind.in_view(&self.observations[0].view)
        }
    }

    /// The attributes of an element that a fix has set, as it meant to. `at` and `later` are its two indexes.
    pub fn meant_attributes(&self, at: usize, later: usize) -> impl Iterator<Item = &str> {
        let names = self.old.nodes[at].attributes_unlike(&self.new.nodes[later]).into_iter();
        names.filter(move |name| self.allows(|own| own.may_set(&self.old, at, name)))
    }

    /// Whether a fix has set an attribute of an element that the source holds.
    pub fn is_edited(&self, at: usize, later: usize) -> bool {
        !self.old.nodes[at].stamp.is_empty() && self.meant_attributes(at, later).next().is_some()
    }

    /// The later indexes of the elements that were not there before.
    pub fn added(&self) -> impl Iterator<Item = usize> {
        (0..self.new.nodes.len()).filter(|&at| {
            self.alignment.earlier[at].is_none() && !self.is_plumbing(&self.new.nodes[at])
        })
    }

    /// Puts a harm down to whatever wrapped the node, or else to what changed its attributes.
    pub fn by_markup(&self, mut harm: Harm, later: usize) -> Harm {
        let wrappers: Vec<_> =
            self.new.lineage(later).filter(|&at| self.alignment.earlier[at].is_none()).collect();
        let is_edited = self.alignment.earlier[later].is_some_and(|at| {
            let (old, new) = (&self.old.nodes[at], &self.new.nodes[later]);
            old.attributes_unlike(new).contains(&"class") || self.is_edited(at, later)
        });
        let nodes =
            if wrappers.is_empty() { Vec::from_iter(is_edited.then_some(later)) } else { wrappers };
        let tags =
            nodes.into_iter().flat_map(|at| self.observations[1].tags(&self.new.nodes[at].stamp));
        harm.suspects
            .extend(tags.filter_map(|tag| Some((tag.document.source.clone()?, tag.range.clone()))));
        harm
    }
}

/// Pairs items with equal keys in order; an earlier item with no partner gets `None`.
pub fn pair_up<'a, T, K: Eq + Hash>(
    old: &'a [T],
    new: &'a [T],
    key: fn(&T) -> &K,
) -> Vec<(&'a T, Option<&'a T>)> {
    let mut waiting: HashMap<&K, VecDeque<&T>> = HashMap::new();
    new.iter().for_each(|item| waiting.entry(key(item)).or_default().push_back(item));
    let mut partner = |item| waiting.get_mut(key(item))?.pop_front();
    old.iter().map(|item| (item, partner(item))).collect()
}
