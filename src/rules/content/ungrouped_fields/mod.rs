use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "content/ungrouped-fields",
    wcag: &["1.3.1"],
    finds: "Radio buttons or checkboxes of one name are in no named group, or a `<fieldset>` of several has no legend.",
    remedy: "Put them in a `<fieldset>` whose `<legend>` asks the question.",
    ..Rule::PROBED
};
