//! A throwaway copy of the repository, in which the project's own commands run.

use super::folder::Folder;
use super::tools::Packages;
use super::{Installs, packages, theme};
use crate::config::{Pipeline, Site};
use crate::model::Rgba;
use crate::source::{Templates, Tree, join, read_inside};
use crate::system::files::write_atomically;
use crate::system::process::{Confinement, Printed, Question, Running};
use crate::system::scratch::Scratch;
use crate::system::{progress, secrets, variable};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use tokio::time::{Duration, Instant, sleep};
use url::Url;

const LARGEST_ARCHIVE: u64 = 64 << 20;
const POLL: Duration = Duration::from_millis(50);

pub struct BuildFolder {
    top: PathBuf,
    project: PathBuf,
    home: PathBuf,
    site: Site,
    confinement: Confinement,
    /// The files in which the copy may differ from the origin.
    touched: BTreeSet<String>,
    installed: bool,
    _scratch: Scratch,
}

impl BuildFolder {
    pub fn new(tree: &Tree, site: &Site, confinement: Confinement) -> Result<Self> {
        let scratch = confinement.scratch()?;
        let top = scratch.folder("work")?;
        tree.copy_to(&top)?;
        if site.is_built() {
            crate::git::make_placeholder(&top)?;
        }
        let (project, home) =
            (scratch.folder(&join("work", tree.prefix()))?, scratch.folder("home")?);
        confinement.hand_over(&top)?;
        confinement.hand_over(&home)?;
        // A store's name is on every one of its pages.
        for name in site.env.iter().filter(|name| *name != "SHOPIFY_FLAG_STORE") {
            secrets::remember(&variable(name).unwrap_or_default());
        }
        Ok(Self {
            project,
            home,
            top,
            site: site.clone(),
            confinement,
            touched: tree.edited().keys().cloned().collect(),
            installed: false,
            _scratch: scratch,
        })
    }

    pub fn top(&self) -> &Path {
        &self.top
    }

    /// Once. The inner `Err` is the command's own failure.
    pub async fn install(
        &mut self,
        tree: &Tree,
        installs: &Installs,
    ) -> Result<Result<(), String>> {
        if std::mem::replace(&mut self.installed, true) {
            return Ok(Ok(()));
        }
        let Some(install) = &self.site.install else {
            // What the user has installed serves, as it does for their own builds.
            return match packages::copy_command(tree, tree.top_with_ignored(), &self.top, false) {
                Some(copy) => self.run(&copy).await,
                None => Ok(Ok(())),
            };
        };
        let key = packages::key(install, tree);
        let installs = || installs.0.lock().expect("no holder panics");
        let earlier = key.as_ref().and_then(|key| installs().get(key).cloned());
        if let Some(top) = earlier
            && let Some(copy) = packages::copy_command(tree, &top, &self.top, true)
            && self.run(&copy).await?.is_ok()
        {
            return Ok(Ok(()));
        }
        let _step = progress::step(format!("Installing with `{install}`"));
        let result = self.run(install).await?;
        installs().extend(key.filter(|_| result.is_ok()).map(|key| (key, self.top.clone())));
        Ok(result)
    }

    /// Makes the copy hold `tree`, with these of its files stamped.
    pub fn hold(&mut self, tree: &Tree, templates: &Templates) -> Result<()> {
        self.touched.extend(tree.edited().keys().chain(templates.stamped.keys()).cloned());
        for file in &self.touched {
            let bytes = templates.stamped.get(file).cloned().or_else(|| tree.read(file));
            self.put(file, bytes.as_deref())
                .with_context(|| format!("cannot write {file} in the scratch folder"))?;
        }
        Ok(())
    }

    /// The inner `Err` is the build's own failure.
    pub async fn build(
        &mut self,
        tree: &Tree,
        templates: &Templates,
    ) -> Result<Result<(), String>> {
        self.hold(tree, templates)?;
        let Some(build) = &self.site.build else { return Ok(Ok(())) };
        self.clear_output(tree);
        let _step = progress::step(format!("Building with `{build}`"));
        self.run(build).await
    }

    /// What the build has written. `None` where that is too much, or holds a link.
    pub fn pack(&self) -> Option<Vec<u8>> {
        let (mut archive, mut total) = (tar::Builder::new(Vec::new()), 0);
        for folder in [&self.site.root].into_iter().chain(&self.site.storybook) {
            let folder = Some(self.project.join(folder)).filter(|own| self.holds(own))?;
            for entry in walkdir::WalkDir::new(folder).follow_root_links(false) {
                let (about, path) =
                    entry.and_then(|own| Ok((own.metadata()?, own.into_path()))).ok()?;
                total += about.len();
                (total <= LARGEST_ARCHIVE && (about.is_dir() || about.is_file())).then_some(())?;
                let name = path.strip_prefix(&self.top).ok()?;
                if about.is_file() {
                    let (bytes, mut header) =
                        (read_inside(&self.top, name.to_str()?)?, tar::Header::new_gnu());
                    header.set_size(bytes.len() as u64);
                    header.set_mode(0o644);
                    archive.append_data(&mut header, name, &*bytes).ok()?;
                }
            }
        }
        archive.into_inner().ok()
    }

    /// Returns the top of a copy that holds only the output.
    pub fn unpack(archive: &[u8]) -> Result<(Scratch, PathBuf)> {
        let scratch = Scratch::new()?;
        let top = scratch.folder("work")?;
        tar::Archive::new(archive).unpack(&top)?;
        Ok((scratch, top))
    }

    /// Empty for a project without Tailwind.
    pub async fn theme(
        &self,
        tree: &Tree,
        templates: &Templates,
    ) -> Result<BTreeMap<String, Rgba>> {
        let folder = Folder::of(tree);
        if !folder.depends_on("tailwindcss") {
            return Ok(BTreeMap::new());
        }
        write_atomically(&self.home.join("colors.cjs"), theme::SCRIPT.as_bytes())?;
        let node = Packages::of(&folder).node();
        let line = format!(r#"{node} "$TMPDIR/colors.cjs" "$TMPDIR/colors.json""#);
        if let Err(failure) = self.run(&line).await? {
            tracing::warn!(
                "Tailwind's theme could not be read, so only classes in use are chosen from: {failure}"
            );
        }
        Ok(theme::colors(&read_inside(&self.home, "colors.json").unwrap_or_default(), templates))
    }

    /// Starts the project's own server, and waits until it listens at `target`, or else on a free port.
    pub async fn serve(
        &self,
        line: &str,
        target: Option<Url>,
        limit: Duration,
    ) -> Result<Result<(Running, Url), String>> {
        let free = || {
            let port = std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
            anyhow::Ok(Url::parse(&format!("http://localhost:{port}"))?)
        };
        let url = target.map_or_else(free, Ok)?;
        let listens = async || {
            let addresses = url.socket_addrs(|| None).unwrap_or_default();
            tokio::net::TcpStream::connect(&addresses[..]).await.is_ok()
        };
        // The last run's server may take a moment to die; any other would show a stale site.
        let deadline = Instant::now() + Duration::from_secs(2);
        while listens().await {
            if Instant::now() > deadline {
                return Ok(Err(format!(
                    "something else already listens at {url}; stop it, or leave out `site.serve`"
                )));
            }
            sleep(POLL).await;
        }
        let mut command = self.confinement.command("/bin/sh", &self.home);
        let port = url.port_or_known_default().unwrap_or(80).to_string();
        command.args(["-c", line]).current_dir(&self.project).env("PORT", port);
        let (mut running, deadline) = (Running::start(command)?, Instant::now() + limit);
        while !listens().await {
            let ending = match running.has_exited() {
                true => "exited before it listened".to_owned(),
                false if Instant::now() > deadline => {
                    format!("did not listen within {} s", limit.as_secs())
                }
                false => {
                    sleep(POLL).await;
                    continue;
                }
            };
            let tail = running.last_words().await;
            return Ok(Err(format!(
                "`{line}` {ending}; it must serve on $PORT, or at `eval_target`.\n{tail}"
            )));
        }
        Ok(Ok((running, url)))
    }

    pub async fn run(&self, line: &str) -> Result<Result<(), String>> {
        let limit = Duration::from_secs(self.site.build_timeout_seconds);
        self.confinement.shell(line, &self.project, &self.home, limit).await
    }

    /// Runs a checker or an evaluator.
    pub async fn ask(
        &self,
        line: &str,
        variables: &[(&str, String)],
        limit: Duration,
    ) -> Result<Printed> {
        let (folder, home) = (&self.project, &self.home);
        self.confinement.ask(&Question { line, folder, home, limit, input: None, variables }).await
    }

    /// The outputs are removed first, so that only what the command writes can pass for fresh.
    pub async fn run_pipeline(&self, pipeline: &Pipeline) -> Result<Result<(), String>> {
        let outputs = || pipeline.outputs.iter().map(|output| (output, self.project.join(output)));
        for (_, path) in outputs().filter(|(_, path)| self.holds(path)) {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
        let (line, limit) =
            (&pipeline.command, Duration::from_secs(self.site.build_timeout_seconds));
        let printed = self.ask(line, &[], limit).await?;
        let stale = outputs().find(|(_, path)| !path.metadata().is_ok_and(|about| about.len() > 0));
        let stale = stale.map(|(output, _)| {
            format!("`{line}` exited with 0, but {output} is stale: it was not rebuilt")
        });
        Ok(printed.failure.or(stale).map_or(Ok(()), Err))
    }

    pub fn project(&self) -> &Path {
        &self.project
    }

    /// So that a build which writes nothing cannot pass off the last one's output as its own.
    /// A root with tracked files stays: the build may only add to them.
    fn clear_output(&self, tree: &Tree) {
        let root = &self.site.root;
        let tracked = || tree.files().any(|f| crate::source::within(root, f).is_some());
        let folder = self.project.join(root);
        if !root.is_empty() && !tracked() && self.holds(&folder) {
            let _ = fs::remove_dir_all(folder);
        }
    }

    /// False where a build has replaced a folder on the way with a link to somewhere else.
    fn holds(&self, path: &Path) -> bool {
        let existing = path.ancestors().find_map(|step| step.canonicalize().ok());
        existing.is_some_and(|real| real.starts_with(&self.top))
    }

    fn put(&self, file: &str, bytes: Option<&[u8]>) -> Result<()> {
        let path = self.project.join(file);
        let is_inside = !path.is_symlink() && self.holds(&path);
        anyhow::ensure!(is_inside, "the build replaced it with a link");
        match bytes {
            // A watcher or a cache would take a rewritten file for a changed one.
            Some(bytes) if path.is_file() && fs::read(&path).is_ok_and(|now| now == bytes) => {
                Ok(())
            }
            Some(bytes) => write_atomically(&path, bytes),
            None if path.exists() => Ok(fs::remove_file(path)?),
            None => Ok(()),
        }
    }
}
