#!/usr/bin/env bash
# Installs Google's package of Chrome for Arm, unless there is a browser already.
set -euo pipefail
[ -z "${DESIGN_LOOP_BROWSER:-}" ] || exit 0
for browser in chromium-headless-shell google-chrome chromium; do
  ! command -v "$browser" >/dev/null || exit 0
done

package=$(mktemp -d)/chrome.deb
curl --fail --silent --show-error --location --retry 3 --max-time 300 --output "$package" \
  https://dl.google.com/linux/direct/google-chrome-stable_current_arm64.deb
sudo apt-get update -qq
sudo apt-get install -y -qq "$package"
