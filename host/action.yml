name: design-loop on the runner
description: design-loop without a container, for projects that need the runner's own toolchain.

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
  binary:
    description: A design-loop binary to use. By default the release's is downloaded.

outputs:
  status:
    description: pass, pass_with_warnings, fail or blocked; a task's status; explored; or skipped where there was nothing to do.
    value: ${{ steps.run.outputs.status }}
  branch:
    description: The branch with the verified fixes, if any were pushed to one of design-loop's own.
    value: ${{ steps.run.outputs.branch }}
  commits:
    description: How many commits were pushed.
    value: ${{ steps.run.outputs.commits }}
  findings:
    description: How many new findings the pull request's head has.
    value: ${{ steps.run.outputs.findings }}
  report-path:
    description: The JSON report.
    value: ${{ steps.run.outputs.report-path }}
  bundle-path:
    description: The folder to upload for mode merge or publish. It also holds the reports and the patch.
    value: ${{ steps.run.outputs.bundle-path }}

runs:
  using: composite
  steps:
    # GitHub's Arm runners come without a browser.
    - if: runner.os == 'Linux' && runner.arch == 'ARM64' && runner.environment == 'github-hosted'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/chrome.sh"
    - id: run
      shell: bash
      env:
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_COMMIT_TO: ${{ inputs.commit-to }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_MAX_ITERATIONS: ${{ inputs.max-iterations }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_TASK: ${{ inputs.task }}
        INPUT_REPORTS: ${{ inputs.reports }}
        INPUT_OFFLINE: ${{ inputs.offline }}
        INPUT_SIGN_COMMITS: ${{ inputs.sign-commits }}
        INPUT_ALLOW_FORK_CODE: ${{ inputs.allow-fork-code }}
        INPUT_BINARY: ${{ inputs.binary }}
      # exec, so that no shell stays behind with the token in its environment.
      run: |
        binary=${INPUT_BINARY:-$(env -u INPUT_GITHUB_TOKEN bash "$GITHUB_ACTION_PATH/install.sh")}
        exec "$binary" action
