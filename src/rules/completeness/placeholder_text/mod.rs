use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "completeness/placeholder-text",
    finds: "Lorem ipsum, a note to fill something in, an unrendered template tag, or a value such as `undefined`. Code samples are spared.",
    remedy: "Write the real text.",
    ..Rule::PROBED
};
