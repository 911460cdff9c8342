//! Plays the configuration's logins and scenarios. One that cannot be played is a view that was not measured.

use super::subject::Subject;
use crate::config::Share;
use crate::model::text::words;
use crate::model::{State, View};
use crate::observation::{Observation, Record};
use crate::observe::{Stumble, Visit};
use crate::scenario::{Login, Script, Session};
use crate::system::{files, progress, secrets};
use anyhow::Result;
use std::collections::BTreeMap;
use std::sync::Arc;

impl Subject<'_> {
    pub async fn sign_in(&self) -> Result<Result<BTreeMap<String, Session>, Arc<Observation>>> {
        let mut sessions = BTreeMap::new();
        for (name, login) in &self.playbook.logins {
            let page = match login {
                Ok(Login::Steps(script)) => &script.page,
                _ => &self.config.site.base,
            };
            let view = self.leading_view(page);
            let session = match login {
                Ok(Login::Saved(session)) => Ok(session.clone()),
                Ok(Login::Steps(script)) => {
                    progress::detail(format!("signing in as {name}"));
                    let visit =
                        Visit { ready: None, session: None, ..self.visit_for(&view, script)? };
                    self.observer()?.sign_in(&script.steps, &visit).await?
                }
                Err(why) => Err(why.clone().into()),
            };
            match session {
                Ok(session) => {
                    session.secrets().for_each(|value| secrets::remember(&value));
                    sessions.insert(name.clone(), session);
                }
                Err(stumble) => {
                    return Ok(Err(self.unplayed(view, &format!("session `{name}`"), stumble)));
                }
            }
        }
        Ok(Ok(sessions))
    }

    /// One at a time, since steps may write, and so get in each other's way.
    pub async fn play_scenarios(
        &self,
        at_rest: &[Arc<Observation>],
    ) -> Result<Vec<Arc<Observation>>> {
        let mut observations = Vec::new();
        for (name, script) in &self.playbook.scenarios {
            let page = script.as_ref().map_or(&self.config.site.base, |script| &script.page);
            let is_it = |own: &&Arc<Observation>| {
                crate::site::place_of(own.view.page()) == crate::site::place_of(page)
            };
            let listed = at_rest
                .iter()
                .find(is_it)
                .filter(|_| !page.contains('?'))
                .map(|own| own.view.page());
            // It may lead to any page, so only a shard passes one over.
            if matches!(&self.config.site.share, Share::Shard(shard) if !shard.holds(name)) {
                continue;
            }
            for start in self.views_of(listed.unwrap_or(page)) {
                let played = match script {
                    Ok(script)
                        if !script.viewports.is_empty()
                            && !script.viewports.contains(start.viewport()) =>
                    {
                        continue;
                    }
                    Ok(script) => {
                        let shows_start =
                            listed.is_none() || script.session != self.config.site.session;
                        self.play(script, &start, shows_start).await?
                    }
                    Err(why) => Err(why.clone().into()),
                };
                match played {
                    Ok(seen) => observations.extend(seen),
                    Err(stumble) => {
                        let what = format!("scenario `{name}` at {}", start.viewport());
                        let state =
                            State { id: name.clone(), name: name.clone(), steps: Vec::new() };
                        observations.push(self.unplayed(start.in_state(state), &what, stumble));
                        break;
                    }
                }
            }
        }
        Ok(observations)
    }

    async fn play(
        &self,
        script: &Script,
        start: &View,
        shows_start: bool,
    ) -> Result<Result<Vec<Arc<Observation>>, Stumble>> {
        let views: Vec<_> = (0..=script.steps.len())
            .map(|taken| start.in_state(script.state_after(taken)))
            .collect();
        let earlier: Vec<_> =
            self.earlier().iter().filter(|own| views.contains(&own.view)).cloned().collect();
        let mut serve = !earlier.is_empty();
        for observation in &earlier {
            serve = serve && self.still_serves(observation).await;
        }
        if serve {
            return Ok(Ok(earlier));
        }
        let visit = self.visit_for(start, script)?;
        let slot = self.slot(start, &visit, (format!("{script:?}"), shows_start));
        if let Some(slot) = &slot
            && let Some(recalled) = slot.recall().await
        {
            return Ok(Ok(recalled.observations));
        }
        progress::detail(format!("playing {} at {}", script.name, start.viewport()));
        self.rendered.borrow_mut().insert(start.page().clone());
        let played = self.observer()?.perform((start, shows_start), script, &visit).await?;
        let played = played.map(|seen| Vec::from_iter(seen.into_iter().map(Arc::new)));
        slot.zip(played.as_ref().ok()).inspect(|(slot, seen)| slot.keep_views(seen));
        Ok(played)
    }

    pub fn visit_for(&self, start: &View, script: &Script) -> Result<Visit<'_>> {
        let left = self.end().saturating_duration_since(tokio::time::Instant::now());
        Ok(Visit {
            url: self.server.url(&script.page)?,
            limit: (self.config.page_timeout() * (1 + script.steps.len() as u32 / 5)).min(left),
            session: script.session.as_ref().and_then(|name| self.sessions.get(name)),
            is_narrowest: false,
            scores: false,
            is_scripted: true,
            ..self.visit(start)?
        })
    }

    fn unplayed(
        &self,
        view: View,
        what: &str,
        Stumble { why, picture }: Stumble,
    ) -> Arc<Observation> {
        let mut failure = format!("the {what} could not be played: {why}");
        if let Some((folder, png)) = self.looking.evidence.as_ref().zip(picture) {
            let file = folder.join(format!("{}.png", words(what).join("-")));
            if files::write_atomically(&file, &png).is_ok() {
                let here = std::env::current_dir().unwrap_or_default();
                failure += &format!(
                    ". The page then: {}",
                    file.strip_prefix(here).unwrap_or(&file).display()
                );
            }
        }
        Arc::new(Record { failure: Some(failure), ..Record::empty(view) }.into())
    }
}
