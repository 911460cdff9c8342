use crate::rules::checks;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "dark-pattern/fake-viewers",
    severity: Severity::Serious,
    fails_from: Some(Level::A),
    finds: "A count of other visitors. It is a warning, unless it is shown to be drawn at random.",
    remedy: "Show it only if it is true and comes from real data; if it does, waive it.",
    probe: Some(Probe { reload: Some(Reload::OtherSeed), ..Probe::AT_REST }),
    check: Some(checks::expose_if_random),
    needs_words: true,
    ..Rule::DEFAULT
};
