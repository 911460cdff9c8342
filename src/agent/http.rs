//! Anthropic's Messages API, and chat completions as OpenAI and its likes serve them.

use super::{Agents, Failure, Message, Shown, tokens_in};
use crate::config::{Agent, Provider};
use crate::model::text::{one_line, shorten};
use crate::system::{secrets, variable};
use base64::Engine;
use reqwest::header::HeaderMap;
use serde_json::{Value, json};
use std::time::Duration;

const TRIES: u32 = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(120);
/// The cap counts a model's reasoning too, for which OpenAI advises at least 25,000.
const USUAL_OUTPUT_TOKENS: u64 = 32_000;
/// For a model that refuses the usual cap as more than it can write.
const MODEST_OUTPUT_TOKENS: u64 = 8192;
const TOKENS_A_PICTURE: u64 = 2700;
const LARGEST_REPLY: usize = 16 << 20;

struct Reply {
    status: u16,
    headers: HeaderMap,
    body: Value,
}

impl Agents {
    /// With a schema, the reply is asked to fit it. The caller still checks that it does.
    pub(super) async fn complete(
        &self,
        agent: &Agent,
        message: &Message<'_>,
        schema: Option<&Value>,
    ) -> Result<String, Failure> {
        let pictures = if agent.vision == Some(false) { &[] } else { message.pictures };
        let asked = tokens_in(&message.instructions)
            + tokens_in(&message.data.to_string())
            + TOKENS_A_PICTURE * pictures.len() as u64;
        let key = key_for(agent).map_err(Failure::Unusable)?;
        let mut wanted = agent.max_output_tokens.unwrap_or(USUAL_OUTPUT_TOKENS);
        let (mut tries, mut is_renamed) = (0, false);
        loop {
            let allowance = self.admit(Some(agent), asked)?;
            let cap = wanted.min(allowance.tokens);
            let is_modern = is_official(agent) != is_renamed;
            let cap_name = if is_modern { "max_completion_tokens" } else { "max_tokens" };
            let body = match agent.provider {
                Provider::Anthropic => messages(agent, message, pictures, schema, cap),
                _ => chat(agent, message, pictures, schema, (cap_name, cap)),
            };
            tries += 1;
            let (why, pause) = match send(agent, key.as_deref(), &body, allowance.time).await {
                Ok(reply) if (200..300).contains(&reply.status) => {
                    let estimate = asked + tokens_in(&reply.body.to_string());
                    allowance.charge(reply.tokens().unwrap_or(estimate));
                    return reply.text(agent.provider);
                }
                Ok(reply)
                    if matches!(reply.status, 400 | 422)
                        && agent.max_output_tokens.is_none()
                        && cap > MODEST_OUTPUT_TOKENS
                        && reply.message().contains(&cap.to_string()) =>
                {
                    wanted = MODEST_OUTPUT_TOKENS;
                    continue;
                }
                // Servers differ in what they call the cap.
                Ok(reply)
                    if reply.status == 400
                        && !is_renamed
                        && reply.message().contains("max_completion_tokens") =>
                {
                    is_renamed = true;
                    continue;
                }
                Ok(reply) => (reply.refusal(agent), reply.pause(tries)),
                Err(error) if error.is::<tokio::time::error::Elapsed>() => {
                    allowance.charge(asked);
                    let why = format!("it did not answer within {} s", allowance.time.as_secs());
                    (Failure::Failed(why), None)
                }
                Err(error) => {
                    let cause = error.root_cause();
                    let why =
                        format!("its server could not be reached ({cause}); check `base_url`");
                    (Failure::Unusable(why), Some(backoff(tries)))
                }
            };
            match pause.filter(|&pause| tries < TRIES && pause <= LONGEST_WAIT.min(allowance.time))
            {
                Some(pause) => tokio::time::sleep(pause).await,
                None => return Err(why),
            }
        }
    }
}

fn is_official(agent: &Agent) -> bool {
    agent.base_url.as_ref().is_none_or(|url| url.contains("//api.openai.com"))
}

fn backoff(tries: u32) -> Duration {
    Duration::from_millis(250 << tries)
}

/// A provider's usual key goes only to its own address.
pub fn key_for(agent: &Agent) -> Result<Option<String>, String> {
    let usual =
        if agent.provider == Provider::Anthropic { "ANTHROPIC_API_KEY" } else { "OPENAI_API_KEY" };
    let name = agent.api_key_env.as_deref().or(agent.base_url.is_none().then_some(usual));
    let Some(name) = name else { return Ok(None) };
    let unset = || format!("its key is to come from the variable {name}, which is not set");
    Ok(Some(variable(name).ok_or_else(unset)?.trim().to_owned()))
}

fn encoded(shown: &Shown) -> String {
    base64::engine::general_purpose::STANDARD.encode(&shown.png)
}

fn content(message: &Message, pictures: &[Shown], image: fn(&Shown) -> Value) -> Value {
    let text = |text: &str| json!({"type": "text", "text": text});
    let data = message.data.to_string();
    let parts = pictures.iter().flat_map(|shown| [text(&shown.caption), image(shown)]);
    if pictures.is_empty() { data.into() } else { parts.chain([text(&data)]).collect() }
}

fn messages(
    agent: &Agent,
    message: &Message,
    pictures: &[Shown],
    schema: Option<&Value>,
    cap: u64,
) -> Value {
    let image = |shown: &Shown| json!({"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": encoded(shown)}});
    let mut body = json!({"model": agent.model, "max_tokens": cap, "system": message.instructions, "messages": [{"role": "user", "content": content(message, pictures, image)}]});
    if let Some(schema) = schema {
        body["output_config"] = json!({"format": {"type": "json_schema", "schema": schema}});
    }
    body
}

fn chat(
    agent: &Agent,
    message: &Message,
    pictures: &[Shown],
    schema: Option<&Value>,
    cap: (&str, u64),
) -> Value {
    let image = |shown: &Shown| json!({"type": "image_url", "image_url": {"url": format!("data:image/png;base64,{}", encoded(shown))}});
    let turns = json!([{"role": "system", "content": message.instructions}, {"role": "user", "content": content(message, pictures, image)}]);
    let mut body = json!({"model": agent.model, cap.0: cap.1, "messages": turns});
    if let Some(schema) = schema {
        body["response_format"] = json!({"type": "json_schema", "json_schema": {"name": "reply", "strict": true, "schema": schema}});
    }
    body
}

fn address(agent: &Agent) -> String {
    let base = agent.base_url.as_deref().map(|url| url.trim_end_matches('/'));
    if agent.provider == Provider::Anthropic {
        let base = base.unwrap_or("https://api.anthropic.com").trim_end_matches("/v1");
        return format!("{base}/v1/messages");
    }
    let base = base.unwrap_or("https://api.openai.com").trim_end_matches("/chat/completions");
    let version = if base.matches('/').count() == 2 { "/v1" } else { "" };
    format!("{base}{version}/chat/completions")
}

async fn send(
    agent: &Agent,
    key: Option<&str>,
    body: &Value,
    limit: Duration,
) -> anyhow::Result<Reply> {
    // A redirect would take the key along.
    let client = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).build()?;
    let request = client.post(address(agent)).header("content-type", "application/json");
    let request = match (agent.provider, key) {
        (Provider::Anthropic, key) => request
            .header("anthropic-version", "2023-06-01")
            .header("x-api-key", key.unwrap_or("none")),
        (_, Some(key)) => request.bearer_auth(key),
        (_, None) => request,
    };
    let request = request.body(body.to_string());
    let exchange = async {
        let (mut response, mut bytes) = (request.send().await?, Vec::new());
        while bytes.len() <= LARGEST_REPLY
            && let Some(chunk) = response.chunk().await?
        {
            bytes.extend_from_slice(&chunk);
        }
        let body = serde_json::from_slice(&bytes).unwrap_or_default();
        Ok(Reply { status: response.status().as_u16(), headers: response.headers().clone(), body })
    };
    tokio::time::timeout(limit, exchange).await?
}

impl Reply {
    fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    fn message(&self) -> String {
        let error = &self.body["error"];
        let message = error["message"].as_str().or(error.as_str()).unwrap_or("no message");
        shorten(&one_line(&secrets::mask(message)), 300)
    }

    fn tokens(&self) -> Option<u64> {
        let kinds = [
            "input_tokens",
            "output_tokens",
            "cache_creation_input_tokens",
            "cache_read_input_tokens",
            "prompt_tokens",
            "completion_tokens",
        ];
        let usage = &self.body["usage"];
        kinds.iter().filter_map(|kind| usage[kind].as_u64()).reduce(u64::saturating_add)
    }

    fn is_out_of_quota(&self) -> bool {
        ["code", "type"].iter().any(|key| self.body["error"][key] == "insufficient_quota")
    }

    fn pause(&self, tries: u32) -> Option<Duration> {
        let usually = matches!(self.status, 408 | 409 | 429 | 500..) && !self.is_out_of_quota();
        let seconds = |name, scale: f64| {
            Duration::try_from_secs_f64(self.header(name)?.trim().parse::<f64>().ok()? / scale).ok()
        };
        let asked = seconds("retry-after-ms", 1000.0).or(seconds("retry-after", 1.0));
        let retries = self.header("x-should-retry").map_or(usually, |advice| advice == "true");
        retries.then(|| asked.unwrap_or(backoff(tries)))
    }

    fn refusal(&self, agent: &Agent) -> Failure {
        let why = format!("its server answered {} ({})", self.status, self.message());
        let key = agent.api_key_env.as_deref().unwrap_or("the variable that `api_key_env` names");
        Failure::Unusable(match self.status {
            401 | 403 => format!("{why}; check the key in {key}"),
            404 | 410 | 300..=399 => format!("{why}; check `model` and `base_url`"),
            _ if self.is_out_of_quota() => why,
            _ if why.contains("image") => {
                format!("{why}; set `vision: false` for a model that cannot see")
            }
            _ => return Failure::Failed(why),
        })
    }

    fn text(&self, provider: Provider) -> Result<String, Failure> {
        let choice = &self.body["choices"][0];
        let (ending, text) = if provider == Provider::Anthropic {
            let blocks = self.body["content"].as_array().into_iter().flatten();
            (&self.body["stop_reason"], blocks.filter_map(|block| block["text"].as_str()).collect())
        } else {
            let text = choice["message"]["content"].as_str().unwrap_or_default();
            (&choice["finish_reason"], text.to_owned())
        };
        let refuses =
            choice["message"]["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty());
        match ending.as_str().unwrap_or_default() {
            ending if refuses || ["refusal", "content_filter"].contains(&ending) => {
                Err(Failure::Declined("the model declined the request".into()))
            }
            "max_tokens" | "model_context_window_exceeded" | "length" => Err(Failure::Failed(
                "its reply was truncated; raise `max_output_tokens` or `budget.tokens`".into(),
            )),
            _ if text.trim().is_empty() => {
                Err(Failure::Failed("its reply is empty, or not of this provider's form".into()))
            }
            _ => Ok(text),
        }
    }
}
