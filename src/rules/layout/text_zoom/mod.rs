use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "layout/text-zoom",
    wcag: &["1.4.4"],
    finds: "A box cuts text off when the text alone is enlarged to 200%. Zooming the whole page may still meet WCAG 1.4.4.",
    remedy: "Size the box in `em`, or let it grow.",
    probe: Some(Probe { disturbs: Disturbs::Focus, ..Probe::AT_REST }),
    agent_redraws: Redraws::Views,
    ..Rule::DEFAULT
};
