//! Child processes: an allow-listed environment, a deadline, and no survivors.

use super::isolation::UNPRIVILEGED;
use super::scratch::Scratch;
use crate::model::text::{pattern, shorten};
use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process_group};
use std::ffi::OsStr;
use std::path::Path;
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::{Child, Command};
use tokio::task::JoinHandle;

const TAIL_BYTES: usize = 32_000;
const LONGEST_LINE: usize = 400;
const TAIL_LINES: usize = 20;
const LARGEST_OUTPUT: usize = 64 << 20;

/// What a toolchain needs in order to find itself, its certificates and its registries.
const PASSED: &str = "PATH HOME USER LOGNAME SHELL TZ LANG LANGUAGE CI \
    HTTP_PROXY HTTPS_PROXY NO_PROXY ALL_PROXY SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS \
    CURL_CA_BUNDLE REQUESTS_CA_BUNDLE GIT_SSL_CAINFO PIP_CERT PIP_INDEX_URL NPM_CONFIG_REGISTRY \
    NPM_CONFIG_CAFILE YARN_REGISTRY YARN_NPM_REGISTRY_SERVER BUN_CONFIG_REGISTRY GOPROXY COREPACK_NPM_REGISTRY COREPACK_HOME \
    NVM_DIR VOLTA_HOME PNPM_HOME ASDF_DIR ASDF_DATA_DIR PYENV_ROOT VIRTUAL_ENV GEM_HOME GEM_PATH \
    JAVA_HOME CARGO_HOME RUSTUP_HOME LD_LIBRARY_PATH FONTCONFIG_FILE FONTCONFIG_PATH";

/// Holds our end of stdin open in a watcher, which kills the group when we die by any means.
const WATCHED: &str = r#"exec 9<&0 </dev/null
(read -r _ <&9; kill -s KILL 0) >/dev/null 2>&1 3<&- 4<&- &
exec "$@" 9<&-"#;

/// What children may see.
#[derive(Clone, Debug, Default)]
pub struct Confinement {
    /// Names of further variables to pass on.
    passed: Vec<String>,
    /// Run as another user.
    demoted: bool,
    /// Folders that come before those of our own PATH, the first first.
    programs: Vec<std::path::PathBuf>,
}

impl Confinement {
    /// For a pull request's code. Only root can become another user.
    pub fn unprivileged() -> Self {
        Self { demoted: super::is_root(), ..Self::default() }
    }

    pub fn is_another_user(&self) -> bool {
        self.demoted
    }

    pub fn runs_as_root(&self) -> bool {
        super::is_root() && !self.demoted
    }

    /// A scratch folder that children can reach. What they may write in must be handed over.
    pub fn scratch(&self) -> Result<Scratch> {
        if self.demoted { Scratch::reachable() } else { Scratch::new() }
    }

    pub fn hand_over(&self, folder: &Path) -> Result<()> {
        for entry in walkdir::WalkDir::new(folder).into_iter().filter(|_| self.demoted) {
            std::os::unix::fs::lchown(entry?.path(), Some(UNPRIVILEGED), Some(UNPRIVILEGED))
                .context("cannot hand a folder to the user `nobody`; run the job as a user other than root")?;
        }
        Ok(())
    }

    pub fn passing(&self, names: &[String]) -> Self {
        let mut wider = self.clone();
        wider.passed.extend_from_slice(names);
        wider
    }

    pub fn with_programs(mut self, folder: std::path::PathBuf) -> Self {
        self.programs.insert(0, folder);
        self
    }

    /// A command for [`Running::start`]. `home` has been handed over, and serves another user as theirs.
    pub fn command(&self, program: impl AsRef<OsStr>, home: &Path) -> Command {
        let allowed = |name: &str| {
            let upper = name.to_ascii_uppercase();
            PASSED.split_whitespace().any(|passed| passed == upper)
                || name.starts_with("LC_")
                || self.passed.iter().any(|passed| passed == name)
        };
        let visible = std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(allowed));
        let mut command = Command::new("/bin/sh");
        command.args(["-c", WATCHED, "sh"]).arg(program);
        command.env_clear().envs(visible).process_group(0).current_dir(home).env("TMPDIR", home);
        let usual = std::env::var_os("PATH").unwrap_or_default();
        let folders = self.programs.iter().cloned().chain(std::env::split_paths(&usual));
        let path = std::env::join_paths(folders).ok().filter(|_| !self.programs.is_empty());
        command.envs(path.map(|path| ("PATH", path)));
        if self.demoted {
            // The standard library also drops the supplementary groups, Docker's among them.
            command.uid(UNPRIVILEGED).gid(UNPRIVILEGED);
            command.env("HOME", home).env("USER", "nobody").env("LOGNAME", "nobody");
        }
        command
    }

    /// Runs a line through the shell. The inner `Err` says how it failed, with its last output.
    pub async fn shell(
        &self,
        line: &str,
        folder: &Path,
        home: &Path,
        limit: Duration,
    ) -> Result<Result<(), String>> {
        let mut command = self.command("/bin/sh", home);
        command.args(["-c", line]).current_dir(folder);
        Ok(Running::start(command)?.finish(line, limit).await?.failure.map_or(Ok(()), Err))
    }

    /// As [`Self::shell`], keeping all that it prints to stdout.
    pub async fn ask(&self, question: &Question<'_>) -> Result<Printed> {
        let mut command = self.command("/bin/sh", question.home);
        command.args(["-c", r#"exec /bin/sh -c "$1" <"$2""#, "sh", question.line]);
        command.arg(question.input.unwrap_or(Path::new("/dev/null"))).current_dir(question.folder);
        // Python would take a file that is edited twice in one second for unchanged.
        command.env("PYTHONDONTWRITEBYTECODE", "1").envs(question.variables.iter().cloned());
        Running::spawn(command, true)?.finish(question.line, question.limit).await
    }
}

pub struct Question<'a> {
    pub line: &'a str,
    pub folder: &'a Path,
    pub home: &'a Path,
    pub limit: Duration,
    /// A file for its stdin.
    pub input: Option<&'a Path>,
    pub variables: &'a [(&'a str, String)],
}

pub struct Printed {
    pub stdout: Vec<u8>,
    /// How it failed, with its last output.
    pub failure: Option<String>,
    /// It came to an end by itself, and all of its output was read.
    pub is_whole: bool,
}

/// A process group, killed when this is dropped.
pub struct Running {
    child: Child,
    group: Option<Pid>,
    _lifeline: Option<tokio::process::ChildStdin>,
    tail: Arc<Mutex<Vec<u8>>>,
    stdout: Arc<Mutex<Vec<u8>>>,
    readers: Vec<JoinHandle<()>>,
}

impl Running {
    pub fn start(command: Command) -> Result<Self> {
        Self::spawn(command, false)
    }

    async fn finish(mut self, line: &str, limit: Duration) -> Result<Printed> {
        let waited = tokio::select! {
            waited = tokio::time::timeout(limit, self.child.wait()) => waited,
            never = show_last_line(&self.tail) => never,
        };
        let status = waited.ok().transpose().context("cannot wait for a child process")?;
        let tail = self.last_words().await;
        let stdout = std::mem::take(&mut *self.stdout.lock().expect("no reader panics"));
        let fits = stdout.len() <= LARGEST_OUTPUT;
        let ending = match status {
            None => Some(format!("did not finish within {} s", limit.as_secs())),
            _ if !fits => Some(format!("printed more than {} MB", LARGEST_OUTPUT >> 20)),
            Some(status) => (!status.success()).then(|| format!("failed ({status})")),
        };
        let failure = ending.map(|ending| format!("`{line}` {ending}.\n{tail}").trim().to_owned());
        let is_whole = fits && status.is_some_and(|status| status.code().is_some());
        Ok(Printed { stdout, failure, is_whole })
    }

    fn spawn(mut command: Command, keeps_stdout: bool) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().context("cannot start a child process")?;
        let (tail, stdout): (_, Arc<Mutex<Vec<u8>>>) = Default::default();
        let whole = keeps_stdout.then(|| stdout.clone());
        let out = child.stdout.take().map(|pipe| keep_tail(pipe, &tail, whole));
        let err = child.stderr.take().map(|pipe| keep_tail(pipe, &tail, None));
        Ok(Self {
            group: child.id().and_then(|id| Pid::from_raw(id as i32)),
            _lifeline: child.stdin.take(),
            readers: out.into_iter().chain(err).collect(),
            child,
            tail,
            stdout,
        })
    }

    pub fn has_exited(&mut self) -> bool {
        self.child.try_wait().is_ok_and(|status| status.is_some())
    }

    /// Ends the group and returns the last lines that it printed.
    pub async fn last_words(&mut self) -> String {
        self.kill();
        for reader in self.readers.drain(..) {
            let _ = tokio::time::timeout(Duration::from_secs(1), reader).await;
        }
        let tail = self.tail.lock().expect("no reader panics");
        let text = super::secrets::mask(&without_colors(&String::from_utf8_lossy(&tail)));
        // A line that was cut may begin with the end of a secret, which no mask would know.
        let whole = text.lines().skip(usize::from(tail.len() == TAIL_BYTES));
        // A stack trace would push out the message that it follows.
        let is_frame = |line: &str| {
            line.starts_with([' ', '\t'])
                && ["at ", "from "].iter().any(|word| line.trim_start().starts_with(word))
        };
        let telling = whole.filter(|line| !line.trim().is_empty() && !is_frame(line));
        let lines: Vec<_> = telling.map(|line| shorten(line, LONGEST_LINE)).collect();
        lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")
    }

    fn kill(&mut self) {
        if let Some(group) = self.group.take() {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Keeps the progress up with what a long command prints.
async fn show_last_line<Never>(tail: &Mutex<Vec<u8>>) -> Never {
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        let text = String::from_utf8_lossy(&tail.lock().expect("no reader panics")).into_owned();
        // Only a whole line can be masked.
        let whole = text.split_inclusive('\n').skip(usize::from(text.len() >= TAIL_BYTES));
        let printed = whole.filter(|line| line.ends_with('\n') && !line.trim().is_empty());
        if let Some(line) = printed.last() {
            super::progress::detail(without_colors(line));
        }
    }
}

fn without_colors(text: &str) -> String {
    pattern(r"\x1b\[[0-9;?]*[A-Za-z]").replace_all(text, "").into_owned()
}

fn keep_tail(
    mut pipe: impl AsyncRead + Send + Unpin + 'static,
    tail: &Arc<Mutex<Vec<u8>>>,
    whole: Option<Arc<Mutex<Vec<u8>>>>,
) -> JoinHandle<()> {
    let tail = Arc::clone(tail);
    tokio::spawn(async move {
        let mut chunk = [0; 8192];
        while let Ok(read @ 1..) = pipe.read(&mut chunk).await {
            if let Some(whole) = &whole
                && let Ok(mut whole) = whole.lock()
                && whole.len() <= LARGEST_OUTPUT
            {
                whole.extend_from_slice(&chunk[..read]);
            }
            let mut tail = tail.lock().expect("no reader panics");
            tail.extend_from_slice(&chunk[..read]);
            let excess = tail.len().saturating_sub(TAIL_BYTES);
            tail.drain(..excess);
        }
    })
}
