#!/usr/bin/env bash
# Outputs the folder for plybench's binary, and a key that changes with its source and with the runner's system.
set -euo pipefail
cd "$GITHUB_ACTION_PATH/../.."

# An action's copy of its repository has no .git, and its revision may be a branch that moves.
sources() {
    find Cargo.toml Cargo.lock engines harness positions reports scripts/action/install.sh -type f | LC_ALL=C sort
}
hash=$({
    sources
    sources | tr '\n' '\0' | xargs -0 git hash-object --no-filters
    # A binary needs a C library as new as the one that it was built with.
    cat /etc/os-release 2>/dev/null || echo "${ImageOS:-}"
} | git hash-object --stdin)

folder=$RUNNER_TEMP/plybench-bin
printf '%s\n' "key=plybench-$RUNNER_OS-$RUNNER_ARCH-$hash" "folder=$folder" >>"$GITHUB_OUTPUT"
echo "$folder" >>"$GITHUB_PATH"
