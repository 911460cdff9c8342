//! Decides what to say on a pull request. No I/O.

use super::api::{Inline, Label, LabelKind};
use super::conversation::Thread;
use super::marker::{self, State};
use super::{App, Delivery};
use crate::model::{Blocker, Change, Diff, Finding, Location, Outcome, Status, Verdict};
use crate::report::escape::{block, text};
use crate::report::{Reader, markdown};
use crate::source::join;
use anyhow::Result;

/// Across all runs, not counting threads whose finding is gone.
const MOST_INLINE: usize = 20;
/// Leaves room for the marker within GitHub's 65,536.
const REPORT_LIMIT: usize = 44_000;

/// `advice` is Markdown of ours, on the permissions that the job lacks.
pub fn report(
    delivery: &Delivery,
    app: &App,
    state: &State,
    advice: Option<String>,
) -> Result<String> {
    let marker = marker::write(marker::Kind::Report, app, &state.encode()?);
    let advice = advice.map(|advice| format!("\n{advice}\n")).unwrap_or_default();
    Ok(marker + &summary(delivery, app, REPORT_LIMIT) + &advice)
}

pub fn summary(delivery: &Delivery, app: &App, limit: usize) -> String {
    let body = markdown::render(&delivery.outcome, Reader::PullRequest, limit);
    let titled = body.replacen("design-loop", &text(&app.title()), 1);
    let head = &delivery.head;
    format!("{titled}\n<sub>Reviewed {head}. Comment `/design-loop help` for the commands.</sub>\n")
}

/// Comments for the findings that have none yet and lie in the diff, the gravest first.
pub fn inline(
    delivery: &Delivery,
    app: &App,
    threads: &[Thread],
    diff: &Diff,
    prefix: &str,
) -> Vec<Inline> {
    let has_thread =
        |finding: &&Finding| threads.iter().any(|thread| finding.answers_to(&thread.finding));
    let (posted, unposted): (Vec<_>, Vec<_>) = delivery.head_findings.iter().partition(has_thread);
    let worth_a_comment =
        unposted.into_iter().filter(|finding| finding.result != Verdict::CannotVerify);
    let comment = |finding: &Finding| {
        let changes = delivery.outcome.changes.iter();
        let changes: Vec<_> = changes.filter(|change| change.finding == finding.id).collect();
        let anchor = anchor(finding, diff)?;
        // One click must give the whole of the verified fix, on the lines that the comment is about.
        let suggestion = match changes[..] {
            [only] => only.suggestion.as_ref().filter(|s| {
                // Masked on its way out, it would no longer be the verified text.
                crate::system::secrets::mask(&s.text) == s.text
                    && s.file == anchor.file
                    && (s.first_line.saturating_sub(3)..=s.last_line.saturating_add(3))
                        .contains(&anchor.line)
                    && s.first_line <= s.last_line
                    && diff.shows(&s.file, s.first_line, s.last_line)
            }),
            _ => None,
        };
        let mut body = marker::write(marker::Kind::Finding, app, &finding.id)
            + &explanation(finding, &changes);
        if let Some(suggestion) = suggestion {
            body += &format!("\n\n{}", block("suggestion", &suggestion.text));
        }
        Some(Inline {
            path: join(prefix, &anchor.file),
            start_line: suggestion.map_or(anchor.line, |s| s.first_line),
            line: suggestion.map_or(anchor.line, |s| s.last_line),
            body,
        })
    };
    worth_a_comment.filter_map(comment).take(MOST_INLINE.saturating_sub(posted.len())).collect()
}

/// The cause where the pull request wrote it, else the new element, else either one nearby.
fn anchor<'a>(finding: &'a Finding, diff: &Diff) -> Option<&'a Location> {
    let elements = finding.occurrences.iter().filter(|o| o.new).flat_map(|o| &o.location);
    let mut places = finding.location.iter().chain(elements);
    let added = places.clone().find(|place| diff.adds(place));
    added.or_else(|| places.find(|place| diff.shows(&place.file, place.line, place.line)))
}

fn explanation(finding: &Finding, changes: &[&Change]) -> String {
    let kind = if finding.result == Verdict::Fail { finding.severity.name() } else { "warning" };
    let (rule, seen_at) = (markdown::rule(finding), markdown::seen_at(finding));
    let mut paragraphs =
        vec![format!("**{}** ({rule}, {kind})\n{seen_at}", text(&finding.message))];
    for change in changes.iter().take(3) {
        paragraphs.push(format!("**Verified fix:** {}", markdown::described(change)));
        paragraphs.extend(markdown::evidence(change));
    }
    paragraphs.extend(finding.why.as_deref().map(text));
    paragraphs.join("\n\n")
}

/// Every label of ours, and whether this delivery calls for it.
pub fn labels(delivery: &Delivery, app: &App) -> Vec<Label> {
    let Outcome { findings, branch, blocker, .. } = &delivery.outcome;
    let awaits_review = findings.iter().any(|own| own.new && own.rule.starts_with("doc-review"));
    labels_for(app, Some(delivery.head_status), branch.is_some(), *blocker, awaits_review)
}

/// For a task, which says nothing of the head.
pub fn task_labels(app: &App, has_branch: bool, blocker: Option<Blocker>) -> Vec<Label> {
    labels_for(app, None, has_branch, blocker, false)
}

fn labels_for(
    app: &App,
    head: Option<Status>,
    has_branch: bool,
    blocker: Option<Blocker>,
    awaits_review: bool,
) -> Vec<Label> {
    use LabelKind::{Blocked, FixesReady, Head};
    const RED: &str = "b60205";
    let blocked = |name, description, blocker| (name, RED, description, Blocked(Some(blocker)));
    let warned = Head(Status::PassWithWarnings);
    let table = [
        ("pass", "0e8a16", "No new design faults", Head(Status::Pass)),
        ("warnings", "fbca04", "No new failures, but something to look over", warned),
        ("fixes-ready", "1d76db", "Verified fixes wait on a branch", FixesReady),
        ("needs-human", RED, "The loop has stopped for a person", Blocked(None)),
        blocked("cannot-fix", "A failure has no automatic fix", Blocker::CannotFix),
        blocked("cap-reached", "The iterations or the time ran out", Blocker::CapReached),
        blocked("oscillation", "Fixes undo each other", Blocker::Oscillation),
        blocked("pipeline-failed", "A build or check command failed", Blocker::PipelineFailed),
        blocked("not-measured", "A page could not be measured", Blocker::NotMeasured),
        blocked("rejected", "A task was refused", Blocker::Rejected),
        blocked("doc-review", "A design document waits for a person", Blocker::DocReview),
    ];
    let label = |(name, color, description, kind)| {
        let wanted = match kind {
            Head(status) => head == Some(status),
            FixesReady => has_branch,
            Blocked(None) => blocker.is_some(),
            Blocked(Some(Blocker::DocReview)) if awaits_review => true,
            Blocked(own) => blocker == own,
        };
        Label { kind, name: format!("{}:{name}", app.title()), color, description, wanted }
    };
    table.into_iter().map(label).collect()
}
