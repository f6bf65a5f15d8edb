#!/usr/bin/env bash
# The hooks compile as C, C++ and Rust, leave nothing behind when off, and tell a search as the search itself counts it.
set -euo pipefail

source .ci/scratch.sh

# The second source file shows that the header may be included in several.
echo '#include "plybench_trace.h"
int other_file;' >"$scratch/other.c"
c_family=(-O1 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror -Iscripts/trace .ci/trace/toy.c "$scratch/other.c")
cc -std=c99 "${c_family[@]}" -o "$scratch/c-off"
cc -std=c99 "${c_family[@]}" -o "$scratch/c-on" -DPLYBENCH_TRACE
c++ -std=c++11 -x c++ "${c_family[@]}" -o "$scratch/c++-off"
c++ -std=c++11 -x c++ "${c_family[@]}" -o "$scratch/c++-on" -DPLYBENCH_TRACE
rustc --edition 2021 -D warnings .ci/trace/toy.rs -o "$scratch/rust-off"
rustc --edition 2021 -D warnings .ci/trace/toy.rs -o "$scratch/rust-on" --cfg 'feature="plybench"'

cd "$scratch"
for language in c c++ rust; do
    ! grep -Eq 'PLYBENCH_TRACE|Toy pass' "$language-off" || fail "$language: the hooks are compiled in while off"
    own=$("./$language-off")
    [ "$("./$language-on")" = "$own" ] || fail "$language: idle hooks change the search"
    [ "$(PLYBENCH_TRACE=$language.trace "./$language-on")" = "$own" ] || fail "$language: tracing changes the search"

    "$PLYBENCH" anatomy --trace "$language.trace" --out "$language" >/dev/null
    score=$("$PLYBENCH" tree --trace "$language.trace" --out tree | sed -n 's/.*Its score is \([-0-9]*\),.*/\1/p')
    nodes=$(awk -F, 'NR == 2 { print $4 }' "$language/anatomy.csv")
    fired=$(awk -F, '$2 == "Toy pass" { c = $3 } $2 == "Toy skip" { s = $4 } $2 == "Toy late" { r = $6 } END { print c, s, r }' \
        "$language/techniques.csv")
    [ "$score $nodes $fired" = "$own" ] || fail "$language: the search counts $own, and its trace $score $nodes $fired"
    echo "$language: score, nodes, cuts, skips and reductions are $own"
done
