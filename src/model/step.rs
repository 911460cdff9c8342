//! One thing that is done on a page.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub action: Action,
    pub target: Option<Target>,
    /// Such as `click "Settings"`. They never hold what is typed.
    pub words: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Click,
    DoubleClick,
    RightClick,
    Hover,
    /// Types a text, or chooses an option.
    Enter(String),
    /// A key, or a chord such as `Control+k`.
    Press(String),
    KeyDown(String),
    KeyUp(String),
    /// Until from `least` to `most` elements match.
    Wait {
        shown_only: bool,
        least: usize,
        most: usize,
    },
    /// Until an expression is true in the page.
    WaitUntil(String),
    /// A path on the site.
    Goto(String),
    Scroll(f32, f32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Spot(Spot),
    /// The first that matches is used. Each is a chain, whose links are looked for inside the one before.
    Selectors(Vec<Vec<String>>),
}

/// A control that we found, known by what no fix changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Spot {
    pub name: String,
    pub key: String,
    /// How many with the same name and key come before it.
    pub ordinal: usize,
    /// For when its words have changed.
    pub selector: String,
}

impl Step {
    /// `what` names the target.
    pub fn new(action: Action, target: Option<Target>, what: &str) -> Self {
        let words = match &action {
            Action::Click => format!("click {what}"),
            Action::DoubleClick => format!("double-click {what}"),
            Action::RightClick => format!("right-click {what}"),
            Action::Hover => format!("hover {what}"),
            Action::Enter(_) => format!("fill {what}"),
            Action::Press(key) | Action::KeyDown(key) if target.is_some() => {
                format!("press {key} on {what}")
            }
            Action::Press(key) | Action::KeyDown(key) => format!("press {key}"),
            Action::KeyUp(key) => format!("release {key}"),
            Action::Wait { .. } => format!("wait for {what}"),
            Action::WaitUntil(_) => "wait for the recording's condition".into(),
            Action::Goto(path) => format!("go to {path}"),
            Action::Scroll(..) => "scroll".into(),
        };
        Self { action, target, words }
    }

    /// As a person wrote it or a recorder did. It is named by its words where a selector has any.
    pub fn on(action: Action, selectors: Vec<Vec<String>>) -> Self {
        let mut last = selectors.iter().filter_map(|chain| chain.last());
        let words = last.clone().find_map(|own| {
            let rest = own.strip_prefix("aria/").or(own.strip_prefix("text/"))?;
            rest.split("[role=").next().map(str::trim).filter(|words| !words.is_empty())
        });
        let what = words.map(|words| format!("\"{words}\"")).or(last.next().cloned());
        let target = what.is_some().then(|| Target::Selectors(selectors.clone()));
        Self::new(action, target, &what.unwrap_or_default())
    }
}
