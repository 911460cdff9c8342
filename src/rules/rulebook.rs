//! Which rules run, and whether each fails or warns.

use super::catalogue;
use crate::config::{Config, Level, Setting, Waiver, globs};
use crate::model::text::nearest;
use crate::model::{Severity, Verdict};
use crate::snapshot::Problem;
use crate::tokens::Tokens;
use anyhow::{Result, bail};
use globset::GlobSet;
use serde::Deserialize;
use std::collections::BTreeMap;

/// A rule as axe-core lists it.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AxeRule {
    pub rule_id: String,
    pub description: String,
    pub help: String,
    pub help_url: String,
    tags: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Rule {
    /// For axe-core's rules, what is required; for ours, the remedy.
    pub help: String,
    pub help_url: Option<String>,
    pub severity: Severity,
    /// `None` where it is off.
    verdict: Option<Verdict>,
    /// The configuration has set the verdict, so it holds for advisory problems too.
    is_set: bool,
}

#[derive(Debug)]
pub struct Rulebook {
    rules: BTreeMap<String, Rule>,
    /// Each with the pages that it is for, if not for all.
    waivers: Vec<(Waiver, Option<GlobSet>)>,
    pub level: Level,
    pub tokens: Tokens,
    /// Outside checks have rules that we cannot know, so no name is wrong.
    admits_any: bool,
    settings: BTreeMap<String, Setting>,
    select: Vec<String>,
}

/// Ours are prefixed with their family; axe-core's are not.
pub fn family(id: &str) -> &str {
    id.split_once('/').map_or("axe", |(family, _)| family)
}

impl AxeRule {
    pub fn verdict_at(&self, level: Level) -> Option<Verdict> {
        let has = |tags: &[&str]| self.tags.iter().any(|tag| tags.contains(&tag.as_str()));
        let fails = has(&["wcag2a", "wcag21a"])
            || (level >= Level::AA && has(&["wcag2aa", "wcag21aa", "wcag22aa"]))
            || (level >= Level::AAA && has(&["wcag2aaa"]));
        match () {
            () if has(&["experimental", "deprecated"]) => None,
            () if fails => Some(Verdict::Fail),
            () => has(&["best-practice"]).then_some(Verdict::Warn),
        }
    }
}

impl Rulebook {
    pub fn new(
        axe: Vec<AxeRule>,
        config: &Config,
        select: &[String],
        tokens: Tokens,
    ) -> Result<Self> {
        let mut rules = BTreeMap::new();
        for own in catalogue::RULES {
            let fails = own.fails_from.is_some_and(|level| config.wcag >= level);
            let verdict = Some(if fails { Verdict::Fail } else { Verdict::Warn });
            rules.insert(
                own.id.into(),
                Rule {
                    help: own.remedy.into(),
                    help_url: None,
                    severity: own.severity,
                    verdict,
                    is_set: false,
                },
            );
        }
        for rule in axe {
            let entry = Rule {
                verdict: rule.verdict_at(config.wcag),
                help: rule.help,
                help_url: rule.help_url.split('?').next().map(str::to_owned),
                severity: Severity::Moderate,
                is_set: false,
            };
            rules.insert(rule.rule_id, entry);
        }
        let mut rulebook = Self {
            rules,
            waivers: Vec::new(),
            level: config.wcag,
            tokens,
            admits_any: !config.checks.is_empty(),
            settings: config.rules.clone(),
            select: select.to_vec(),
        };
        // Families first, so that a rule's own setting wins.
        let (own, families): (Vec<_>, Vec<_>) =
            config.rules.iter().partition(|(id, _)| rulebook.rules.contains_key(*id));
        for (choice, setting) in families.into_iter().chain(own) {
            for (_, rule) in rulebook
                .chosen(choice, "`rules`")?
                .filter(|(id, rule)| *id == choice || rule.verdict.is_some())
            {
                rule.is_set = true;
                rule.verdict = match setting {
                    Setting::Off => None,
                    Setting::Warn => Some(Verdict::Warn),
                    Setting::Fail => Some(Verdict::Fail),
                };
            }
        }
        for waiver in &config.ignore {
            drop(rulebook.chosen(&waiver.rule, "`ignore`")?);
            let pages = waiver.page.as_ref().map(|page| globs(&[page]));
            rulebook.waivers.push((waiver.clone(), pages.transpose()?));
        }
        for choice in select {
            // A rule that is asked for by name runs, even if it is off by default.
            for (_, rule) in rulebook.chosen(choice, "--select")?.filter(|(id, _)| *id == choice) {
                rule.verdict.get_or_insert(Verdict::Warn);
            }
        }
        for (id, rule) in &mut rulebook.rules {
            let is_left_out = !select.is_empty() && !select.iter().any(|choice| names(choice, id));
            if is_left_out || (family(id) == "token-fidelity" && rulebook.tokens.all.is_empty()) {
                rule.verdict = None;
            }
        }
        Ok(rulebook)
    }

    /// The rules that an id or a family names.
    fn chosen(
        &mut self,
        choice: &str,
        place: &str,
    ) -> Result<impl Iterator<Item = (&String, &mut Rule)>> {
        if !self.admits_any && !self.rules.keys().any(|id| names(choice, id)) {
            let known = nearest(choice, self.rules.keys().flat_map(|id| [id, family(id)]))
                .unwrap_or_default();
            bail!("{place} names an unknown rule `{choice}`; did you mean `{known}`?");
        }
        Ok(self.rules.iter_mut().filter(move |(id, _)| names(choice, id)))
    }

    pub fn rule(&self, id: &str) -> Option<&Rule> {
        self.rules.get(id)
    }

    /// What a problem comes to; `None` where it does not count.
    pub fn verdict(&self, problem: &Problem, page: &str) -> Option<Verdict> {
        if let Some(item) = &problem.item {
            let is_chosen = self.select.is_empty()
                || self.select.iter().any(|choice| *choice == item.rule || choice == page);
            return match self.settings.get(&item.rule) {
                _ if !is_chosen => None,
                Some(Setting::Off) => None,
                Some(Setting::Warn) if !problem.undecided => Some(Verdict::Warn),
                Some(Setting::Fail) if !problem.undecided => Some(Verdict::Fail),
                _ => item.result,
            };
        }
        let rule = self.rule(&problem.rule)?;
        match rule.verdict? {
            Verdict::Fail if problem.undecided => Some(Verdict::CannotVerify),
            _ if problem.undecided => None,
            _ if problem.advisory && !rule.is_set => Some(Verdict::Warn),
            verdict => Some(verdict),
        }
    }

    pub fn active(&self) -> impl Iterator<Item = &str> + Clone {
        self.rules.iter().filter(|(_, rule)| rule.verdict.is_some()).map(|(id, _)| id.as_str())
    }

    /// One for each waiver, in order; one with no selector holds every element.
    pub fn selectors(&self) -> Vec<&str> {
        self.waivers.iter().map(|(waiver, _)| waiver.selector.as_deref().unwrap_or("*")).collect()
    }

    /// The indexes of the waivers that excuse this rule, on this page, for an element inside these selectors.
    pub fn waivers_of(&self, rule: &str, page: &str, spared_by: &[usize]) -> Vec<usize> {
        let applies = |&index: &usize| {
            let (waiver, pages) = &self.waivers[index];
            names(&waiver.rule, rule)
                && (waiver.selector.is_none() || spared_by.contains(&index))
                && pages.iter().all(|pages| pages.is_match(page.trim_start_matches('/')))
        };
        (0..self.waivers.len()).filter(applies).collect()
    }

    pub fn waiver(&self, index: usize) -> &Waiver {
        &self.waivers[index].0
    }

    /// Those whose rule ran, by index.
    pub fn waivers_in_force(&self) -> impl Iterator<Item = (usize, &Waiver)> {
        let waivers = self.waivers.iter().map(|(waiver, _)| waiver).enumerate();
        waivers.filter(|(_, waiver)| self.active().any(|id| names(&waiver.rule, id)))
    }
}

fn names(choice: &str, id: &str) -> bool {
    choice == id || choice.trim_end_matches(['/', '*']) == family(id)
}
