use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "content/fake-heading",
    wcag: &["1.3.1"],
    finds: "A short line that is set larger or bolder than the prose that follows it, and is no heading.",
    remedy: "Make it an `<h2>` or the like.",
    ..Rule::PROBED
};
