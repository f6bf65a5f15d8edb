#!/usr/bin/env bash
# Every kind of page works in Chromium.
set -euo pipefail

python -B .ci/browser/pages.py
