use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "content/fake-list",
    wcag: &["1.3.1"],
    fails_from: Some(Level::A),
    finds: "Three or more lines in a row begin with a typed bullet, and are no list (WCAG 1.3.1). Typed numbers and dashes, which may be speech, are a warning.",
    remedy: "Make it a `<ul>` or an `<ol>`.",
    ..Rule::PROBED
};
