//! What reviews saw, and what a tree built to, kept for later runs.

use crate::model::fingerprint;
use crate::system::store::Store;

pub struct Cache {
    pub(super) store: Store,
    /// Of our own code, the browser, and what the rules want seen.
    pub(super) instruments: String,
}

impl Cache {
    pub fn new(store: Store, instruments: &str) -> Self {
        let zone = crate::system::variable("TZ").unwrap_or_default();
        Self { store, instruments: fingerprint([env!("SOURCE_DIGEST"), instruments, &zone]) }
    }

    fn key_of_build(recipe: &str) -> String {
        fingerprint([env!("SOURCE_DIGEST"), "build", recipe])
    }

    pub fn build(&self, recipe: &str) -> Option<Vec<u8>> {
        self.store.versions(&Self::key_of_build(recipe)).next()
    }

    pub fn keep_build(&self, recipe: &str, archive: &[u8]) {
        self.store.put(&Self::key_of_build(recipe), "output", archive);
    }
}
