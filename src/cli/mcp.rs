//! `design-loop mcp`: design tasks as an MCP server on stdio. Jobs are done one at a time, in order.

use super::arguments::{Common, Review};
use super::project::Project;
use super::{review, task};
use crate::delegate::contract::{ProgressEvent, RevisionSpec, TaskSpec, WorkStatus};
use crate::delegate::records::{Claim, Records};
use crate::system::exit::PASSED;
use crate::system::secrets;
use anyhow::{Context, Result, bail};
use rmcp::model::*;
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use schemars::{JsonSchema, schema_for};
use serde::Deserialize;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Mutex;
use tokio::sync::{mpsc, oneshot, watch};

const INSTRUCTIONS: &str = "Delegate a design change with implement_design_change, then poll get_work_report until its status is \
    no longer `running`. Work lands on a git branch, never in the working tree.";

#[derive(Deserialize, JsonSchema)]
struct Implement {
    #[schemars(with = "TaskSpec")]
    task: Value,
    /// Return at once, with the status `running`. True by default.
    async_mode: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct Revise {
    #[schemars(with = "RevisionSpec")]
    revision: Value,
    /// Return at once, with the status `running`. True by default.
    async_mode: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct Named {
    task_id: String,
}

#[derive(Deserialize, JsonSchema)]
struct Look {
    /// Paths or globs; by default the configured pages.
    #[serde(default)]
    pages: Vec<String>,
    /// Count only findings that the merge base with this ref does not have.
    base: Option<String>,
}

enum Job {
    /// The receiver turns true on cancellation. The events' sender is dropped once the record is final.
    Task(Box<Claim>, watch::Receiver<bool>, mpsc::UnboundedSender<ProgressEvent>),
    Review(Look, oneshot::Sender<Result<Value>>),
}

struct Server {
    records: Records,
    jobs: mpsc::UnboundedSender<Job>,
    /// By task id.
    switches: Mutex<HashMap<String, watch::Sender<bool>>>,
}

pub async fn run(arguments: Common) -> Result<u8> {
    let records = Records::open(&Project::open(&arguments)?.folder)?;
    let (jobs, queue) = mpsc::unbounded_channel();
    let server = Server { records, jobs, switches: Mutex::default() }
        .serve(rmcp::transport::stdio())
        .await
        .context("no MCP client spoke on stdin")?;
    tokio::select! {
        _ = server.waiting() => {}
        () = work_off(queue, &arguments) => {}
    }
    Ok(PASSED)
}

async fn work_off(queue: mpsc::UnboundedReceiver<Job>, arguments: &Common) {
    use futures_util::StreamExt;
    // A job that waits for its turn can still be cancelled.
    let turn = tokio::sync::Mutex::new(());
    let jobs = futures_util::stream::unfold(queue, async |mut queue| {
        queue.recv().await.map(|job| (job, queue))
    });
    jobs.for_each_concurrent(None, async |job| match job {
        Job::Review(look, answer) => {
            let _turn = turn.lock().await;
            let _ = answer.send(look_at(look, arguments.clone()).await);
        }
        Job::Task(claim, mut cancelled, events) => {
            let claim = RefCell::new(*claim);
            let work = async {
                let _turn = turn.lock().await;
                task::work(arguments, &claim, &|event| drop(events.send(event.clone()))).await
            };
            let ending = tokio::select! {
                worked = work => worked.map_err(|error| format!("The task could not run: {error:#}")),
                _ = cancelled.wait_for(|cancelled| *cancelled) => Err("The task was cancelled. Nothing of this round was committed.".into()),
            };
            let mut claim = claim.into_inner();
            match ending {
                Ok(report) => claim.record.report = report,
                Err(why) => claim.record.restate(WorkStatus::Blocked, &why),
            }
            let _ = claim.save().inspect_err(|error| tracing::error!("{error:#}"));
        }
    }).await;
}

async fn look_at(look: Look, mut common: Common) -> Result<Value> {
    if !look.pages.is_empty() {
        common.options.pages = look.pages;
    }
    let (outcome, _) = review::examine(&Review { common, base: look.base, shard: None }).await?;
    Ok(serde_json::from_str(&crate::report::json::render(&secrets::masked(&outcome)?))?)
}

impl Server {
    fn report(&self, id: &str) -> Result<Value> {
        let record = self.records.load(id)?;
        let mut report = json!(record.report);
        report["progress"] = json!(record.events);
        Ok(report)
    }

    fn queue(&self, job: Job) -> Result<()> {
        self.jobs.send(job).ok().context("the server is shutting down")
    }

    fn switch(&self, id: &str) -> Option<watch::Sender<bool>> {
        self.switches.lock().expect("no holder panics").get(id).cloned()
    }

    async fn cancel(&self, id: &str) -> Result<Value> {
        if let Some(switch) = self.switch(id) {
            let _ = switch.send(true);
            switch.closed().await;
        }
        self.report(id)
    }

    async fn start(
        &self,
        claim: Claim,
        async_mode: Option<bool>,
        context: &RequestContext<RoleServer>,
    ) -> Result<Value> {
        let (id, (switch, cancelled), (events, mut heard)) =
            (claim.record.task.task_id.clone(), watch::channel(false), mpsc::unbounded_channel());
        let begun = json!(claim.record.report);
        self.switches.lock().expect("no holder panics").insert(id.clone(), switch);
        self.queue(Job::Task(Box::new(claim), cancelled, events))?;
        if async_mode.unwrap_or(true) {
            return Ok(begun);
        }
        for step in 1.. {
            let event = tokio::select! {
                event = heard.recv() => event,
                () = context.ct.cancelled() => return self.cancel(&id).await,
            };
            let Some(event) = event else { break };
            if let Some(token) = context.meta.get_progress_token() {
                let progress = ProgressNotificationParam::new(token, f64::from(step));
                let progress = progress.with_message(json!(event).to_string());
                let _ = context.peer.notify_progress(progress).await;
            }
        }
        self.report(&id)
    }

    async fn call(
        &self,
        name: &str,
        given: Value,
        context: &RequestContext<RoleServer>,
    ) -> Result<Value> {
        match name {
            "implement_design_change" => {
                let Implement { task, async_mode } = serde_json::from_value(given)?;
                self.start(self.records.begin(TaskSpec::parse(&task)?)?, async_mode, context).await
            }
            "revise_design_change" => {
                let Revise { revision, async_mode } = serde_json::from_value(given)?;
                let claim = self.records.revise(RevisionSpec::parse(&revision)?)?;
                self.start(claim, async_mode, context).await
            }
            "get_work_report" => self.report(&serde_json::from_value::<Named>(given)?.task_id),
            "cancel_design_change" => {
                self.cancel(&serde_json::from_value::<Named>(given)?.task_id).await
            }
            "review_design" => {
                let (answer, answered) = oneshot::channel();
                self.queue(Job::Review(serde_json::from_value(given)?, answer))?;
                answered.await?
            }
            _ => bail!("there is no tool `{name}`"),
        }
    }
}

fn tool<Arguments: JsonSchema>(name: &'static str, description: &'static str) -> Tool {
    Tool::new(name, description, schema_for!(Arguments).as_object().cloned().unwrap_or_default())
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let about = Implementation::new("design-loop", env!("CARGO_PKG_VERSION"));
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(about)
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(vec![
            tool::<Implement>(
                "implement_design_change",
                "Carry out a design task on a branch, under accessibility and dark-pattern gates. Returns a WorkReport.",
            ),
            tool::<Named>(
                "get_work_report",
                "A task's WorkReport, with its latest progress events.",
            ),
            tool::<Revise>(
                "revise_design_change",
                "Go on with a task that has ended, with feedback. Returns a WorkReport.",
            ),
            tool::<Named>("cancel_design_change", "Stop a running task. Returns its WorkReport."),
            tool::<Look>(
                "review_design",
                "Render the working tree's pages and report their design faults with source lines. Changes nothing.",
            ),
        ]))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let result =
            self.call(&request.name, request.arguments.unwrap_or_default().into(), &context).await;
        let refusal = |error| {
            CallToolResult::error(vec![ContentBlock::text(secrets::mask(&format!("{error:#}")))])
        };
        Ok(result.map_or_else(refusal, CallToolResult::structured).into())
    }
}
