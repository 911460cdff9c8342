# Add this beside pull-request.yml, with the same inputs. It works once it is on the default branch.
name: Design commands

on:
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]

permissions: {}

jobs:
  design-loop:
    if: >-
      (github.event_name == 'pull_request_review_comment' || github.event.issue.pull_request)
      && contains(github.event.comment.body, '/design-loop')
      && github.event.comment.user.type != 'Bot'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write # push the fixes to their own branch
      issues: write # create the labels
      pull-requests: write # the review
      statuses: write # the commit status
    # The pull request's own group, so that two runs never write the report at once.
    concurrency:
      group: design-loop-${{ github.event.issue.number || github.event.pull_request.number }}
      queue: max # otherwise a newcomer cancels the run that waits
    steps:
      - uses: OWNER/design-loop@v0
