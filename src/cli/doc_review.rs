//! `design-loop doc-review`. It works on the working tree, where the author is writing.

use super::arguments::DocReview;
use super::project::Project;
use crate::agent::Agents;
use crate::config::{FILE_NAMES, decode};
use crate::doc_review::{self, Remark, Round};
use crate::git::Repo;
use crate::model::text::name_of;
use crate::model::{Status, digest};
use crate::report::Format;
use crate::source::Tree;
use crate::system::exit::{FAILED, PASSED, print};
use crate::system::process::Confinement;
use crate::system::{files, progress, secrets, variable};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::path::Path;
use tokio::time::Instant;

const VERSION: u64 = 1;

pub async fn run(arguments: DocReview) -> Result<u8> {
    let (project, path) = locate(&arguments)?;
    let (tree, config) = (&project.working_tree, &project.config);
    let bytes = tree.read(&path).with_context(|| format!("cannot read {path}"))?;
    let (text, file) = (doc_review::text_of(&path, &bytes)?, arguments.file.display());
    let validates = config.validate_design_docs && !path.ends_with("overview.md");
    let say = |status: Status, lines: &[String], more: Value| {
        let mut report = json!({"version": VERSION, "status": status, "document": path, "notes": lines, "feature_review": validates.then(|| doc_review::feature_review(&text))});
        more.as_object().into_iter().flatten().for_each(|(key, value)| report[key] = value.clone());
        let text = if matches!(arguments.options.format, Format::Json) {
            format!("{report:#}\n")
        } else {
            progress::inert(&lines.join("\n")) + "\n"
        };
        Ok(print(&secrets::mask(&text), if status.passes() { PASSED } else { FAILED }))
    };
    ensure!(!text.trim().is_empty(), "{file} is empty; write the design first");
    let checks_shape = validates && arguments.resolve.is_none();
    let errors = if checks_shape { doc_review::validate(&text) } else { Vec::new() };
    if !errors.is_empty() {
        let lines: Vec<_> =
            errors.iter().map(|(line, message)| format!("{file}:{line}: {message}")).collect();
        let errors = errors.iter().map(|(line, message)| json!({"line": line, "message": message}));
        return say(Status::Fail, &lines, json!({"errors": errors.collect::<Value>()}));
    } else if arguments.validate_only {
        let verdict = if validates {
            "has a valid shape"
        } else {
            "is not validated, as it is an overview or `validate_design_docs` is off"
        };
        return say(Status::Pass, &[format!("{path} {verdict}. That is no review.")], Value::Null);
    }
    let agents = Agents::new(config, Confinement::default(), Instant::now() + config.time_budget());
    let record = files::state_folder(&project.folder)?
        .join(format!("doc-reviews/{}.json", digest(path.as_bytes())));
    let round = match &arguments.resolve {
        None => {
            let role = tree.read(doc_review::ROLE_FILE).and_then(|bytes| decode(&bytes));
            doc_review::review(&agents, tree, &path, role.as_deref(), 1).await?
        }
        Some(reply) => {
            let by = project.repo.as_ref().and_then(Repo::user_name).or(variable("USER"));
            let (by, earlier) = (by.unwrap_or("the author".into()), [load(&record, &path)?]);
            match doc_review::resolve(&agents, tree, &earlier, (reply, &by), validates).await {
                Ok(mut rounds) => rounds.remove(0),
                Err(why) => {
                    let refusal = format!("Nothing was applied. {why}");
                    return say(Status::Blocked, &[refusal], Value::Null);
                }
            }
        }
    };
    write(tree, &project.folder, &round)?;
    let stored = json!({"version": VERSION, "round": round});
    files::write_atomically(&record, &serde_json::to_vec_pretty(&stored)?)?;
    let line = |Remark { number, severity, location, issue, recommendation, line, .. }: &Remark| {
        let place = line.map(|line| format!("\n   at {file}:{line}")).unwrap_or_default();
        format!("{number}. {} | {location} | {issue} | {recommendation}{place}", name_of(severity))
    };
    let mut lines: Vec<_> = round.open().map(line).collect();
    let is_open = !lines.is_empty();
    if round.reviewer.is_some() && round.findings.is_empty() {
        lines.push("No findings".into());
    }
    lines.extend(round.account());
    lines.extend(agents.spent().map(|spent| spent.to_string()));
    lines.extend(
        (!round.edits.0.is_empty())
            .then(|| format!("That is written in {file}; `git diff` shows it.")),
    );
    let reply = doc_review::example_reply(&Vec::from_iter(round.open().map(|own| own.number)));
    lines.extend(is_open.then(|| {
        format!("Settle them all at once: design-loop doc-review {file} --resolve \"{reply}\"")
    }));
    let status = if is_open || round.reviewer.is_none() { Status::Blocked } else { Status::Pass };
    let more = json!({"reviewer": round.reviewer, "tried": round.tried, "findings": round.findings, "spent": agents.spent()});
    say(status, &lines, more)
}

/// The project is the nearest folder above the document that has a configuration or a repository.
fn locate(arguments: &DocReview) -> Result<(Project, String)> {
    let file = arguments.file.canonicalize().ok().filter(|file| file.is_file());
    let file = file.with_context(|| format!("there is no file {}", arguments.file.display()))?;
    let is_top =
        |folder: &&Path| FILE_NAMES.iter().chain(&[".git"]).any(|name| folder.join(name).exists());
    let folder = file.ancestors().skip(1).find(is_top).or(file.parent()).unwrap_or(&file);
    let project = Project::at(folder, arguments.options.config.as_deref())?;
    Ok((project, file.strip_prefix(folder)?.display().to_string()))
}

fn load(record: &Path, path: &str) -> Result<Round> {
    let bytes = std::fs::read(record).ok().with_context(|| {
        format!("{path} has not been reviewed; run doc-review without --resolve first")
    })?;
    let mut stored: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    let (version, record) = (stored["version"].as_u64(), record.display());
    ensure!(version <= Some(VERSION), "{record} is from a newer design-loop; upgrade");
    serde_json::from_value(stored["round"].take())
        .with_context(|| format!("{record} is damaged; ask for a new review"))
}

fn write(tree: &Tree, folder: &Path, round: &Round) -> Result<()> {
    let path = &round.path;
    if let Some(bytes) = tree.patched(&round.edits)?.edited().get(path) {
        ensure!(
            tree.read_from_disk(path).is_some_and(|now| digest(&now) == round.hash),
            "{path} changed during the run, so nothing was written; run again"
        );
        files::write_atomically(&folder.join(path), bytes)?;
    }
    Ok(())
}
