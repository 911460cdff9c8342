# In place of pull-request.yml, where forks should get a full review. It goes with forks-publish.yml.
name: Design

on:
  pull_request:
    types: [opened, synchronize, reopened, closed]

permissions: {}

jobs:
  design-loop:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # For a fork, GitHub lowers all of these to read.
    permissions:
      contents: write # push the fixes to their own branch
      pull-requests: write # the review and the labels
      statuses: write # the commit status
    concurrency:
      group: design-loop-${{ github.event.pull_request.number }}
      queue: max # otherwise a newcomer cancels the run that waits
    steps:
      - id: design
        uses: OWNER/design-loop@v0
      - if: ${{ !cancelled() && steps.design.outputs.bundle-path }}
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: design-loop
          path: ${{ steps.design.outputs.bundle-path }}
          include-hidden-files: true
          retention-days: 7
