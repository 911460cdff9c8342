//! What a rule's folder defines.

use crate::assessment::{Fault, KnownBy};
use crate::config::Level;
use crate::model::Severity;
use crate::observation::{HintKind, Observation, Sighting};
use crate::observe::Probe;
use crate::repair::{Fix, Redraws, Situation};
use crate::tokens::Tokens;

/// From the rule's own sightings in an observation to those that stand, which need not name their rule.
type Check = fn(Vec<Sighting>, &Observation, &Tokens) -> Vec<Sighting>;
/// Gets one finding's faults, and never none. `Err` says why a person is needed.
type Fixer = fn(&[&Fault], &Situation) -> Result<Fix, String>;

/// axe-core documents and grades its own rules, so those leave out `wcag` to `remedy`, but for an ACT rule that it does not list.
pub struct Rule {
    /// Its folder is `family/name`, with `_` for `-`.
    pub id: &'static str,
    pub wcag: &'static [&'static str],
    /// The W3C ACT rules that it answers.
    pub act: &'static [&'static str],
    pub severity: Severity,
    /// The lowest WCAG level at which it fails; `None` means that it warns.
    pub fails_from: Option<Level>,
    pub finds: &'static str,
    pub remedy: &'static str,
    pub probe: Option<Probe>,
    /// It finds nothing in a language that has no locale.
    pub needs_words: bool,
    /// With none, every sighting stands.
    pub check: Option<Check>,
    pub known_by: KnownBy,
    /// What to gather about the elements that fail one of axe-core's rules.
    pub hints: Option<HintKind>,
    /// What the fix does, in a sentence, and the fixer.
    pub fix: Option<(&'static str, Fixer)>,
    pub fixes_warnings: bool,
    /// How much an agent's fix of it may change the page's looks.
    pub agent_redraws: Redraws,
}

impl Rule {
    pub const DEFAULT: Self = Self {
        id: "",
        wcag: &[],
        act: &[],
        severity: Severity::Moderate,
        fails_from: None,
        finds: "",
        remedy: "",
        probe: None,
        needs_words: false,
        check: None,
        known_by: KnownBy::Element,
        hints: None,
        fix: None,
        fixes_warnings: false,
        agent_redraws: Redraws::Targets,
    };
    pub const PROBED: Self = Self { probe: Some(Probe::AT_REST), ..Self::DEFAULT };
    pub const OPERATED: Self = Self { probe: Some(Probe::OPERATING), ..Self::DEFAULT };
}
