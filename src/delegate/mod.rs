//! Delegated design tasks: the Design Work Contract, and the work that it describes.

mod commits;
pub mod contract;
pub mod records;
mod screen;
mod work;
mod write_up;

pub use commits::commit;
pub use work::{Assignment, carry_out};
pub use write_up::Done;
