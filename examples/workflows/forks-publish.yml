# Posts what forks.yml found. Never add a step here that checks out or runs the pull request's code.
name: Design review for forks

on: # zizmor: ignore[dangerous-triggers] the bundle is read as data, and nothing in it is run
  workflow_run:
    workflows: [Design]
    types: [completed]

permissions: {}

jobs:
  publish:
    if: >-
      github.event.workflow_run.event == 'pull_request'
      && contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
      && (github.event.workflow_run.head_repository.full_name != github.repository
      || startsWith(github.event.workflow_run.head_branch, 'dependabot/'))
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      actions: read # the other run's artifact
      contents: read # the diff, and the base's configuration
      issues: write # create the labels
      pull-requests: write # the review
      statuses: write # the commit status
    concurrency: design-loop-${{ github.event.workflow_run.head_repository.full_name }}-${{ github.event.workflow_run.head_branch }}
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: design-loop
          path: bundle
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - uses: OWNER/design-loop@v0
        with:
          mode: publish
          reports: bundle
