//! An agent that is a command. It works in a throwaway copy, and only the difference comes back.

use super::{Agents, Failure, Message, tokens_in};
use crate::config::Agent;
use crate::model::Patch;
use crate::source::{Tree, join, read_inside, within};
use crate::system::process::{Printed, Question};
use crate::system::scratch::Scratch;
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// What agents and their tools leave behind for themselves.
const DROPPINGS: [&str; 6] = [".aider", ".claude", ".codex", ".gemini", "__pycache__", ".DS_Store"];

pub struct Session {
    pub reply: String,
    pub printed: Printed,
    top: PathBuf,
    _scratch: Scratch,
}

impl Agents {
    pub(super) async fn run_command(
        &self,
        agent: &Agent,
        mut message: Message<'_>,
        tree: &Tree,
    ) -> Result<Session, Failure> {
        let asked = tokens_in(&message.instructions) + tokens_in(&message.data.to_string());
        let allowance = self.admit(Some(agent), asked)?;
        let confinement =
            self.confinement.passing(&agent.env).passing(agent.api_key_env.as_slice());
        let scratch = confinement.scratch()?;
        let (top, home) = (scratch.folder("work")?, scratch.folder("home")?);
        tree.copy_to(&top)?;
        let folder = scratch.folder(&join("work", tree.prefix()))?;
        let (prompt, request) = write_request(&home, &mut message)?;
        confinement.hand_over(&top).and(confinement.hand_over(&home))?;
        let variables = &[("DESIGN_LOOP_REQUEST", request.display().to_string())];
        let line = agent.command.as_deref().unwrap_or_default();
        let (folder, home, limit) = (&folder, &home, allowance.time);
        let question = Question { line, folder, home, limit, input: Some(&prompt), variables };
        let printed = confinement.ask(&question).await?;
        let reply = crate::config::decode(&printed.stdout).unwrap_or_default();
        allowance.charge(asked + tokens_in(&reply));
        Ok(Session { reply, printed, top, _scratch: scratch })
    }
}

fn write_request(home: &Path, message: &mut Message) -> Result<(PathBuf, PathBuf)> {
    let mut pictures = Vec::new();
    for (index, shown) in message.pictures.iter().enumerate() {
        let path = home.join(format!("picture-{}.png", index + 1));
        std::fs::write(&path, &shown.png)?;
        pictures.push(json!({"caption": shown.caption, "path": path}));
    }
    message.data["pictures"] = Value::Array(pictures);
    let (prompt, request) = (home.join("prompt.txt"), home.join("request.json"));
    std::fs::write(&prompt, format!("{}\n\n{:#}\n", message.instructions, message.data))?;
    message.data["instructions"] = message.instructions.as_str().into();
    std::fs::write(&request, message.data.to_string())?;
    Ok((prompt, request))
}

impl Session {
    /// What it said, unless it failed.
    pub fn answer(self) -> Result<String, Failure> {
        self.printed.failure.map_or(Ok(self.reply), |failure| Err(Failure::Failed(failure)))
    }

    /// What it changed. Whether it was allowed to edit those files is for the guard to say.
    pub fn patch(&self, tree: &Tree) -> Result<Patch, Failure> {
        let created = tree.edited().keys().map(|file| join(tree.prefix(), file));
        let known: BTreeSet<_> = tree.all_files().iter().cloned().chain(created).collect();
        let is_dropping = |path: &String| {
            path.split('/').any(|part| DROPPINGS.iter().any(|start| part.starts_with(start)))
        };
        let mut added = Tree::list(&self.top)?;
        added.retain(|path| !known.contains(path) && !is_dropping(path));
        let (overlaid, mut edits) = (tree.overlaid(), Vec::new());
        for path in known.iter().chain(&added) {
            let (origin, copy) = (tree.top().join(path), self.top.join(path));
            let trespass = |what: &str| Err(Failure::Trespassed(format!("{path} {what}")));
            if origin.read_link().ok() != copy.read_link().ok() {
                return trespass("is a symbolic link that was made, changed or replaced");
            }
            let is_executable = |path: &Path| {
                path.metadata()
                    .is_ok_and(|about| about.is_file() && about.permissions().mode() & 0o100 != 0)
            };
            let own = within(tree.prefix(), path);
            let then = own
                .and_then(|file| tree.edited().get(file).or(overlaid.get(file)).cloned())
                .or_else(|| read_inside(tree.top(), path));
            match (own, then, read_inside(&self.top, path)) {
                _ if copy.is_symlink() => {}
                (_, Some(_), None) => {
                    return trespass("was deleted or renamed, which no candidate may do");
                }
                _ if is_executable(&origin) != is_executable(&copy) => {
                    return trespass("had its mode changed");
                }
                (_, then, now) if then == now => {}
                (None, ..) => return trespass("is outside the project"),
                (Some(file), then, now) => {
                    let patch =
                        Patch::between(file, &then.unwrap_or_default(), &now.unwrap_or_default());
                    let why = || format!("{file} is not text, and only text can be edited");
                    edits.extend(patch.ok_or_else(|| Failure::Failed(why()))?.0);
                }
            }
        }
        Ok(Patch(edits))
    }
}
