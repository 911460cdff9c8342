//! What the rules in force want seen, and how one load of a page is made.

use crate::config::Viewport;
use crate::model::Scheme;
use crate::observation::{HintKind, Reload};
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;

/// How a rule's `probe.js` is run.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub disturbs: Disturbs,
    /// Also in the page's frames, if it disturbs nothing.
    pub in_frames: bool,
    /// Runs it again on such a load: if it gives a `reading`, for `Narrow` if it sees something in a narrowed window,
    /// and for a visitor's preference if it sees anything.
    pub reload: Option<Reload>,
    /// CSS properties, other than colours, for which it calls `declarationOf`.
    pub properties: &'static [&'static str],
}

impl Probe {
    pub const AT_REST: Self =
        Self { disturbs: Disturbs::Nothing, in_frames: true, reload: None, properties: &[] };
    pub const OPERATING: Self = Self { disturbs: Disturbs::Everything, ..Self::AT_REST };

    pub(super) fn operates(&self) -> bool {
        self.disturbs >= Disturbs::Time
    }
}

/// Probes run in this order, and those that disturb the page after its picture is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Disturbs {
    Nothing,
    Focus,
    Scripts,
    /// It lets time pass. This and the next share a load of their own.
    Time,
    /// It uses the real keyboard and pointer.
    Everything,
}

#[derive(Debug, Default)]
pub struct Wanted {
    /// axe-core's rules, each with whether it applies in a frame.
    pub axe: Vec<(String, bool)>,
    /// By rule.
    pub probes: Vec<(&'static str, Probe)>,
    pub hints: BTreeMap<String, HintKind>,
    /// The waivers' selectors.
    pub selectors: Vec<String>,
    pub style_uses: bool,
}

impl Wanted {
    pub fn properties(&self) -> Vec<&'static str> {
        self.probes.iter().flat_map(|(_, probe)| probe.properties).copied().collect()
    }
}

/// What the scripts are told.
#[derive(Serialize, ts_rs::TS)]
pub(super) struct Brief<'a> {
    pub axe: Vec<&'a str>,
    pub hints: &'a BTreeMap<String, HintKind>,
    pub selectors: &'a [String],
    pub style_uses: bool,
    pub offline: bool,
    pub framed: bool,
    pub linger_ms: u32,
    pub looks_around: bool,
}

#[derive(Clone)]
pub struct Visit<'a> {
    pub url: url::Url,
    pub server: &'a crate::site::Server,
    /// Of what the server shows, where that changes only when we say so.
    pub edition: Option<usize>,
    pub viewport: &'a Viewport,
    pub scheme: Scheme,
    pub ready: Option<&'a str>,
    pub limit: Duration,
    pub wanted: &'a Wanted,
    /// It is the narrowest of the viewports, and so the one from which a narrower window is tried.
    pub is_narrowest: bool,
    /// A server may change what the page shows.
    pub is_live: bool,
    /// The folder for a picture of the whole page, if one is wanted.
    pub picture_folder: Option<&'a std::path::Path>,
    /// Also measure what the evaluators need.
    pub scores: bool,
    /// Run only the probes that ask for this, and leave the page's timers going.
    pub reload: Option<Conditions>,
    pub session: Option<&'a crate::scenario::Session>,
    /// Taken off the page before it is measured.
    pub secrets: &'a [String],
    /// Also scroll its panels, pose its controls, and list them.
    pub looks_around: bool,
    /// Also list the stamps of all that is drawn.
    pub lists_shown: bool,
    pub is_story: bool,
    /// A person wrote its steps, so it may lead to any page of the site.
    pub is_scripted: bool,
    pub proving: Option<Proving<'a>>,
    /// As a visitor gets it: with no stamps, and with its policies enforced.
    pub is_plain: bool,
    /// It is only there to show harm, so it may be empty or lack a stylesheet.
    pub is_guard: bool,
    /// Shared by its copies, and so by every load that is made for it.
    pub asked: std::rc::Rc<std::cell::RefCell<crate::site::Asked>>,
}

impl Visit<'_> {
    /// Of its loads so far.
    pub fn needs(&self) -> crate::observation::Needs {
        self.server.needs(&self.asked.borrow())
    }

    /// Another run may see something else, though no file has changed.
    pub(super) fn mark_open_ended(&self) {
        self.asked.borrow_mut().is_open_ended = true;
    }
}

/// For a view that a change is to be proved on.
#[derive(Clone, Serialize, ts_rs::TS)]
pub struct Proving<'a> {
    #[serde(skip)]
    pub folder: &'a std::path::Path,
    pub scripted: &'a crate::source::Scripted,
    pub is_built: bool,
    /// Of a page's environments, the one in which its controls are operated and its breakpoints tried.
    pub is_leading: bool,
    /// A model may edit a rule that matches nothing.
    pub lists_dormant: bool,
    /// Those in which the page is rendered anyway.
    pub widths: Vec<u32>,
    pub schemes: Vec<Scheme>,
}

#[derive(Clone, Copy)]
pub struct Conditions {
    pub kind: Reload,
    /// For `Math.random`.
    pub seed: u32,
    pub clock_shift_ms: u64,
    /// How long to watch a reading.
    pub linger_ms: u32,
}

impl Conditions {
    pub(super) const fn usual(kind: Reload) -> Self {
        Self { kind, seed: 1, clock_shift_ms: 0, linger_ms: 0 }
    }
}
