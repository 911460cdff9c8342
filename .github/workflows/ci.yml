name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: scripts/test

  workflows:
    runs-on: ubuntu-24.04 # it has Go and pipx
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: |
          export GOBIN=$RUNNER_TEMP/linters PIPX_BIN_DIR=$RUNNER_TEMP/linters
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          go install github.com/nektos/act@v0.2.87
          pipx install zizmor==1.23.1
          PATH="$GOBIN:$PATH" scripts/test-workflows

  image:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: sudo env "PATH=$PATH" "RUSTUP_HOME=$HOME/.rustup" scripts/test-image
