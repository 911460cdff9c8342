//! Adds the pipeline's tracked outputs to the commits that change them.

use crate::engine::Engine;
use crate::model::{Commit, Outcome};
use crate::source::Tree;
use crate::system::secrets;
use anyhow::Result;
use std::collections::HashMap;

/// Each commit comes with the tree that it leaves. What cannot be added is said in the outcome's notes.
pub async fn add(
    engine: &mut Engine<'_>,
    commits: &mut [(Commit, Tree)],
    outcome: &mut Outcome,
) -> Result<()> {
    let mut latest = HashMap::new();
    for (commit, tree) in commits {
        let outputs = match engine.tracked_outputs(tree).await? {
            Ok(outputs) => outputs,
            Err(failure) => {
                outcome.notes.push(format!("A commit lacks the pipeline's outputs, as {failure}"));
                continue;
            }
        };
        for (file, bytes) in outputs {
            let text = String::from_utf8_lossy(&bytes);
            if secrets::mask(&text) != text {
                outcome.notes.push(format!(
                    "{file} is not committed, as the pipeline writes a secret into it."
                ));
            } else if latest.insert(file.clone(), bytes.clone()).or_else(|| tree.pin(&file))
                != Some(bytes.clone())
            {
                for &index in &commit.changes {
                    // Taken by itself, a suggestion would leave the outputs stale.
                    outcome.changes[index].suggestion = None;
                    outcome.changes[index].files.push(file.clone());
                }
                commit.files.insert(file, bytes);
            }
        }
    }
    outcome.notes.dedup();
    Ok(())
}
