//! The fake's GraphQL operations. Their shape is checked against the real schema elsewhere.

use super::State;
use base64::Engine;
use serde_json::{Value, json};

/// Fewer than were asked for, so that every test with a few threads turns a page.
const THREADS_A_PAGE: usize = 8;

fn refusal(kind: &str, message: &str) -> Value {
    json!({"data": null, "errors": [{"type": kind, "message": message}]})
}

pub fn answer(state: &mut State, request: &Value) -> Value {
    let (query, variables) = (request["query"].as_str().unwrap(), &request["variables"]);
    let forbidden = || refusal("FORBIDDEN", "Resource not accessible by integration");
    if query.contains("viewer") {
        json!({"data": {"viewer": {"login": state.login}}})
    } else if query.contains("reviewThreads") {
        threads(state, variables["after"].as_str().map_or(0, |cursor| cursor.parse().unwrap()))
    } else if !state.allows("contents", true) {
        forbidden()
    } else if query.contains("createCommitOnBranch") {
        commit(state, &variables["input"])
    } else if !state.may_resolve || !state.allows("pull-requests", true) {
        forbidden()
    } else {
        let mut comments = state.review_comments.iter_mut();
        let thread =
            comments.find(|post| variables["threadId"] == format!("thread-{}", post.id)).unwrap();
        thread.resolved = !query.contains("unresolve");
        json!({"data": {"resolveReviewThread": {"thread": {"id": variables["threadId"]}}}})
    }
}

fn threads(state: &State, skip: usize) -> Value {
    let all: Vec<_> = state.review_comments.iter().filter(|post| post.reply_to.is_none()).collect();
    let nodes = all.iter().skip(skip).take(THREADS_A_PAGE).map(|post| {
        json!({
            "id": format!("thread-{}", post.id), "isResolved": post.resolved,
            "comments": {"nodes": [{"fullDatabaseId": post.id.to_string()}]},
        })
    });
    let end = skip + THREADS_A_PAGE;
    let page = json!({"nodes": nodes.collect::<Value>(), "pageInfo": {"hasNextPage": end < all.len(), "endCursor": end.to_string()}});
    json!({"data": {"repository": {"pullRequest": {"reviewThreads": page}}}})
}

fn commit(state: &State, input: &Value) -> Value {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let branch = text(&input["branch"]["branchName"]);
    if input["expectedHeadOid"]
        != state.repository.git(&format!("for-each-ref --format=%(objectname) refs/heads/{branch}"))
    {
        return refusal("STALE_DATA", "Expected branch to point to another commit");
    }
    let decode = |file: &Value| {
        base64::engine::general_purpose::STANDARD.decode(text(&file["contents"])).unwrap()
    };
    let additions = input["fileChanges"]["additions"].as_array().unwrap().iter();
    let files: Vec<_> = additions.map(|file| (text(&file["path"]), decode(file))).collect();
    let message =
        format!("{}\n\n{}", text(&input["message"]["headline"]), text(&input["message"]["body"]));
    json!({"data": {"createCommitOnBranch": {"commit": {"oid": state.repository.commit_as_github(&branch, &message, &files)}}}})
}
