//! Runs the binary, and reads what it printed.

use serde_json::Value;
use std::path::Path;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

/// Without the variables of a runner that these tests may themselves be running on.
pub fn command(program: impl AsRef<std::ffi::OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars() {
        if ["GITHUB_", "RUNNER_", "INPUT_", "ACTIONS_"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
        {
            command.env_remove(name);
        }
    }
    command.current_dir(folder).env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1");
    // Loopback needs no certificates, and reading them all takes a sixth of a run.
    command.env("SSL_CERT_FILE", "/dev/null").env("SSL_CERT_DIR", folder.join("no-certificates"));
    command.env_remove("NODE_EXTRA_CA_CERTS");
    command
}

/// The variables that give back what [`command`] takes away, for the long tests that install packages.
pub fn certificates() -> [(&'static str, String); 3] {
    let bundle = "/etc/ssl/certs/ca-certificates.crt";
    [("SSL_CERT_FILE", bundle), ("NODE_EXTRA_CA_CERTS", bundle), ("SSL_CERT_DIR", "/etc/ssl/certs")]
        .map(|(name, usual)| (name, std::env::var(name).unwrap_or(usual.into())))
}

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("no JSON; stderr:\n{}", self.stderr))
    }

    /// The one error message.
    #[track_caller]
    pub fn error(self) -> String {
        let run = self.exits(2);
        assert_eq!(
            run.stderr.lines().filter(|line| line.starts_with("error: ")).count(),
            1,
            "{}",
            run.stderr
        );
        run.stderr[run.stderr.find("error: ").unwrap()..].to_owned()
    }
}

/// The limit only keeps a broken test from hanging.
#[track_caller]
pub fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}
