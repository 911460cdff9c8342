//! Hidden first lines by which we know our comments, and the state that travels in the report's.
//!
//! `<!-- design-loop:KIND vVERSION app=NAME DATA -->`. Only a body's very first bytes count, so
//! text that we quote can never pose as a marker.

use super::{App, Delivery};
use crate::model::text::{name_of, named};
use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

const OPENING: &str = "<!-- design-loop:";
const VERSION: u32 = 1;
/// Of the 65,536 characters that a body may have.
const LARGEST_STATE: usize = 20_000;
const LARGEST_INFLATED: u64 = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Report,
    /// A later review, which only carries inline comments.
    Addition,
    Finding,
    Answer,
    /// The comment that holds a delegated task and its report.
    Task,
    /// The body of a pull request of ours. Its data names the changes that it proposes.
    Proposal,
}

pub struct Marker<'a> {
    pub kind: Kind,
    pub version: u32,
    pub app: &'a str,
    pub data: &'a str,
}

pub fn is_marked(body: &str) -> bool {
    body.starts_with(OPENING)
}

pub fn write(kind: Kind, app: &App, data: &str) -> String {
    format!("{OPENING}{} v{VERSION} app={} {data} -->\n", name_of(kind), app.name())
}

pub fn read(body: &str) -> Option<Marker<'_>> {
    let line = body.lines().next()?.strip_prefix(OPENING)?.strip_suffix(" -->")?;
    let mut words = line.splitn(4, ' ');
    Some(Marker {
        kind: named(words.next()?)?,
        version: words.next()?.strip_prefix('v')?.parse().ok()?,
        app: words.next()?.strip_prefix("app=")?,
        data: words.next()?,
    })
}

/// What one run tells the next, since runners keep nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// By finding.
    pub waivers: BTreeMap<String, Waiver>,
    /// `fix --all` was asked for.
    pub old_too: bool,
    /// The report says so, which a task leaves standing.
    pub is_blocked: bool,
    /// Findings whose threads we closed, as opposed to a person.
    pub settled: BTreeSet<String>,
    pub awaiting_human: Option<Halt>,
    /// The last review of each design document, by its path.
    pub documents: BTreeMap<String, crate::doc_review::Round>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Waiver {
    pub by: String,
    pub reason: String,
}

/// A blocked run, to be reported again for as long as its input stays the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Halt {
    pub input_hash: String,
    pub delivery: Delivery,
}

impl State {
    /// A halt that does not fit is left out. The loop then runs again, to the same end.
    pub fn encode(&self) -> Result<String> {
        let data = pack(self)?;
        if data.len() <= LARGEST_STATE {
            return Ok(data);
        }
        ensure!(
            self.awaiting_human.is_some(),
            "this pull request has too many waivers or document findings to store; move waivers to `ignore` in design-config.yaml, or split it"
        );
        Self { awaiting_human: None, ..self.clone() }.encode()
    }

    pub fn decode(marker: &Marker) -> Result<Self> {
        unpack(marker)
    }
}

pub fn pack(value: &impl Serialize) -> Result<String> {
    let (json, mut packed) = (serde_json::to_vec(value)?, Vec::new());
    DeflateEncoder::new(json.as_slice(), Compression::best()).read_to_end(&mut packed)?;
    Ok(STANDARD.encode(packed))
}

pub fn unpack<T: serde::de::DeserializeOwned>(marker: &Marker) -> Result<T> {
    ensure!(
        marker.version <= VERSION,
        "the report on this pull request is from a newer design-loop; upgrade the action"
    );
    let read = || -> Result<T> {
        let packed = STANDARD.decode(marker.data)?;
        Ok(serde_json::from_reader(DeflateDecoder::new(packed.as_slice()).take(LARGEST_INFLATED))?)
    };
    read().context("the state in the report's first line is damaged; comment `/design-loop reset`")
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn only_the_first_bytes_of_a_body_can_be_a_marker() {
        let marker = write(Kind::Finding, &App::default(), "abc");
        assert_eq!(read(&format!("{marker}text")).unwrap().data, "abc");
        assert!(read(&format!("quoted:\n{marker}")).is_none());
    }

    #[test]
    fn a_newer_version_is_refused_rather_than_overwritten() {
        let error =
            State::decode(&read("<!-- design-loop:report v2 app= x -->").unwrap()).unwrap_err();
        assert!(error.to_string().contains("upgrade"));
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn any_reason_survives_the_marker(reason in r"(-->|\n|\PC){0,40}") {
            let mut state = State::default();
            state.waivers.insert("id".into(), Waiver { by: "lead".into(), reason: reason.clone() });
            let body = write(Kind::Report, &App(Some("web".into())), &state.encode().unwrap());
            let marker = read(&body).unwrap();
            prop_assert_eq!(marker.app, "web");
            prop_assert_eq!(&State::decode(&marker).unwrap().waivers["id"].reason, &reason);
        }
    }
}
