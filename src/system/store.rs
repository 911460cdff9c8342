//! A bounded folder of entries, any of which may be missing or damaged. No failure in it is an error.

use super::files;
use flate2::read::GzDecoder;
use flate2::{Compression, GzBuilder};
use std::cell::{Cell, OnceCell};
use std::collections::HashMap;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const MOST_BYTES: u64 = 512 << 20;
const LARGEST_ENTRY: u64 = 96 << 20;
const MOST_VERSIONS: usize = 6;
/// A page may depend on the date, which no key holds.
const LIFETIME: Duration = Duration::from_secs(7 * 24 * 3600);
/// What runs write that have run no pull request's code.
const SHARED: &str = "shared";

pub struct Store {
    project: PathBuf,
    /// The first is the one that is written.
    shelves: Vec<PathBuf>,
    is_writable: OnceCell<bool>,
    /// Since it was last trimmed, before packing.
    written: Cell<u64>,
    most_bytes: u64,
}

struct Entry {
    path: PathBuf,
    age: Duration,
    bytes: u64,
}

/// The youngest first.
fn entries_in(folder: &Path) -> Vec<Entry> {
    let entry = |own: walkdir::DirEntry| {
        let about = own.metadata().ok().filter(|about| about.is_file())?;
        let age = about.modified().ok()?.elapsed().unwrap_or_default();
        Some(Entry { path: own.into_path(), age, bytes: about.len() })
    };
    let walk = walkdir::WalkDir::new(folder).follow_root_links(false);
    let mut entries: Vec<_> = walk.into_iter().flatten().filter_map(entry).collect();
    entries.sort_by_key(|own| own.age);
    entries
}

impl Store {
    pub const FOLDER: &str = ".design-loop/cache";

    /// Whether checking out this file could put something into a store.
    pub fn may_hold(file: &str) -> bool {
        let file = format!("{}/", file.to_lowercase());
        file.ends_with(".design-loop/") || file.contains(&format!("{}/", Self::FOLDER))
    }

    /// With an `owner`, what is written serves only runs that name the same.
    pub fn open(project: &Path, owner: Option<&str>) -> Option<Self> {
        let top = project.join(Self::FOLDER);
        let shelves: Vec<_> = owner.into_iter().chain([SHARED]).map(|own| top.join(own)).collect();
        let is_linked = shelves.iter().any(|own| own.ancestors().take(3).any(Path::is_symlink));
        (!is_linked).then(|| Self {
            project: project.to_owned(),
            shelves,
            is_writable: OnceCell::new(),
            written: Cell::new(0),
            most_bytes: MOST_BYTES,
        })
    }

    /// Those that are whole.
    pub fn versions<'a>(&'a self, key: &'a str) -> impl Iterator<Item = Vec<u8>> + 'a {
        let entries = self.shelves.iter().flat_map(move |shelf| entries_in(&shelf.join(key)));
        entries.filter(|own| own.age < LIFETIME).filter_map(move |own| {
            let mut packed = GzDecoder::new(std::fs::File::open(own.path).ok()?);
            let mut bytes = Vec::new();
            // The checksum is tested at the end, which a larger one does not reach.
            let length = (&mut packed).take(LARGEST_ENTRY).read_to_end(&mut bytes).ok()?;
            let is_its_own = packed.header()?.comment() == Some(key.as_bytes());
            (is_its_own && (length as u64) < LARGEST_ENTRY).then_some(bytes)
        })
    }

    pub fn put(&self, key: &str, version: &str, bytes: &[u8]) {
        let may_write = self.is_writable.get_or_init(|| files::state_folder(&self.project).is_ok());
        let write = || {
            let mut packed = GzBuilder::new().comment(key).write(Vec::new(), Compression::fast());
            packed.write_all(bytes)?;
            files::write_atomically(&self.shelves[0].join(key).join(version), &packed.finish()?)
        };
        if *may_write && (bytes.len() as u64) < LARGEST_ENTRY {
            self.written.set(self.written.get() + 1 + bytes.len() as u64);
            let _ = write().inspect_err(|error| tracing::debug!("Not cached: {error:#}"));
        }
        if self.written.get() > self.most_bytes / 4 {
            self.trim();
        }
    }

    fn trim(&self) {
        self.written.set(0);
        let (mut total, mut versions) = (0, HashMap::<_, usize>::new());
        for Entry { path, age, bytes } in entries_in(&self.project.join(Self::FOLDER)) {
            let folder = path.parent().unwrap_or(&path);
            let younger = versions.entry(folder.to_owned()).or_default();
            if age < LIFETIME && *younger < MOST_VERSIONS && total + bytes <= self.most_bytes {
                (total, *younger) = (total + bytes, *younger + 1);
            } else {
                let _ = std::fs::remove_file(&path).and_then(|()| std::fs::remove_dir(folder));
            }
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if self.written.get() > 0 {
            self.trim();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::fs::File;
    use std::time::SystemTime;

    fn held(store: &Store, key: &str) -> Vec<Vec<u8>> {
        store.versions(key).collect()
    }

    fn age(store: &Store, entry: &str, seconds: u64) {
        let file = File::open(store.shelves[0].join(entry)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
    }

    #[test]
    fn what_one_owner_wrote_serves_nobody_else() {
        let project = tempfile::tempdir().unwrap();
        let open = |owner| Store::open(project.path(), owner).unwrap();
        open(None).put("key", "a", b"main");
        open(Some("pr-1")).put("key", "b", b"first");
        assert_eq!(held(&open(Some("pr-1")), "key"), [&b"first"[..], b"main"]);
        assert_eq!(held(&open(Some("pr-2")), "key"), [b"main"]);
        assert_eq!(held(&open(None), "key"), [b"main"]);
    }

    #[test]
    fn the_oldest_go_when_there_are_too_many_or_too_much() {
        let project = tempfile::tempdir().unwrap();
        let mut store = Store::open(project.path(), None).unwrap();
        for number in 0..10 {
            store.put("key", &number.to_string(), &[number]);
            age(&store, &format!("key/{number}"), 10 * u64::from(number));
        }
        store.put("stale", "a", b"");
        age(&store, "stale/a", LIFETIME.as_secs() + 1);
        assert!(held(&store, "stale").is_empty());
        store.trim();
        assert_eq!(held(&store, "key").concat(), [0, 1, 2, 3, 4, 5]);
        assert!(!store.shelves[0].join("stale").exists());
        store.most_bytes = 2 * entries_in(&store.shelves[0])[0].bytes;
        store.trim();
        assert_eq!(held(&store, "key").concat(), [0, 1]);
    }

    #[test]
    fn a_link_or_an_entry_in_the_wrong_place_is_not_followed() {
        let (project, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let store = Store::open(other.path(), None).unwrap();
        store.put("one", "a", b"1");
        std::fs::rename(store.shelves[0].join("one"), store.shelves[0].join("two")).unwrap();
        assert!(held(&store, "two").is_empty());
        std::os::unix::fs::symlink(other.path(), project.path().join(".design-loop")).unwrap();
        assert!(Store::open(project.path(), None).is_none());
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]

        #[test]
        fn a_damaged_entry_is_read_as_it_was_or_not_at_all(text in ".{0,200}", at: usize, flip: u8, cuts: bool) {
            let project = tempfile::tempdir().unwrap();
            let store = Store::open(project.path(), None).unwrap();
            store.put("key", "a", text.as_bytes());
            let path = store.shelves[0].join("key/a");
            let mut bytes = std::fs::read(&path).unwrap();
            let at = at % bytes.len();
            bytes[at] ^= flip;
            bytes.truncate(if cuts { at } else { usize::MAX });
            std::fs::write(path, bytes).unwrap();
            prop_assert!(held(&store, "key").iter().all(|own| own == text.as_bytes()));
        }
    }
}
