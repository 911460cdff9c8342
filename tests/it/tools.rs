//! The project's own package manager, its Node, and tools that are missing.
//!
//! `scripts/test-frameworks` runs the ignored ones, which install the real managers.

use crate::support::*;
use serde_json::json;
use sha2::Digest;
use std::process::{Child, Command, Stdio};

const BUILD: &str = "mkdir -p dist && cp index.html site.css dist";

fn vite_project(manifest: serde_json::Value) -> Project {
    let project = Project::loose("<p>Welcome.</p>", "");
    let mut whole = json!({"scripts": {"build": BUILD}, "devDependencies": {"vite": "7.3.8"}});
    whole.as_object_mut().unwrap().extend(manifest.as_object().unwrap().clone());
    project.write("package.json", whole.to_string());
    project
}

fn review(project: &Project, variables: &[(&str, &str)]) -> Run {
    let mut review = project.command("review --format json");
    review
        .env("PATH", project.path_variable())
        .envs(variables.iter().copied())
        .output()
        .unwrap()
        .into()
}

#[test]
fn g6_the_manager_that_a_project_names_or_locks_with_installs_and_builds_it() {
    let berry = "# This file is generated\n\n__metadata:\n  version: 8\n";
    for (manifest, (lockfile, text), (program, version), install) in [
        (
            json!({"devEngines": {"packageManager": {"name": "pnpm"}}}),
            ("package-lock.json", "{}"),
            ("pnpm", "10.1.0"),
            "install",
        ),
        (
            json!({"packageManager": "pnpm@8.15.0+sha1.abc"}),
            ("pnpm-lock.yaml", "lockfileVersion: '6.0'"),
            ("pnpm", "8.15.0"),
            "install --frozen-lockfile",
        ),
        (json!({}), ("yarn.lock", berry), ("yarn", "4.9.0"), "install --immutable"),
        (json!({}), ("bun.lock", "{}"), ("bun", "1.3.0"), "install --frozen-lockfile"),
    ] {
        let project = vite_project(manifest);
        project.write(lockfile, text);
        let log = project.outside("log").display().to_string();
        project.supply(program, &format!("case $1 in --version) echo {version}; exit;; run) {BUILD};; esac; echo \"$*\" >> {log}"));
        project.supply("npm", "exit 1");
        assert_eq!(review(&project, &[]).exits(0).json()["pages"][0]["measured"], true);
        assert_eq!(project.log("log"), format!("{install}\nrun build\n"), "{program}");
    }
}

/// Serves a folder on loopback, as a download site does.
struct Mirror(Child, String);

impl Mirror {
    /// With one archive that holds one script, and the file with its checksum.
    fn of(project: &Project, [archive, program, sums]: [&str; 3], script: &str) -> Self {
        let shell = format!(
            "mkdir -p packed/$(dirname {program}) mirror/$(dirname {archive}) && printf '#!/bin/sh\\n%s\\n' \"$0\" > packed/{program} && \
             chmod +x packed/{program} && tar czf mirror/{archive} -C packed ."
        );
        Run::from(
            command("sh", &project.outside("")).args(["-c", &shell, script]).output().unwrap(),
        )
        .exits(0);
        let folder = project.outside("mirror");
        let sum = hex::encode(sha2::Sha256::digest(std::fs::read(folder.join(archive)).unwrap()));
        std::fs::write(
            folder.join(sums),
            format!("{sum}  {}\n", archive.rsplit('/').next().unwrap()),
        )
        .unwrap();
        let serve = "http.createServer((q, r) => fs.readFile('.' + q.url, (e, b) => r.writeHead(e ? 404 : 200).end(b)))
            .listen(0, '127.0.0.1', function () { console.log(this.address().port) })";
        let mut server = Command::new("node")
            .args(["-e", serve])
            .current_dir(folder)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut port = String::new();
        std::io::BufRead::read_line(
            &mut std::io::BufReader::new(server.stdout.as_mut().unwrap()),
            &mut port,
        )
        .unwrap();
        Self(server, format!("http://127.0.0.1:{}", port.trim()))
    }
}

impl Drop for Mirror {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn g7_the_node_that_a_project_states_is_fetched_and_must_have_its_checksum() {
    let project = vite_project(json!({"engines": {"node": ">=18"}}));
    project.write(".nvmrc", "\u{feff}v98\r\n");
    project.configure(&format!(
        "  root: dist\n  build: node --version > {} && {BUILD}",
        project.outside("log").display()
    ));
    project.supply("npm", "exit 1");
    let name = format!(
        "node-v98.1.0-linux-{}",
        if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" }
    );
    let files =
        [&*format!("v98.1.0/{name}.tar.gz"), &format!("{name}/bin/node"), "v98.1.0/SHASUMS256.txt"];
    let mirror = Mirror::of(&project, files, "echo v98.1.0");
    let index = json!([{"version": "v99.0.0"}, {"version": "v98.1.0"}, {"version": "v98.0.0"}]);
    std::fs::write(project.outside("mirror/index.json"), index.to_string()).unwrap();
    let notes =
        || review(&project, &[("NODEJS_ORG_MIRROR", &mirror.1)]).exits(0).json()["notes"].clone();
    assert_eq!((notes(), project.log("log")), (json!([]), "v98.1.0\n".into()));

    std::fs::write(project.outside("mirror").join(files[2]), "").unwrap();
    assert_has(notes()[0].as_str().unwrap(), "does not have its published checksum");
    assert_ne!(project.log("log"), "v98.1.0\n");
}

#[test]
fn hugo_is_fetched_in_the_version_that_the_project_pins_or_named_with_its_line() {
    let project = Project::loose("<p>Welcome.</p>", "");
    project.write("hugo.toml", "title = 'Shop'");
    project.write("content/_index.md", "");
    project.write("netlify.toml", "[build.environment]\nHUGO_VERSION = \"0.999.0\"\n");
    project.supply("hugo", "exit 127");
    let archive = format!(
        "v0.999.0/hugo_extended_0.999.0_linux-{}.tar.gz",
        if cfg!(target_arch = "aarch64") { "arm64" } else { "amd64" }
    );
    let mirror = Mirror::of(
        &project,
        [&archive, "hugo", "v0.999.0/hugo_0.999.0_checksums.txt"],
        &BUILD.replace("dist", "public"),
    );
    let from = |url: &str| review(&project, &[("DESIGN_LOOP_HUGO_MIRROR", url)]);
    assert_eq!(from(&mirror.1).exits(0).json()["pages"][0]["path"], "/");
    assert_has(
        &from(&format!("{}/elsewhere", mirror.1)).error(),
        "`sudo snap install hugo` supplies it",
    );
}

#[test]
fn a_missing_tool_is_found_before_anything_is_built() {
    let project = Project::new(SEARCH_BUTTON, "");
    let build = format!("  build: echo built > {}", project.outside("log").display());
    for (yaml, key) in [
        ("  serve: cd . && no-such-server --port $PORT", "site.serve"),
        ("verify: no-such-server", "verify"),
        ("checks: [{name: sizes, command: no-such-server}]", "checks"),
    ] {
        project.configure(&format!("{build}\n{yaml}"));
        assert_has(
            &project.run("fix --apply").error(),
            &format!("`{key}` runs `no-such-server`, which is not on PATH; install it"),
        );
    }
    assert_eq!(project.log("log"), "");
}

/// Locks a project with a real manager, and has design-loop install, build and review it. Returns what its build saw.
fn built_with(manifest: serde_json::Value, files: &[(&str, &str)], lock: &str) -> String {
    let project = vite_project(manifest);
    let log = project.outside("log").display().to_string();
    project.replace("package.json", BUILD, "vite build");
    project.replace("index.html", "</h1>", &format!("</h1>{PHOTO}"));
    let seen = "[process.env.npm_config_user_agent, process.version, `pnp=${Boolean(process.versions.pnp)}`].join(' ')";
    project.write(
        "vite.config.mjs",
        format!(
            "import fs from 'node:fs';\nfs.writeFileSync('{log}', {seen});\nexport default {{}};"
        ),
    );
    project.write(".gitignore", "node_modules\ndist\n.pnp.*\n.yarn\n");
    files.iter().for_each(|(file, text)| project.write(file, text));
    // From outside the project, where npm may refuse to run.
    let line = format!("npx --yes {}", lock.replacen(" -- ", " -c 'cd site && ", 1) + "'");
    let mut locking = command("sh", &project.outside(""));
    Run::from(locking.args(["-c", &line]).env_remove("CI").envs(certificates()).output().unwrap())
        .exits(0);
    project.commit("Start");
    project.git("clean -qfdx");
    let report =
        Run::from(project.command("review --format json").envs(certificates()).output().unwrap())
            .exits(1)
            .json();
    assert_eq!(
        report["findings"][0]["location"],
        json!({"file": "index.html", "line": FIRST_LINE - 1}),
        "{report:#}"
    );
    project.log("log")
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn npm_with_another_node() {
    let seen = built_with(
        json!({}),
        &[(".node-version", "24\n")],
        "-p npm@11 -- npm install --package-lock-only",
    );
    assert!(seen.starts_with("npm/") && seen.contains(" v24."), "{seen}");
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn pnpm_named_by_dev_engines() {
    let manifest = json!({"devEngines": {"packageManager": {"name": "pnpm", "version": "^12"}}});
    let builds = [("pnpm-workspace.yaml", "allowBuilds:\n  esbuild: true\n")];
    assert!(
        built_with(manifest, &builds, "-p pnpm@12 -- pnpm install --lockfile-only")
            .starts_with("pnpm/12.")
    );
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn yarn_classic() {
    assert!(
        built_with(
            json!({"engines": {"node": "22"}}),
            &[],
            "-p yarn@1 -- yarn install --ignore-engines"
        )
        .starts_with("yarn/1.")
    );
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn yarn_with_plug_n_play_and_without() {
    for (linker, is_pnp) in [("pnp", true), ("node-modules", false)] {
        let files = [(".yarnrc.yml", &*format!("nodeLinker: {linker}\n")), ("yarn.lock", "")];
        let seen = built_with(
            json!({}),
            &files,
            "-p @yarnpkg/cli-dist@4 -- yarn install --mode update-lockfile",
        );
        assert!(seen.starts_with("yarn/4.") && seen.ends_with(&format!("pnp={is_pnp}")), "{seen}");
    }
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn bun() {
    assert!(
        built_with(json!({}), &[], "-p bun@1 -- bun install --lockfile-only").starts_with("bun/")
    );
}

#[test]
fn axe_core_is_fetched_once_and_only_the_pinned_release_is_taken() {
    let project = Project::new("", "");
    let cache = project.outside("cache");
    let review = || review(&project, &[("XDG_CACHE_HOME", cache.to_str().unwrap())]);
    let publish = |file: &str| {
        let axe = concat!(env!("CARGO_MANIFEST_DIR"), "/tools/node_modules/axe-core");
        let pack = r#"tar czf "axe-core-${3#*@}.tgz" package"#;
        project
            .supply("npm", &format!("mkdir package; cp {axe}/{file} package/axe.min.js; {pack}"));
    };

    publish("axe.js");
    let refused = review().error();
    assert_has(&refused, "checksum is not the pinned one");
    assert_has(&refused, "axe.min.js beside the design-loop binary");
    publish("axe.min.js");
    review().exits(0);
    project.supply("npm", "exit 1");
    review().exits(0);
}
