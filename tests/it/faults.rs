//! Fails each API call and the push of a full run in turn, and runs again.

use crate::support::hub::{Fault, OUR_BRANCH};
use crate::support::*;

/// Each number must reach 40, and only a person may move the shelf.
const CHECK: &str = r#"awk -F': ' 'BEGIN { printf "{\"items\": [" } END { print "]}" } {
    printf "%s{\"id\": \"%s\", \"measured\": %s, \"required\": 40, \"step\": 1, ", (NR > 1 ? "," : ""), $1, $2
    printf "\"file\": \"spec.yaml\", \"fix_field\": \"%s\", \"auto_fixable\": %s}", $1, ($1 == "shelf" ? "false" : "true")
}' spec.yaml"#;

/// A spec sends GitHub what a page does, pictures aside, in a fraction of the time.
fn with_spec() -> Hub {
    let project = Project::empty();
    project.write("design-config.yaml", "checks: [{name: sizes, command: sh check.sh}]");
    project.write("check.sh", CHECK);
    project.write("spec.yaml", "aisle: 40\nreach: 40\nshelf: 40\n");
    project.commit("Start");
    Hub::open(project)
}

/// A command on a pull request that we have seen before: one finding is fixed, two are new.
fn revisited() -> Hub {
    let hub = with_spec();
    hub.clone.write("spec.yaml", "aisle: 39\nreach: 40\nshelf: 40\n");
    hub.push();
    hub.job().exits(1);
    hub.clone.write("spec.yaml", "aisle: 41\nreach: 39\nshelf: 39\n");
    hub.push();
    hub
}

fn fresh(has_pages: bool) -> Hub {
    if has_pages {
        return Hub::adding(&format!("{SEARCH_BUTTON}\n{PHOTO}"));
    }
    let hub = with_spec();
    hub.clone.write("spec.yaml", "aisle: 40\nreach: 39\nshelf: 39\n");
    hub.push();
    hub
}

/// `comments` is how many threads the pull request ends with.
fn fail_each_request(hub: &Hub, by_command: bool, applied: bool, comments: usize) {
    let job = if by_command { hub.comment("/design-loop") } else { hub.job() };
    let start = hub.save();
    hub.take_requests();
    job.exits(1);
    let requests = hub.take_requests();
    assert!(requests.iter().any(|request| request.ends_with("git-receive-pack")), "{requests:#?}");
    assert!(requests.len() <= 25, "{requests:#?}");
    let (labels, tip) = (hub.labels(), hub.git(&format!("rev-parse {OUR_BRANCH}")));

    for (index, request) in requests.iter().enumerate() {
        hub.restore(&start);
        // From here on it keeps failing, which no retry inside the run gets past.
        hub.state().faults = vec![Fault { skip: index, applied, ..Fault::always("", 502) }];
        let broken = job.run().run;
        assert_eq!(broken.code, 2, "{request}: {}", broken.stderr);
        hub.state().faults.clear();
        let again = job.run().run;
        assert_eq!(again.code, 1, "after {request}: {}", again.stderr);
        let ending = (
            hub.reports().len(),
            hub.inline().len(),
            hub.answers().len(),
            hub.labels(),
            hub.branches().len(),
        );
        assert_eq!(
            ending,
            (1, comments, usize::from(by_command), labels.clone(), 1),
            "after {request}"
        );
        assert_eq!(hub.git(&format!("rev-parse {OUR_BRANCH}")), tip, "after {request}");
        assert_has(&hub.report(), &tip);
        assert_eq!(hub.status("design-loop").unwrap(), "failure");
    }
}

/// Side by side, since they mostly wait between retries.
fn fail_a_first_run_and_a_later_command(is_applied_in_first: bool) {
    std::thread::scope(|scope| {
        scope.spawn(|| fail_each_request(&fresh(false), false, is_applied_in_first, 2));
        scope.spawn(|| fail_each_request(&revisited(), true, !is_applied_in_first, 3));
    });
}

#[test]
fn a_first_run_survives_each_fault_after_it_is_applied_and_a_later_command_before() {
    fail_a_first_run_and_a_later_command(true);
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn and_the_other_way_round() {
    fail_a_first_run_and_a_later_command(false);
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn a_first_run_with_pictures_survives_each_fault() {
    fail_each_request(&fresh(true), false, true, 2);
}
