//! Gets a report from the first reviewer that gives a whole one. The reviewer never hears the author.

use super::outline::{Outline, UNAVAILABLE};
use super::{Remark, Round};
use crate::agent::{Agents, Request};
use crate::model::text::{named, one_line, shorten};
use crate::model::{Edit, Patch, digest};
use crate::source::{Tree, folder_of, join};
use anyhow::{Context, Result};
use serde_json::{Value, json};

/// A repository's own role, in place of ours.
pub const ROLE_FILE: &str = ".agents/agents/pwk-design-reviewer.md";
const ROLE: &str = include_str!("reviewer.md");
const ASK: &str = "Review `document`. Change no file. Reply with one line for each finding, in the form\n\
    `1. severity | location | issue | recommendation`\nwhere severity is blocker, major or minor, and location is a requirement such as R2, \
    or `line 14`. With none, reply `No findings`. End with the line `END OF REVIEW`.";
const END: &str = "END OF REVIEW";
const TRIES: u32 = 2;
const MOST_FINDINGS: usize = 50;
const OVERVIEW: &str = "overview.md";

/// Findings are numbered from `first`. `role` is the repository's own, if it has one.
pub async fn review(
    agents: &Agents,
    tree: &Tree,
    path: &str,
    role: Option<&str>,
    first: usize,
) -> Result<Round> {
    let bytes = tree.read(path).with_context(|| format!("cannot read {path}"))?;
    let text = super::text_of(path, &bytes)?;
    let mut round = Round {
        path: path.into(),
        hash: digest(&bytes),
        reviewer: None,
        tried: Vec::new(),
        findings: Vec::new(),
        edits: Patch::default(),
    };
    let (mut request, outline) = (request(tree, path, &text), Outline::of(&text));
    for (key, agent) in agents.reviewers() {
        for iteration in 1..=TRIES {
            crate::system::progress::stage(format!("Asking {key} to review {path}"));
            request.iteration = iteration;
            let reply = agents.review(agent, role.unwrap_or(ROLE), &request, tree).await;
            let reply = reply.map_err(|failure| failure.to_string());
            match reply.and_then(|reply| findings(&reply, &outline, first)) {
                Ok(findings) => return Ok(Round { reviewer: Some(key.into()), findings, ..round }),
                Err(why) if iteration == TRIES => round.tried.push(format!(
                    "{key} failed twice: {}",
                    shorten(why.lines().next().unwrap_or_default(), 120)
                )),
                Err(why) => tracing::warn!("{key} is asked once more: {why}"),
            }
        }
    }
    if round.tried.is_empty() {
        round.tried.push("neither agents.reviewer nor agents.default is configured".into());
    }
    if outline.lines.iter().all(|line| !line.text.starts_with(UNAVAILABLE)) {
        let gap = outline.newline.repeat(if text.ends_with('\n') { 1 } else { 2 });
        let tried = crate::system::secrets::mask(&round.tried.join("; ")).replace('<', "&lt;");
        let record = format!("{gap}{UNAVAILABLE} — {tried}{}", outline.newline);
        round.edits.0.push(Edit::insert(path, bytes.len(), record));
    }
    Ok(round)
}

fn request(tree: &Tree, path: &str, text: &str) -> Request {
    let read = |path: &str| json!({"path": path, "text": tree.read(path).and_then(|bytes| super::text_of(path, &bytes).ok())});
    let mut data = json!({"kind": "doc-review", "document": read(path)});
    let overview = join(folder_of(path), OVERVIEW);
    if tree.has(&overview) && overview != path {
        data["overview"] = read(&overview);
        let order = data["overview"]["text"].as_str().unwrap_or_default().to_owned();
        data["predecessors"] =
            predecessors(tree, path, &order).into_iter().map(read).collect::<Value>();
    }
    let named = tree.files().filter(|file| *file != path && text.contains(file)).take(20);
    let files = named.map(str::to_owned).collect();
    Request { iteration: 1, ask: ASK, data, pictures: Vec::new(), files }
}

/// The leaves before this one, in the order in which the overview names them, and else by name.
fn predecessors<'a>(tree: &'a Tree, path: &str, overview: &str) -> Vec<&'a str> {
    let name = |file: &str| file.rsplit('/').next().unwrap_or(file).to_owned();
    let rank = |file: &str| {
        let named_at =
            overview.find(name(file).trim_end_matches(".md").trim_end_matches("-design"));
        (named_at.unwrap_or(usize::MAX), name(file))
    };
    let beside = tree.files().filter(|file| folder_of(file) == folder_of(path));
    let leaves = beside.filter(|file| file.ends_with(".md") && name(file) != OVERVIEW);
    let mut leaves: Vec<_> = leaves.filter(|file| rank(file) < rank(path)).collect();
    leaves.sort_by_key(|file| rank(file));
    leaves
}

/// `Err` where the report is empty, truncated or not a report.
fn findings(reply: &str, document: &Outline, first: usize) -> Result<Vec<Remark>, String> {
    let trimmed = reply.lines().map(|line| line.trim().trim_matches(['*', '`', '#', ' ']));
    let lines: Vec<_> = trimmed.filter(|line| !line.is_empty()).collect();
    let says = |line: &str, words: &str| line.trim_end_matches('.').eq_ignore_ascii_case(words);
    let flaw = if lines.is_empty() { "its report is empty" } else { "its report is truncated" };
    let end = lines.iter().rposition(|line| says(line, END)).ok_or(flaw)?;
    let numbered = lines[..end].iter().filter_map(|line| {
        line.split_once(['.', ')']).filter(|(number, _)| number.parse::<u32>().is_ok())
    });
    let remark = |(index, (_, rest)): (usize, (&str, &str))| {
        let parts: Vec<_> = rest.split('|').map(|part| shorten(&one_line(part), 400)).collect();
        let severity = named(&parts[0].trim_matches(['*', '`']).to_lowercase());
        match (severity, &parts[..]) {
            (Some(severity), [_, location, issue @ .., recommendation]) if !issue.is_empty() => {
                Ok(Remark {
                    number: first + index,
                    severity,
                    line: document.locate(location).map(|index| index as u32 + 1),
                    location: location.clone(),
                    issue: issue.join(" | "),
                    recommendation: recommendation.clone(),
                    disposition: None,
                })
            }
            _ => Err(format!("its finding {} is not of the form that was asked for", index + 1)),
        }
    };
    let found = numbered.enumerate().map(remark).collect::<Result<Vec<_>, _>>()?;
    let says_none = lines[..end].iter().any(|line| says(line, "No findings"));
    match found.len() {
        0 if !says_none => Err("its report is empty".into()),
        count if count > MOST_FINDINGS => Err(format!("it has more than {MOST_FINDINGS} findings")),
        _ => Ok(found),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn a_report_that_is_cut_anywhere_is_no_report(cut in 0..70usize, issue in "[a-zé|]{1,9}x") {
            let (whole, document) = (format!("Here it is.\r\n1. **Major** | R1 | {issue} | Say so\r\n{END}"), Outline::of("# A\n### R1: b"));
            prop_assert_eq!(findings(&whole, &document, 3).map(|found| (found[0].number, found[0].line)), Ok((3, Some(2))));
            let part: String = whole.chars().take(cut).collect();
            prop_assert_eq!(findings(&part, &document, 1).is_ok(), part == whole);
        }
    }
}
