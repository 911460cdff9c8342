//! Plain functions over the bench. They know nothing of git or GitHub.

pub mod explore;
pub mod fix;
pub mod refine;
