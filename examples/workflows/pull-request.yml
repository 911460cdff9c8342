name: Design

on:
  pull_request:
    types: [opened, synchronize, reopened, closed]

permissions: {}

jobs:
  design-loop:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write # push the fixes to their own branch
      pull-requests: write # the review and the labels
      statuses: write # the commit status
    concurrency:
      group: design-loop-${{ github.event.pull_request.number }}
      queue: max # otherwise a newcomer cancels the run that waits
    steps:
      - uses: OWNER/design-loop@v0
