# For a site that is too large for one machine. Use it in place of pull-request.yml.
name: Design, sharded

on:
  pull_request:
    types: [opened, synchronize, reopened, closed]
  merge_group: # so that the check can be required

permissions: {}

concurrency:
  group: design-loop-${{ github.event.pull_request.number || github.ref }}
  queue: max # otherwise a newcomer cancels the run that waits

jobs:
  shard:
    if: github.event_name == 'pull_request' && github.event.action != 'closed'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      pull-requests: read # the pull request and its waivers
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - id: design
        uses: OWNER/design-loop@v0
        with:
          shard: ${{ matrix.shard }}/4
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: design-loop-${{ matrix.shard }}
          path: ${{ steps.design.outputs.bundle-path }}
          include-hidden-files: true

  merge:
    needs: shard
    if: ${{ !cancelled() }} # a shard that failed must block, not skip
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write # push the fixes to their own branch
      issues: write # create the labels
      pull-requests: write # the review
      statuses: write # the commit status
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: design-loop-*
          path: shards
      - uses: OWNER/design-loop@v0
        with:
          mode: merge
          reports: shards
