use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "completeness/dead-anchor",
    severity: Severity::Minor,
    finds: "A link to an id that the page does not have, and that no script handles. A bare `#` is spared.",
    remedy: "Mend the link, or add the id.",
    ..Rule::PROBED
};
