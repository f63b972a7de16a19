#!/usr/bin/env bash
# Loads reports in headless Chromium, saves screenshots, and fails on a label that overlaps or is cut off, on a console
# error and on any request.
#
#   .ci/browser.sh [--unfolded] SCREENSHOT_FOLDER REPORT.html...
set -euo pipefail

if ! command -v chromium >/dev/null; then
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core
fi
exec python3 "$(dirname "$0")/browser/check.py" "$@"
