#!/usr/bin/env bash
# Runs `plybench check --base`, outputs what it found, and ends with its status.
set -euo pipefail

fail() {
    echo "::error::$1"
    exit 2
}

# A value of a SPEC, whatever commas and quotes it holds.
quoted() {
    local quote='"'
    printf '"%s"' "${1//$quote/$quote$quote}"
}

[[ $INPUT_NAME =~ ^[A-Za-z0-9._-]+$ ]] || fail "the input name may hold only letters, digits, '.', '_' and '-'"
[[ $INPUT_ENGINE || ($INPUT_BUILD && $INPUT_EXE) ]] || fail "give the inputs build and exe, or an engine file as engine"
engine=git:HEAD
[ -z "$INPUT_ENGINE" ] || engine=$(quoted "$INPUT_ENGINE")
[ -z "$INPUT_BUILD" ] || engine+=,build=$(quoted "$INPUT_BUILD")
[ -z "$INPUT_EXE" ] || engine+=,exe=$(quoted "$INPUT_EXE")
while read -r option; do
    [ -z "$option" ] || engine+=,${option%,}
done <<<"$INPUT_OPTIONS"

work=$(mktemp -d "$RUNNER_TEMP/plybench.XXXXXX")
results=$work/results summary=$work/summary.md entry=$work/entry.jsonl
printf '%s\n' "results=$results" "summary=$summary" "entry=$entry" >>"$GITHUB_OUTPUT"

# A base that does not build must not fail the commit that repairs it, so an earlier one stands in.
base=$PLYBENCH_BASE
for commit in $(git rev-list --max-count=5 --first-parent "$base"); do
    status=0
    plybench run --engine="$engine,rev=$commit,name=${commit:0:7}" --game="$INPUT_GAME" --depth 1 --first 1 \
        --out "$work/$commit" >/dev/null || status=$?
    if [ "$status" != 3 ]; then
        base=$commit
        break
    fi
done

status=0
plybench check --engine="$engine,rev=$PLYBENCH_CANDIDATE,name=$INPUT_NAME" --base "$(git rev-parse --short "$base")" \
    --game="$INPUT_GAME" ${INPUT_BUDGET:+"--budget=$INPUT_BUDGET"} ${INPUT_TC:+"--tc=$INPUT_TC"} \
    ${INPUT_GAME_NODES:+"--game-nodes=$INPUT_GAME_NODES"} ${INPUT_OPENINGS:+"--openings=$INPUT_OPENINGS"} \
    --history "$entry" --commit "$PLYBENCH_CANDIDATE" --out "$results" || status=$?

if [ ! -f "$results/check.json" ]; then
    echo "There is no verdict on \`$INPUT_NAME\`, since it could not be measured. The job's log says why." >"$summary"
    exit "$status"
fi
cp "$results/check.md" "$summary"
if [ "$base" != "$PLYBENCH_BASE" ]; then
    printf '\nThe base, %.7s, does not build or run, so %.7s stands in for it.\n' "$PLYBENCH_BASE" "$base" >>"$summary"
fi
jq --raw-output '{verdict, elo, elo_low, elo_high, speed_ratio} | to_entries[] | "\(.key)=\(.value // "")"' \
    "$results/check.json" >>"$GITHUB_OUTPUT"
exit "$status"
