//! One self-contained HTML page for a run.

mod exhibits;
mod exploration;
mod outcome;
mod parts;

pub use exhibits::Exhibits;
pub use exploration::exploration;
pub use outcome::outcome;
