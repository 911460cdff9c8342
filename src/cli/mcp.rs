//! `design-loop mcp`: an MCP server on stdio. Tasks and reviews are done one at a time, and so are the quick questions beside them.

use super::arguments::{Common, Review};
use super::companion::{Companion, Question};
use super::project::Project;
use super::{review, task};
use crate::config::Viewport;
use crate::delegate::contract::{ProgressEvent, RevisionSpec, TaskSpec, WorkStatus};
use crate::delegate::records::{Claim, Records};
use crate::system::exit::PASSED;
use crate::system::secrets;
use anyhow::{Context, Result, anyhow, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use rmcp::model::*;
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use schemars::{JsonSchema, schema_for};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;
use tokio::sync::{Mutex as Turn, mpsc, oneshot, watch};

const INSTRUCTIONS: &str = "After you edit pages, styles or components, call check_changes; apply_fixes writes the edits that it \
    proved, and screenshot_page shows a page. To delegate a design change instead, call implement_design_change and poll \
    get_work_report until its status is no longer `running`; that work lands on a git branch.";
/// A client that hears nothing for a minute gives up.
const HEARTBEAT: Duration = Duration::from_secs(10);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Implement {
    #[schemars(with = "TaskSpec")]
    task: Value,
    /// Return at once, with the status `running`. True by default.
    async_mode: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Revise {
    #[schemars(with = "RevisionSpec")]
    revision: Value,
    /// Return at once, with the status `running`. True by default.
    async_mode: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Named {
    task_id: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Look {
    /// Paths or globs; by default the configured pages.
    #[serde(default)]
    pages: Vec<String>,
    /// Count only findings that the merge base with this ref does not have.
    base: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Check {
    /// The commit to compare with; HEAD by default.
    base: Option<String>,
    /// Paths or globs; by default every page that the change reaches.
    pages: Option<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Apply {
    /// The ids of findings of the last check; by default all that have a proved edit.
    ids: Option<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Shot {
    /// A path on the site, such as /pricing.
    page: String,
    /// mobile, tablet, desktop, or a size such as 1280x720; by default the widest that is configured.
    #[schemars(with = "Option<String>")]
    viewport: Option<Viewport>,
    /// The name of one of the configured scenarios, which is played first.
    scenario: Option<String>,
    /// Only this element: a CSS selector, text/WORDS or aria/NAME.
    target: Option<String>,
}

/// What is answered while its caller waits.
enum Request {
    Review(Look),
    Check(Check),
    Apply(Apply),
    Shot(Shot),
}

enum Job {
    /// The receiver turns true on cancellation. The events' sender is dropped once the record is final.
    Task(Box<Claim>, watch::Receiver<bool>, mpsc::UnboundedSender<ProgressEvent>),
    Answer(Request, oneshot::Sender<Result<CallToolResult>>),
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
    let (turn, companion) = (Turn::new(()), Turn::new(Companion::new(arguments.clone())));
    let jobs = futures_util::stream::unfold(queue, async |mut queue| {
        queue.recv().await.map(|job| (job, queue))
    });
    jobs.for_each_concurrent(None, async |job| match job {
        Job::Answer(request, mut reply) => {
            let answered = tokio::select! {
                answered = answer(request, arguments, &turn, &companion) => answered,
                () = reply.closed() => return,
            };
            let _ = reply.send(answered);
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

async fn answer(
    request: Request,
    arguments: &Common,
    turn: &Turn<()>,
    companion: &Turn<Companion>,
) -> Result<CallToolResult> {
    let (text, data) = match request {
        Request::Review(look) => {
            let _turn = turn.lock().await;
            return look_at(look, arguments.clone()).await.map(CallToolResult::structured);
        }
        Request::Shot(Shot { page, viewport, scenario, target }) => {
            let png = companion
                .lock()
                .await
                .picture(page, viewport, scenario.as_deref(), target.as_deref())
                .await?;
            return Ok(CallToolResult::success(vec![ContentBlock::image(
                BASE64_STANDARD.encode(png),
                "image/png",
            )]));
        }
        Request::Check(Check { base, pages }) => {
            let question =
                Question { base: base.unwrap_or("HEAD".into()), pages: pages.unwrap_or_default() };
            companion.lock().await.check(question).await?
        }
        Request::Apply(Apply { ids }) => companion.lock().await.apply(ids).await?,
    };
    let mut result = CallToolResult::structured(data);
    result.content = vec![ContentBlock::text(text)];
    Ok(result)
}

/// The error names the argument.
fn read<Arguments: DeserializeOwned>(given: Value) -> Result<Arguments> {
    serde_path_to_error::deserialize(given).map_err(|error| {
        match error.path().to_string().as_str() {
            "." => anyhow!("the arguments are not valid: {}", error.inner()),
            path => anyhow!("the argument `{path}` is not valid: {}", error.inner()),
        }
    })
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
            tell(context, step, json!(event).to_string()).await;
        }
        self.report(&id)
    }

    async fn wait_for(
        &self,
        request: Request,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResult> {
        let (reply, mut answered) = oneshot::channel();
        self.queue(Job::Answer(request, reply))?;
        for beat in 1.. {
            tokio::select! {
                answered = &mut answered => return answered?,
                () = context.ct.cancelled() => break,
                () = tokio::time::sleep(HEARTBEAT) => tell(context, beat, "Still at work".into()).await,
            }
        }
        bail!("the call was cancelled")
    }

    async fn call(
        &self,
        name: &str,
        given: Value,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResult> {
        let report = match name {
            "check_changes" => return self.wait_for(Request::Check(read(given)?), context).await,
            "apply_fixes" => return self.wait_for(Request::Apply(read(given)?), context).await,
            "screenshot_page" => return self.wait_for(Request::Shot(read(given)?), context).await,
            "review_design" => return self.wait_for(Request::Review(read(given)?), context).await,
            "implement_design_change" => {
                let Implement { task, async_mode } = read(given)?;
                self.start(self.records.begin(TaskSpec::parse(&task)?)?, async_mode, context).await
            }
            "revise_design_change" => {
                let Revise { revision, async_mode } = read(given)?;
                let claim = self.records.revise(RevisionSpec::parse(&revision)?)?;
                self.start(claim, async_mode, context).await
            }
            "get_work_report" => self.report(&read::<Named>(given)?.task_id),
            "cancel_design_change" => self.cancel(&read::<Named>(given)?.task_id).await,
            _ => bail!("there is no tool `{name}`"),
        };
        report.map(CallToolResult::structured)
    }
}

/// Where the caller has asked to hear of progress.
async fn tell(context: &RequestContext<RoleServer>, step: i32, message: String) {
    if let Some(token) = context.meta.get_progress_token() {
        let progress = ProgressNotificationParam::new(token, f64::from(step)).with_message(message);
        let _ = context.peer.notify_progress(progress).await;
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
            tool::<Check>(
                "check_changes",
                "After an edit: render what it reaches, and list only the design and accessibility faults that it introduced, each with its line and a proved edit where there is one. Changes nothing.",
            ),
            tool::<Apply>(
                "apply_fixes",
                "Write the edits that the last check_changes proved to the working tree.",
            ),
            tool::<Shot>(
                "screenshot_page",
                "A picture of a page of the working tree, or of one element.",
            ),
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
        Ok(result.unwrap_or_else(refusal).into())
    }
}
