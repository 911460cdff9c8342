//! Delegated design tasks: the Design Work Contract, and the work that it describes.

pub mod contract;
pub mod records;
mod screen;
mod work;
mod write_up;

pub use work::{Assignment, Done, carry_out};
