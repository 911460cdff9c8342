//! The real Lighthouse, from npm, pointed at our Chromium.

use super::Metrics;
use super::metrics::LIGHTHOUSE;
use crate::engine::Engine;
use crate::system::process::{Confinement, Question};
use crate::system::{files, on_path, progress, variable};
use anyhow::{Context, Result, anyhow};
use serde_json::Value;
use std::path::PathBuf;
use std::time::Duration;

const VERSION: &str = "12.8.2";
const INSTALL_LIMIT: Duration = Duration::from_secs(600);
const CATEGORIES: [&str; 4] = ["performance", "accessibility", "best-practices", "seo"];

/// The one that is named or on `PATH`; else ours in the cache, which is installed once.
async fn program() -> Result<PathBuf> {
    let named = variable("DESIGN_LOOP_LIGHTHOUSE").map(PathBuf::from);
    if let Some(found) = named.or(on_path("lighthouse")) {
        return Ok(found);
    }
    let cache = files::cache_folder().context("there is no cache folder; set HOME")?;
    let folder = cache.join(format!("lighthouse-{VERSION}"));
    // npm makes the link last, so it shows a whole installation.
    let program = folder.join("node_modules/.bin/lighthouse");
    if !program.exists() {
        progress::stage(format!("Installing Lighthouse {VERSION} with npm, once"));
        std::fs::create_dir_all(&folder)?;
        let line = format!(
            "npm install --prefix . --ignore-scripts --loglevel=error lighthouse@{VERSION}"
        );
        let installed =
            Confinement::default().shell(&line, &folder, &folder, INSTALL_LIMIT).await?;
        let advice = "Lighthouse is needed; install it with `npm install -g lighthouse@12`";
        installed.map_err(|failure| anyhow!("{advice}. {failure}"))?;
    }
    Ok(program)
}

/// On one page of the tree that was measured last. The inner `Err` says how it failed.
pub async fn run(engine: &Engine<'_>, page: &str) -> Result<Result<Metrics, String>> {
    let (services, program) = (engine.services(), program().await?);
    let scratch = services.confinement.scratch()?;
    let home = scratch.folder("home")?;
    services.confinement.hand_over(&home)?;
    // Lighthouse would start it in a process group of its own, where it could outlive a time-out.
    let line = r#""$BROWSER" --headless --no-sandbox --disable-gpu --disable-dev-shm-usage --remote-debugging-port=0 \
        --user-data-dir=profile --host-resolver-rules="$RULES" about:blank >/dev/null 2>&1 &
        until [ -s profile/DevToolsActivePort ]; do sleep 0.1; done
        "$LIGHTHOUSE" "$URL" --port="$(head -n 1 profile/DevToolsActivePort)" --output=json --quiet --no-enable-error-reporting \
        --disable-full-page-screenshot --only-categories=performance,accessibility,best-practices,seo"#;
    let variables = &[
        ("BROWSER", crate::browser::locate()?.display().to_string()),
        ("LIGHTHOUSE", program.display().to_string()),
        ("URL", engine.address(page)?.to_string()),
        ("RULES", if services.offline { "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1" } else { "" }.into()),
    ];
    progress::detail(format!("Lighthouse on {page}"));
    let limit = engine.config().page_timeout();
    let question = Question { line, folder: &home, home: &home, limit, input: None, variables };
    let printed = services.confinement.ask(&question).await?;
    let failure = printed.failure.map(|failure| failure.replace(line, "lighthouse"));
    Ok(failure.map_or_else(|| read(&printed.stdout), Err))
}

fn read(report: &[u8]) -> Result<Metrics, String> {
    let report: Value = serde_json::from_slice(report).unwrap_or_default();
    let error = report["runtimeError"]["message"].as_str().unwrap_or_default();
    let score = |name: &&str| {
        let why = || format!("Lighthouse gave no score for {name}. {error}");
        let score = report["categories"][name]["score"].as_f64().ok_or_else(why)?;
        Ok((format!("lighthouse_{}", name.replace('-', "_")), score * 100.0))
    };
    let mut metrics = CATEGORIES.iter().map(score).collect::<Result<Metrics, String>>()?;
    metrics.insert(LIGHTHOUSE.into(), metrics.values().sum::<f64>() / CATEGORIES.len() as f64);
    Ok(metrics)
}
