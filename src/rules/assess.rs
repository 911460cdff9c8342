//! From observations to faults: each rule's check, then the rulebook.

use super::cause::{cause_of, former_identities, share_findings_by_tag};
use super::registry::{RULES, find, known_by};
use crate::assessment::{Assessment, Fault, KnownBy, Rulebook, Variables};
use crate::model::{Verdict, fingerprint};
use crate::observation::{Observation, Remedy, Sighting};
use std::collections::HashSet;
use std::sync::Arc;

/// Every fault starts out new.
pub fn assess(
    observations: Vec<Arc<Observation>>,
    guards: Vec<Arc<Observation>>,
    rulebook: Arc<Rulebook>,
) -> Assessment {
    let documents = observations.iter().flat_map(|own| own.documents());
    let variables = Arc::new(Variables::index(documents, &rulebook.tokens));
    let (mut faults, mut used_waivers) = (Vec::new(), HashSet::new());
    for (index, observation) in observations.iter().chain(&guards).enumerate() {
        let is_guard = index >= observations.len();
        let (page, mut seen) = (observation.view.page(), HashSet::new());
        for sighting in checked(observation, &rulebook) {
            let (rule, item) = (&sighting.rule, sighting.item.as_ref());
            let mut waivers = rulebook.waivers_of(rule, page, &sighting.spared_by);
            // A rule with no slash would else pass for one of axe-core's family.
            waivers.retain(|&index| item.is_none() || rulebook.waiver(index).rule != "axe");
            let Some(result) = rulebook.verdict(&sighting, page).filter(|_| waivers.is_empty())
            else {
                used_waivers.extend(waivers.into_iter().filter(|_| !is_guard));
                continue;
            };
            let known_by = known_by(rule);
            if known_by == KnownBy::Page && !seen.insert(rule.clone()) {
                continue;
            }
            let (identity, cause) = cause_of(&sighting, known_by, observation, &variables);
            let undecided = if sighting.undecided { "undecided" } else { "" };
            let fixes_warning = item.is_some_and(|item| matches!(item.remedy, Remedy::Edit(..)))
                || find(rule).is_some_and(|rule| rule.fixes_warnings);
            let former = former_identities(&sighting, observation, &variables)
                .into_iter()
                .filter(|own| *own != identity);
            faults.push(Fault {
                former_ids: former.map(|own| fingerprint([rule, undecided, &own])).collect(),
                observation: observation.clone(),
                result,
                finding: item.map_or_else(
                    || fingerprint([rule, undecided, &identity]),
                    |item| item.id.clone(),
                ),
                cause,
                known_by,
                is_to_be_fixed: !is_guard
                    && (result == Verdict::Fail || (result == Verdict::Warn && fixes_warning)),
                lineage: faults.len(),
                new: true,
                waived: is_guard,
                sighting: Arc::new(sighting),
            });
        }
    }
    let reviewed = faults.partition_point(|own| !own.waived);
    share_findings_by_tag(&mut faults[..reviewed]);
    let (theme, mentions, coverage) = Default::default();
    Assessment {
        built_from: observations.first().map(|own| own.sources.templates.clone()),
        observations,
        guards,
        faults,
        rulebook,
        variables,
        theme,
        mentions,
        coverage,
        used_waivers,
    }
}

/// The same site, with other observations.
pub fn reassess(site: &Assessment, observations: Vec<Arc<Observation>>) -> Assessment {
    let (theme, mentions, coverage) =
        (site.theme.clone(), site.mentions.clone(), site.coverage.clone());
    Assessment {
        built_from: site.built_from.clone(),
        theme,
        mentions,
        coverage,
        ..assess(observations, site.guards.clone(), site.rulebook.clone())
    }
}

fn checked(observation: &Observation, rulebook: &Rulebook) -> Vec<Sighting> {
    let mut sightings = observation.page.sightings.clone();
    for rule in RULES.iter().filter(|rule| rulebook.is_active(rule.id)) {
        let Some(check) = rule.check else { continue };
        let own = sightings.extract_if(.., |own| own.rule == rule.id).collect();
        let standing = check(own, observation, &rulebook.tokens).into_iter();
        sightings.extend(standing.map(|own| Sighting { rule: rule.id.into(), ..own }));
    }
    let items = observation.items.iter().filter(|item| item.result.is_some());
    sightings.into_iter().chain(items.map(Sighting::of_item)).collect()
}
