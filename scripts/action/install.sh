#!/usr/bin/env bash
# Builds plybench from this checkout into $FOLDER, untouched by how the job builds the engine.
# PLYBENCH_TARGET_DIR and PLYBENCH_CARGO_FLAGS let a test reuse a build that it has already made.
set -euo pipefail

for name in $(compgen -e); do
    case $name in
    # These only say where Rust is, and how to reach its downloads.
    CARGO_HOME | CARGO_HTTP_* | CARGO_NET_* | CARGO_REGISTR* | RUSTUP_HOME | RUSTUP_DIST_SERVER) ;;
    CARGO_* | RUST* | CC | CFLAGS | LDFLAGS) unset "$name" ;;
    esac
done
# Empty flags overrule the runner's own, such as target-cpu=native: the binary will run on other machines too.
export RUSTUP_TOOLCHAIN=$INPUT_TOOLCHAIN RUSTFLAGS='' CARGO_INCREMENTAL=0
if ! command -v cargo >/dev/null; then
    echo "::error::plybench is built with Rust, which this runner lacks; install rustup in an earlier step"
    exit 2
fi

# Cargo reads .cargo/config.toml from the working directory and those above it.
mkdir -p "$FOLDER"
cd "$FOLDER"
read -ra flags <<<"${PLYBENCH_CARGO_FLAGS:---release --package plybench}"
binary=$(
    cargo build --locked --manifest-path "$GITHUB_ACTION_PATH/../../Cargo.toml" --bin plybench "${flags[@]}" \
        --target-dir "${PLYBENCH_TARGET_DIR:-$RUNNER_TEMP/plybench-target}" --message-format json-render-diagnostics |
        jq --raw-output 'select(.target.name == "plybench") | .executable // empty'
)
cp "$binary" .
