//! Asks for an edit, and turns the answer into a patch.

use super::{Agents, Failure, Request, parse_reply};
use crate::config::{Agent, Provider};
use crate::model::Patch;
use crate::model::text::{one_line, shorten};
use crate::source::{Tree, ownership};
use crate::system::secrets::mask;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

const ROLE: &str = include_str!("roles/implementer.md");
const IN_PLACE: &str = "Edit the files in the working folder. Do not commit. Then print one line that says what you changed.";
const AS_JSON: &str = "Reply with JSON only. `note` is one line that says what you changed. Each of `edits` replaces `find`, which \
    must occur exactly once in `file`, with `replace`; an empty `find` adds to the end of the file, or creates it. To see files \
    first, list them in `read` and make no edits.";
const MOST_READINGS: usize = 3;
const MOST_LISTED: usize = 400;
/// In characters.
const LONGEST_FILE: usize = 60_000;
const MOST_SHOWN: usize = 150_000;

pub struct Edited {
    pub patch: Patch,
    /// One line.
    pub note: String,
    /// All that it said.
    pub reply: String,
}

#[derive(Deserialize)]
struct Answer {
    #[serde(default)]
    note: String,
    #[serde(default)]
    read: Vec<String>,
    edits: Vec<Replacement>,
}

#[derive(Deserialize)]
struct Replacement {
    file: String,
    find: String,
    replace: String,
}

/// An object as strict structured output wants it: every property required, and no other.
pub(super) fn strict(properties: Value) -> Value {
    let names: Vec<_> = properties.as_object().into_iter().flat_map(Map::keys).collect();
    json!({"type": "object", "properties": properties, "required": names, "additionalProperties": false})
}

pub(super) fn list_of(items: &Value) -> Value {
    json!({"type": "array", "items": items})
}

/// Adds the files' contents and the project's listing, for a model that has no tools.
pub(super) fn show_files(data: &mut Value, tree: &Tree, files: &[String]) {
    let is_open = |file: &&str| {
        !file.split('/').any(|part| part.starts_with('.')) && !ownership::in_foreign_folder(file)
    };
    let (mut shown, mut room) = (Map::new(), MOST_SHOWN);
    for file in files.iter().map(String::as_str).filter(is_open).filter(|file| tree.has(file)) {
        let text = tree.read(file).and_then(|bytes| crate::config::decode(&bytes));
        if let Some(text) = text.filter(|_| room > 0 && !shown.contains_key(file)) {
            let text = shorten(&text, LONGEST_FILE.min(room));
            room = room.saturating_sub(text.len());
            shown.insert(file.into(), mask(&text).into());
        }
    }
    data["file_contents"] = shown.into();
    data["project_files"] = tree.files().filter(is_open).take(MOST_LISTED).collect();
}

impl Agents {
    pub async fn implement(&self, request: &Request, tree: &Tree) -> Result<Edited, Failure> {
        let agent =
            self.implementer().ok_or_else(|| Failure::Unusable("none is configured".into()))?;
        let (patch, reply) = match agent.provider {
            Provider::Command => {
                let message = request.message("implementer", &format!("{ROLE}\n{IN_PLACE}"));
                let session = self.run_command(agent, message, tree).await?;
                // What it had done when its time ran out is worth a proof; what it did before it crashed is not.
                match (session.patch(tree)?, session.printed.failure) {
                    (patch, Some(failure)) if patch.0.is_empty() || session.printed.is_whole => {
                        return Err(Failure::Failed(failure));
                    }
                    (patch, _) => (patch, session.reply),
                }
            }
            _ => match self.ask_for_edits(agent, request, tree).await {
                Err(failure @ Failure::Unusable(_)) => return Err(self.close(failure)),
                other => other?,
            },
        };
        let last =
            reply.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("An edit with no note");
        Ok(Edited { patch, note: shorten(&one_line(&mask(last)), 160), reply })
    }

    async fn ask_for_edits(
        &self,
        agent: &Agent,
        request: &Request,
        tree: &Tree,
    ) -> Result<(Patch, String), Failure> {
        let text = json!({"type": "string"});
        let edit = strict(json!({"file": text, "find": text, "replace": text}));
        let schema = strict(json!({"note": text, "read": list_of(&text), "edits": list_of(&edit)}));
        let (mut message, mut files) =
            (request.message("implementer", &format!("{ROLE}\n{AS_JSON}")), request.files.clone());
        for _ in 0..MOST_READINGS {
            show_files(&mut message.data, tree, &files);
            let answer: Answer =
                parse_reply(&self.complete(agent, &message, Some(&schema)).await?)?;
            if !answer.edits.is_empty() || answer.read.is_empty() {
                return Ok((replaced(tree, &answer.edits)?, answer.note));
            }
            files.splice(0..0, answer.read);
        }
        Err(Failure::Failed(format!("it asked for files {MOST_READINGS} times and made no edit")))
    }
}

fn replaced(tree: &Tree, replacements: &[Replacement]) -> Result<Patch, Failure> {
    let mut files = BTreeMap::new();
    for Replacement { file, find, replace } in replacements {
        let file = file.trim_start_matches("./");
        let bytes: &mut Vec<u8> =
            files.entry(file).or_insert_with(|| tree.read(file).unwrap_or_default().to_vec());
        // Models write LF, whatever the file has.
        let newline = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        let [find, replace] = [find, replace]
            .map(|text| text.replace("\r\n", "\n").replace('\n', newline).into_bytes());
        let places: Vec<_> = match find.len() {
            0 => vec![bytes.len()],
            _ => (0..bytes.len()).filter(|&at| bytes[at..].starts_with(&find)).collect(),
        };
        let [at] = places[..] else {
            let times = places.len();
            let why = format!("the text that it replaces occurs {times} times in {file}, not once");
            return Err(Failure::Failed(why));
        };
        bytes.splice(at..at + find.len(), replace);
    }
    let patch = |(file, bytes): (&str, Vec<u8>)| {
        Patch::between(file, &tree.read(file).unwrap_or_default(), &bytes)
            .ok_or_else(|| Failure::Failed(format!("{file} is not text")))
    };
    Ok(Patch::join(&files.into_iter().map(patch).collect::<Result<Vec<_>, _>>()?))
}
