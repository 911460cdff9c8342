//! The fake's REST endpoints.

use super::grants::scope_of;
use super::state::user;
use super::{Post, REPOSITORY, State};
use serde_json::{Value, json};

type Answer = (u16, Value);

fn error(status: u16, message: &str) -> Answer {
    (status, json!({"message": message}))
}

fn invalid(why: &str) -> Answer {
    (422, json!({"message": "Unprocessable Entity", "errors": [why]}))
}

fn list(posts: &[Post]) -> Answer {
    (200, posts.iter().map(Post::json).collect())
}

fn text<'a>(value: &'a Value, field: &str) -> &'a str {
    value[field].as_str().unwrap_or_default()
}

fn is_too_long(value: &Value) -> bool {
    text(value, "body").chars().count() > 65_536
}

pub fn answer(state: &mut State, method: &str, path: &str, body: &Value) -> Answer {
    let login = state.login.clone();
    let rest = path.strip_prefix(&format!("/repos/{REPOSITORY}/")).unwrap_or_default();
    let steps: Vec<_> = rest.split('/').collect();
    let is_allowed = scope_of(&steps).is_none_or(|scope| state.allows(scope, method != "GET"));
    if !is_allowed || (path == "/user" && login.ends_with("[bot]")) {
        return error(403, "Resource not accessible by integration");
    }
    if path == "/user" {
        return (200, user(&login));
    }
    if is_too_long(body) {
        return invalid("Body is too long (maximum is 65536 characters)");
    }
    match (method, &steps[..]) {
        ("GET", [""]) if path == format!("/repos/{REPOSITORY}") => {
            (200, json!({"default_branch": "main"}))
        }
        ("GET", ["pulls"]) => (200, state.proposals.iter().rev().cloned().collect()),
        ("POST", ["pulls"]) => open_pull(state, body),
        ("PATCH", ["pulls", number]) => {
            let pull = state
                .proposals
                .iter_mut()
                .find(|pull| pull["number"] == number.parse::<u64>().unwrap())
                .unwrap();
            (pull["title"], pull["body"]) = (body["title"].clone(), body["body"].clone());
            (200, pull.clone())
        }
        ("GET", ["pulls", "7"]) => (200, state.pull()),
        ("GET", ["pulls", number])
            if let Some(&closed) = state.others.get(&number.parse().unwrap()) =>
        {
            let mut pull = state.pull();
            pull["state"] = if closed { "closed" } else { "open" }.into();
            (200, pull)
        }
        ("GET", ["pulls", "7", "reviews"]) => list(&state.reviews),
        ("GET", ["pulls", "7", "comments"]) => list(&state.review_comments),
        ("GET", ["issues", "7", "comments"]) => list(&state.comments),
        ("GET", ["collaborators", name, "permission"]) => {
            (200, json!({"permission": state.permissions.get(*name).unwrap_or(&"read")}))
        }
        ("POST", ["pulls", "7", "reviews"]) => create_review(state, body),
        ("PUT", ["pulls", "7", "reviews", id]) => rewrite(&mut state.reviews, id, &login, body),
        ("PATCH", ["pulls", "comments", id]) => {
            rewrite(&mut state.review_comments, id, &login, body)
        }
        ("PATCH", ["issues", "comments", id]) => rewrite(&mut state.comments, id, &login, body),
        ("POST", ["issues", "7", "comments"]) => {
            let post = state.post(&login, text(body, "body"));
            state.comments.push(post.clone());
            (201, post.json())
        }
        ("POST", ["pulls", "7", "comments", id, "replies"]) => {
            let mut firsts = state.review_comments.iter().filter(|post| post.reply_to.is_none());
            let Some(first) = firsts.find(|post| post.id.to_string() == *id).map(|post| post.id)
            else {
                return error(404, "Not Found");
            };
            let post = Post { reply_to: Some(first), ..state.post(&login, text(body, "body")) };
            state.review_comments.push(post.clone());
            (201, post.json())
        }
        ("POST", [kind, "comments", id, "reactions"]) => {
            let posts = if *kind == "pulls" { &state.review_comments } else { &state.comments };
            let Some(id) = posts.iter().map(|post| post.id).find(|known| known.to_string() == *id)
            else {
                return error(404, "Not Found");
            };
            state.reactions.push((id, text(body, "content").into()));
            (201, json!({}))
        }
        ("POST", ["labels"]) if text(body, "name").len() > 50 => invalid("name is too long"),
        ("POST", ["labels"]) => match state.defined_labels.insert(text(body, "name").into()) {
            true => (201, json!({})),
            false => invalid("already_exists"),
        },
        ("POST", ["issues", "7", "labels"]) => {
            let names: Vec<String> = serde_json::from_value(body["labels"].clone()).unwrap();
            if !state.allows("issues", true)
                && !names.iter().all(|name| state.defined_labels.contains(name))
            {
                return error(
                    403,
                    "You do not have permission to create labels on this repository.",
                );
            }
            state.defined_labels.extend(names.clone());
            state.labels.extend(names);
            (200, json!([]))
        }
        ("DELETE", ["issues", "7", "labels", name]) => {
            match state
                .labels
                .remove(&*percent_encoding::percent_decode_str(name).decode_utf8_lossy())
            {
                true => (200, json!([])),
                false => error(404, "Label does not exist"),
            }
        }
        ("POST", ["statuses", _]) if text(body, "description").chars().count() > 140 => {
            invalid("description is too long")
        }
        ("POST", ["statuses", commit]) => {
            state.statuses.push((commit.to_string(), body.clone()));
            (201, json!({}))
        }
        _ => error(404, "Not Found"),
    }
}

fn open_pull(state: &mut State, body: &Value) -> Answer {
    let (head, base) = (text(body, "head"), text(body, "base"));
    if !state.may_open_pulls {
        return error(403, "GitHub Actions is not permitted to create or approve pull requests.");
    } else if state
        .proposals
        .iter()
        .any(|pull| pull["state"] == "open" && pull["head"]["ref"] == head)
    {
        return invalid("A pull request already exists");
    } else if state.repository.git(&format!("rev-list {base}..{head}")).is_empty() {
        return invalid("No commits between the branches");
    }
    let login = state.login.clone();
    let (mut pull, number) =
        (state.post(&login, text(body, "body")).json(), 8 + state.proposals.len());
    for (key, value) in [
        ("number", json!(number)),
        ("state", json!("open")),
        ("title", body["title"].clone()),
        ("head", json!({"ref": head})),
        ("base", json!({"ref": base})),
    ] {
        pull[key] = value;
    }
    state.proposals.push(pull.clone());
    (201, pull)
}

fn rewrite(posts: &mut [Post], id: &str, login: &str, body: &Value) -> Answer {
    match posts.iter_mut().find(|post| post.id.to_string() == id) {
        Some(post) if post.author == login => {
            post.body = text(body, "body").into();
            (200, post.json())
        }
        Some(_) => error(403, "Forbidden"),
        None => error(404, "Not Found"),
    }
}

/// One anchor outside the diff fails the whole review.
fn create_review(state: &mut State, body: &Value) -> Answer {
    if body["event"] != "COMMENT" || text(body, "body").is_empty() {
        return invalid("A submitted review needs an event and a body");
    }
    let head = body["commit_id"].as_str().map_or_else(|| state.head(), str::to_owned);
    let login = state.login.clone();
    let mut comments = Vec::new();
    for comment in body["comments"].as_array().into_iter().flatten() {
        let line = comment["line"].as_u64().unwrap();
        let start_line = comment["start_line"].as_u64().unwrap_or(line);
        let path = text(comment, "path").to_owned();
        if is_too_long(comment)
            || comment["start_line"] == line
            || !state.repository.shows(&head, &path, start_line, line)
        {
            return invalid("Line could not be resolved");
        }
        comments.push(Post { path, start_line, line, ..state.post(&login, text(comment, "body")) });
    }
    let review = state.post(&login, text(body, "body"));
    state.review_comments.extend(comments);
    state.reviews.push(review.clone());
    (200, review.json())
}
