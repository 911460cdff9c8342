use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "content/table-headers",
    wcag: &["1.3.1"],
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "A table of data has no header cells (WCAG 1.3.1). It is a warning unless its first row is drawn as headers are.",
    remedy: "Make the headers `<th>` cells, or give a table that only lays things out `role=\"presentation\"`.",
    ..Rule::PROBED
};
