#!/usr/bin/env bash
# Outputs the commit to check and its base, and fetches the history that a shallow checkout lacks.
set -euo pipefail

fail() {
    echo "::error::$1"
    exit 2
}

[ "$GITHUB_EVENT_NAME" != pull_request_target ] ||
    fail "pull_request_target would run a fork's code with your secrets; use pull_request"
is_shallow=$(git rev-parse --is-shallow-repository) || fail "there is no repository here; run actions/checkout first"
if [ "$is_shallow" = true ]; then
    git fetch --quiet --unshallow --tags --force --no-recurse-submodules origin "$GITHUB_SHA" ||
        fail "cannot fetch the history; give actions/checkout fetch-depth: 0"
fi

if [ -n "$INPUT_BASE" ]; then
    git fetch --quiet --no-recurse-submodules --end-of-options origin "$INPUT_BASE" ||
        fail "cannot fetch the input base; give a branch, a tag or a commit's full hash"
    base=$(git rev-parse 'FETCH_HEAD^{commit}')
elif ! base=$(git merge-base "$BEFORE" "$AFTER" 2>/dev/null) || [ "$GITHUB_EVENT_NAME $base" = "push $AFTER" ]; then
    # A first or forced push names a commit that is not here, or a later one. The very first commit is its own base.
    base=$(git rev-list --max-count=2 --first-parent "$AFTER" | tail -1)
fi
printf '%s\n' "base=$base" "candidate=$AFTER" >>"$GITHUB_OUTPUT"
