#!/usr/bin/env bash
# Adds $ENTRY to history.jsonl on $BRANCH, without touching the checkout, and draws that history in $RESULTS/trend.
set -euo pipefail

[ -s "$ENTRY" ] || exit 0
history=$RESULTS/history.jsonl

add() {
    local parent='' other_files='' blob tree commit
    : >"$history"
    if git fetch --quiet --no-recurse-submodules origin "refs/heads/$BRANCH" 2>/dev/null; then
        parent=$(git rev-parse FETCH_HEAD)
        if ! git show "$parent:history.jsonl" >"$history"; then
            echo "::error::the history's branch is in use for something else; give history-branch another name"
            exit 2
        fi
        other_files=$(git ls-tree --full-tree "$parent" | sed $'/\thistory.jsonl$/d')
    fi
    cat "$ENTRY" >>"$history" &&
        blob=$(git hash-object -w --no-filters "$history") &&
        tree=$(printf '%s\n' ${other_files:+"$other_files"} "100644 blob $blob"$'\thistory.jsonl' | git mktree) &&
        commit=$(git -c user.name=plybench -c user.email=plybench@users.noreply.github.com \
            commit-tree ${parent:+-p "$parent"} -m "Measure $GITHUB_SHA" "$tree") &&
        git push --quiet --no-verify origin "$commit:refs/heads/$BRANCH"
}

# The push is refused if another run got there first.
for _ in 1 2 3 4 5; do
    if add; then
        exec plybench trend "$history" --out "$RESULTS/trend"
    fi
done
echo "::error::cannot add to the history; give the job the permission contents: write, or set history-branch to ''"
exit 1
