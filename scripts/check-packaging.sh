#!/usr/bin/env bash
# Installs plybench in the two ways that users do, and runs `reproduce` outside the checkout with each binary.
# It takes two release builds. Arguments are passed on to `reproduce`; the Git install sees only committed work.
set -euo pipefail

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$work/target
cd "$work"

try() {
    local way=$1
    shift
    "$work/$way/bin/plybench" reproduce --out "$work/$way/run" "$@"
    test -s "$work/$way/run/report.html"
    test -s "$work/$way/run/claims.csv"
    "$work/$way/bin/plybench" run --game connect6 -e ensemble --depth 1 --first 1 --out "$work/$way/connect6"
    "$work/$way/bin/plybench" completions bash | grep reproduce >/dev/null
    echo "ok: installed from $way"
}

cargo install --locked --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)" --root "$work/git"
try git "$@"

# The build below is the verification: it has nothing but the unpacked crates.
(cd "$checkout" && cargo package --workspace --no-verify --allow-dirty)
mkdir crates
for crate in "$CARGO_TARGET_DIR"/package/*.crate; do tar -xzf "$crate" -C crates; done
patches=()
for library in positions engines reports; do
    patches+=(--config "patch.crates-io.plybench-$library.path='$(echo "$work/crates/plybench-$library"-[0-9]*)'")
done
cargo install "${patches[@]}" --path crates/plybench-[0-9]* --root "$work/packages"
try packages "$@"

# The same source must be the same build, or runs begun by one binary could not be resumed by the other.
diff <(grep '"build"' git/connect6/run.json) <(grep '"build"' packages/connect6/run.json)
