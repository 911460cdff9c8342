//! `mode: publish`: posts what an unprivileged job found. Nothing of the pull request is run.

use super::job::Job;
use super::results;
use super::sources::Sources;
use crate::github::bundle::{Bundle, Content};
use crate::github::conversation::Conversation;
use crate::github::event::WorkflowRun;
use crate::system::exit::PASSED;
use anyhow::{Context, Result, ensure};

const PROVENANCE: &str = "This was measured by a job that also ran the pull request's own code.";

pub async fn run(job: &Job, run: &WorkflowRun) -> Result<u8> {
    let skip = |reason: &str| results::skip(reason).map(|()| PASSED);
    if run.event != "pull_request" {
        return skip("The workflow that ended was not a pull request's.");
    }
    let bundle = bundle_for(job)?;
    ensure!(
        !matches!(bundle.content, Content::Shard(_)),
        "the bundle is a shard's; publish that of the job with `mode: merge`"
    );
    if matches!(bundle.content, Content::Published) {
        return skip("The first job has said all that there is to say.");
    }
    // The event is GitHub's word on which commit ran; the bundle's number is only a claim.
    let api = job.api(bundle.number);
    let pull = api.pull().await?;
    let name = |repo: &Option<crate::github::api::Repository>| {
        repo.as_ref().map(|repo| repo.full_name.to_lowercase())
    };
    let is_theirs =
        name(&pull.head.repo).is_some() && name(&pull.head.repo) == name(&run.head_repository);
    ensure!(
        bundle.head == run.head_sha
            && is_theirs
            && run.head_branch.as_ref() == Some(&pull.head.branch),
        "the bundle claims pull request {} at {:.7}, which is not what the workflow ran on; nothing was posted",
        bundle.number,
        bundle.head
    );
    if pull.head.sha != run.head_sha || pull.is_closed() {
        return skip(
            "The pull request has moved on since this bundle was made, so nothing was posted.",
        );
    }

    let sources = Sources::new(job, bundle.number, &pull)?;
    let (head, merge_base) = sources.fetch(&pull.head.sha).await?;
    let app = sources.settings(head, merge_base, true)?.app();
    let Content::Unpublished(mut delivery) = bundle.content else {
        job.set_status(&app, &pull.head.sha, "success", results::UNTOUCHED).await?;
        return skip(results::UNTOUCHED);
    };
    delivery.outcome.notes.insert(0, PROVENANCE.into());
    let conversation = Conversation::read(api, &job.identity, &app).await?;
    let publisher = job.publisher(bundle.number, &app);
    let diff = sources.repo.diff(merge_base, Some(head))?;
    let url =
        publisher.publish(&delivery, &conversation, conversation.state()?, &diff, &pull).await?;
    publisher.conclude(&delivery, job.inputs.fail_on.fails(&delivery), url).await?;
    results::write(job, &app, &delivery, None, &Default::default())?;
    Ok(PASSED)
}

fn bundle_for(job: &Job) -> Result<Bundle> {
    let reports = job.inputs.reports.as_deref();
    let reports = reports.context(
        "`mode: publish` needs the input `reports`: the folder that the artifact was downloaded to",
    )?;
    for path in Bundle::find(reports, &job.runner.workspace) {
        let bundle = Bundle::read(&path)?;
        if bundle.working_directory == job.inputs.working_directory {
            return Ok(bundle);
        }
    }
    anyhow::bail!(
        "no bundle for this `working-directory` was found in {reports}; check that the first \
         workflow uploads `bundle-path`, and that this one downloads it"
    )
}
