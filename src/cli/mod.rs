//! One file a command: wiring only.

mod arguments;
mod companion;
mod doc_review;
mod doctor;
mod explore;
mod fix;
mod init;
mod mcp;
mod merge;
mod output;
mod project;
mod review;
mod rules;
mod schema;
mod task;

use crate::system::exit::{COULD_NOT_RUN, PASSED, print};
use crate::system::{progress, scratch, variable};
use anyhow::Result;
use arguments::{Cli, Command};
use clap::{CommandFactory, Parser};
use std::io::Write;
use std::process::ExitCode;
use tokio::signal::unix::{SignalKind, signal};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Runs the command line of this process, and returns its exit code.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    start_logging(matches!(cli.command, Command::Run(_)));
    let result = execute(cli.command);
    progress::finish();
    ExitCode::from(result.unwrap_or_else(|error| {
        let _ = progress::Log.write_all(format!("error: {error:#}\n").as_bytes());
        COULD_NOT_RUN
    }))
}

fn execute(command: Command) -> Result<u8> {
    output::check_destinations(&command)?;
    crate::git::configure()?;
    scratch::sweep();
    let runtime = tokio::runtime::Runtime::new()?;
    let work = async {
        match command {
            Command::Review(arguments) => review::run(arguments).await,
            Command::Fix(arguments) => fix::run(&arguments, None).await,
            Command::Explore(arguments) => explore::run(arguments).await,
            Command::DocReview(arguments) => doc_review::run(arguments).await,
            Command::Run(arguments) => task::run(arguments).await,
            Command::Mcp(arguments) => mcp::run(arguments).await,
            Command::Merge(arguments) => merge::run(arguments).await,
            Command::Init(arguments) => init::run(&arguments),
            Command::Doctor(arguments) => doctor::run(&arguments).await,
            Command::Schema { name } => Ok(print(&schema::text(name), PASSED)),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "design-loop", &mut script);
                Ok(print(&String::from_utf8_lossy(&script), PASSED))
            }
            Command::Rules { id, format, .. } => rules::run(id.as_deref(), format).await,
            Command::Action => crate::github::workflows::run().await,
        }
    };
    // On a signal the work is dropped, which ends its children and removes its scratch folders.
    let result = runtime.block_on(async {
        let mut interrupt = signal(SignalKind::interrupt())?;
        let mut terminate = signal(SignalKind::terminate())?;
        let mut hangup = signal(SignalKind::hangup())?;
        let number = tokio::select! {
            result = work => return result,
            _ = hangup.recv() => 1,
            _ = interrupt.recv() => 2,
            _ = terminate.recv() => 15,
        };
        tracing::warn!("Interrupted");
        Ok(128 + number)
    });
    runtime.shutdown_background();
    result
}

/// With `for_program`, stderr is kept for progress events.
fn start_logging(for_program: bool) {
    if for_program {
        progress::silence();
    }
    let level = variable("DESIGN_LOOP_LOG").and_then(|level| level.parse().ok());
    let level = level.unwrap_or(if for_program { Level::ERROR } else { Level::INFO });
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    let lines = tracing_subscriber::fmt::layer().with_writer(|| progress::Log);
    let lines = lines.without_time().with_target(false).with_level(false);
    tracing_subscriber::registry().with(lines).with(ours).init();
}
