# Checks an engine's search on every push and pull request. Copy this to .github/workflows/search.yml in the engine's
# repository, and set the repository variable PLYBENCH_GIT to the address that you cloned plybench from.
#
# Record the baseline once, and commit it:
#     plybench baseline tests/suite.epd -e uci:./engine,name=engine --depth 12 --file tests/baseline.json
name: search

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4

      - name: Install plybench
        env:
          PLYBENCH_GIT: ${{ vars.PLYBENCH_GIT }}
        run: cargo install --locked --git "$PLYBENCH_GIT" plybench

      - name: Build the engine
        run: make EXE=engine

      # A cache entry cannot be changed, so each run starts from the newest and saves one of its own.
      - name: Restore the history
        uses: actions/cache/restore@v4
        with:
          path: search-history.jsonl
          key: search-history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: search-history-

      - name: Check the search
        run: >
          plybench check --file tests/baseline.json
          --markdown results/check.md --junit results/junit.xml --history search-history.jsonl

      - name: Write the job summary and draw the trend
        if: ${{ !cancelled() && hashFiles('results/check.md') != '' }}
        run: |
          cat results/check.md >> "$GITHUB_STEP_SUMMARY"
          plybench trend search-history.jsonl --out results

      - name: Save the history
        if: ${{ !cancelled() && github.event_name == 'push' }}
        uses: actions/cache/save@v4
        with:
          path: search-history.jsonl
          key: search-history-${{ github.run_id }}-${{ github.run_attempt }}

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: search-results
          path: results
