use crate::rules::drift::{self, Drift};
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "token-fidelity/font",
    severity: Severity::Minor,
    finds: "A first font family that no token has.",
    remedy: "Use the token, or add the value to the token file.",
    check: Some(|_, view, tokens| drift::of_kind(Drift::Font, view, tokens)),
    known_by: KnownBy::Declaration,
    ..Rule::DEFAULT
};
