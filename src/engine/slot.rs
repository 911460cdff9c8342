//! Puts a view, a lead or a scenario into the cache, and takes it out where it still holds.

use super::cache::Cache;
use super::subject::Subject;
use crate::model::{View, digest, fingerprint};
use crate::observation::{Needs, Observation, Record};
use crate::observe::Visit;
use crate::scenario::Tried;
use crate::site::Server;
use crate::system::store::Store;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// It follows a line with its [`Needs`], so that a miss reads no further.
#[derive(Serialize, Deserialize)]
struct Entry<R> {
    /// For a lead that opened no state.
    tried: Option<Tried>,
    records: Vec<R>,
    /// The rules that scripts added, by their numbers.
    made: BTreeMap<usize, String>,
}

pub(super) struct Recalled {
    pub needs: Arc<Needs>,
    pub tried: Option<Tried>,
    pub observations: Vec<Arc<Observation>>,
}

pub(super) struct Slot<'a> {
    store: &'a Store,
    server: &'a Server,
    key: String,
}

impl<'a> Subject<'a> {
    /// A proof compares only what one browser drew in one run.
    pub fn cache(&self) -> Option<&'a Cache> {
        let is_review = self.proving.is_none() && !self.scores && !self.looking.is_plain;
        self.services.cache_for(self.config).filter(|_| is_review)
    }

    /// `doing` is what is done after the load. Nothing that a secret was used for is written down.
    pub fn slot(&self, view: &View, visit: &Visit, doing: impl Serialize) -> Option<Slot<'a>> {
        let cache = self.cache().filter(|_| visit.secrets.is_empty() && visit.session.is_none())?;
        let Visit { viewport, ready, is_narrowest, looks_around, is_story, .. } = visit;
        let flags = [*is_narrowest, *looks_around, *is_story, visit.picture_folder.is_some()];
        let site = &self.config.site;
        let doing = (doing, &site.install, &site.build, &site.root);
        let what =
            serde_json::to_string(&(view, viewport.width, viewport.height, ready, flags, doing));
        let key = fingerprint([&cache.instruments, &what.ok()?]);
        Some(Slot { store: &cache.store, server: self.server, key })
    }
}

impl Slot<'_> {
    pub async fn recall(&self) -> Option<Recalled> {
        for bytes in self.store.versions(&self.key) {
            if let Some(recalled) = self.restore(&bytes).await {
                return Some(recalled);
            }
        }
        None
    }

    /// Its stamps are traced anew, to the files as they are now.
    async fn restore(&self, bytes: &[u8]) -> Option<Recalled> {
        let (server, mut lines) = (self.server, bytes.splitn(2, |&byte| byte == b'\n'));
        let needs: Arc<Needs> = serde_json::from_slice(lines.next()?).ok()?;
        let moved = server.meets(&needs)?;
        let Entry::<Record> { tried, records, made } =
            serde_json::from_slice(lines.next()?).ok()?;
        for (number, rule) in made {
            server.stamps_for(&rule);
            (*server.document(number)?.bytes == *rule.as_bytes()).then_some(())?;
        }
        let mut observations = Vec::new();
        for mut record in records {
            server.still_has(&record.referred).await.then_some(())?;
            let now = |path: &String| {
                let path = moved.get(path.as_str())?;
                Some((path.clone(), server.resource(path)))
            };
            record.loaded = record.loaded.keys().map(now).collect::<Option<_>>()?;
            (record.needs, record.sources.templates) = (needs.clone(), server.templates());
            observations.push(Arc::new(Observation::new(record, &|own| server.document(own))));
        }
        Some(Recalled { needs, tried, observations })
    }

    pub fn keep_views(&self, views: &[Arc<Observation>]) {
        if let Some(last) = views.last().filter(|_| views.iter().all(|own| own.failure.is_none())) {
            self.keep(&last.needs, None, views);
        }
    }

    pub fn keep_tried(&self, tried: &Tried, needs: &Needs) {
        match tried {
            Tried::Failed(_) => {}
            Tried::Opened(state) => self.keep_views(std::slice::from_ref(state)),
            shut => self.keep(needs, Some(shut.clone()), &[]),
        }
    }

    fn keep(&self, needs: &Needs, tried: Option<Tried>, views: &[Arc<Observation>]) {
        let documents = views.iter().flat_map(|own| &own.sources.served);
        let made = documents.filter(|own| own.1.is_made_by_script());
        let made = made.map(|(number, own)| (*number, String::from_utf8_lossy(&own.bytes).into()));
        let records = views.iter().map(|own| &***own).collect();
        let entry = Entry::<&Record> { tried, records, made: made.collect() };
        if !needs.is_open_ended
            && let (Ok(needs), Ok(entry)) = (serde_json::to_vec(needs), serde_json::to_vec(&entry))
        {
            self.store.put(&self.key, &digest(&needs), &[needs, entry].join(&b'\n'));
        }
    }
}
