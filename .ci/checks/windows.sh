#!/usr/bin/env bash
# The code for Windows is never run here, so it must at least compile without warnings.
set -euo pipefail

target=x86_64-pc-windows-msvc
version=$(rustc --version | cut -d ' ' -f 2)
sysroot="${TMPDIR:-/tmp}/plybench-ci/rust-std-windows-$version"
[ -d "$sysroot/lib/rustlib/$target" ] ||
    micromamba create --quiet --yes --no-deps --prefix "$sysroot" --channel conda-forge "rust-std-$target=$version"

# These flags reach only the code for Windows, so build scripts and macros still use the compiler's own library.
CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="--sysroot $sysroot -D warnings" cargo check --target "$target" -p plybench
