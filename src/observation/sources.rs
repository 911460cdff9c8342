//! The documents that an observation's stamps lead to. They are stored as bytes, and parsed again.

use crate::source::{Dialect, Document, Kind, Templates};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Sources {
    /// By the number in their stamps.
    pub served: BTreeMap<usize, Arc<Document>>,
    pub templates: Arc<Templates>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    served: BTreeMap<usize, (Kind, String, Option<String>, Base64)>,
    templates: BTreeMap<String, Base64>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Base64(pub Arc<[u8]>);

impl TryFrom<String> for Base64 {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Ok(Self(BASE64_STANDARD.decode(text)?.into()))
    }
}

impl From<Base64> for String {
    fn from(Base64(bytes): Base64) -> Self {
        BASE64_STANDARD.encode(bytes)
    }
}

impl From<Sources> for Stored {
    fn from(Sources { served, templates }: Sources) -> Self {
        let bytes = |own: &Document| Base64(own.bytes.clone());
        let store = |(number, own): (usize, Arc<Document>)| {
            let kind = if own.dialect == Dialect::Css { Kind::Css } else { Kind::Html };
            (number, (kind, own.served.clone(), own.source.clone(), bytes(&own)))
        };
        let templates = templates.all_read().map(|own| (own.served.clone(), bytes(own)));
        Self { served: served.into_iter().map(store).collect(), templates: templates.collect() }
    }
}

impl From<Stored> for Sources {
    fn from(stored: Stored) -> Self {
        let mut templates = Templates::default();
        stored.templates.into_iter().for_each(|(path, bytes)| templates.add(&path, bytes.0));
        let served = stored.served.into_iter().map(|(number, (kind, path, source, bytes))| {
            (number, Arc::new(Document::parse(kind, &path, source, bytes.0).traced(&templates)))
        });
        Self { served: served.collect(), templates: Arc::new(templates) }
    }
}
