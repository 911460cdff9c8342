use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "keyboard/focus-order",
    wcag: &["2.4.3"],
    finds: "Tab goes through three or more controls of one row or column against the way that they are read, or `tabindex` makes it jump up the page.",
    remedy: "Write them in the order in which they are shown, with no `tabindex` above 0.",
    probe: Some(Probe { in_frames: false, ..Probe::AT_REST }),
    ..Rule::DEFAULT
};
