use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "content/placeholder-label",
    wcag: &["3.3.2"],
    finds: "A placeholder, which vanishes on typing, is the only label of a field. Search fields are spared.",
    remedy: "Give it a `<label>` that stays in sight.",
    ..Rule::PROBED
};
