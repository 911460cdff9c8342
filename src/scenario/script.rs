//! The configuration's sessions and scenarios, with their files read and their secrets fetched.

use super::recording::{self, Recording};
use super::session::Session;
use crate::config::{self, Config, Secret, WrittenStep};
use crate::model::{Action, State, Step, fingerprint};
use crate::source::Tree;
use crate::system::{secrets, variable};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::time::{SystemTime, UNIX_EPOCH};

/// Masking a shorter value would garble a page.
const SHORTEST_SECRET: usize = 4;

#[derive(Clone, Debug)]
pub struct Script {
    pub name: String,
    pub page: String,
    pub session: Option<String>,
    /// Empty for all.
    pub viewports: Vec<String>,
    pub steps: Vec<Step>,
}

pub enum Login {
    Steps(Script),
    Saved(Session),
}

/// Where one cannot be played, why.
#[derive(Default)]
pub struct Playbook {
    /// Those that are used.
    pub logins: BTreeMap<String, Result<Login, String>>,
    pub scenarios: Vec<(String, Result<Script, String>)>,
    /// What steps take from the environment.
    pub secrets: Vec<String>,
}

impl Script {
    pub fn state_after(&self, taken: usize) -> State {
        let told = |step: &&Step| !matches!(step.action, Action::KeyUp(_) | Action::Scroll(..));
        State {
            id: fingerprint([&self.name, &taken.to_string()]),
            name: self.name.clone(),
            steps: self.steps[..taken].iter().filter(told).map(|step| step.words.clone()).collect(),
        }
    }
}

struct Reader<'a> {
    tree: &'a Tree,
    config: &'a Config,
    secrets: Vec<String>,
}

impl Playbook {
    pub fn read(tree: &Tree, config: &Config) -> Self {
        let mut reader = Reader { tree, config, secrets: Vec::new() };
        let why = |error: anyhow::Error| format!("{error:#}");
        let mut book = Self::default();
        for scenario in &config.scenarios {
            book.scenarios.push((scenario.name.clone(), reader.scenario(scenario).map_err(why)));
        }
        let used = config.scenarios.iter().flat_map(|own| &own.session).chain(&config.site.session);
        for name in used {
            book.logins.insert(name.clone(), reader.login(name).map_err(why));
        }
        Self { secrets: reader.secrets, ..book }
    }
}

impl Reader<'_> {
    fn scenario(&mut self, written: &config::Scenario) -> Result<Script> {
        let Recording { page, steps } = match &written.recording {
            Some(file) => {
                recording::read(&self.text_of(file, false)?).with_context(|| file.clone())?
            }
            None => Recording { page: None, steps: self.steps(&written.steps)? },
        };
        let mut script = self.script(&written.name, written.page.as_ref().or(page.as_ref()), steps);
        script.session = written.session.clone().or(self.config.site.session.clone());
        script.viewports.clone_from(&written.viewports);
        Ok(script)
    }

    fn login(&mut self, name: &str) -> Result<Login> {
        let written = self.config.sessions.get(name).context(
            "the configuration that applies, which on a pull request is the base branch's, does not describe it",
        )?;
        let Some(file) = &written.storage_state else {
            let steps = self.steps(&written.steps)?;
            return Ok(Login::Steps(self.script(name, written.page.as_ref(), steps)));
        };
        let target = self.config.eval_target.as_deref().and_then(|own| url::Url::parse(own).ok());
        let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs_f64();
        let session = Session::of_storage_state(&self.text_of(file, true)?, target.as_ref(), now);
        Ok(Login::Saved(session.with_context(|| file.clone())?))
    }

    fn script(&self, name: &str, page: Option<&String>, mut steps: Vec<Step>) -> Script {
        let base = &self.config.site.base;
        let based = |path: &str| {
            let path = path.trim_start_matches("./").trim_start_matches('/');
            format!("{}{path}", if format!("/{path}/").starts_with(base) { "/" } else { base })
        };
        for step in &mut steps {
            if let Action::Goto(path) = &mut step.action {
                *path = based(path);
            }
        }
        let page = based(page.map_or("", String::as_str));
        Script { name: name.into(), page, session: None, viewports: Vec::new(), steps }
    }

    /// A saved session is seldom committed, so it may lie beside the checkout, or anywhere.
    fn text_of(&self, file: &str, may_be_outside: bool) -> Result<String> {
        let outside = || {
            let beside = self.tree.top_with_ignored().join(self.tree.prefix()).join(file);
            std::fs::read(beside).or_else(|_| std::fs::read(file)).ok().map(Into::into)
        };
        let inside = config::relative_path(file).filter(|_| !file.starts_with('/'));
        let bytes = match inside.and_then(|path| self.tree.read(&path)) {
            None if may_be_outside && self.config.site.is_secretless => {
                bail!("{file} is not in the pull request, and one from outside is given no secrets")
            }
            None if may_be_outside => outside(),
            bytes => bytes,
        };
        let bytes = bytes
            .with_context(|| format!("{file} is missing; its path is relative to the project"))?;
        config::decode(&bytes).with_context(|| format!("{file} is not text"))
    }

    fn steps(&mut self, written: &[WrittenStep]) -> Result<Vec<Step>> {
        written.iter().map(|step| self.step(step)).collect()
    }

    fn step(&mut self, step: &WrittenStep) -> Result<Step> {
        let on =
            |action, target: &String| Ok(Step::on(action, vec![vec![target.trim().to_owned()]]));
        match step {
            WrittenStep { click: Some(target), .. } => on(Action::Click, target),
            WrittenStep { hover: Some(target), .. } => on(Action::Hover, target),
            WrittenStep { wait: Some(target), .. } => {
                on(Action::Wait { shown_only: true, least: 1, most: usize::MAX }, target)
            }
            WrittenStep { fill: Some(entry), .. } | WrittenStep { select: Some(entry), .. } => {
                on(Action::Enter(self.reveal(&entry.value)?), &entry.target)
            }
            WrittenStep { press: Some(key), .. } => {
                Ok(Step::new(Action::Press(key.clone()), None, ""))
            }
            WrittenStep { goto, .. } => {
                Ok(Step::new(Action::Goto(goto.clone().unwrap_or_default()), None, ""))
            }
        }
    }

    fn reveal(&mut self, value: &Secret) -> Result<String> {
        let name = match value {
            Secret::Written(text) => return Ok(text.clone()),
            Secret::Variable { env } => env,
        };
        ensure!(
            !self.config.site.is_secretless,
            "it needs {name}, and a pull request from outside is given no secrets; review it from a branch of this repository"
        );
        let value = variable(name)
            .with_context(|| format!("it needs the variable {name}, which is not set"))?;
        secrets::remember(&value);
        self.secrets.extend((value.len() >= SHORTEST_SECRET).then(|| value.clone()));
        Ok(value)
    }
}
