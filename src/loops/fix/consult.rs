//! Asks the implementer to mend one finding that no rule can.

use super::example::Example;
use super::session::Try;
use crate::agent::{Agents, Failure, Request, Shown};
use crate::assessment::{Fault, MeasuredTree};
use crate::model::text::shorten;
use crate::model::{Family, Location};
use crate::repair::{Fix, Redraws};
use crate::source::Tree;
use serde_json::{Value, json};

const ASK: &str = "Mend the finding at its cause, and change nothing else. `earlier_tries` says what did not work, and why.";
const CONTEXT_LINES: usize = 15;
const MOST_OCCURRENCES: usize = 5;

pub async fn fix(
    agents: &Agents,
    state: &MeasuredTree,
    faults: &[&Fault],
    tries: &[Try],
    iteration: u32,
) -> Result<Fix, Failure> {
    let mut finding = state.assessment.finding(faults);
    finding.occurrences.truncate(MOST_OCCURRENCES);
    let further = finding.occurrences.iter().flat_map(|own| &own.location);
    let mut places: Vec<_> = finding.location.iter().chain(further).collect();
    places.dedup();
    let crop = faults
        .iter()
        .find_map(|fault| fault.observation.picture()?.crop(Example::of(fault).surroundings()?));
    let shown = crop.map(|png| Shown { caption: "The element and what is around it".into(), png });
    let request = Request {
        iteration,
        ask: ASK,
        data: json!({
            "kind": "fix", "finding": finding, "detail": faults[0].sighting.detail,
            "source": places.iter().filter_map(|at| around(&state.tree, at)).collect::<Value>(),
            "tokens": state.assessment.rulebook.tokens.listed(),
            "earlier_tries": tries.iter().map(Try::explain).collect::<Value>(),
        }),
        pictures: Vec::from_iter(shown),
        files: places.iter().map(|at| at.file.clone()).collect(),
    };
    let edited = agents.implement(&request, &state.tree).await?;
    Ok(held_to_finding(
        Fix::new(edited.patch.0, format!("Mend {}", finding.rule), edited.note),
        faults,
    ))
}

/// Gives a model's edit the footprint of the finding that it was asked about.
pub fn held_to_finding(fix: Fix, faults: &[&Fault]) -> Fix {
    let sighting = &faults[0].sighting;
    let texts = faults.iter().filter_map(|fault| fault.text());
    let recolors = texts
        .flat_map(|text| text.chain.iter().chain(text.surface_chain()).chain(&text.fade))
        .cloned()
        .collect();
    let redraws =
        crate::rules::find(&sighting.rule).map_or(Redraws::Targets, |rule| rule.agent_redraws);
    let edits_code = sighting.element.location().is_none()
        || matches!(Family::of(&sighting.rule), Family::Keyboard | Family::DarkPattern);
    Fix { recolors, edits_code, by_model: true, ..fix }.redrawing(redraws).for_review()
}

fn around(tree: &Tree, at: &Location) -> Option<Value> {
    let text = crate::config::decode(&tree.read(&at.file)?)?;
    let skipped = (at.line as usize).saturating_sub(CONTEXT_LINES + 1);
    let lines =
        text.lines().skip(skipped).take(2 * CONTEXT_LINES + 1).map(|line| shorten(line, 400));
    Some(json!({"file": at.file, "first_line": skipped + 1, "lines": lines.collect::<Value>()}))
}
