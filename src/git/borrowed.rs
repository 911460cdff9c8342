//! Fills a checkout's submodules and LFS files, from a local clone or from the server.

use super::checkout::Unpacked;
use super::{Oid, Remote, Repo, lfs};
use crate::model::text::count;
use crate::source::{join, read_inside};
use crate::system::scratch::Scratch;
use anyhow::{Context, Result, ensure};
use git2::Repository;
use std::collections::BTreeMap;
use url::Url;

const MOST_SUBMODULES: usize = 50;

/// From a `.gitmodules` file: each submodule's address, by its path.
pub fn addresses(gitmodules: &[u8]) -> Result<BTreeMap<String, String>> {
    let scratch = Scratch::new()?;
    let file = scratch.folder("git")?.join("modules");
    // An include would read any file of the machine.
    let text = String::from_utf8_lossy(gitmodules);
    ensure!(!text.to_ascii_lowercase().contains("[include"), ".gitmodules includes other files");
    std::fs::write(&file, gitmodules)?;
    let (config, mut found) = (git2::Config::open(&file)?, BTreeMap::new());
    config.entries(Some(r"^submodule\..*\.path$"))?.for_each(|entry| {
        let url =
            || config.get_string(&format!("{}url", entry.name().ok()?.strip_suffix("path")?)).ok();
        found.extend(entry.value().ok().map(str::to_owned).zip(url()));
    })?;
    Ok(found)
}

/// As an address that the action can fetch: relative to the repository's own, and HTTP in place of SSH.
fn resolve(own: &str, written: &str) -> Result<Url> {
    let base = Url::parse(&format!("{own}/"))?;
    let by_ssh = written.trim_start_matches("ssh://").strip_prefix("git@");
    let url = match by_ssh.and_then(|rest| rest.split_once([':', '/'])) {
        Some((host, path)) if base.host_str() == Some(host) => base.join(&format!("/{path}"))?,
        Some((host, path)) => Url::parse(&format!("https://{host}/{path}"))?,
        None => base.join(written)?,
    };
    ensure!(url.scheme() == "https" || url.origin() == base.origin(), "its address is not HTTPS");
    Ok(url)
}

impl Unpacked {
    pub(super) fn complete_from(&mut self, git: &Repository) {
        while let Some((path, commit)) = self.submodules.pop() {
            let inner = git.workdir().and_then(|top| Repository::open(top.join(&path)).ok());
            if inner.is_none_or(|inner| self.write(&inner, commit, &path).is_err()) {
                self.notes.push(format!("The submodule {path} is left empty; run `git submodule update --init --recursive`."));
            }
        }
        let fills =
            self.pointers.iter().map(|pointer| pointer.fill_from(git.commondir(), &self.top));
        let missing = fills.filter(Result::is_err).count();
        if missing > 0 {
            let files = count(missing, "LFS file");
            self.notes.push(format!("This clone lacks {files}; run `git lfs pull`."));
        }
    }

    /// `trusted` limits submodules to these addresses, for a pull request from outside.
    pub async fn complete_over(
        &mut self,
        remote: &Remote,
        trusted: Option<&BTreeMap<String, String>>,
    ) {
        let pointers = std::mem::take(&mut self.pointers);
        if let Err(error) = lfs::download(&pointers, &self.top, &remote.url, &remote.token).await {
            self.notes.push(format!("Some LFS files could not be fetched: {error:#}."));
        }
        let outermost = |submodule| (submodule, String::new(), remote.url.clone());
        let mut waiting: Vec<_> = self.submodules.drain(..).map(outermost).collect();
        for _ in 0..MOST_SUBMODULES {
            let Some(((path, commit), parent, own)) = waiting.pop() else { break };
            let listed = match trusted.filter(|_| parent.is_empty()) {
                Some(trusted) => trusted.clone(),
                None => {
                    let file = read_inside(&self.top, &join(&parent, ".gitmodules"));
                    addresses(&file.unwrap_or_default()).unwrap_or_default()
                }
            };
            let written = listed.get(crate::source::within(&parent, &path).unwrap_or(&path));
            let url = written
                .context("no .gitmodules that is trusted lists it")
                .and_then(|written| resolve(&own, written));
            match self.fetch_submodule(remote, url, commit, &path).await {
                Ok(url) => waiting.extend(
                    self.submodules.drain(..).map(|inner| (inner, path.clone(), url.clone())),
                ),
                Err(error) => {
                    self.notes.push(format!("The submodule {path} is left empty: {error:#}."))
                }
            }
        }
    }

    async fn fetch_submodule(
        &mut self,
        remote: &Remote,
        url: Result<Url>,
        commit: Oid,
        path: &str,
    ) -> Result<String> {
        let (url, scratch) = (url?, Scratch::new()?);
        let repo = Repo::bare(&scratch.folder("git")?, "")?;
        let is_same_server = Url::parse(&remote.url)?.origin() == url.origin();
        let inner =
            Remote::new(&repo, url.as_str(), if is_same_server { &remote.token } else { "" });
        if inner.fetch(&[format!("+{commit}:refs/wanted")], 1).await.is_err() {
            inner.fetch(&["+refs/heads/*:refs/heads/*".into()], Remote::WHOLE).await?;
        }
        self.write(&repo.git, commit, path)?;
        Ok(url.into())
    }
}
