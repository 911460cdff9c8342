//! Fetches and guarded pushes over HTTP.

use super::{Oid, Repo};
use crate::model::text::{one_line, shorten};
use anyhow::{Result, anyhow};
use git2::{
    AutotagOption, Cred, Direction, FetchOptions, ProxyOptions, PushOptions, RemoteCallbacks,
    Repository,
};
use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::time::Duration;

const TRANSFER_LIMIT: Duration = Duration::from_secs(900);
const LONGEST_REFUSAL: usize = 600;

#[derive(Clone)]
pub struct Remote {
    pub(super) url: String,
    pub(super) token: String,
    folder: PathBuf,
}

impl Remote {
    /// The depth that fetches all of the history.
    pub const WHOLE: i32 = i32::MAX;

    pub fn new(repo: &Repo, url: &str, token: &str) -> Self {
        Self { url: url.to_owned(), token: token.to_owned(), folder: repo.git.path().to_owned() }
    }

    pub async fn fetch(&self, refspecs: &[String], depth: i32) -> Result<()> {
        let refspecs = refspecs.to_vec();
        self.transfer(move |remote, git| {
            let mut options = FetchOptions::new();
            options.remote_callbacks(remote.callbacks()).proxy_options(proxy());
            options.download_tags(AutotagOption::None).update_fetchhead(false);
            // libgit2 cannot fetch shallowly from a path.
            if remote.url.starts_with("http") && (depth != Self::WHOLE || git.is_shallow()) {
                options.depth(depth);
            }
            git.remote_anonymous(&remote.url)?.fetch(&refspecs, Some(&mut options), None)
        })
        .await
    }

    pub async fn branches(&self) -> Result<Vec<String>> {
        self.transfer(|remote, git| {
            let mut server = git.remote_anonymous(&remote.url)?;
            let connection =
                server.connect_auth(Direction::Fetch, Some(remote.callbacks()), Some(proxy()))?;
            let heads = connection.list()?.iter();
            let names = heads.filter_map(|head| head.name().strip_prefix("refs/heads/"));
            Ok(names.map(str::to_owned).collect())
        })
        .await
    }

    /// Asks without writing anything.
    pub async fn takes_pushes(&self) -> bool {
        let asked = self.transfer(|remote, git| {
            let mut server = git.remote_anonymous(&remote.url)?;
            server.connect_auth(Direction::Push, Some(remote.callbacks()), Some(proxy())).map(drop)
        });
        asked.await.is_ok()
    }

    /// Sets a branch to `tip`, or deletes it, only if it still holds `expected`.
    pub async fn push(
        &self,
        branch: &str,
        tip: Option<Oid>,
        expected: Option<Oid>,
        force: bool,
    ) -> Result<()> {
        let source = tip.map(|tip| tip.to_string()).unwrap_or_default();
        let refspec = format!("{}{source}:refs/heads/{branch}", if force { "+" } else { "" });
        self.transfer(move |remote, git| {
            let (refusal, said) = (RefCell::new(None), RefCell::new(Vec::new()));
            let mut callbacks = remote.callbacks();
            callbacks.push_negotiation(|updates| {
                let holds = |update: &git2::PushUpdate| {
                    let now = Some(update.src()).filter(|id| !id.is_zero());
                    now == expected || now == tip
                };
                match updates.iter().all(holds) {
                    true => Ok(()),
                    false => Err(git2::Error::from_str("the branch moved during the run")),
                }
            });
            // A rejection arrives here alone; the push itself reports success.
            callbacks.push_update_reference(|_, status| {
                *refusal.borrow_mut() = status.map(str::to_owned);
                Ok(())
            });
            // Which rule refused it is told on the side.
            callbacks.sideband_progress(|bytes| {
                said.borrow_mut().extend_from_slice(bytes);
                true
            });
            let mut options = PushOptions::new();
            options.remote_callbacks(callbacks).proxy_options(proxy());
            git.remote_anonymous(&remote.url)?.push(&[&refspec], Some(&mut options))?;
            let Some(status) = refusal.take() else { return Ok(()) };
            let said = String::from_utf8_lossy(&said.take()).into_owned();
            let is_news = |line: &&str| !line.contains('\r') && !line.contains("Resolving deltas");
            let why = said.lines().filter(is_news).fold(status, |all, line| all + " " + line);
            Err(git2::Error::from_str(&shorten(&one_line(&why), LONGEST_REFUSAL)))
        })
        .await
    }

    /// On another thread, so that a signal or the time limit can end the wait.
    async fn transfer<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self, &Repository) -> Result<T, git2::Error> + Send + 'static,
    ) -> Result<T> {
        let remote = self.clone();
        let task = tokio::task::spawn_blocking(move || {
            work(&remote, &Repository::open_bare(&remote.folder)?)
        });
        let late = |_| anyhow!("it took more than {} minutes", TRANSFER_LIMIT.as_secs() / 60);
        let result = tokio::time::timeout(TRANSFER_LIMIT, task).await.map_err(late)??;
        result.map_err(|error| anyhow!("{}", error.message()))
    }

    fn callbacks(&self) -> RemoteCallbacks<'_> {
        let asked = Cell::new(false);
        let mut callbacks = RemoteCallbacks::new();
        callbacks.credentials(move |_, _, _| match asked.replace(true) {
            false => Cred::userpass_plaintext("x-access-token", &self.token),
            true => Err(git2::Error::from_str("the server refused the token")),
        });
        callbacks
    }
}

fn proxy() -> ProxyOptions<'static> {
    let mut options = ProxyOptions::new();
    options.auto();
    options
}
