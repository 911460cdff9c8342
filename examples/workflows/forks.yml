# In place of pull-request.yml, where forks should get a full review. It goes with forks-publish.yml.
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
    # GitHub lowers these to read for a fork, though not for Dependabot.
    permissions:
      contents: write # push the fixes to their own branch
      issues: write # create the labels
      pull-requests: write # the review
      statuses: write # the commit status
    concurrency:
      group: design-loop-${{ github.event.pull_request.number || github.ref }}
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
