//! A hosted MCP server's `validate_design_conformance`, in place of the critic.

use super::{Agents, Critique, Failure, Request, parse_reply};
use crate::system::variable;
use base64::Engine;
use rmcp::ServiceExt;
use rmcp::model::CallToolRequestParams;
use rmcp::transport::streamable_http_client::{
    StreamableHttpClientTransport, StreamableHttpClientTransportConfig,
};
use serde_json::{Value, json};

const ENDPOINT: &str = "DESIGN_MCP_ENDPOINT";

pub fn is_configured() -> bool {
    variable(ENDPOINT).is_some()
}

impl Agents {
    pub async fn ask_hosted(&self, request: &Request) -> Result<Critique, Failure> {
        let allowance = self.admit(None, 0)?;
        let mut arguments = request.message("critic", "").data;
        let picture = |shown: &super::Shown| json!({"caption": shown.caption, "mimeType": "image/png", "data": base64::engine::general_purpose::STANDARD.encode(&shown.png)});
        arguments["screenshots"] = request.pictures.iter().map(picture).collect();
        let result = tokio::time::timeout(allowance.time, call(arguments)).await;
        let result = result.unwrap_or_else(|late| Err(late.into())).map_err(|error| {
            Failure::Failed(format!("{ENDPOINT} gave no result ({})", error.root_cause()))
        })?;
        let text = result["content"][0]["text"].as_str().unwrap_or_default();
        match &result["structuredContent"] {
            _ if result["isError"] == true => {
                Err(Failure::Failed(format!("{ENDPOINT} answered with an error: {text}")))
            }
            Value::Null => Critique::read(&parse_reply(text)?),
            structured => Critique::read(structured),
        }
    }
}

async fn call(arguments: Value) -> anyhow::Result<Value> {
    let mut config =
        StreamableHttpClientTransportConfig::with_uri(variable(ENDPOINT).unwrap_or_default());
    if let Some(token) = variable("DESIGN_MCP_TOKEN") {
        config = config.auth_header(token);
    }
    let client = ().serve(StreamableHttpClientTransport::from_config(config)).await?;
    let request = CallToolRequestParams::new("validate_design_conformance")
        .with_arguments(serde_json::from_value(arguments)?);
    Ok(serde_json::to_value(client.call_tool(request).await?)?)
}
