use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "widget/dialog-role",
    finds: "Something covers the page and holds controls, as a dialog does, but has no such role.",
    remedy: "Make it a `<dialog>`, or give it `role=\"dialog\"` and a name.",
    ..Rule::OPERATED
};
