//! What a pull request's code can reach.

use crate::support::hub::TOKEN;
use crate::support::*;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

/// Everything that the run printed, wrote or posted. The build fails, so its output is reported.
fn output_of_build(script: &str, variables: &[(&str, &str)]) -> String {
    let hub = Hub::adding("<p>Fine.</p>");
    hub.clone.write("build.sh", format!("{script}\nexit 1\n"));
    hub.clone.configure("  build: sh build.sh\n  env: [NPM_AUTH]");
    hub.push();
    let job = variables.iter().fold(hub.job(), |job, (name, value)| job.variable(name, value));
    let ran = job.exits(1);
    assert_has(&hub.labels().join(" "), "pipeline-failed");
    [ran.report().to_string(), hub.report(), ran.summary, ran.run.stdout, ran.run.stderr].concat()
}

#[test]
fn c8_a_build_finds_no_token_in_its_own_or_an_ancestors_environment() {
    // Counted rather than printed, so that masking cannot hide a leak from this test.
    let script = format!(
        r#"found=$(env | grep -c -e '{TOKEN}' -e sk-model-key -e plain-value)
for process in /proc/[0-9]*; do
  grep -qa design-loop "$process/cmdline" 2>/dev/null && grep -qa sk-model-key "$process/environ" 2>/dev/null && found=$((found + 1))
done
echo "leaks: $found, own: $NPM_AUTH""#
    );
    let variables = [
        ("ANTHROPIC_API_KEY", "sk-model-key"),
        ("UNLISTED", "plain-value"),
        ("NPM_AUTH", "npm_a1_b2_c3_d4"),
    ];
    let output = output_of_build(&script, &variables);
    assert_has(&output, "leaks: 0, own: ***");
    ["a1_b2", "a1\\_b2"].iter().for_each(|part| assert_lacks(&output, part));
}

#[test]
fn under_root_a_build_cannot_open_the_runners_folder_or_the_docker_socket() {
    let runner = tempfile::tempdir_in("/tmp").unwrap();
    let open = |path: &std::path::Path| {
        fs::set_permissions(path, PermissionsExt::from_mode(0o777)).unwrap()
    };
    let (temp, socket) = (runner.path().join("temp"), runner.path().join("docker.sock"));
    fs::create_dir(&temp).unwrap();
    fs::write(temp.join("git-credentials"), "stored").unwrap();
    let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
    [runner.path(), &temp, &socket].into_iter().for_each(open);
    let script = format!(
        "echo user $(id -u), temp $(test -r {0}/git-credentials; echo $?), docker $(test -w {1}; echo $?)",
        temp.display(),
        socket.display()
    );
    let docker = format!("unix://{}", socket.display());
    let output = output_of_build(
        &script,
        &[("RUNNER_TEMP", temp.to_str().unwrap()), ("DOCKER_HOST", &docker)],
    );
    // Only root can become another user; docs/security.md promises no more.
    let expected = match is_root() {
        true => "user 65534, temp 1, docker 1".to_owned(),
        false => format!("user {}, temp 0, docker 0", rustix::process::geteuid().as_raw()),
    };
    assert_has(&output, &expected);
    assert_eq!(fs::metadata(&temp).unwrap().permissions().mode() & 0o777, 0o777);
}

#[test]
fn no_link_or_dotfile_is_served_from_outside_the_site() {
    let probe = r#"<script>Promise.all(['in.txt', 'out.txt', 'made.txt', '.env', '.git/HEAD', '%2e%2e%2fsecret.txt'].map(async (path) => {
  if ((await fetch(path)).ok) document.querySelector('main').insertAdjacentHTML('beforeend', `<img class="got-${path.replace(/\W/g, '')}" width=9 height=9>`);
}))</script>"#;
    let project = Project::loose(probe, "");
    let secret = project.outside("secret.txt");
    fs::write(&secret, "secret").unwrap();
    project.write(".env", "KEY=secret");
    symlink("site.css", project.path().join("in.txt")).unwrap();
    symlink(&secret, project.path().join("out.txt")).unwrap();
    project.commit("Start");
    for (command, build) in [
        ("review", String::new()),
        ("fix", format!("  build: ln -sf {} made.txt", secret.display())),
    ] {
        project.configure(&build);
        let report = project.report(command, 1);
        assert_eq!(report["findings"].as_array().unwrap().len(), 1, "{report:#}");
        assert_has(&report["findings"][0].to_string(), "img.got-intxt");
    }
}

#[test]
fn offline_pages_reach_no_other_origin_not_even_on_loopback() {
    let other = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    other.set_nonblocking(true).unwrap();
    let project = Project::loose(
        &format!(
            r#"<link rel="stylesheet" href="http://{}/font.css">"#,
            other.local_addr().unwrap()
        ),
        "",
    );
    let report = project.report("review", 0);
    assert_eq!(report["status"], "pass_with_warnings");
    assert_eq!(report["findings"][0]["rule"], "completeness/outside-stylesheet");
    assert!(other.accept().is_err());
}

#[test]
fn masking_never_spoils_a_path_or_a_suggestion() {
    let hub = Hub::adding(&SEARCH_BUTTON.replace("tool", "tool storefront"));
    let job = hub.job().variable("PROJECT_KEY", "storefront").variable("PAGE_KEY", "index.html");
    job.exits(1);
    let comment = hub.inline().remove(0);
    assert_eq!((comment.path.as_str(), comment.suggestion()), ("index.html", None));
    assert_lacks(&comment.body, "storefront");
}
