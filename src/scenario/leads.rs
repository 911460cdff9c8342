//! From a view's controls to the leads that are worth trying, each with an identity that outlasts an edit.

use crate::model::text::without_numbers;
use crate::model::{Action, Step, Target, fingerprint};
use crate::observation::{Change, Control, Gesture, Observation};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

/// In one view: of controls that say the same, such as a table's rows; and of those that one line of source makes.
const MOST_ALIKE: usize = 3;
const MOST_OF_A_SOURCE: usize = 8;

/// One control to operate.
#[derive(Clone, Debug)]
pub struct Lead {
    /// That of the state that it opens. It comes from the control's source file and its content.
    pub id: String,
    pub name: String,
    /// Each is tried if the one before does nothing at all.
    pub steps: Vec<Step>,
    /// For when the pointer cannot get at it.
    pub by_key: Option<Step>,
    /// It has opened something before, so whatever it shows now is its state.
    pub is_known: bool,
    pub is_marked: bool,
    /// The stamps of the template that it is written in, if it is.
    pub source: Option<String>,
    pub setting: String,
    /// Equal for the likes of a table's sortable headers, or of a list's options.
    pub peers: Option<String>,
    /// The files that it is written in.
    pub files: BTreeSet<String>,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub enum Tried {
    Nothing,
    /// It would have written to a server, so what it shows is not to be trusted.
    Writes,
    Failed(String),
    /// It shows what a lead before it does, so that was not measured again.
    Repeats(Change),
    Opened(Arc<Observation>),
}

impl Lead {
    /// The last step of a state that was found before.
    pub fn known(id: &str, name: &str, step: &Step) -> Self {
        let (id, name, steps) = (id.into(), name.into(), vec![step.clone()]);
        Self {
            id,
            name,
            steps,
            by_key: None,
            setting: String::new(),
            peers: None,
            is_known: true,
            is_marked: true,
            source: None,
            files: BTreeSet::new(),
        }
    }
}

/// `within` tells apart the controls of different dialogs, where no template does.
pub fn of(observation: &Observation, within: &str) -> Vec<Lead> {
    let mut counts: HashMap<Vec<String>, usize> = HashMap::new();
    let mut count = |parts: &[&str]| {
        let count = counts.entry(parts.iter().map(|own| own.to_string()).collect()).or_default();
        std::mem::replace(count, *count + 1)
    };
    let mut leads = Vec::new();
    for control in &observation.outlook.controls {
        let Control { gesture, spot, label, stamp, look, reference, setting, is_marked, .. } =
            control;
        let tags: Vec<_> = observation.tags(stamp).collect();
        let files: BTreeSet<_> =
            tags.iter().filter_map(|tag| tag.document.source.clone()).collect();
        let source = observation
            .sources
            .templates
            .find(stamp.split(' ').next().unwrap_or_default())
            .map(|_| stamp.clone());
        let (tag, key) = spot.as_ref().map_or(("", ""), |spot| (&spot.name, &spot.key));
        let content = format!("{gesture:?} {tag} {key}");
        let likeness =
            without_numbers(&format!("{content} {label} {}", source.as_ref().unwrap_or(reference)));
        let is_sampled_out = match &source {
            Some(source) => count(&["alike", &likeness, source]) > 0,
            None => count(&["alike", &likeness]) >= MOST_ALIKE,
        };
        if is_sampled_out
            || count(&["source", tag, if stamp.is_empty() { look } else { stamp }])
                >= MOST_OF_A_SOURCE
                && !(stamp.is_empty() && look.is_empty())
        {
            continue;
        }
        let place =
            if source.is_some() { fingerprint(&files) } else { format!("{within} {reference}") };
        let id = fingerprint([&place, &content, &count(&["id", &place, &content]).to_string()]);
        let (steps, by_key) = steps_of(control);
        let name = if label.is_empty() { steps[0].words.clone() } else { label.clone() };
        let (is_marked, setting) = (*is_marked, setting.clone());
        leads.push(Lead {
            id,
            name,
            steps,
            by_key,
            is_known: false,
            is_marked,
            source,
            setting,
            peers: match gesture {
                Gesture::Click if !look.is_empty() => Some(format!("{tag} {look}")),
                Gesture::Choose(_) => Some(format!("{tag} {key}")),
                _ => None,
            },
            files,
        });
    }
    leads
}

fn steps_of(
    Control { gesture, spot, label, beside, is_marked, .. }: &Control,
) -> (Vec<Step>, Option<Step>) {
    let what = match spot {
        Some(spot) if !beside.is_empty() && spot.selector.contains([' ', ':']) => {
            format!("the unnamed <{}> beside \"{beside}\"", spot.name)
        }
        Some(spot) if label.is_empty() => spot.selector.clone(),
        _ => format!("\"{label}\""),
    };
    let step = |action| Step::new(action, spot.clone().map(Target::Spot), &what);
    let press = |key: &str| Action::Press(key.into());
    let steps = match gesture {
        Gesture::Click if *is_marked => {
            [Action::Click, press("ArrowDown"), press("Enter"), Action::Hover].map(step).into()
        }
        Gesture::Click => vec![step(Action::Click)],
        Gesture::Hover => vec![step(Action::Hover)],
        Gesture::Press(key) => vec![step(press(key))],
        Gesture::Choose(option) => {
            let words = format!("choose \"{option}\" in {what}");
            vec![Step { words, ..step(Action::Enter(option.clone())) }]
        }
    };
    (steps, (*gesture == Gesture::Click && !is_marked).then(|| step(press("Enter"))))
}
