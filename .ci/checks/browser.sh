#!/usr/bin/env bash
# Every kind of page works in Chromium, and every script and style in Firefox too.
set -euo pipefail

python -B .ci/browser/pages.py
