//! The fake's git repository, served by git's own `http-backend`.

use super::REPOSITORY;
use crate::support::{command, git};
use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;

#[derive(Clone)]
pub struct Repository {
    root: PathBuf,
}

impl Repository {
    pub fn create(root: PathBuf) -> Self {
        let repository = Self { root };
        std::fs::create_dir_all(repository.path()).unwrap();
        repository.git("init -q --bare -b main");
        repository.git("config http.receivepack true");
        repository.git("config uploadpack.allowReachableSHA1InWant true");
        repository
    }

    pub fn path(&self) -> PathBuf {
        self.root.join(format!("{REPOSITORY}.git"))
    }

    #[track_caller]
    pub fn git(&self, line: &str) -> String {
        git(&self.path(), &line.split(' ').collect::<Vec<_>>())
    }

    /// Whether one hunk of the pull request's diff, at `head`, holds these lines.
    pub fn shows(&self, head: &str, path: &str, first: u64, last: u64) -> bool {
        let diff = self.git(&format!("diff -M main...{head}"));
        let mut in_file = false;
        diff.lines().any(|line| {
            if let Some(name) = line.strip_prefix("+++ ") {
                in_file = name.trim_end() == format!("b/{path}");
            }
            let range = line.strip_prefix("@@ -").and_then(|rest| rest.split(' ').nth(1));
            range.filter(|_| in_file).is_some_and(|range| {
                let (start, length) = range[1..].split_once(',').unwrap_or((&range[1..], "1"));
                let (start, length): (u64, u64) = (start.parse().unwrap(), length.parse().unwrap());
                start <= first && first <= last && last < start + length
            })
        })
    }

    /// Commits as GitHub's own committer.
    pub fn commit_as_github(
        &self,
        branch: &str,
        message: &str,
        files: &[(String, Vec<u8>)],
    ) -> String {
        let work = tempfile::tempdir().unwrap();
        let run = |arguments: &[&str]| git(work.path(), arguments);
        run(&["clone", "-q", "-b", branch, self.path().to_str().unwrap(), "."]);
        for (path, bytes) in files {
            let path = work.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        run(&["add", "-A"]);
        run(&[
            "-c",
            "user.name=GitHub",
            "-c",
            "user.email=noreply@github.com",
            "commit",
            "-q",
            "-m",
            message,
        ]);
        run(&["push", "-q", "origin", branch]);
        run(&["rev-parse", "HEAD"])
    }

    /// Answers one request of the smart HTTP protocol: the content type, and the body.
    pub fn serve(
        &self,
        method: &str,
        path: &str,
        query: &str,
        kind: &str,
        body: Vec<u8>,
    ) -> (String, Vec<u8>) {
        let mut backend = command("git", &self.root);
        backend
            .arg("http-backend")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        backend.env("GIT_PROJECT_ROOT", &self.root).env("GIT_HTTP_EXPORT_ALL", "1");
        backend.env("REQUEST_METHOD", method).env("PATH_INFO", path).env("QUERY_STRING", query);
        let mut backend = backend.env("CONTENT_TYPE", kind).spawn().unwrap();
        let mut input = backend.stdin.take().unwrap();
        std::thread::spawn(move || input.write_all(&body));
        let output = backend.wait_with_output().unwrap().stdout;
        let split = output.windows(4).position(|window| window == b"\r\n\r\n").unwrap();
        let headers = String::from_utf8_lossy(&output[..split]);
        let kind = headers.lines().find_map(|line| line.strip_prefix("Content-Type: "));
        (kind.unwrap_or("text/plain").to_owned(), output[split + 4..].to_vec())
    }
}
