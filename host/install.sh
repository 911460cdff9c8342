#!/usr/bin/env bash
# Prints the path of a design-loop binary: the pinned release's, or else one built from this source.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
folder=$(mktemp -d "${RUNNER_TEMP:-/tmp}/design-loop.XXXXXX")

if [ ! -f "$here/release.txt" ]; then
  echo "This is not a release of design-loop, so it is built from source, which takes minutes." >&2
  cargo install --quiet --locked --path "$here/.." --root "$folder" --target-dir "$folder/target" >&2
  echo "$folder/bin/design-loop"
  exit
fi

# The first line names the release; the others are its archives' checksums.
read -r repository tag <"$here/release.txt"
archive="design-loop-$(uname -s)-$(uname -m).tar.gz"
if ! sum=$(grep " $archive\$" "$here/release.txt"); then
  echo "design-loop $tag has no $archive; build it with cargo and set the input 'binary'." >&2
  exit 1
fi
cd "$folder"
download() { curl --fail --silent --show-error --location --retry 3 --max-time 300 --remote-name "$1/$repository/releases/download/$tag/$archive"; }
# An Enterprise Server may carry the action without its release.
download "${GITHUB_SERVER_URL:-https://github.com}" || download https://github.com
if [ "$(shasum -a 256 "$archive")" != "$sum" ]; then
  echo "$archive does not have the checksum that design-loop $tag was released with." >&2
  exit 1
fi
tar xzf "$archive"
echo "$folder/design-loop"
