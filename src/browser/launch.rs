//! Finds and starts Chromium.

use super::cdp::Connection;
use super::tab::Tab;
use crate::system::process::{Confinement, Running};
use crate::system::scratch::Scratch;
use crate::system::variable;
use anyhow::{Context, Result, bail};
use command_fds::{CommandFdExt, FdMapping};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tokio::net::unix::pipe;

const START_LIMIT: Duration = Duration::from_secs(60);
/// The headless shell comes first: it starts and renders faster.
const PROGRAMS: [&str; 9] = [
    "chromium-headless-shell",
    "chrome-headless-shell",
    "google-chrome-stable",
    "google-chrome",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
];
/// On a thread of its own, an animation that we have finished can still show halfway in a screenshot.
/// Without a mouse of its own, the browser would leave out the styles for `(hover: hover)`.
const FLAGS: &str = "--headless --remote-debugging-pipe --no-first-run --no-default-browser-check \
    --disable-gpu --disable-quic --disable-dev-shm-usage --disable-background-networking \
    --disable-component-update --disable-sync --disable-extensions --disable-breakpad \
    --disable-background-timer-throttling --disable-ipc-flooding-protection \
    --disable-renderer-backgrounding \
    --disable-backgrounding-occluded-windows --hide-scrollbars --mute-audio --lang=en-US \
    --force-color-profile=srgb --password-store=basic --use-mock-keychain --disable-back-forward-cache \
    --block-new-web-contents --blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4 \
    --disable-threaded-animation --disable-features=RenderDocument,PaintHolding \
    --enable-features=NetworkServiceInProcess2";
/// A page lives for about a second, so V8 is to optimise only its very hottest code.
const V8_FLAGS: &str =
    "--js-flags=--no-maglev --invocation-count-for-turbofan=100000 --min-semi-space-size=32";

pub struct Browser {
    connection: Connection,
    /// Its product, revision and platform.
    pub version: String,
    // Dropped in this order: the process ends before its profile is removed.
    _process: Running,
    _profile: Scratch,
}

impl Browser {
    pub async fn launch(offline: bool, confinement: &Confinement) -> Result<Self> {
        let program = locate()?;
        let profile = confinement.scratch()?;
        let mut last_words = String::new();
        // The sandbox cannot start as root, nor where user namespaces are forbidden.
        let sandboxes: &[bool] = if confinement.runs_as_root() { &[false] } else { &[true, false] };
        for &sandbox in sandboxes {
            let folder = profile.folder(if sandbox { "a" } else { "b" })?;
            confinement.hand_over(&folder)?;
            let (connection, mut process) =
                start(&program, &folder, sandbox, offline, confinement)?;
            let answer = connection.send(None, "Browser.getVersion", json!({}));
            if let Ok(Ok(version)) = tokio::time::timeout(START_LIMIT, answer).await {
                tracing::debug!("started {}, sandbox: {sandbox}", version["product"]);
                let version = format!("{version} {}", std::env::consts::ARCH);
                return Ok(Self { connection, version, _process: process, _profile: profile });
            }
            last_words = process.last_words().await;
        }
        bail!(
            "the browser {} did not start; set DESIGN_LOOP_BROWSER to a working Chromium or Chrome\n{last_words}",
            program.display()
        )
    }

    /// With `only`, every request but those to that host and port fails.
    pub async fn open_tab(&self, only: Option<&str>) -> Result<Tab> {
        Tab::open(&self.connection, only).await
    }

    pub fn has_exited(&self) -> bool {
        self.connection.is_closed()
    }

    /// The first of these that is not a CSS selector.
    pub async fn invalid_selector(&self, selectors: &[&str]) -> Result<Option<String>> {
        if selectors.is_empty() {
            return Ok(None);
        }
        let is_invalid = "(text) => { try { document.querySelector(text) } catch { return true } }";
        self.ask(&format!("{}.find({is_invalid})", json!(selectors))).await
    }

    /// Evaluates in a blank page.
    pub async fn ask<T: serde::de::DeserializeOwned>(&self, expression: &str) -> Result<T> {
        let ask = async {
            let tab = Tab::open(&self.connection, None).await?;
            Ok(serde_json::from_value(tab.evaluate(None, expression).await?)?)
        };
        let answer = tokio::time::timeout(START_LIMIT, ask).await;
        answer.context("the browser started, but did not open a page")?
    }
}

pub fn locate() -> Result<PathBuf> {
    let find = crate::system::on_path;
    match variable("DESIGN_LOOP_BROWSER") {
        Some(name) => find(&name).with_context(|| {
            format!("DESIGN_LOOP_BROWSER is {name}, which does not exist; point it at Chromium or Chrome")
        }),
        None => PROGRAMS.into_iter().find_map(find).context(
            "no browser was found; install Chromium (apt-get install chromium-headless-shell) \
             or Chrome, or set DESIGN_LOOP_BROWSER to its path",
        ),
    }
}

fn start(
    program: &Path,
    folder: &Path,
    sandbox: bool,
    offline: bool,
    confinement: &Confinement,
) -> Result<(Connection, Running)> {
    let (their_input, our_output) = std::io::pipe()?;
    let (our_input, their_output) = std::io::pipe()?;
    let mut command = confinement.command(program, folder);
    command.args(FLAGS.split_whitespace()).arg(V8_FLAGS);
    command.arg(format!("--user-data-dir={}", folder.join("profile").display()));
    // Whatever it writes goes away with the scratch folder.
    for name in ["XDG_CONFIG_HOME", "XDG_CACHE_HOME"] {
        command.env(name, folder);
    }
    if !sandbox {
        command.arg("--no-sandbox");
    }
    if offline {
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    }
    let map = |parent_fd, child_fd| FdMapping { parent_fd, child_fd };
    command.fd_mappings(vec![map(their_input.into(), 3), map(their_output.into(), 4)])?;
    let process = Running::start(command)?;
    let connection = Connection::open(
        pipe::Sender::from_owned_fd(our_output.into())?,
        pipe::Receiver::from_owned_fd(our_input.into())?,
    );
    Ok((connection, process))
}
