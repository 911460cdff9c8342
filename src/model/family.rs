//! The family of a rule. Ours are prefixed with theirs; axe-core's are not.

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    Axe,
    Completeness,
    Content,
    DarkPattern,
    Keyboard,
    Layout,
    TokenFidelity,
    Widget,
    /// Of an outside check.
    Other,
}

impl Family {
    pub fn of(rule: &str) -> Self {
        super::text::named(Self::name_in(rule)).unwrap_or(Self::Other)
    }

    pub fn name_in(rule: &str) -> &str {
        rule.split_once('/').map_or("axe", |(family, _)| family)
    }
}
