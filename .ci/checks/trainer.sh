#!/usr/bin/env bash
# The network's trainer is a workspace of its own, so nothing else would notice that it no longer compiles.
set -euo pipefail
cd scripts/train-net
cargo fmt --check
cargo clippy --all-targets -- -D warnings
