//! The footprint of a change to a variable: whatever is made from it may differ, in colour alone.

use super::comparison::Sides;
use crate::model::Rgba;
use crate::model::text::pattern;
use regex::{Captures, Regex};
use std::collections::HashSet;
use std::sync::LazyLock;

/// In a value as the browser writes it, or in a picture's address inside one.
static COLOR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(#|%23)[\da-f]{3,8}\b|\b(rgba?|hsla?|oklch|oklab|color)(\(|%28)[^()]*?(\)|%29)|var\(--[\w-]+\)|^[\d.]+%?(,? ?[\d.]+%?){2}$|\b[a-z]+\b",
    )
});

/// Whether two values differ in their colours, and in nothing else.
pub fn only_colors_differ(then: &str, now: &str) -> bool {
    let bare = |value| {
        let is_word = |own: &str| {
            own.bytes().all(|byte| byte.is_ascii_alphabetic()) && Rgba::parse(own).is_none()
        };
        COLOR.replace_all(
            value,
            |found: &Captures| if is_word(&found[0]) { found[0].to_owned() } else { "#".into() },
        )
    };
    bare(then) == bare(now)
}

/// The nodes that have another declaration or attribute, or read a custom property that has another value.
pub fn reached(sides: &Sides) -> HashSet<usize> {
    let (mut nodes, mut variables) = (HashSet::new(), HashSet::new());
    for (at, _, changes) in super::styles::restylings(sides) {
        for (property, _) in changes.iter().map(|own| own.declaration) {
            _ = if property.starts_with("--") {
                variables.insert(property.as_str())
            } else {
                nodes.insert(at)
            };
        }
    }
    let mut known = 0;
    while variables.len() > std::mem::replace(&mut known, variables.len()) {
        for rule in &sides.old.rules {
            for (property, value) in rule.declarations.iter().filter(|own| own.1.contains("var(")) {
                if !value.split([' ', ',', '(', ')']).any(|word| variables.contains(word)) {
                    continue;
                }
                match property.starts_with("--") {
                    true => _ = variables.insert(property),
                    false => nodes.extend(&rule.nodes),
                }
            }
        }
    }
    let is_painted = |name: &&str| PAINTS.contains(name) || name.starts_with("data-");
    nodes.extend(
        sides
            .nodes()
            .filter(|(_, _, old, new)| old.attributes_unlike(new).iter().any(is_painted))
            .map(|own| own.0),
    );
    nodes
}

const PAINTS: [&str; 4] = ["fill", "stroke", "stop-color", "color"];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_may_differ_and_a_length_or_a_keyword_may_not() {
        assert!(only_colors_differ("rgba(1, 2, 3, 0.5) 0px 2px", "rgba(4, 5, 6, 0.5) 0px 2px"));
        assert!(
            only_colors_differ("13, 110, 253", "9, 99, 240") && only_colors_differ("black", "#fff")
        );
        assert!(!only_colors_differ("#111 0px 2px", "#222 0px 3px"));
        assert!(!only_colors_differ("block", "none"));
    }
}
