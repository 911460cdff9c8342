//! Where a view has more than the proof tries, no fix that shows in it is safe.

use crate::assessment::Assessment;
use crate::model::{Patch, View};
use crate::observation::Limit;
use std::collections::BTreeMap;

/// Each limit that was passed in a view which these edits can show in, with the first such view.
pub fn passed<'a>(assessment: &'a Assessment, patch: &Patch) -> BTreeMap<Limit, &'a View> {
    let (files, mut passed) = (patch.files(), BTreeMap::new());
    for observation in assessment.with_guards() {
        let limits = observation.dissection.iter().flat_map(|own| &own.passed_limits);
        for limit in limits.filter(|_| observation.may_show(&files)) {
            passed.entry(*limit).or_insert(&observation.view);
        }
    }
    passed
}

pub fn note((limit, view): (Limit, &View)) -> String {
    format!(
        "The proof tries {limit} of a view, and {} has more. The fixes that can show there need review.",
        view.page_in_words()
    )
}
