//! No fault is new, and no failure is only hidden from its rule.

use super::comparison::Comparison;
use super::{Harm, HarmKind};
use crate::assessment::Fault;
use crate::model::Verdict;
use std::collections::HashMap;

pub fn none_is_new(Comparison { before, after, arisen, .. }: &Comparison) -> Vec<Harm> {
    let results: HashMap<_, _> =
        before.faults.iter().map(|own| (own.lineage, own.result)).collect();
    let is_harm = |(index, fault): &(usize, &Fault)| {
        let failed = results.get(&fault.lineage) == Some(&Verdict::Fail);
        (failed && fault.result == Verdict::CannotVerify) || arisen.binary_search(index).is_ok()
    };
    let harm = |(_, fault): (usize, &Fault)| {
        let (rule, element) = (fault.sighting.rule.clone(), &fault.sighting.element);
        let kind = HarmKind::NewFault { rule, selector: element.selector.clone() };
        let chains = fault.text().map(|text| [&text.chain, text.surface_chain()]);
        let mut harm = kind.in_view(fault.view()).by(&chains.unwrap_or_default());
        harm.area = Some(element.area).filter(|area| !area.is_empty());
        let tag = element.tag.iter();
        harm.suspects
            .extend(tag.filter_map(|tag| Some((tag.document.source.clone()?, tag.range.clone()))));
        harm
    };
    after.faults.iter().enumerate().filter(is_harm).map(harm).collect()
}
