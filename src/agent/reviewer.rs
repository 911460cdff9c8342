//! Asks for a report on a design document. The reviewer may read, and whatever it writes is thrown away.

use super::implementer::show_files;
use super::{Agents, Failure, Request};
use crate::config::{Agent, Provider};
use crate::source::Tree;

const READING: &str =
    "To see files of the project first, reply with nothing but lines of the form `READ path`.";
const MOST_READINGS: usize = 3;

impl Agents {
    /// Each rung of the ladder that is configured, with its key.
    pub fn reviewers(&self) -> impl Iterator<Item = (&'static str, &Agent)> {
        let rungs =
            [("agents.reviewer", &self.roles.reviewer), ("agents.default", &self.roles.default)];
        rungs.into_iter().filter_map(|(key, agent)| Some((key, agent.as_ref()?)))
    }

    pub async fn review(
        &self,
        agent: &Agent,
        role: &str,
        request: &Request,
        tree: &Tree,
    ) -> Result<String, Failure> {
        if agent.provider == Provider::Command {
            let message = request.message("reviewer", role);
            return self.run_command(agent, message, tree).await?.answer();
        }
        let (mut message, mut files) =
            (request.message("reviewer", &format!("{role}\n\n{READING}")), request.files.clone());
        for _ in 0..MOST_READINGS {
            show_files(&mut message.data, tree, &files);
            let reply = self.complete(agent, &message, None).await?;
            let lines = reply.lines().filter(|line| !line.trim().is_empty());
            let wanted =
                lines.map(|line| Some(line.trim().strip_prefix("READ ")?.trim().to_owned()));
            match wanted.collect::<Option<Vec<_>>>() {
                Some(wanted) => drop(files.splice(0..0, wanted)),
                None => return Ok(reply),
            }
        }
        Err(Failure::Failed(format!("it asked for files {MOST_READINGS} times and gave no report")))
    }
}
