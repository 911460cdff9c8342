//! What a framework's conventions say about installing, building and serving a project.

use crate::model::Route;
use crate::site::folder::Folder;
use crate::site::tools::Packages;

#[derive(Default)]
pub struct Plan {
    pub install: Option<String>,
    pub build: Option<String>,
    pub output: Output,
    /// See [`crate::config::Site::published`].
    pub published: &'static str,
    pub base: String,
    pub is_spa: bool,
    pub has_folder_urls: bool,
    pub routes: Vec<Route>,
    /// Those that its commands read.
    pub variables: &'static [&'static str],
    pub tokens: Option<&'static str>,
}

pub enum Output {
    /// The folder that the build writes.
    Files(String),
    /// The command that serves on $PORT.
    Server(String),
}

impl Default for Output {
    fn default() -> Self {
        Self::Files(String::new())
    }
}

impl Output {
    /// By a program of the project's packages.
    pub fn served_by(folder: &Folder, command: &str) -> Self {
        Self::Server(Packages::of(folder).exec(command))
    }
}

impl Plan {
    /// Installs the project's packages, and builds with its `build` script or else with `command`.
    pub fn of_packages(folder: &Folder, command: &str) -> Self {
        Self::with_script(folder, folder.script("build").map(|_| "build"), command)
    }

    /// For documentation, beside which the `build` script may build a library.
    pub fn of_documentation(folder: &Folder, command: &str, arguments: &str) -> Self {
        let scripts = folder.manifest["scripts"].as_object().into_iter().flatten();
        let builders =
            scripts.filter(|(_, line)| line.as_str().is_some_and(|line| line.contains(command)));
        // A script that builds and then publishes must never run.
        let only_builds = builders.filter(|(name, line)| {
            name.contains("build")
                && !["deploy", "publish"].iter().any(|word| line.to_string().contains(word))
        });
        let script = only_builds.map(|(name, _)| name.as_str()).min_by_key(|name| name.len());
        Self::with_script(folder, script, format!("{command} {arguments}").trim_end())
    }

    pub fn with_script(folder: &Folder, script: Option<&str>, command: &str) -> Self {
        let packages = Packages::of(folder);
        let install = (!folder.has_packages()).then(|| packages.install());
        let build = script.map_or_else(|| packages.exec(command), |script| packages.run(script));
        Self { install, build: Some(build), ..Self::default() }
    }
}
