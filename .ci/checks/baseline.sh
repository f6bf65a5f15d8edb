#!/usr/bin/env bash
# Fails if any preset's search has changed. After an intended change, record the baselines again and commit them:
#
#     cargo build && .ci/checks/baseline.sh record
set -euo pipefail
cd "$(dirname "$0")/../.."
plybench="${PLYBENCH:-target/debug/plybench}"

if [ "${1:-}" = record ]; then
    "$plybench" baseline --file .ci/baselines/chess.json --first 8 --nodes 50k \
        -e minimax -e alphabeta -e ordered -e tt -e nmp -e lmr-2005 -e lmr -e modern
    "$plybench" baseline --file .ci/baselines/connect6.json --game connect6 --first 6 --nodes 5k \
        -e alphabeta -e tt -e lmr -e dfs
    exit
fi

for game in chess connect6; do
    "$plybench" check --file ".ci/baselines/$game.json"
done

# The check must be able to fail.
status=0
"$plybench" check --file .ci/baselines/chess.json -e nmp,nmp=false >/dev/null || status=$?
[ "$status" = 1 ] || { echo "with null move off, check gave status $status, and not 1"; exit 1; }
