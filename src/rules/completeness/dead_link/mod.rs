use crate::rules::checks;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "completeness/dead-link",
    finds: "A link to a path that the site does not have. Links to other sites are not followed.",
    remedy: "Mend the link, or add the page.",
    check: Some(checks::unless_served),
    ..Rule::PROBED
};
