//! Plain values that every other module shares. No I/O.

mod color;
mod coverage;
mod diff;
mod family;
mod finding;
mod outcome;
mod patch;
mod picture;
mod shard;
mod step;
pub mod text;
mod view;

pub use color::Rgba;
pub(crate) use color::is_lowered;
pub use coverage::{Coverage, FoundBy, Gap, Route, Unopened, pages_line};
pub use diff::{Diff, FileDiff};
pub use family::Family;
pub use finding::{Column, Excerpt, Finding, Location, Occurrence, Severity, Verdict};
pub use outcome::{
    Blocker, Change, Commit, Outcome, PageResult, Pictures, Speech, Spent, Status, Suggestion,
};
pub use patch::{Edit, Patch, changed_lines};
pub use picture::{Area, Picture};
pub use shard::{Shard, ShardStamp};
pub use step::{Action, Spot, Step, Target};
pub use view::{Environment, Scheme, State, View};

use sha2::{Digest, Sha256};

/// A short, stable name for some bytes.
pub fn digest(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..8])
}

/// A short, stable name for a sequence of strings.
pub fn fingerprint<S: AsRef<str>>(parts: impl IntoIterator<Item = S>) -> String {
    let mut joined = Vec::new();
    for part in parts {
        joined.extend_from_slice(part.as_ref().as_bytes());
        joined.push(0);
    }
    digest(&joined)
}

/// Tells a file that a browser has kept from an earlier tree.
pub const EDITION_HEADER: &str = "design-loop-edition";
