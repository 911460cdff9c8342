//! The types that in-page scripts are checked against come from the Rust ones.

use super::pixels::Band;
use super::wanted::Brief;
use crate::observation::craft::Craft;
use crate::observation::{Announced, Change, Judged, Mark, Outlook, Page, Pose};
use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        if T::output_path().is_some()
            && self.0.insert(T::ident(&config), T::decl(&config)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_scripts_types_are_those_of_the_rust_code() {
    let mut all = Declarations::default();
    all.visit::<Announced>();
    all.visit::<crate::observation::Anatomy>();
    all.visit::<crate::observation::Operation>();
    all.visit::<crate::observation::Variant>();
    all.visit::<super::dissecting::Varied>();
    all.visit::<super::Proving>();
    all.visit::<super::exercising::Errand>();
    all.visit::<super::exercising::Wish>();
    all.visit::<Band>();
    all.visit::<Brief>();
    all.visit::<Change>();
    all.visit::<Judged>();
    all.visit::<Outlook>();
    all.visit::<Pose>();
    all.visit::<crate::model::Target>();
    all.visit::<super::playing::Aim>();
    all.visit::<super::playing::Refusal>();
    all.visit::<super::rendering::Story>();
    all.visit::<Craft>();
    all.visit::<Mark>();
    all.visit::<Page>();
    let comment = regex::Regex::new(r"(?s)\n?/\*\*.*?\*/\n").unwrap();
    let lines: String =
        all.0.values().map(|own| format!("  {}\n", comment.replace_all(own, ""))).collect();
    let text = format!(
        "// Generated from the Rust types by `UPDATE=1 cargo test --lib`.\ndeclare namespace Wire {{\n{lines}}}\n"
    );
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tools/wire.d.ts");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(file, &text).unwrap();
    }
    assert_eq!(std::fs::read_to_string(file).unwrap(), text, "run `UPDATE=1 cargo test --lib`");
}
