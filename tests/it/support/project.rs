//! A site in a temporary folder, usually a git repository.

use super::{CSS, DESKTOP, Run, command, page};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Project {
    folder: tempfile::TempDir,
}

#[track_caller]
pub fn git(folder: &Path, arguments: &[&str]) -> String {
    let mut git = command("git", folder);
    git.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    git.args([
        "-c",
        "user.name=Lead",
        "-c",
        "user.email=lead@example.com",
        "-c",
        "safe.directory=*",
    ]);
    let run = Run::from(git.args(arguments).output().unwrap()).exits(0);
    run.stdout.trim_end().to_owned()
}

impl Project {
    pub fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("site")).unwrap();
        fs::create_dir(folder.path().join("tmp")).unwrap();
        Self { folder }
    }

    /// One page with this content, and these rules in its stylesheet. Not yet in git.
    pub fn loose(content: &str, css: &str) -> Self {
        let project = Self::empty();
        project.write("design-config.yaml", DESKTOP);
        project.write("index.html", page(content));
        project.write("site.css", format!("{CSS}{css}\n"));
        project.write("photo.svg", r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#);
        project
    }

    pub fn new(content: &str, css: &str) -> Self {
        let project = Self::loose(content, css);
        project.commit("Start");
        project
    }

    pub fn copy_of(source: &Path) -> Self {
        let project = Self::empty();
        let files = walkdir::WalkDir::new(source).into_iter().filter_entry(|entry| {
            ![".git", "node_modules"].map(std::ffi::OsStr::new).contains(&entry.file_name())
        });
        for entry in files.flatten().filter(|entry| entry.file_type().is_file()) {
            let name = entry.path().strip_prefix(source).unwrap();
            project.write(name.to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
        project.commit("Start");
        project
    }

    /// A folder under `tests`, with nothing installed.
    pub fn from_tests(folder: &str) -> Self {
        Self::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder))
    }

    /// A program beside the site, whose folder [`Self::path_variable`] puts first.
    pub fn supply(&self, name: &str, script: &str) {
        let program = self.outside("bin").join(name);
        fs::create_dir_all(self.outside("bin")).unwrap();
        fs::write(&program, format!("#!/usr/bin/env bash\n{script}\n")).unwrap();
        fs::set_permissions(program, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn path_variable(&self) -> String {
        format!("{}:{}", self.outside("bin").display(), std::env::var("PATH").unwrap())
    }

    /// One of `tests/projects`, with the packages that were installed for it.
    pub fn sample(name: &str) -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/projects").join(name);
        let project = Self::copy_of(&source);
        project.write("design-config.yaml", DESKTOP);
        if source.join("package.json").exists() {
            let packages =
                source.join("node_modules").canonicalize().expect("run scripts/setup --dev");
            std::os::unix::fs::symlink(packages, project.path().join("node_modules")).unwrap();
        }
        project.commit("Configure");
        project
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("site")
    }

    /// A path beside the site, for what a test and the site's commands share.
    pub fn outside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path().join(file)).unwrap()
    }

    #[track_caller]
    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        super::assert_has(&text, old);
        self.write(file, text.replacen(old, new, 1));
    }

    /// Adds lines at the end of the main page's content.
    pub fn add(&self, content: &str) {
        self.replace("index.html", "</main>", &format!("{content}\n</main>"));
    }

    /// Adds to the configuration; indented lines extend `site:`.
    pub fn configure(&self, yaml: &str) {
        self.write("design-config.yaml", format!("{DESKTOP}{yaml}\n"));
    }

    /// Adds command agents to the configuration, each a role and its script. `$N` is the request's iteration.
    pub fn hire(&self, agents: &[(&str, &str)]) {
        let mut config = self.read("design-config.yaml") + "\nagents:\n";
        for (role, script) in agents {
            let iteration = r#"N=$(grep -o '"iteration":[0-9]*' "$DESIGN_LOOP_REQUEST" | head -n 1 | cut -d: -f2)"#;
            self.write(
                &format!("{role}.sh"),
                format!("{iteration}\nLOG={}\n{script}\n", self.outside(role).display()),
            );
            config += &format!("  {role}: {{provider: command, command: sh {role}.sh}}\n");
        }
        self.write("design-config.yaml", config);
        self.commit("Hire agents");
    }

    /// What a role's script has added to `$LOG`.
    pub fn log(&self, role: &str) -> String {
        fs::read_to_string(self.outside(role)).unwrap_or_default()
    }

    /// With a last argument that may hold spaces.
    pub fn run_with(&self, line: &str, last: &str) -> Run {
        let mut command = command(env!("CARGO_BIN_EXE_design-loop"), &self.path());
        command
            .args(line.split(' '))
            .arg(last)
            .arg("--offline")
            .env("TMPDIR", self.outside("tmp"))
            .output()
            .unwrap()
            .into()
    }

    #[track_caller]
    pub fn git(&self, line: &str) -> String {
        git(&self.path(), &line.split(' ').collect::<Vec<_>>())
    }

    pub fn commit(&self, message: &str) -> String {
        if !self.path().join(".git").exists() {
            self.git("init -q -b main");
        }
        self.git("add -A");
        git(&self.path(), &["commit", "-q", "--allow-empty", "-m", message]);
        self.git("rev-parse HEAD")
    }

    /// A file as the default branch of `fix` has it.
    pub fn fixed(&self, file: &str) -> String {
        self.git(&format!("show design-loop/fix:{file}"))
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = command(env!("CARGO_BIN_EXE_design-loop"), &self.path());
        command.args(line.split(' ')).arg("--offline").env("TMPDIR", self.outside("tmp"));
        command
    }

    pub fn run(&self, line: &str) -> Run {
        let run = self.command(line).output().unwrap().into();
        self.assert_tidy();
        run
    }

    #[track_caller]
    pub fn report(&self, line: &str, code: i32) -> Value {
        self.run(&format!("{line} --format json")).exits(code).json()
    }

    /// No scratch folder is left, and no process that was given one.
    #[track_caller]
    pub fn assert_tidy(&self) {
        let left: Vec<_> =
            fs::read_dir(self.outside("tmp")).unwrap().flatten().map(|e| e.path()).collect();
        assert_eq!(left, Vec::<PathBuf>::new());
        self.wait_for_no_process();
    }

    pub fn wait_for_no_process(&self) {
        let scratch = self.outside("tmp").display().to_string();
        let uses_it = |entry: fs::DirEntry| {
            let about = ["cmdline", "environ"]
                .map(|file| fs::read(entry.path().join(file)).unwrap_or_default());
            String::from_utf8_lossy(&about.concat()).contains(&scratch)
        };
        super::wait_until("no child is left", || {
            !fs::read_dir("/proc").into_iter().flatten().flatten().any(uses_it)
        });
    }
}
