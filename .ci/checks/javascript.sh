#!/usr/bin/env bash
# Lints and type-checks every script that a page carries. The tools are installed outside the checkout.
set -euo pipefail

tools="${TMPDIR:-/tmp}/plybench-ci/javascript"
mkdir -p "$tools"
cp .ci/javascript/* "$tools"
npm install --prefix "$tools" --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel error

mapfile -t scripts < <(git ls-files '*.js')
bin="$tools/node_modules/.bin"
"$bin/eslint" --config "$tools/eslint.config.mjs" --max-warnings 0 "${scripts[@]}"
"$bin/tsc" --allowJs --checkJs --strict --noEmit --target es2022 --lib es2022,dom,dom.iterable "${scripts[@]}"
echo "${#scripts[@]} scripts pass eslint and tsc"
