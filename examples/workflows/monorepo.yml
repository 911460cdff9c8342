# Each app has a design-config.yaml with its own `name`, and so its own report, branch and labels.
name: Design

on:
  pull_request:
    types: [opened, synchronize, reopened, closed]
  merge_group: # so that the check can be required
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]

permissions: {}

jobs:
  design-loop:
    if: >-
      github.event_name == 'pull_request' || github.event_name == 'merge_group'
      || ((github.event_name == 'pull_request_review_comment' || github.event.issue.pull_request)
      && contains(github.event.comment.body, '/design-loop')
      && github.event.comment.user.type != 'Bot')
    strategy:
      fail-fast: false
      max-parallel: 1 # so that apps do not race to apply their fixes
      matrix:
        app: [apps/shop, apps/docs]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write # push the fixes to their own branch
      issues: write # create the labels
      pull-requests: write # the review
      statuses: write # the commit status
    concurrency:
      group: design-loop-${{ matrix.app }}-${{ github.event.issue.number || github.event.pull_request.number || github.ref }}
      queue: max # otherwise a newcomer cancels the run that waits
    steps:
      - uses: OWNER/design-loop@v0
        with:
          working-directory: ${{ matrix.app }}
