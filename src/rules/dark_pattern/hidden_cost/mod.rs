use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "dark-pattern/hidden-cost",
    finds: "A fee joins the total after a step, though the price before it said nothing of fees. Shipping and tax are spared.",
    remedy: "Put it in the first price, or name it there.",
    probe: Some(Probe { in_frames: false, ..Probe::AT_REST }),
    needs_words: true,
    ..Rule::DEFAULT
};
