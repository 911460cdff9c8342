//! An edit that is meant to mend a finding, and has yet to be proved.

use crate::assessment::{Assessment, Fault};
use crate::model::{Edit, Patch};
use crate::source::{DeclarationRef, TagRef, Tree};

pub trait Proposer {
    /// `faults` are one finding's failures that count; never empty. `Err` says why a person is needed.
    fn propose(&self, faults: &[&Fault], situation: &Situation) -> Result<Fix, String>;
}

pub struct Situation<'a> {
    pub tree: &'a Tree,
    pub assessment: &'a Assessment,
    pub may_edit: &'a dyn Fn(&str) -> bool,
    /// An earlier fix of this finding did not go far enough.
    pub fell_short: bool,
    /// How many earlier fixes of this finding did harm.
    pub rejections: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Fix {
    pub patch: Patch,
    /// Names the new value: a fix with the same description is the same fix.
    pub description: String,
    /// The subject of its commit. Fixes with one subject share a commit.
    pub subject: String,
    /// Lineages of the faults that it does not claim to mend.
    pub leaves: Vec<usize>,
    /// The declarations whose colour it means to change.
    pub recolors: Vec<DeclarationRef>,
    /// It changes a variable, or source that a build makes more of, so any colour made from that may differ.
    pub spreads: bool,
    /// The declarations whose colour it takes as given.
    pub relies_on: Vec<DeclarationRef>,
    pub redraws: Redraws,
    /// Parts of the names of the other properties that it means to set.
    pub properties: Vec<String>,
    /// It means to change a script or data, and not only markup and styles.
    pub edits_code: bool,
    /// It rests on a judgement that no measurement checks, such as the truth of a name.
    pub needs_review: bool,
    pub by_model: bool,
}

/// What a fix means to look different, besides the colours that it changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Redraws {
    #[default]
    Nothing,
    Targets,
    Links,
    /// Small controls grow, and push what lies below them.
    Layout,
    /// The views with the fault may be laid out anew.
    Views,
    /// The failing elements get other words.
    Words,
}

impl Fix {
    pub fn new(edits: Vec<Edit>, subject: impl Into<String>, description: String) -> Self {
        Self { patch: Patch(edits), subject: subject.into(), description, ..Self::default() }
    }

    pub fn for_review(self) -> Self {
        Self { needs_review: true, ..self }
    }

    pub fn styling(self, properties: &[&str]) -> Self {
        Self { properties: properties.iter().map(|own| own.to_string()).collect(), ..self }
    }

    pub fn redrawing(self, redraws: Redraws) -> Self {
        Self { redraws, ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Proposal {
    pub finding: String,
    pub rule: String,
    /// Lineages of the faults that must be gone for it to be kept.
    pub targets: Vec<usize>,
    pub fix: Fix,
    /// The edits that make up its footprint. `None` for a model, whose footprint is its finding's.
    pub declared: Option<Patch>,
}

impl Proposal {
    pub fn new(faults: &[&Fault], fix: Fix) -> Self {
        let lineages = faults.iter().map(|fault| fault.lineage);
        Self {
            finding: faults[0].finding.clone(),
            rule: faults[0].sighting.rule.clone(),
            targets: lineages.filter(|lineage| !fix.leaves.contains(lineage)).collect(),
            declared: (!fix.by_model).then(|| fix.patch.clone()),
            fix,
        }
    }

    /// Whether it means to move other things, and so could hide that another fix does.
    pub fn moves_things(&self) -> bool {
        matches!(self.fix.redraws, Redraws::Layout | Redraws::Views | Redraws::Words)
    }
}

/// The tag that a fault's element was written as.
pub fn written_tag(fault: &Fault) -> Result<&TagRef, String> {
    let tag = fault.sighting.element.tag.as_ref();
    let why =
        if fault.sighting.element.caused_at.is_some() { DRAWN_FROM_HERE } else { NOT_WRITTEN };
    tag.filter(|tag| tag.document.source.is_some()).ok_or_else(|| why.into())
}

pub fn set_attribute(tag: &TagRef, name: &str, value: &str) -> Result<Edit, String> {
    let computed = format!("Its `{name}` is computed; mend it where its value comes from.");
    tag.set_attribute(name, value).ok_or(if tag.document.source.is_some() {
        computed
    } else {
        NOT_WRITTEN.into()
    })
}

pub const NOT_WRITTEN: &str = "No edit of ours can reach it: the element is in none of the project's \
    templates. A script, a third-party widget or content from elsewhere makes it, and that is where to change it.";

const DRAWN_FROM_HERE: &str = "It has no tag of its own to edit: Markdown, or a library's component, draws it from this line. \
    Give it what it lacks there.";
