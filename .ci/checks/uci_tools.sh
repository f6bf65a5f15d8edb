#!/bin/bash
# The Makefile builds what OpenBench expects, PolyGlot drives it, and pgn-extract accepts our games.
set -euo pipefail

source .ci/scratch.sh

# The profile that is already built. Naming a test too keeps the features, and so the libraries, of `cargo test`.
profile=$(basename "$(dirname "$PLYBENCH")")
make --silent EXE="$scratch/engine" PROFILE="${profile/debug/dev}" CARGOFLAGS="--test cli"
"$scratch/engine" bench 4 | tail -n 1 | grep -Eqx '[0-9]+ nodes [0-9]+ nps' || fail "bench does not end with a signature"

cat >"$scratch/tactics.epd" <<'EPD'
6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id "back rank";
r3k3/8/8/3N4/8/8/7P/4K3 w - - bm Nc7+; id "fork";
EPD
polyglot -noini -ec "$scratch/engine" epd-test -epd "$scratch/tactics.epd" -min-time 0.1 -max-time 20 -max-depth 8 </dev/null |
    tee "$scratch/polyglot.log" | grep -F 'score=2/2' || fail "$(cat "$scratch/polyglot.log")"

check_games() {
    rm -rf "$scratch/match"
    "$PLYBENCH" match --games 10 --nodes 300 --out "$scratch/match" "$@" >/dev/null
    pgn-extract -s --nobadresults -l"$scratch/errors" -o"$scratch/kept.pgn" "$scratch/match/games.pgn"
    [ ! -s "$scratch/errors" ] || fail "$(cat "$scratch/errors")"
    [ "$(grep -c '^\[Result ' "$scratch/kept.pgn")" = 10 ] || fail "pgn-extract dropped games of: match $*"
}
check_games -e 'lmr,name="a\b" {c}' -e uci:stockfish
check_games -e lmr -e tt --no-adjudication --openings "$SHARED/games/kasparov-deep-blue-1997.pgn"
check_games -e lmr -e tt --openings "$SHARED/suites/perft-frc.epd"
