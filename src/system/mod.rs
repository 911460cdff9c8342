//! The operating system: child processes, scratch folders, files and the terminal.

pub mod exit;
pub mod files;
pub mod isolation;
pub mod process;
pub mod progress;
pub mod scratch;
pub mod secrets;
pub mod store;

/// An environment variable, where empty counts as unset.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// A program by its name or its path.
pub fn on_path(name: &str) -> Option<std::path::PathBuf> {
    let path = variable("PATH").unwrap_or_default();
    let named = name.contains('/').then(|| name.into());
    let found = std::env::split_paths(&path).map(|folder| folder.join(name));
    named.into_iter().chain(found).find(|file: &std::path::PathBuf| file.is_file())
}
