//! What a rule's `mod.rs` may need.

pub use super::rule::Rule;
pub use crate::assessment::{Fault, KnownBy};
pub use crate::config::Level;
pub use crate::model::{Edit, Patch, Severity};
pub use crate::observation::{HintKind, Observation, Reload, Sighting};
pub use crate::observe::{Disturbs, Probe};
pub(super) use crate::repair::{self, Fix, Redraws, Situation, set_attribute, styles, written_tag};
pub use crate::source::{DeclarationRef, Dialect, TagRef};
pub use crate::tokens::Tokens;
