use crate::rules::drift::{self, Drift};
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "token-fidelity/color",
    severity: Severity::Minor,
    finds: "A colour in the project's own styles that no token has. The nearest token of the same role is named. Like the other token rules, it needs `tokens`, and reads only rules that apply to something.",
    remedy: "Use the token, or add the value to the token file.",
    check: Some(|_, view, tokens| drift::of_kind(Drift::Color, view, tokens)),
    known_by: KnownBy::Declaration,
    ..Rule::DEFAULT
};
