//! What the fixers of several rules share: colours, names, structure, and where a style goes.

pub mod contrast;
pub mod keys;
pub mod kin;
pub mod language;
pub mod names;
mod proposal;
pub mod structure;
pub mod styles;
pub mod viewport;
pub mod wrapping;

pub use proposal::{
    Fix, NOT_WRITTEN, Proposal, Proposer, Redraws, Situation, set_attribute, written_tag,
};
