//! A value that may come from the environment.

/// That of a header, a cookie or a field.
#[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "expected text in quotes, or {env: NAME}")]
pub enum Secret {
    Written(String),
    Variable { env: String },
}
