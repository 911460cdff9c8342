//! Asks for an opinion of how pages look.

use super::implementer::{list_of, strict};
use super::{Agents, Failure, Request, Shown, parse_reply};
use crate::config::Provider;
use crate::model::text::shorten;
use crate::source::Tree;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const ROLE: &str = include_str!("roles/critic.md");
const COMPARE: &str = "The pictures show two versions of one page, called first and second, in no telling order. Give as \
    `personaFit` how sure you are that the second is the better design: 0 for the first, 0.5 for no difference, 1 for the second.";
const MOST_FLAGS: usize = 50;

#[derive(Clone, Debug, Default)]
pub struct Critique {
    pub fit: f64,
    pub notes: String,
    pub flags: Vec<Flag>,
    /// The acceptance criteria that it finds unmet.
    pub unmet: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Flag {
    pub code: String,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    pub severity: FlagSeverity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FlagSeverity {
    Info,
    Warn,
    Error,
}

impl Critique {
    /// A critic's reply, or a hosted conformance result.
    pub(super) fn read(reply: &Value) -> Result<Self, Failure> {
        let text = |value: &Value| value.as_str().map(|text| shorten(text, 500));
        let persona = &reply["personaFit"];
        let fit = persona.as_f64().or(persona["score"].as_f64());
        let unfit = || Failure::Failed("its reply has no `personaFit` from 0 to 1".into());
        let flag = |flag: &Value| Flag {
            code: text(&flag["code"]).unwrap_or("critic".into()),
            message: text(&flag["message"]).or(text(flag)).unwrap_or_default(),
            selector: text(&flag["selector"]).filter(|selector| !selector.is_empty()),
            severity: match flag["severity"].as_str().map(str::to_lowercase).as_deref() {
                Some("info") => FlagSeverity::Info,
                Some("warn" | "warning") | None => FlagSeverity::Warn,
                Some(_) => FlagSeverity::Error,
            },
        };
        let list = |key: &str| reply[key].as_array().into_iter().flatten().take(MOST_FLAGS);
        Ok(Self {
            fit: fit.filter(|fit| (0.0..=1.0).contains(fit)).ok_or_else(unfit)?,
            notes: text(&reply["notes"]).or(text(&persona["notes"])).unwrap_or_default(),
            flags: list("flags").map(flag).collect(),
            unmet: list("unmetCriteria").filter_map(text).collect(),
        })
    }
}

impl Agents {
    pub async fn criticise(&self, request: &Request, tree: &Tree) -> Result<Critique, Failure> {
        let agent = self.critic().ok_or_else(|| Failure::Unusable("none is configured".into()))?;
        let message = request.message("critic", ROLE);
        let reply = match agent.provider {
            Provider::Command => self.run_command(agent, message, tree).await?.answer()?,
            _ => {
                let text = json!({"type": "string"});
                let severity = json!({"type": "string", "enum": ["info", "warn", "error"]});
                let flag = strict(json!({"code": text, "message": text, "severity": severity}));
                let schema = strict(
                    json!({"personaFit": {"type": "number"}, "notes": text, "flags": list_of(&flag), "unmetCriteria": list_of(&text)}),
                );
                self.complete(agent, &message, Some(&schema)).await?
            }
        };
        Critique::read(&parse_reply(&reply)?)
    }

    /// Blind, and in both orders, since models favour a position. True only if both times it prefers `before`.
    pub async fn vetoes(
        &self,
        iteration: u32,
        before: &[Shown],
        after: &[Shown],
        tree: &Tree,
    ) -> Result<bool, Failure> {
        let ask = async |first: &[Shown], second: &[Shown]| {
            let named = [("first", first), ("second", second)].into_iter();
            let pictures = named.flat_map(|(name, tiles)| {
                tiles.iter().map(move |tile| Shown { caption: name.into(), png: tile.png.clone() })
            });
            let (data, pictures) = (json!({"kind": "compare"}), pictures.collect());
            let request = Request { iteration, ask: COMPARE, data, pictures, files: Vec::new() };
            self.criticise(&request, tree).await.map(|critique| critique.fit)
        };
        Ok((ask(before, after).await? < 0.5) & (ask(after, before).await? > 0.5))
    }
}
