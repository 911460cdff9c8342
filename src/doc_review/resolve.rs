//! Applies one reply to every open finding, or to none.

use super::{Disposition, Remark, Round, Verb, edits, reply, text_of, validate};
use crate::agent::{Agents, Request};
use crate::model::{Patch, digest};
use crate::source::Tree;
use serde_json::{Value, json};

const ASK: &str = "Edit the design document at `path`, and no other file, so that each of `findings` is mended. Keep its shape. \
    A finding's `answer` is a fact that the person gave. Introduce no behaviour, number or name that neither the document, the code nor \
    an answer confirms. If a fix needs such a fact, change nothing, and say only `QUESTIONS:` and then each question, ending in `?`.";

/// The rounds with their dispositions and edits. `Err` is for the person: what is missing, or what the implementer asks.
pub async fn resolve(
    agents: &Agents,
    tree: &Tree,
    rounds: &[Round],
    (reply, by): (&str, &str),
    validates: bool,
) -> Result<Vec<Round>, String> {
    let open: Vec<_> = rounds.iter().flat_map(Round::open).map(|remark| remark.number).collect();
    let changed = rounds.iter().find(|round| {
        round.open().next().is_some()
            && tree.read(&round.path).is_none_or(|bytes| digest(&bytes) != round.hash)
    });
    if open.is_empty() {
        return Err("No finding of a document review is open. Ask for a new review first.".into());
    } else if let Some(round) = changed {
        return Err(format!(
            "{} has changed since it was reviewed, so its findings may no longer fit. Ask for a new review.",
            round.path
        ));
    }
    let (settled, mut rounds) = (reply::parse(reply, &open)?, rounds.to_vec());
    for round in rounds.iter_mut().filter(|round| round.open().next().is_some()) {
        for remark in &mut round.findings {
            remark.disposition = settled.get(&remark.number).map(|(verb, detail)| Disposition {
                verb: *verb,
                detail: detail.clone(),
                by: by.into(),
            });
        }
        round.edits = edited(agents, tree, round, validates).await?;
    }
    Ok(rounds)
}

async fn edited(
    agents: &Agents,
    tree: &Tree,
    round: &Round,
    validates: bool,
) -> Result<Patch, String> {
    let path = &round.path;
    let original = tree.read(path).unwrap_or_default();
    let reviewed = text_of(path, &original).map_err(|error| error.to_string())?;
    let disposed =
        || round.findings.iter().filter_map(|remark| Some((remark, remark.disposition.as_ref()?)));
    let settle = |start: String| {
        disposed().try_fold(start, |text, (remark, Disposition { verb, detail, .. })| {
            let requirement = edits::requirement_of(&reviewed, remark);
            match verb {
                Verb::Reject if !detail.is_empty() => {
                    Ok(edits::reject(&text, remark, requirement, detail))
                }
                Verb::Defer => edits::defer(&text, remark, requirement, detail),
                _ => Ok(text),
            }
        })
    };
    // What can be refused for nothing is, before a model is paid.
    let mut text = settle(reviewed.clone())?;
    let fixes: Vec<_> = disposed().filter(|(_, own)| own.verb == Verb::Fix).collect();
    if !fixes.is_empty() {
        text = settle(fixed(agents, tree, path, &fixes).await?)?;
    }
    match validate(&text).first().filter(|_| validates && !path.ends_with("overview.md")) {
        Some((line, message)) => {
            Err(format!("The edited document would not be valid: {path}:{line}: {message}."))
        }
        None => Patch::between(path, reviewed.as_bytes(), text.as_bytes())
            .ok_or(format!("{path} is not text.")),
    }
}

async fn fixed(
    agents: &Agents,
    tree: &Tree,
    path: &str,
    fixes: &[(&Remark, &Disposition)],
) -> Result<String, String> {
    if agents.implementer().is_none() {
        return Err("A fix needs `agents.implementer` or `agents.default`. Or edit the document yourself, and ask for a new review.".into());
    }
    let finding = |(remark, own): &(&Remark, &Disposition)| json!({"number": remark.number, "location": remark.location, "issue": remark.issue, "recommendation": remark.recommendation, "answer": own.detail});
    let data = json!({"kind": "doc-fix", "path": path, "findings": fixes.iter().map(finding).collect::<Value>()});
    let request =
        Request { iteration: 1, ask: ASK, data, pictures: Vec::new(), files: vec![path.into()] };
    let edited = agents.implement(&request, tree).await;
    let edited = edited.map_err(|failure| format!("The implementer failed: {failure}."))?;
    let asks = edited.patch.0.is_empty() || edited.reply.contains("QUESTIONS:");
    let said = edited.reply.replace("QUESTIONS:", "\n");
    let parts = said.lines().flat_map(|line| line.split_inclusive('?'));
    let questions = parts.filter(|part| asks && part.ends_with('?')).take(20);
    let numbered = questions.enumerate().map(|(index, question)| {
        format!("\n{}. {}", index + 1, question.trim_start_matches(|c: char| !c.is_alphabetic()))
    });
    match (numbered.collect::<String>(), &edited.patch.files()[..]) {
        (questions, _) if !questions.is_empty() => Err(format!(
            "A fix needs facts that only you have. Reply again with the answers, as in `{} fix: ANSWER`.{questions}",
            fixes[0].0.number
        )),
        (_, [only]) if only == path => {
            let patched = tree.patched(&edited.patch).map_err(|error| error.to_string())?;
            text_of(path, &patched.read(path).unwrap_or_default())
                .map_err(|error| error.to_string())
        }
        (_, []) => Err(format!("The implementer changed nothing: {}", edited.note)),
        (_, files) => {
            Err(format!("The implementer edited {}, and may edit only {path}.", files.join(", ")))
        }
    }
}
