//! The footprint of a change to a variable: whatever is made from it may differ, in colour alone.

use super::comparison::{Retinted, Sides};
use super::tints::{COLORED, only_colors_differ};
use crate::observation::AppliedRule;
use std::collections::HashSet;

impl Retinted {
    /// What has another colour, or reads a custom property that has.
    pub fn of(sides: &Sides) -> Self {
        let (mut reached, mut variables) = (Self::default(), HashSet::new());
        for (at, _, changes) in super::styles::restylings(sides) {
            for own in changes.iter().filter(|own| !own.is_gained || own.declaration.0 != "color") {
                match own.declaration.0.as_str() {
                    name if name.starts_with("--") => _ = variables.insert(name),
                    name => reached.add(name, own.rule, &[at]),
                }
            }
            // A rule that is added to give a text its colour has no marks in the earlier picture.
            let is_added = changes.iter().all(|own| own.is_gained && own.declaration.0 == "color");
            reached.nodes.extend(is_added.then_some(at));
            reached.boxes.extend(is_added.then_some(at));
        }
        let mut known = 0;
        while variables.len() > std::mem::replace(&mut known, variables.len()) {
            for rule in &sides.old.rules {
                for (name, value) in rule.declarations.iter().filter(|own| own.1.contains("var(")) {
                    match value.split([' ', ',', '(', ')']).any(|word| variables.contains(word)) {
                        true if name.starts_with("--") => _ = variables.insert(name),
                        true => reached.add(name, rule, &rule.nodes),
                        false => {}
                    }
                }
            }
        }
        for (at, _, old, new) in sides.nodes() {
            let is_recolored =
                |name: &&str| only_colors_differ(name, old.attribute(name), new.attribute(name));
            let reads_one = old
                .attribute("fill")
                .strip_prefix("var(")
                .is_some_and(|own| variables.contains(own.trim_end_matches(')')));
            if reads_one || old.attributes_unlike(new).iter().any(is_recolored) {
                reached.nodes.insert(at);
                reached.boxes.insert(at);
            }
        }
        reached
    }

    fn add(&mut self, property: &str, rule: &AppliedRule, nodes: &[usize]) {
        if COLORED.iter().any(|own| property.contains(own)) {
            self.nodes.extend(nodes);
            match property == "color" && !rule.stamps.is_empty() {
                true => self.inks.extend(rule.stamps.iter().cloned()),
                false => self.boxes.extend(nodes),
            }
        }
    }
}
