use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "content/fake-table",
    wcag: &["1.3.1"],
    finds: "Short texts stand in three or more rows and columns under a row of headers, or are lined up with spaces, and are no table.",
    remedy: "Make it a `<table>` with `<th>` cells.",
    ..Rule::PROBED
};
