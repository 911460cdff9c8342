use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "completeness/vague-link",
    wcag: &["2.4.4"],
    severity: Severity::Minor,
    finds: "Link text such as \"click here\", with no other name.",
    remedy: "Say where the link leads.",
    needs_words: true,
    ..Rule::PROBED
};
