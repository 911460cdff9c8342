//! Text contrast, mended at the declaration that causes it, for every place where that applies.

mod blend;
mod culprit;
mod dark;
mod fade;
mod family;
mod given;
mod goal;
mod gradient;
mod message;
mod narrowed;
mod opposed;
mod purpose;
mod reference;
mod repoint;
mod scrim;
mod shades;
mod shared;
mod states;
mod strategy;
mod surface;
mod text;
mod uses;
mod utility;
mod utility_class;

pub use culprit::{Culprit, Role, culprit, culprit_in_role};
pub use given::color_of as given_color;
pub use message::explained;
pub use strategy::fix;
pub use utility::written_utility;
pub use utility_class::is_step;
