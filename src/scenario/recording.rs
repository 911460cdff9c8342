//! Reads a recording as Chrome's Recorder exports it.

use crate::config::MOST_STEPS;
use crate::model::{Action, Step};
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use url::{Position, Url};

pub struct Recording {
    /// The path that it begins on, if it begins by going to one.
    pub page: Option<String>,
    pub steps: Vec<Step>,
}

pub fn read(text: &str) -> Result<Recording> {
    let hint = "export it from Chrome's Recorder as JSON";
    let file: Value =
        serde_json::from_str(text).with_context(|| format!("it is not JSON; {hint}"))?;
    let written = file["steps"].as_array().with_context(|| format!("it has no steps; {hint}"))?;
    ensure!(written.len() <= MOST_STEPS, "it has more than {MOST_STEPS} steps; split it");
    let (mut steps, mut origin) = (Vec::new(), None);
    for (index, step) in written.iter().enumerate() {
        let kind = step["type"].as_str().unwrap_or("no type");
        steps.extend(convert(step, &mut origin).with_context(|| {
            format!(
                "step {} ({kind}) cannot be played, so take it out or record it anew",
                index + 1
            )
        })?);
    }
    let page = match steps.first().map(|first| &first.action) {
        Some(Action::Goto(path)) => Some(path.clone()),
        _ => None,
    };
    steps.drain(..usize::from(page.is_some()));
    Ok(Recording { page, steps })
}

/// `None` for what our own viewport and network replace.
fn convert(step: &Value, origin: &mut Option<url::Origin>) -> Result<Option<Step>> {
    let text = |key: &str| Some(step[key].as_str()?.to_owned());
    let needed = |key: &str| text(key).with_context(|| format!("it has no `{key}`"));
    ensure!(text("target").is_none_or(|tab| tab == "main"), "it is in another tab");
    ensure!(step["frame"].as_array().is_none_or(Vec::is_empty), "it is in a frame");
    let action = match needed("type")?.as_str() {
        "setViewport" | "emulateNetworkConditions" | "close" => return Ok(None),
        "navigate" => {
            let url = Url::parse(&needed("url")?)?;
            // A recording that is begun in an empty tab starts there.
            if !url.scheme().starts_with("http") {
                return Ok(None);
            }
            ensure!(*origin.get_or_insert(url.origin()) == url.origin(), "it goes to another site");
            Action::Goto(url[Position::BeforePath..].to_owned())
        }
        "click" if step["button"] == "secondary" => Action::RightClick,
        "click" => Action::Click,
        "doubleClick" => Action::DoubleClick,
        "hover" => Action::Hover,
        "change" => Action::Enter(needed("value")?),
        "keyDown" => Action::KeyDown(needed("key")?),
        "keyUp" => Action::KeyUp(needed("key")?),
        "scroll" => {
            let [left, top] = ["x", "y"].map(|key| step[key].as_f64().unwrap_or(0.0) as f32);
            Action::Scroll(left, top)
        }
        "waitForElement" => wait(step)?,
        "waitForExpression" => Action::WaitUntil(needed("expression")?),
        _ => bail!("design-loop knows no such step"),
    };
    let chain = |own: &Value| match own.as_str() {
        Some(only) => Some(vec![only.to_owned()]),
        None => {
            serde_json::from_value(own.clone()).ok().filter(|own: &Vec<String>| !own.is_empty())
        }
    };
    let selectors: Vec<_> =
        step["selectors"].as_array().into_iter().flatten().filter_map(chain).collect();
    let needs_none = matches!(
        action,
        Action::Goto(_)
            | Action::KeyDown(_)
            | Action::KeyUp(_)
            | Action::Scroll(..)
            | Action::WaitUntil(_)
    );
    ensure!(needs_none || !selectors.is_empty(), "it has no selector");
    Ok(Some(Step::on(action, selectors)))
}

fn wait(step: &Value) -> Result<Action> {
    let is_plain = ["properties", "attributes"]
        .iter()
        .all(|key| step[key].as_object().is_none_or(|own| own.is_empty()));
    ensure!(is_plain, "it waits for properties or attributes");
    let count = step["count"].as_u64().unwrap_or(1) as usize;
    let (least, most) = match (step["visible"] != false, step["operator"].as_str().unwrap_or(">="))
    {
        (true, ">=") => (count, usize::MAX),
        (true, "==") => (count, count),
        (true, "<=") => (0, count),
        // To the Recorder, "not visible" is the condition's opposite.
        (false, ">=") => (0, count.saturating_sub(1)),
        _ => bail!("its condition is not one that design-loop can wait for"),
    };
    Ok(Action::Wait { shown_only: step["visible"].is_boolean(), least, most })
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn a_step_that_is_read_stays_on_the_site_and_has_words(
            kind in "navigate|click|change|waitForElement|keyUp|x",
            rest in r#"(,"selectors":\[("a"|\[\]|\["aria/é"\]|1)?\]|,"url":"(http://a//b\?c|about:blank|x)"|,"value":""|,"count":0|,"visible":false){0,4}"#,
        ) {
            let step = format!(r#"{{"type":"{kind}"{rest}}}"#);
            if let Ok(recording) = super::read(&format!(r#"{{"steps":[{step},{step}]}}"#)) {
                proptest::prop_assert!(recording.page.is_none_or(|page| page.starts_with('/')));
                proptest::prop_assert!(recording.steps.iter().all(|own| own.words.contains(' ')));
            }
        }
    }
}
