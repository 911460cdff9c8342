//! Plain functions over the engine. They know nothing of git or GitHub.

pub mod exploration_branch;
pub mod exploration_run;
pub mod explore;
pub mod fix;
pub mod last_look;
pub mod newness;
mod pictures;
pub mod refine;
mod sifting;
