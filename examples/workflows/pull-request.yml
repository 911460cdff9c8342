name: Design

on:
  pull_request:
    types: [opened, synchronize, reopened, closed]
  merge_group: # so that the check can be required

permissions: {}

jobs:
  design-loop:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write # push the fixes to their own branch
      issues: write # create the labels
      pull-requests: write # the review
      statuses: write # the commit status
    concurrency:
      group: design-loop-${{ github.event.pull_request.number || github.ref }}
      queue: max # otherwise a newcomer cancels the run that waits
    steps:
      - uses: OWNER/design-loop@v0
