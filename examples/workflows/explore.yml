# In the repository's settings, allow Actions to create pull requests. Otherwise each run gives a link.
name: Design exploration

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions: {}

concurrency: design-loop-explore

jobs:
  explore:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write # push the branch design/explore
      pull-requests: write # open and update its pull request
    steps:
      - uses: OWNER/design-loop@v0
        with:
          mode: explore
          max-iterations: 10
