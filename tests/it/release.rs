//! The steps of a release that can run here.

use crate::support::*;

#[test]
fn pinning_points_both_actions_and_the_docs_at_the_release() {
    let project = Project::empty();
    for file in [
        "action.yml",
        "README.md",
        "host/install.sh",
        "scripts/pin-release",
        "examples/workflows/pull-request.yml",
    ] {
        project
            .write(file, std::fs::read(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap());
    }
    let system = |flag| {
        Run::from(command("uname", &project.path()).arg(flag).output().unwrap())
            .stdout
            .trim()
            .to_owned()
    };
    let assets = "server/acme/loop/releases/download/v1.2.3";
    let archive = format!("{assets}/design-loop-{}-{}.tar.gz", system("-s"), system("-m"));
    project.write("design-loop", "the released binary");
    project.write(&archive, "");
    project.commit("Start");
    let run = |line: &str| {
        let mut shell = command("bash", &project.path());
        shell
            .env("RUNNER_TEMP", project.outside("tmp"))
            .env("GITHUB_SERVER_URL", format!("file://{}/server", project.path().display()));
        Run::from(shell.args(["-c", line]).output().unwrap())
    };
    run(&format!("tar czf {archive} design-loop && bash scripts/pin-release acme/loop v1.2.3 ghcr.io/acme/loop@sha256:abc {assets}")).exits(0);
    assert_has(&project.read("action.yml"), "image: docker://ghcr.io/acme/loop@sha256:abc");
    assert_has(&project.read("examples/workflows/pull-request.yml"), "uses: acme/loop@v");
    assert_lacks(&project.read("README.md"), "OWNER/");

    assert_eq!(run("cat \"$(bash host/install.sh)\"").exits(0).stdout, "the released binary");
    project.write(&archive, "tampered");
    assert_has(&run("bash host/install.sh").exits(1).stderr, "checksum");
}
