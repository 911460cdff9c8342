//! Hugo, from its makers' releases. Debian's is too old for most themes.

use super::versions::{pinned_by_version_manager, version_in};
use super::{Toolbox, download, remedy_for};
use crate::site::folder::Folder;
use crate::system::process::Confinement;
use crate::system::{progress, variable};
use anyhow::{Result, bail};
use std::path::Path;

const USUAL_VERSION: &str = "0.162.1";
const RELEASES: &str = "https://github.com/gohugoio/hugo/releases/download";

impl Toolbox {
    /// The machine's serves, unless it is older than the project allows.
    pub(super) async fn with_hugo(
        &self,
        confinement: Confinement,
        project: &Folder<'_>,
    ) -> Result<Confinement> {
        // Some projects get it among their packages.
        if ["hugo-extended", "hugo-bin"].iter().any(|package| project.depends_on(package)) {
            return Ok(confinement);
        }
        let pinned = project.settings(&["netlify.toml"]).get("HUGO_VERSION");
        let pinned = pinned.or_else(|| pinned_by_version_manager(project, "hugo|hugo-extended"));
        let pinned = version_in(&pinned.unwrap_or_else(|| project.text(".hvm")));
        let least =
            project.settings(&["theme.toml"]).get("min_version").and_then(|text| version_in(&text));
        let found = self.version_of(&confinement, "hugo version").await;
        let wanted = pinned.as_ref().or(least.as_ref());
        if found.as_ref().is_some_and(|found| wanted.is_none_or(|wanted| found >= wanted)) {
            return Ok(confinement);
        }
        let version = pinned.or(least.max(version_in(USUAL_VERSION)));
        let version = version.map(|version| version.to_string()).unwrap_or_default();
        let releases = variable("DESIGN_LOOP_HUGO_MIRROR").unwrap_or(RELEASES.into());
        let fetch = async |folder: &Path| {
            anyhow::ensure!(cfg!(target_os = "linux"), "design-loop fetches it on Linux only");
            let _step = progress::step(format!("Fetching Hugo {version}"));
            let processor = if cfg!(target_arch = "aarch64") { "arm64" } else { "amd64" };
            let archive = format!("hugo_extended_{version}_linux-{processor}.tar.gz");
            let sums = format!("hugo_{version}_checksums.txt");
            download::unpack(&format!("{releases}/v{version}"), &archive, &sums, folder).await?;
            Ok(folder.to_owned())
        };
        match (self.once(&format!("hugo {version}"), fetch).await, found) {
            (Ok(folder), _) => Ok(confinement.with_programs(folder)),
            (Err(error), Some(found)) => {
                self.notes.borrow_mut().insert(format!("Hugo {found} is older than the project states, and was used all the same: {error:#}."));
                Ok(confinement)
            }
            (Err(error), None) => bail!(
                "`hugo` is not on PATH, and could not be downloaded: {error:#}. {}",
                remedy_for("hugo")
            ),
        }
    }
}
