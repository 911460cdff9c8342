//! Links the in-page modules into one script, as an isolated world cannot load modules.
//!
//! They keep to two forms: `import { a, b } from '…';` and `export` before a function or a constant.

use crate::browser::Tab;
use anyhow::{Context, Result};
use regex::{Captures, Regex};
use serde::de::DeserializeOwned;
use std::sync::LazyLock;

/// Each script of `observe/page` and of the rules, by its path under `src`.
const MODULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/scripts.rs"));
const PREPARE: &str = "observe/page/prepare.js";

static IMPORT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^import (\{.*\}) from '(.*)';"));
static EXPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^export ((?:async )?(?:function\*?|const) ([A-Za-z0-9_]+))"));

/// For the isolated world. The modules remember what they have measured, until `relink`.
pub static MEASURING: LazyLock<String> = LazyLock::new(|| {
    let phrases = serde_json::json!(*crate::locale::PHRASES);
    let (mut script, mut linked) = (String::new(), Vec::new());
    for (path, _) in MODULES.iter().filter(|module| module.0 != PREPARE) {
        link(path, &mut script, &mut linked);
    }
    format!(
        "const kept = {{}}, locale = {{locales: {phrases}}}; let modules; function relink() {{ modules = {{locale}};\n{script} }} relink();"
    )
});

/// For the page's own world: an expression for the function `prepare`.
pub static PREPARING: LazyLock<String> = LazyLock::new(|| {
    let mut script = String::new();
    link(PREPARE, &mut script, &mut Vec::new());
    format!("(() => {{ const modules = {{}}; {script}; return modules['{PREPARE}'].prepare }})()")
});

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// Adds a module after those that it imports.
fn link(path: &str, script: &mut String, linked: &mut Vec<String>) {
    let source = MODULES.iter().find(|module| module.0 == path);
    let Some((_, source)) = source.filter(|_| linked.iter().all(|own| own != path)) else { return };
    linked.push(path.into());
    let body = IMPORT.replace_all(source, |import: &Captures| {
        let beside =
            url::Url::parse(&format!("file:///{path}")).and_then(|own| own.join(&import[2]));
        let beside = beside.ok().filter(|_| import[2].starts_with('.'));
        let target = beside.as_ref().map_or(&import[2], |url| &url.path()[1..]);
        link(target, script, linked);
        format!("const {} = modules['{target}'];", &import[1])
    });
    let mut names = String::new();
    let body = EXPORT.replace_all(&body, |export: &Captures| {
        names += &format!("{},", &export[2]);
        export[1].to_owned()
    });
    *script += &format!("modules['{path}'] = (() => {{\n{body}\nreturn {{{names}}} }})();\n");
}

/// Calls the shared modules in one isolated world.
#[derive(Clone, Copy)]
pub struct Calls<'a> {
    pub tab: &'a Tab,
    pub world: Option<i64>,
}

impl Calls<'_> {
    pub async fn call<T: DeserializeOwned>(&self, module: &str, call: &str) -> Result<T> {
        self.read(&shared(module, call)).await
    }

    /// For when the page may have changed since the last call.
    pub async fn call_afresh<T: DeserializeOwned>(&self, module: &str, call: &str) -> Result<T> {
        self.read(&format!("(relink(), {})", shared(module, call))).await
    }

    async fn read<T: DeserializeOwned>(&self, expression: &str) -> Result<T> {
        let as_json =
            format!("Promise.resolve({expression}).then((own) => JSON.stringify(own ?? null))");
        let reply = self.tab.evaluate(self.world, &as_json).await?;
        serde_json::from_str(reply.as_str().unwrap_or_default())
            .context("its measurement could not be read")
    }
}

/// An expression for what a shared module exports.
pub fn shared(module: &str, name: &str) -> String {
    format!("modules['observe/page/{module}.js'].{name}")
}

/// An expression for the probes of these rules, each with its rule's id.
pub fn probes<'a>(rules: impl Iterator<Item = &'a str>) -> String {
    let entry =
        |id: &str| format!("['{id}', modules['rules/{}/probe.js'].probe],", id.replace('-', "_"));
    format!("[{}]", rules.map(entry).collect::<String>())
}
