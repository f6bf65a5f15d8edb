#!/usr/bin/env bash
# Puts $SUMMARY in one comment on pull request $NUMBER. $MARK tells that comment from others by the same author.
set -euo pipefail

body=$SUMMARY.comment
echo "$MARK" | cat - "$SUMMARY" >"$body"
issues=repos/$GITHUB_REPOSITORY/issues
ours='.[] | select(.user.type == "Bot" and (.body | startswith(env.MARK))) | .id'
earlier=$(gh api "$issues/$NUMBER/comments" --paginate --jq "$ours" | tail -1)
if [ -n "$earlier" ]; then
    gh api "$issues/comments/$earlier" --method PATCH --silent --field "body=@$body"
else
    gh api "$issues/$NUMBER/comments" --method POST --silent --field "body=@$body"
fi
