//! A picture of the whole page, and what lies where in it.

use super::sources::Base64;
use crate::model::Area;
use crate::source::DeclarationRef;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use tempfile::{NamedTempFile, TempPath};
use ts_rs::TS;

#[derive(Debug, Serialize, Deserialize)]
pub struct Photo {
    /// On disk, as a site's pictures would fill the memory.
    #[serde(serialize_with = "store", deserialize_with = "restore")]
    pub png: TempPath,
    pub marks: Vec<Mark>,
    pub elements: Vec<Announced>,
}

pub(super) fn store<S: Serializer>(png: &TempPath, output: S) -> Result<S::Ok, S::Error> {
    Base64(std::fs::read(png).map_err(ser::Error::custom)?.into()).serialize(output)
}

pub(super) fn restore<'de, D: Deserializer<'de>>(input: D) -> Result<TempPath, D::Error> {
    let Base64(bytes) = Base64::deserialize(input)?;
    let write = |file: NamedTempFile| std::fs::write(&file, bytes).map(|()| file.into_temp_path());
    NamedTempFile::new().and_then(write).map_err(de::Error::custom)
}

/// Where one declaration, or one kind of thing, paints.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Mark {
    pub kind: MarkKind,
    #[serde(skip)]
    pub declaration: Option<DeclarationRef>,
    pub areas: Vec<Area>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MarkKind {
    /// By a declaration's stamp.
    Painted(String),
    Link,
    /// It moves by itself.
    Restless,
}

/// An element as a report shows it before and after a fix.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Announced {
    /// See [`super::Element::identity`].
    pub identity: [String; 4],
    pub area: Area,
    /// What a screen reader says for it, where that is more than its text.
    #[serde(deserialize_with = "Option::deserialize")]
    pub speech: Option<String>,
}
