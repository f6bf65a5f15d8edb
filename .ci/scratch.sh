# shellcheck shell=bash
# What a check sources for a folder that is removed when it ends, and for a way to fail.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}
