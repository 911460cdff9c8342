//! The faults of one tree, each tied to its cause, and the findings that they group into.

use super::{Rulebook, Variables, contrast, family};
use crate::model::text::shorten;
use crate::model::{Coverage, Finding, Location, Occurrence, PageResult, Verdict, fingerprint};
use crate::snapshot::Remedy;
use crate::snapshot::{Problem, Snapshot, Text};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

/// Rules that name many elements for one lack in the page. Each is reported once a page.
const PAGE_WIDE: [&str; 1] = ["region"];

/// One element that breaks one rule in one view.
#[derive(Clone, Debug)]
pub struct Fault {
    pub snapshot: Arc<Snapshot>,
    index: usize,
    pub result: Verdict,
    pub finding: String,
    /// Where to change it.
    pub cause: Option<Location>,
    /// The same number in every tree of a run in which this fault persists.
    pub lineage: usize,
    pub new: bool,
    /// It is in no finding, but is still tracked so that it is not taken for a regression.
    pub waived: bool,
}

impl Fault {
    pub fn problem(&self) -> &Problem {
        &self.snapshot.page.problems[self.index]
    }

    pub fn text(&self) -> Option<&Text> {
        self.snapshot.page.texts.get(self.problem().text?)
    }

    /// Failures are; of warnings, a literal that a token can replace unseen, and those that carry their own fix.
    pub fn is_to_be_fixed(&self) -> bool {
        let carries_fix =
            self.result == Verdict::Warn && matches!(self.remedy(), Some(Remedy::Edit(..)));
        self.result == Verdict::Fail
            || self.problem().rule == super::token_swap::RULE
            || carries_fix
    }

    /// For an outside check's item.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.problem().item.as_ref().map(|item| &item.remedy)
    }

    pub fn is_page_wide(&self) -> bool {
        PAGE_WIDE.contains(&self.problem().rule.as_str())
    }
}

#[derive(Clone, Debug)]
pub struct Assessment {
    pub snapshots: Vec<Arc<Snapshot>>,
    pub faults: Vec<Fault>,
    pub rulebook: Arc<Rulebook>,
    pub variables: Arc<Variables>,
    /// The colours of the project's Tailwind, by name.
    pub theme: Arc<BTreeMap<String, crate::model::Rgba>>,
    pub coverage: Arc<Coverage>,
    used_waivers: HashSet<usize>,
}

impl Assessment {
    /// Every fault starts out new.
    pub fn new(snapshots: Vec<Arc<Snapshot>>, rulebook: Arc<Rulebook>) -> Self {
        let variables = Arc::new(Variables::of_site(&snapshots, &rulebook.tokens));
        let (mut faults, mut used_waivers) = (Vec::new(), HashSet::new());
        for snapshot in &snapshots {
            let mut seen = HashSet::new();
            for (index, problem) in snapshot.page.problems.iter().enumerate() {
                let mut waivers =
                    rulebook.waivers_of(&problem.rule, &snapshot.view.page, &problem.spared_by);
                // A rule with no slash would else pass for one of axe-core's family.
                waivers.retain(|&index| {
                    problem.item.is_none() || rulebook.waiver(index).rule != "axe"
                });
                let Some(result) =
                    rulebook.verdict(problem, &snapshot.view.page).filter(|_| waivers.is_empty())
                else {
                    used_waivers.extend(waivers);
                    continue;
                };
                if PAGE_WIDE.contains(&problem.rule.as_str()) && !seen.insert(&problem.rule) {
                    continue;
                }
                let (identity, cause) = cause_of(problem, snapshot, &variables);
                let given = problem.item.as_ref().map(|item| item.id.clone());
                let undecided = if problem.undecided { "undecided" } else { "" };
                faults.push(Fault {
                    snapshot: snapshot.clone(),
                    index,
                    result,
                    finding: given
                        .unwrap_or_else(|| fingerprint([&problem.rule, undecided, &identity])),
                    cause,
                    lineage: faults.len(),
                    new: true,
                    waived: false,
                });
            }
        }
        share_findings_by_tag(&mut faults);
        Self {
            snapshots,
            faults,
            rulebook,
            variables,
            theme: Arc::default(),
            coverage: Arc::default(),
            used_waivers,
        }
    }

    pub fn with_snapshots(&self, snapshots: Vec<Arc<Snapshot>>) -> Self {
        Self {
            theme: self.theme.clone(),
            coverage: self.coverage.clone(),
            ..Self::new(snapshots, self.rulebook.clone())
        }
    }

    pub fn waive(&mut self, is_waived: impl Fn(&str) -> bool) {
        for fault in &mut self.faults {
            fault.waived = is_waived(&fault.finding);
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.snapshots.iter().flat_map(|snapshot| {
            snapshot.page.texts.iter().filter(|text| !self.spares(snapshot, text))
        })
    }

    /// Whether the text's contrast is waived.
    pub fn spares(&self, snapshot: &Snapshot, text: &Text) -> bool {
        !self
            .rulebook
            .waivers_of(contrast::RULES[0], &snapshot.view.page, &text.spared_by)
            .is_empty()
    }

    /// A sentence for each waiver that excused nothing.
    pub fn unused_waivers(&self) -> Vec<String> {
        let saw_all = self.snapshots.iter().all(|snapshot| snapshot.failure.is_none());
        let unused = self
            .rulebook
            .waivers_in_force()
            .filter(|(index, _)| saw_all && !self.used_waivers.contains(index));
        let sentence = |(index, waiver): (usize, &crate::config::Waiver)| {
            let scope: Vec<_> = [&waiver.rule]
                .into_iter()
                .chain(&waiver.selector)
                .chain(&waiver.page)
                .map(String::as_str)
                .collect();
            format!(
                "Waiver {} under `ignore` ({}) is unused on the pages reviewed.",
                index + 1,
                scope.join(", ")
            )
        };
        unused.map(sentence).collect()
    }

    /// A page is measured only if all of its views are.
    pub fn pages(&self) -> Vec<PageResult> {
        let by_page = self.snapshots.chunk_by(|a, b| a.view.page == b.view.page);
        let result = |views: &[Arc<Snapshot>]| {
            let reason = views.iter().find_map(|view| view.failure.clone());
            PageResult {
                is_check: views[0].view.is_check(),
                path: views[0].view.page.clone(),
                measured: reason.is_none(),
                found_by: None,
                reason,
            }
        };
        by_page.map(result).collect()
    }

    /// Each finding's faults, by its id.
    pub fn groups(&self) -> BTreeMap<&str, Vec<&Fault>> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for fault in self.faults.iter().filter(|fault| !fault.waived) {
            groups.entry(fault.finding.as_str()).or_default().push(fault);
        }
        groups
    }

    /// The gravest and widest first.
    pub fn findings(&self) -> Vec<Finding> {
        let groups = self.groups();
        let mut findings: Vec<_> = groups.values().map(|group| self.finding(group)).collect();
        Finding::sort(&mut findings);
        findings
    }

    pub fn finding(&self, faults: &[&Fault]) -> Finding {
        let urgency = |fault: &Fault| (!fault.new, fault.problem().measured.unwrap_or(0.0));
        let by_urgency = |a: &&&Fault, b: &&&Fault| {
            let (a, b) = (urgency(a), urgency(b));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        };
        let worst = faults.iter().min_by(by_urgency).expect("a finding has faults");
        let problem = worst.problem();
        let rule = self.rulebook.rule(&problem.rule);
        let help = rule.map_or("", |rule| &rule.help);
        let (help, detail) = (help.to_owned(), shorten(&problem.detail, 300));
        let (message, why) = match &problem.item {
            Some(_) if problem.undecided => {
                (detail, "Its check could not tell; measure it by hand.".into())
            }
            None if family(&problem.rule) == "axe" => (help, detail),
            _ => (detail, help),
        };
        let occurrence = |fault: &&Fault| Occurrence {
            view: fault.snapshot.view.clone(),
            selector: fault.problem().element.selector.clone(),
            location: fault.problem().element.location(),
            new: fault.new,
        };
        Finding {
            id: worst.finding.clone(),
            rule: problem.rule.clone(),
            result: worst.result,
            severity: problem
                .severity
                .or(rule.map(|rule| rule.severity))
                .unwrap_or(crate::model::Severity::Moderate),
            message: contrast::message(worst).unwrap_or(message),
            measured: problem.measured,
            required: problem.required,
            new: worst.new,
            auto_fixable: false,
            location: worst.cause.clone(),
            occurrences: faults.iter().map(occurrence).collect(),
            why: (worst.result != Verdict::Fail && !why.is_empty()).then_some(why),
            help_url: problem
                .item
                .as_ref()
                .map_or(rule.and_then(|rule| rule.help_url.clone()), |item| item.help_url.clone()),
            excerpt: None,
        }
    }
}

/// What tells this cause from others, without lines or ids, and where it is written.
fn cause_of(
    problem: &Problem,
    snapshot: &Snapshot,
    variables: &Variables,
) -> (String, Option<Location>) {
    if let Some(item) = &problem.item {
        return (String::new(), item.location.clone());
    }
    let element = &problem.element;
    let text = problem.text.and_then(|at| snapshot.page.texts.get(at));
    let culprit = text.and_then(|text| contrast::culprit(text, variables));
    if let Some((tag, class)) = culprit
        .as_ref()
        .zip(text)
        .and_then(|(culprit, text)| contrast::written_utility(culprit, text))
    {
        return (fingerprint([tag.document.name(), &class]), tag.location());
    }
    if let Some(identity) = culprit.as_ref().and_then(contrast::Culprit::identity) {
        return (identity, culprit.and_then(|c| c.declaration.location()));
    }
    if let Some(declaration) = &problem.declaration {
        let inline = || {
            [
                declaration.document.name().into(),
                String::new(),
                format!("{} {}", element.text, element.ordinal),
            ]
        };
        let identity = declaration
            .identity()
            .unwrap_or_else(inline)
            .into_iter()
            .chain(<[_; 2]>::from(declaration.source().written()));
        return (fingerprint(identity), declaration.location().or_else(|| element.location()));
    }
    if let Some(cause) = &problem.cause {
        return (cause.clone(), element.location());
    }
    let file = element.tag.as_ref().map(|tag| tag.document.name());
    let identity = match (file, text) {
        _ if PAGE_WIDE.contains(&problem.rule.as_str()) => snapshot.view.page.clone(),
        // Made by a script, which most likely makes all that look like it.
        (None, _) => fingerprint([&element.name, &element.classes]),
        (Some(file), _) => {
            let ordinal = element.ordinal.to_string();
            fingerprint([file, &element.name, &element.purpose, &element.text, &ordinal])
        }
    };
    let inline_style = culprit.and_then(|culprit| culprit.declaration.location());
    (identity, inline_style.or_else(|| element.location()))
}

/// One written tag is one cause, though scripts copy it or views show it with different text.
fn share_findings_by_tag(faults: &mut [Fault]) {
    let mut first = BTreeMap::new();
    for fault in faults {
        let problem = fault.problem();
        let inline = fault.text().and_then(|text| text.chain.first());
        let written = match (fault.text(), &problem.element.tag) {
            (Some(_), _) => inline
                .filter(|d| d.rule.is_none() && d.location() == fault.cause)
                .map(|d| (d.document.served.clone(), d.range.start)),
            (None, Some(tag))
                if !fault.is_page_wide()
                    && problem.declaration.is_none()
                    && problem.cause.is_none() =>
            {
                Some((tag.document.served.clone(), tag.range.start))
            }
            _ => None,
        };
        if let Some(written) = written {
            let key = (problem.rule.clone(), problem.undecided, written);
            fault.finding = first.entry(key).or_insert(fault.finding.clone()).clone();
        }
    }
}
