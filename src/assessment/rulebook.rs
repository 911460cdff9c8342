//! Which rules run, and whether each fails or warns.

use crate::config::{Config, Level, Setting, Waiver, globs};
use crate::model::text::nearest;
use crate::model::{Family, Severity, Verdict};
use crate::observation::Sighting;
use crate::tokens::Tokens;
use anyhow::{Result, bail};
use globset::GlobSet;
use std::collections::BTreeMap;

/// How a rule counts in this run, and what a report says of it.
#[derive(Clone, Debug)]
pub struct Standing {
    /// For axe-core's rules, what is required; for ours, the remedy.
    pub help: String,
    pub help_url: Option<String>,
    pub severity: Severity,
    /// `None` where it is off.
    pub verdict: Option<Verdict>,
}

#[derive(Debug)]
pub struct Rulebook {
    rules: BTreeMap<String, Standing>,
    /// Each with the pages that it is for, if not for all.
    waivers: Vec<(Waiver, Option<GlobSet>)>,
    pub level: Level,
    pub tokens: Tokens,
    /// Outside checks have rules that we cannot know, so no name is wrong.
    admits_any: bool,
    settings: BTreeMap<String, Setting>,
    select: Vec<String>,
}

impl Rulebook {
    pub fn new(
        rules: BTreeMap<String, Standing>,
        config: &Config,
        select: &[String],
        tokens: Tokens,
    ) -> Result<Self> {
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
            if is_left_out
                || (Family::of(id) == Family::TokenFidelity && rulebook.tokens.all.is_empty())
            {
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
    ) -> Result<impl Iterator<Item = (&String, &mut Standing)>> {
        if !self.admits_any && !self.rules.keys().any(|id| names(choice, id)) {
            let known = nearest(choice, self.rules.keys().flat_map(|id| [id, Family::name_in(id)]))
                .unwrap_or_default();
            bail!("{place} names an unknown rule `{choice}`; did you mean `{known}`?");
        }
        Ok(self.rules.iter_mut().filter(move |(id, _)| names(choice, id)))
    }

    pub fn standing(&self, id: &str) -> Option<&Standing> {
        self.rules.get(id)
    }

    /// What a sighting comes to; `None` where it does not count.
    pub fn verdict(&self, sighting: &Sighting, page: &str) -> Option<Verdict> {
        if let Some(item) = &sighting.item {
            let is_chosen = self.select.is_empty()
                || self.select.iter().any(|choice| *choice == item.rule || choice == page);
            return match self.settings.get(&item.rule) {
                _ if !is_chosen => None,
                Some(Setting::Off) => None,
                Some(Setting::Warn) if !sighting.undecided => Some(Verdict::Warn),
                Some(Setting::Fail) if !sighting.undecided => Some(Verdict::Fail),
                _ => item.result,
            };
        }
        let rule = self.standing(&sighting.rule)?;
        match rule.verdict? {
            Verdict::Fail if sighting.undecided => Some(Verdict::CannotVerify),
            _ if sighting.undecided => None,
            // A verdict that the configuration sets holds for these too.
            _ if sighting.advisory
                && !self.settings.keys().any(|choice| names(choice, &sighting.rule)) =>
            {
                Some(Verdict::Warn)
            }
            verdict => Some(verdict),
        }
    }

    pub fn is_active(&self, id: &str) -> bool {
        self.standing(id).is_some_and(|rule| rule.verdict.is_some())
    }

    pub fn active(&self) -> impl Iterator<Item = &str> + Clone {
        self.rules.iter().filter(|(_, rule)| rule.verdict.is_some()).map(|(id, _)| id.as_str())
    }

    /// One for each waiver, in order; one with no selector holds every element.
    pub fn selectors(&self) -> Vec<String> {
        self.waivers
            .iter()
            .map(|(waiver, _)| waiver.selector.clone().unwrap_or("*".into()))
            .collect()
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
    choice == id || choice.trim_end_matches(['/', '*']) == Family::name_in(id)
}
