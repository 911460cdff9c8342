use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "layout/control-contrast",
    wcag: &["1.4.11"],
    finds: "The edge of an empty field, or the icon that is all that a control shows, has a contrast below 3:1 (WCAG 1.4.11). It warns, as the colours are reckoned from styles and other things may mark the control.",
    remedy: "Darken the border or the icon.",
    ..Rule::PROBED
};
