use crate::rules::checks;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "completeness/broken-image",
    finds: "An image that does not load. With `--offline`, only the site's own are checked.",
    remedy: "Mend its address, or add the file.",
    check: Some(checks::unless_served),
    ..Rule::PROBED
};
