use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "widget/tooltip",
    wcag: &["1.4.13"],
    finds: "A tooltip that vanishes when the pointer moves on to it (WCAG 1.4.13), or that nothing ties to its control.",
    remedy: "Keep it open under the pointer, and name it in the control's `aria-describedby`.",
    ..Rule::OPERATED
};
