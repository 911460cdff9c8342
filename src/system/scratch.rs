//! Temporary folders that go away with the run, or with the next run after a `kill -9`.

use super::isolation::{is_reachable, set_mode};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

const PREFIX: &str = "design-loop-scratch-";
const LOCK: &str = "lock";
const REMOVAL_TRIES: u32 = 20;

pub struct Scratch {
    path: PathBuf,
    _lock: File,
}

impl Scratch {
    /// For this user alone.
    pub fn new() -> Result<Self> {
        Self::inside(&std::env::temp_dir(), 0o700)
    }

    /// One that another user can pass through, though not list.
    pub fn reachable() -> Result<Self> {
        let usual = std::env::temp_dir();
        Self::inside(if is_reachable(&usual) { &usual } else { Path::new("/tmp") }, 0o711)
    }

    fn inside(parent: &Path, mode: u32) -> Result<Self> {
        let create = || -> std::io::Result<Self> {
            let path = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?.keep();
            set_mode(&path, mode)?;
            // Locked before it gets its name, so that a sweep never finds it free.
            let lock = File::create(path.join("new"))?;
            lock.lock()?;
            fs::rename(path.join("new"), path.join(LOCK))?;
            let path = path.canonicalize()?;
            Ok(Self { path, _lock: lock })
        };
        create().with_context(|| {
            let parent = parent.display();
            format!(
                "cannot make a scratch folder in {parent}; set TMPDIR to a folder that is writable"
            )
        })
    }

    /// A folder inside the scratch folder, made on first use.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.path.join(name);
        fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // A child that was just killed may still be finishing a write.
        for _ in 0..REMOVAL_TRIES {
            if fs::remove_dir_all(&self.path).is_ok() || !self.path.exists() {
                return;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

/// Removes this user's scratch folders whose run has died.
pub fn sweep() {
    let user = rustix::process::geteuid().as_raw();
    let entries =
        [std::env::temp_dir(), "/tmp".into()].into_iter().flat_map(fs::read_dir).flatten();
    for entry in entries.flatten() {
        let ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|about| about.is_dir() && about.uid() == user);
        if ours && is_abandoned(&entry.path()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

fn is_abandoned(folder: &Path) -> bool {
    File::open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
}
