//! What one view showed: a value that never changes, and that can be stored and read again.

mod anatomy;
pub mod craft;
mod hints;
mod item;
mod limit;
mod look;
mod needs;
mod outlook;
mod page;
mod photo;
mod record;
mod sighting;
mod sources;
mod text;
mod trace;
mod variant;

pub use anatomy::{
    Anatomy, AppliedRule, Deed, Dissection, Drawn, Effect, Fact, Node, Operation, Origin, Parts,
};
pub use hints::{HintKind, Hints, Member, NameHints};
pub use item::{Field, Item, Remedy};
pub use limit::Limit;
pub use look::Look;
pub use needs::{Needed, Needs, Outline};
pub use outlook::{Arrival, Change, Control, Extent, Gesture, Outlook, Pose};
pub use page::{Content, Judged, Language, Page, Sheet, Visible};
pub use photo::{Announced, Mark, MarkKind, Photo};
pub use record::{Record, Reload, Resource};
pub use sighting::{Element, Sighting};
pub use sources::Sources;
pub use text::{Legibility, Place, Text};
pub use variant::Variant;

use crate::source::Document;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A record whose stamps are traced to their source, and which can only be read.
#[derive(Debug, Deserialize)]
#[serde(from = "Whole<Record>")]
pub struct Observation(Record);

/// A record that can be read without the site.
#[derive(Serialize, Deserialize)]
struct Whole<R> {
    #[serde(flatten)]
    record: R,
    sources: Sources,
}

impl Serialize for Observation {
    fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        Whole { record: &self.0, sources: self.sources.clone() }.serialize(output)
    }
}

impl From<Whole<Record>> for Observation {
    fn from(Whole { record, sources }: Whole<Record>) -> Self {
        Record { sources, ..record }.into()
    }
}

impl Observation {
    /// `served` supplies, by number, the documents that the record's sources lack.
    pub fn new(mut record: Record, served: &dyn Fn(usize) -> Option<Arc<Document>>) -> Self {
        trace::trace(&mut record, served);
        Self(record)
    }
}

impl From<Record> for Observation {
    fn from(record: Record) -> Self {
        Self::new(record, &|_| None)
    }
}

impl std::ops::Deref for Observation {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.0
    }
}
