//! Tells a change of colour from any other change to a value.

use crate::model::Rgba;
use crate::model::text::pattern;
use regex::{Captures, Regex};
use std::sync::LazyLock;

/// In a value as the browser writes it, or in a picture's address inside one.
static COLOR: LazyLock<Regex> = LazyLock::new(|| {
    let spelled = r"(#|%23)[\da-f]{3,8}\b|\b(rgba?|hsla?|oklch|oklab|color)(\(|%28)[^()]*?(\)|%29)";
    pattern(&format!(r"(?i){spelled}|var\(--[\w-]+\)|^[\d.]+%?((, ?| )[\d.]+%?){{2}}$|\b[a-z]+\b"))
});
/// Parts of the names of the properties and attributes that can hold a colour.
pub const COLORED: [&str; 10] = [
    "--",
    "color",
    "background",
    "border",
    "outline",
    "shadow",
    "fill",
    "stroke",
    "content",
    "decoration",
];

/// Whether two values differ in their colours, and in nothing else.
pub fn only_colors_differ(name: &str, then: &str, now: &str) -> bool {
    let bare = |value| {
        let is_word = |own: &str| {
            own.bytes().all(|byte| byte.is_ascii_alphabetic()) && Rgba::parse(own).is_none()
        };
        COLOR.replace_all(
            value,
            |found: &Captures| if is_word(&found[0]) { found[0].to_owned() } else { "#".into() },
        )
    };
    let holds_color = COLORED.iter().any(|own| name.contains(own))
        && !name.ends_with("width")
        && !name.ends_with("radius");
    holds_color && bare(then) == bare(now)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_may_differ_and_a_number_or_a_keyword_may_not() {
        assert!(only_colors_differ(
            "box-shadow",
            "rgba(1, 2, 3, 0.5) 0px 2px",
            "rgba(4, 5, 6, 0.5) 0px 2px"
        ));
        assert!(only_colors_differ("--rgb", "13, 110, 253", "9, 99, 240"));
        assert!(only_colors_differ("color", "black", "#fff"));
        for (name, then, now) in [
            ("box-shadow", "#111 0px 2px", "#222 0px 3px"),
            ("border-style", "solid", "none"),
            ("--weight", "400", "700"),
            ("padding", "var(--small)", "var(--large)"),
        ] {
            assert!(!only_colors_differ(name, then, now), "{name}");
        }
    }
}
