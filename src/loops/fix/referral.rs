//! One finding that no rule mends goes to a simulation or to the implementer, and from there to the same proof.

use super::session::{Fate, Session, Try};
use super::{Loop, Stop, consult, out_of_time, simulate};
use crate::agent::Failure;
use crate::assessment::{Fault, MeasuredTree};
use crate::model::fingerprint;
use crate::observation::Remedy;
use crate::repair::{Fix, Proposal};
use crate::system::progress;
use anyhow::Result;
use tokio::time::timeout_at;

const ASKED: &str = "asking the implementer";

impl Loop<'_, '_> {
    pub(super) async fn refer(
        &mut self,
        start: &MeasuredTree,
        base: MeasuredTree,
        finding: &str,
        session: &mut Session,
    ) -> Result<(MeasuredTree, Option<Stop>)> {
        let mut faults = base.assessment.groups().remove(finding).unwrap_or_default();
        faults.retain(|fault| self.scope.takes(fault));
        // An earlier fix may have mended it.
        let Some(first) = faults.first() else { return Ok((base, None)) };
        let (iteration, deadline) = (session.iteration, self.engine.deadline());
        let proposed = match (&first.sighting.item, first.remedy()) {
            (Some(item), Some(Remedy::Number(field))) => {
                progress::stage(format!("Iteration {iteration}: simulating {}", field.path));
                let simulating = simulate::fix(self.engine, &base, item, field);
                let Ok(found) = timeout_at(deadline, simulating).await else {
                    return Ok((base, Some(out_of_time())));
                };
                let subject = base.tree.state_hash();
                found?.map(|fix| (fix, subject.clone())).map_err(|why| Try {
                    description: format!("changing {}", field.path),
                    failure: Some(Fate::Infeasible.because(why)),
                    subject: Some(subject),
                    is_final: false,
                })
            }
            _ if self.engine.services().agents.obstacle().is_some() => return Ok((base, None)),
            _ => self.ask(&base, &faults, session).await,
        };
        let (fix, subject) = match proposed {
            Ok(proposed) => proposed,
            Err(tried) => {
                session.tried.entry(finding.to_owned()).or_default().push(tried);
                return Ok((base, None));
            }
        };
        let by_model = fix.by_model;
        let proposal = Proposal::new(&faults, fix);
        let proved = self.prove(start, base, vec![proposal], session).await?;
        if let Some(tried) = session.tried.get_mut(finding).and_then(|tries| tries.last_mut()) {
            tried.subject = Some(subject);
            tried.is_final = !by_model
                && tried.failure.as_ref().is_some_and(|failure| failure.kind == Fate::Crashed);
        }
        self.store.map(|store| store.save(session)).transpose()?;
        Ok(proved)
    }

    /// The implementer's edit and its fingerprint, or the try that it came to.
    async fn ask(
        &self,
        base: &MeasuredTree,
        faults: &[&Fault],
        session: &Session,
    ) -> Result<(Fix, String), Try> {
        let (agents, iteration) = (&self.engine.services().agents, session.iteration);
        progress::stage(format!(
            "Iteration {iteration}: {ASKED} about {}",
            faults[0].sighting.rule
        ));
        let tries = session.tried.get(&faults[0].finding).map_or(&[][..], Vec::as_slice);
        let failed = |why: String, is_final| Try {
            description: ASKED.into(),
            failure: Some(Fate::Ineffective.because(why)),
            subject: Some(String::new()),
            is_final,
        };
        let fix =
            consult::fix(agents, base, faults, tries, iteration).await.map_err(|failure| {
                let may_pass = matches!(failure, Failure::Failed(_) | Failure::Trespassed(_));
                failed(failure.to_string(), !may_pass)
            })?;
        let subject = fingerprint([format!("{:?}", fix.patch)]);
        let same = tries.iter().find(|tried| tried.subject.as_ref() == Some(&subject));
        let why = match same.and_then(|same| same.failure.as_ref()) {
            _ if fix.patch.0.is_empty() => format!("it changed nothing: {}", fix.description),
            Some(then) => format!("it proposed again an edit that was not kept, as {}", then.why),
            None => return Ok((fix, subject)),
        };
        Err(failed(why, true))
    }
}
