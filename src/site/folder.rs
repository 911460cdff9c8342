//! One folder of a repository, as recognising a project reads it.

use crate::model::text::pattern;
use crate::source::{Tree, file_name, folder_of, join, read_inside, within};
use regex::Regex;
use serde_json::Value;

pub struct Folder<'a> {
    tree: &'a Tree,
    /// From the repository's top.
    path: String,
    /// Its package.json; null where it has none.
    pub manifest: Value,
}

impl<'a> Folder<'a> {
    /// The project's own.
    pub fn of(tree: &'a Tree) -> Self {
        Self::at(tree, tree.prefix())
    }

    fn at(tree: &'a Tree, path: &str) -> Self {
        let mut folder = Self { tree, path: path.to_owned(), manifest: Value::Null };
        folder.manifest = folder.json("package.json");
        folder
    }

    pub fn inner(&self, path: &str) -> Self {
        Self::at(self.tree, &join(&self.path, path))
    }

    /// This one, and each above it up to the repository's top.
    pub fn upwards(&self) -> impl Iterator<Item = Self> {
        let above = |path: &&'_ str| (!path.is_empty()).then(|| folder_of(path).to_owned());
        std::iter::successors(Some(self.path.clone()), move |path| above(&path.as_str()))
            .map(|path| Self::at(self.tree, &path))
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        let start = if self.path.is_empty() { String::new() } else { format!("{}/", self.path) };
        self.tree.all_files().range(start..).map_while(|file| within(&self.path, file))
    }

    pub fn has(&self, file: &str) -> bool {
        self.tree.all_files().contains(&join(&self.path, file))
    }

    pub fn has_folder(&self, name: &str) -> bool {
        let start = join(&self.path, name) + "/";
        let first = self.tree.all_files().range(start.clone()..).next();
        first.is_some_and(|file| file.starts_with(&start))
    }

    /// Empty where there is no such file.
    pub fn text(&self, file: &str) -> String {
        let bytes = read_inside(self.tree.top(), &join(&self.path, file));
        bytes.and_then(|bytes| crate::config::decode(&bytes)).unwrap_or_default()
    }

    /// Null where there is no such file, or it does not parse.
    pub fn json(&self, file: &str) -> Value {
        serde_json::from_str(&self.text(file)).unwrap_or_default()
    }

    pub fn depends_on(&self, package: &str) -> bool {
        let kinds = ["dependencies", "devDependencies"];
        kinds.iter().any(|kind| self.manifest[kind][package].is_string())
    }

    pub fn script(&self, name: &str) -> Option<&str> {
        self.manifest["scripts"][name].as_str()
    }

    /// Whether the user has installed its packages. A build may leave a cache there, with none.
    pub fn has_packages(&self) -> bool {
        let packages = self.tree.top_with_ignored().join(&self.path).join("node_modules");
        let mut entries = std::fs::read_dir(packages).into_iter().flatten().flatten();
        entries.any(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    }

    /// Whether a site is written by hand here, beside which a generator only makes documentation.
    pub fn has_plain_site(&self) -> bool {
        let is_front =
            |file: &&str| file_name(file) == "index.html" && file.matches('/').count() <= 1;
        let mut fronts = self.files().filter(is_front).map(|file| self.text(file));
        fronts.any(|text| !["{%", "{{", "type=\"module\""].iter().any(|sign| text.contains(sign)))
    }

    /// The text of the files that begin with one of these stems.
    pub fn settings(&self, stems: &[&str]) -> Settings {
        let files = stems.iter().flat_map(|stem| {
            self.files()
                .filter(move |file| file.strip_prefix(stem).is_some_and(|rest| !rest.contains('/')))
        });
        Settings(files.map(|file| self.text(file) + "\n").collect())
    }
}

/// A framework's configuration, read without running it.
pub struct Settings(String);

impl Settings {
    /// What a key is set to, if that is written out: in JavaScript, or at the top of YAML or TOML. `key` is a pattern.
    pub fn get(&self, key: &str) -> Option<String> {
        self.all(key).into_iter().next().map(|(_, value)| value)
    }

    /// As [`Self::get`], where the key is also used further in.
    pub fn shallowest(&self, key: &str) -> Option<String> {
        self.all(key).into_iter().min_by_key(|(column, _)| *column).map(|(_, value)| value)
    }

    fn all(&self, key: &str) -> Vec<(usize, String)> {
        let quoted = format!(r#"^([^/#\n]*)\b(?:{key})["']?\s*[:=]\s*\[?\s*["']([^"'\n]*)["']"#);
        let bare = format!(r#"^(?:{key}):[ \t]+([^\s#"'\[]+)"#);
        let setting = |found: regex::Captures| {
            let column = found.get(1).map_or(0, |before| before.len());
            Some((column, found.get(2).or(found.get(3))?.as_str().to_owned()))
        };
        pattern(&format!("(?m){quoted}|{bare}"))
            .captures_iter(&self.0)
            .filter_map(setting)
            .collect()
    }

    /// A folder inside the project.
    pub fn folder(&self, key: &str, usual: &str) -> String {
        self.get(key).and_then(|path| crate::config::relative_path(&path)).unwrap_or(usual.into())
    }

    /// Whether a pattern occurs outside a line's comment.
    pub fn says(&self, pattern: &str) -> bool {
        Regex::new(&format!(r"(?m)^[^/#\n]*\b(?:{pattern})"))
            .is_ok_and(|pattern| pattern.is_match(&self.0))
    }
}

/// One word for the shell.
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-/:@".contains(c);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
