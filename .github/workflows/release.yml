# Releases the version in Cargo.toml. The tag gets one commit more than the branch: the one that
# pins the actions to the image and the binaries, so that users never wait for a Rust build.
name: Release

on: workflow_dispatch

permissions: {}

concurrency: release

jobs:
  binary:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: |
          export DESIGN_LOOP_REPOSITORY=$GITHUB_REPOSITORY
          build=(cargo build --release --locked --features vendored)
          if [ "$(uname)" = Linux ]; then
            # On an older glibc than the runner's, so that the binary runs on older machines too.
            docker run --rm --env DESIGN_LOOP_REPOSITORY --volume "$PWD:/source" --workdir /source rust:1.95-bookworm "${build[@]}"
          else
            "${build[@]}"
          fi
          scripts/fetch-axe package
          cp target/release/design-loop LICENSE package/
          tar czf "design-loop-$(uname -s)-$(uname -m).tar.gz" -C package .
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: binary-${{ matrix.os }}
          path: design-loop-*.tar.gz

  release:
    needs: binary
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write # the tags and the release
      packages: write # the image
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: ${{ runner.temp }}/archives
          merge-multiple: true
      - name: Publish the image, pin it, and tag
        run: |
          tag=v$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
          gh auth setup-git
          if git ls-remote --exit-code --tags origin "$tag"; then
            echo "$tag is released already; raise the version in Cargo.toml." >&2
            exit 1
          fi

          image=ghcr.io/${GITHUB_REPOSITORY,,}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker build --build-arg "DESIGN_LOOP_REPOSITORY=$GITHUB_REPOSITORY" --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" --tag "$image:$tag" .
          docker push "$image:$tag"
          pinned=$(docker inspect --format '{{index .RepoDigests 0}}' "$image:$tag")

          scripts/pin-release "$GITHUB_REPOSITORY" "$tag" "$pinned" "$RUNNER_TEMP/archives"
          git add --all
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --message "Pin $tag"
          git push origin "HEAD:refs/tags/$tag"
          gh release create "$tag" --generate-notes "$RUNNER_TEMP"/archives/*
          # Last, so that the major version never points at a release without its binaries.
          git push --force origin "HEAD:refs/tags/${tag%%.*}"
