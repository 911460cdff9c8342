//! Writing files in the user's folders without losing any, or changing who owns them.

use anyhow::{Context, Result};
use std::fs;
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

/// Replaces a file in one step, keeping its mode and owner. A new file takes its folder's owner.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let parent = path.parent().filter(|p| !p.as_os_str().is_empty());
        let folder = parent.unwrap_or(Path::new("."));
        create_folder(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        let existing = fs::metadata(path);
        let mode = existing.as_ref().map_or(0o644, MetadataExt::mode);
        fs::set_permissions(draft.path(), fs::Permissions::from_mode(mode))?;
        own_like(draft.path(), if existing.is_ok() { path } else { folder });
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Finds out now, and leaving nothing behind, what [`write_atomically`] would find out at the end of a run.
pub fn check_writable(path: &Path) -> Result<()> {
    let path = std::path::absolute(path)?;
    anyhow::ensure!(!path.is_dir(), "{} is a folder", path.display());
    let nearest = path.ancestors().skip(1).find(|folder| folder.symlink_metadata().is_ok());
    let nearest = nearest.unwrap_or(Path::new("/"));
    anyhow::ensure!(nearest.is_dir(), "{} is not a folder", nearest.display());
    let refused =
        |error: std::io::Error| anyhow::anyhow!("{}: {}", nearest.display(), error.kind());
    tempfile::NamedTempFile::new_in(nearest).map(drop).map_err(refused)
}

fn create_folder(folder: &Path) -> std::io::Result<()> {
    if let (false, Some(parent)) = (folder.exists(), folder.parent()) {
        create_folder(parent)?;
        fs::create_dir_all(folder)?;
        own_like(folder, parent);
    }
    Ok(())
}

/// Gives `path` the owner of `model`, where we may.
pub fn own_like(path: &Path, model: &Path) {
    if let (true, Ok(about)) = (super::is_root(), fs::metadata(model)) {
        let _ = lchown(path, Some(about.uid()), Some(about.gid()));
    }
}

/// `.design-loop` in a project, made so that git ignores it.
pub fn state_folder(project: &Path) -> Result<PathBuf> {
    let folder = project.join(".design-loop");
    anyhow::ensure!(
        !folder.is_symlink(),
        "{} is a symbolic link; remove it, so that nothing is written elsewhere",
        folder.display()
    );
    write_atomically(&folder.join(".gitignore"), b"*\n")?;
    Ok(folder)
}

/// While it lives, root may write in another user's folder; afterwards that user owns the result.
pub struct OwnerKeeper {
    folder: PathBuf,
    since: i64,
}

impl OwnerKeeper {
    pub fn watch(folder: &Path) -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        // File times come from a coarser clock, which may lag behind.
        let since = now.map_or(0, |now| now.as_secs() as i64 - 1);
        Self { folder: folder.to_owned(), since }
    }
}

impl Drop for OwnerKeeper {
    fn drop(&mut self) {
        let foreign = fs::metadata(&self.folder).is_ok_and(|about| about.uid() != 0);
        if !(super::is_root() && foreign) {
            return;
        }
        for entry in walkdir::WalkDir::new(&self.folder).into_iter().flatten() {
            let ours = |about: fs::Metadata| about.uid() == 0 && about.ctime() >= self.since;
            if entry.metadata().is_ok_and(ours) {
                own_like(entry.path(), &self.folder);
            }
        }
    }
}

pub fn cache_folder() -> Option<PathBuf> {
    let home = || Some(PathBuf::from(super::variable("HOME")?).join(".cache"));
    let cache = super::variable("XDG_CACHE_HOME").map(PathBuf::from).or_else(home);
    Some(cache?.join("design-loop"))
}
