name: design-loop
description: Finds design faults on a pull request, fixes them in the source, and proves each fix.
branding:
  icon: repeat
  color: blue

inputs:
  github-token:
    description: The token for the API and for git.
    default: ${{ github.token }}
  mode:
    description: auto (fix on a pull request, explore on a schedule), review, fix, explore, doc-review, task, merge, publish or warm.
    default: auto
  working-directory:
    description: The project's folder in the repository.
    default: .
  config:
    description: The configuration, relative to working-directory. By default design-config.yaml, if there is one.
  commit-to:
    description: Where verified fixes go. branch (design-loop/pr-NUMBER), pr (the pull request's own branch) or none.
    default: branch
  fail-on:
    description: When the job fails. new-failures (the head has some, or was not measured), blocked or never.
    default: new-failures
  max-iterations:
    description: The cap on iterations of whichever loop runs. By default 3 for fixes, 4 for a task and 10 for exploration.
  shard:
    description: I/N, such as 2/4. Reviews one share of the pages and only writes a bundle, for mode merge.
  task:
    description: For mode task, what to design, in words; or a TaskSpec as JSON, or the path of one.
  reports:
    description: For modes merge and publish, the files or folders that hold bundles, one on each line.
  offline:
    description: Let pages load from the site's own origin only.
    default: "false"
  sign-commits:
    description: Have GitHub make and sign the commits, for repositories that require signatures.
    default: "false"
  allow-fork-code:
    description: Run a fork's code even in a job that holds a write token and secrets. See docs/security.md.
    default: "false"

outputs:
  status:
    description: pass, pass_with_warnings, fail or blocked; a task's status; explored; or skipped where there was nothing to do.
  branch:
    description: The branch with the verified fixes, if any were pushed to one of design-loop's own.
  commits:
    description: How many commits were pushed.
  findings:
    description: How many new findings the pull request's head has.
  report-path:
    description: The JSON report.
  bundle-path:
    description: The folder to upload for mode merge or publish. It also holds the reports and the patch.

runs:
  using: docker
  # A release replaces this with its published image.
  image: Dockerfile
