//! What one fix may change in one document.
//!
//! A rule knows what it writes. A model is held to the elements of its finding, and to what such a fault can need.

use super::code::is_presentational;
use crate::assessment::Fault;
use crate::model::Edit;
use crate::observation::{Anatomy, Hints, Node, Observation};
use crate::repair::{Proposal, Redraws};
use crate::source::TagRef;

/// What a model may add: they neither load, nor send, nor take the focus.
const INERT: &str = "span div p li ul ol label legend fieldset caption title figure figcaption wbr main nav section header footer";
/// Those that may hold new words outside the failing element.
const NAMING: [&str; 5] = ["label", "legend", "caption", "figcaption", "title"];
/// In the name of a property that arranges boxes or lines.
const ARRANGING: &str = "width height size margin padding overflow flex grid gap display box-sizing white-space \
    text-wrap word-break hyphens object- aspect-ratio align justify position inset top right bottom left float clear \
    table-layout column contain";

pub fn arranges(property: &str) -> bool {
    ARRANGING.split_whitespace().any(|own| property.contains(own))
        && !property.starts_with("border")
        && !property.starts_with("scroll")
}

pub struct Footprint<'a> {
    pub proposal: &'a Proposal,
    faults: &'a [&'a Fault],
    observation: &'a Observation,
    /// The nodes that its faults' tags draw here, failing or not.
    targets: Vec<usize>,
}

impl<'a> Footprint<'a> {
    pub fn new(
        proposal: &'a Proposal,
        faults: &'a [&'a Fault],
        observation: &'a Observation,
        anatomy: &Anatomy,
    ) -> Self {
        let mut elements: Vec<_> = faults.iter().map(|own| &own.sighting.element).collect();
        elements.sort_by_key(|own| (&own.stamp, &own.classes));
        elements.dedup_by_key(|own| (&own.stamp, &own.classes));
        let is_target = |node: &Node| {
            let mut namesakes = elements.iter().filter(|own| own.name == node.name);
            namesakes.any(|element| match &element.tag {
                Some(tag) => observation.tags(&node.stamp).any(|own| {
                    own.index == tag.index && own.document.served == tag.document.served
                }),
                None => {
                    let mut classes: Vec<_> = node.attribute("class").split_whitespace().collect();
                    classes.sort_unstable();
                    node.stamp.is_empty() && classes.join(" ") == element.classes
                }
            })
        };
        // A rule's colours are known by their declarations.
        let needs_targets = proposal.declared.is_none() || proposal.fix.recolors.is_empty();
        let nodes =
            anatomy.nodes.iter().enumerate().filter(|(_, own)| needs_targets && is_target(own));
        Self { proposal, faults, observation, targets: nodes.map(|(index, _)| index).collect() }
    }

    pub fn is_by_model(&self) -> bool {
        self.proposal.declared.is_none()
    }

    pub fn redraws(&self, kind: Redraws) -> bool {
        self.proposal.fix.redraws == kind
    }

    pub fn targets(&self) -> &[usize] {
        &self.targets
    }

    /// It is a target, or lies in one that is not the whole page.
    pub fn holds(&self, anatomy: &Anatomy, node: usize) -> bool {
        let is_part = |&at: &usize| {
            at == node || !["html", "body"].contains(&anatomy.nodes[at].name.as_str())
        };
        anatomy.lineage(node).filter(is_part).any(|at| self.targets.contains(&at))
    }

    /// It lies within so many levels around a target.
    fn is_near(&self, anatomy: &Anatomy, node: usize, levels: usize) -> bool {
        self.targets.iter().any(|&target| {
            anatomy.holds(anatomy.lineage(target).take(levels + 1).last().unwrap_or(target), node)
        })
    }

    fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.proposal.declared.iter().flat_map(|patch| &patch.0)
    }

    fn edits_in(&self, tag: &TagRef) -> impl Iterator<Item = &Edit> {
        let (file, range) = (tag.document.source.clone(), tag.range.clone());
        self.edits().filter(move |edit| {
            Some(&edit.file) == file.as_ref()
                && range.start < edit.range.start
                && edit.range.end <= range.end
        })
    }

    /// Whether it writes in the node's tag, or in that of a component that the node is drawn through.
    pub fn touches(&self, node: &Node) -> bool {
        self.observation.tags(&node.stamp).any(|tag| self.edits_in(&tag).next().is_some())
    }

    pub fn may_set(&self, anatomy: &Anatomy, index: usize, attribute: &str) -> bool {
        let node = &anatomy.nodes[index];
        if self.is_by_model() {
            // A link from anywhere may lead to an id, unless an earlier element has it too.
            let id = node.attribute("id");
            if attribute == "id"
                && !id.is_empty()
                && anatomy.nodes[..index].iter().all(|own| own.attribute("id") != id)
            {
                return false;
            }
            let is_fit = is_presentational(attribute)
                || (attribute == "content" && node.name == "meta")
                || (self.proposal.fix.edits_code
                    && (attribute == "checked" || attribute.starts_with("onkey")));
            return (is_fit && self.holds(anatomy, index))
                || (["id", "for"].contains(&attribute) && self.is_near(anatomy, index, 2))
                || (attribute == "role" && self.is_near(anatomy, index, 1));
        }
        let writes = |edit: &Edit| {
            edit.text.to_ascii_lowercase().replace("]=", "=").contains(&format!("{attribute}="))
        };
        // A script that stands in for a control copies its name and its id.
        let is_echo =
            node.stamp.is_empty() && !self.targets.is_empty() && is_presentational(attribute);
        is_echo
            || self.observation.tags(&node.stamp).any(|tag| {
                let own = tag.attribute(attribute).map(|own| own.name_range.start..own.end);
                self.edits_in(&tag).any(|edit| {
                    writes(edit)
                        || own.as_ref().is_some_and(|own| {
                            edit.range.start < own.end
                                && own.start < edit.range.end.max(edit.range.start + 1)
                        })
                })
            })
    }

    /// `anchor` is the earlier node that the new one lies in.
    pub fn may_add(&self, anatomy: &Anatomy, anchor: usize, new: &Node) -> bool {
        if !self.is_by_model() {
            return self.edits().any(|edit| edit.text.contains(&format!("<{}", new.name)))
                && (new.text.is_empty() || new.name == "title");
        }
        let is_around = || {
            self.targets.iter().any(|&target| anatomy.holds(anchor, target))
                || self.is_near(anatomy, anchor, 2)
        };
        let may_speak = new.text.is_empty()
            || NAMING.contains(&new.name.as_str())
            || self.holds(anatomy, anchor);
        INERT.split(' ').any(|own| own == new.name) && may_speak && is_around()
    }

    pub fn may_rename(&self, anatomy: &Anatomy, index: usize, new: &Node) -> bool {
        let is_label = new.name == "label"
            && !anatomy.nodes[index].is_control()
            && self.is_near(anatomy, index, 2);
        self.is_by_model()
            && (is_label || (self.targets.contains(&index) && !anatomy.nodes[index].is_control()))
    }

    pub fn may_reword(&self, anatomy: &Anatomy, index: usize) -> bool {
        let node = &anatomy.nodes[index];
        let fills_title =
            node.name == "title" && node.text.is_empty() && self.is_near(anatomy, index, 0);
        fills_title
            || (self.redraws(Redraws::Words) && self.holds(anatomy, index))
            || (node.is_code() && self.proposal.fix.edits_code)
    }

    /// For a property that is no colour, or a colour that is not known by its declaration.
    pub fn may_style(&self, anatomy: &Anatomy, index: usize, property: &str) -> bool {
        if self.is_by_model() {
            // A name is given in markup. Only a hidden text inside may need other styles for it.
            let is_only_unnamed = self.redraws(Redraws::Targets)
                && self.targets.contains(&index)
                && self.faults.iter().all(|own| matches!(own.sighting.hints, Some(Hints::Name(_))));
            return (self.holds(anatomy, index) && !is_only_unnamed)
                || (self.redraws(Redraws::Views)
                    && arranges(property)
                    && self.targets.iter().any(|&own| {
                        anatomy.holds(index, own)
                            || anatomy.nodes[own].parent == anatomy.nodes[index].parent
                    }));
        }
        let name = &anatomy.nodes[index].name;
        self.proposal.fix.properties.iter().any(|own| property.contains(own))
            && match self.proposal.fix.redraws {
                Redraws::Links => name == "a",
                Redraws::Layout => self.faults.iter().any(|own| own.sighting.element.name == *name),
                _ => true,
            }
    }
}
