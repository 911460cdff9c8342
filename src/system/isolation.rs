//! Keeps a pull request's code away from our token and the runner's files.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

/// `nobody`, which exists in every image and is mapped in most user namespaces.
pub const UNPRIVILEGED: u32 = 65534;
const OTHERS: u32 = 0o007;

/// Stops processes of our own user from reading our environment and memory through `/proc`.
pub fn hide_environment() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable);
}

/// Whether another user can get as far as this folder.
pub fn is_reachable(folder: &Path) -> bool {
    let is_open = |step: &Path| fs::metadata(step).is_ok_and(|about| about.mode() & 0o001 != 0);
    folder.canonicalize().is_ok_and(|real| real.ancestors().all(is_open))
}

/// Takes other users' access to some paths away for as long as it lives. Only root has a use for it.
pub struct Shield(Vec<(PathBuf, u32)>);

impl Shield {
    pub fn raise(paths: &[PathBuf]) -> Self {
        let mut closed = Vec::new();
        for path in paths.iter().filter(|_| super::is_root()).flat_map(|path| path.canonicalize()) {
            let Ok(about) = fs::metadata(&path) else { continue };
            // Never /tmp or /dev/null, which others need.
            let is_shared = Path::new("/tmp").starts_with(&path) || path.starts_with("/dev");
            if about.mode() & OTHERS == 0 || is_shared {
                continue;
            }
            match set_mode(&path, about.mode() & !OTHERS) {
                Ok(()) => closed.push((path, about.mode())),
                Err(error) => tracing::warn!(
                    "{} stays open to the pull request's code: {error}",
                    path.display()
                ),
            }
        }
        Self(closed)
    }
}

impl Drop for Shield {
    fn drop(&mut self) {
        for (path, mode) in &self.0 {
            let _ = set_mode(path, *mode);
        }
    }
}

pub fn set_mode(path: &Path, mode: u32) -> std::io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(mode))
}
