name: plybench
description: Fails a pull request or a push that makes the engine weaker

inputs:
  build:
    description: The shell command that builds the engine, run at the top of a checkout
  exe:
    description: The program that it makes, from the top of the checkout
  engine:
    description: An engine file that holds `build` and `exe`, in place of those two
  options:
    description: UCI options and other keys of a SPEC, as KEY=VALUE, on separate lines or with commas
  budget:
    description: The most time to spend on games, as for `plybench check --budget`
  game-nodes:
    description: The base's nodes for each move
  tc:
    description: A clock to play on instead, such as 10+0.1
  openings:
    description: A file of openings, in place of the bundled ones
  game:
    description: chess, connect6 or checkers
    default: chess
  base:
    description: A branch, tag or full commit hash to compare with, in place of the merge base or the commit before
  name:
    description: The engine's name, in letters, digits, `.`, `_` and `-`. Each use in a workflow needs its own
    default: engine
  directory:
    description: Where the engine's repository is checked out
    default: .
  comment:
    description: Whether to comment on pull requests
    default: "true"
  history-branch:
    description: The branch that records pushes to the default branch; empty for none
    default: search-history
  toolchain:
    description: The Rust toolchain that builds plybench. The engine's build never sees it
    default: stable

outputs:
  verdict:
    description: worse, better, unchanged or noise; or failed, if the engines could not be compared
    value: ${{ steps.check.outputs.verdict || 'failed' }}
  elo:
    description: The engine's lead over its base; empty if no games decided
    value: ${{ steps.check.outputs.elo }}
  elo-low:
    description: The low end of its 95% interval
    value: ${{ steps.check.outputs.elo_low }}
  elo-high:
    description: The high end of its 95% interval
    value: ${{ steps.check.outputs.elo_high }}
  speed-ratio:
    description: The engine's speed over its base's
    value: ${{ steps.check.outputs.speed_ratio }}
  results:
    description: The run folder, with report.html, check.json and junit.xml
    value: ${{ steps.check.outputs.results }}

# Inputs reach the scripts only as variables, so the shell never reads them as code.
runs:
  using: composite
  steps:
    - name: Find the two commits
      id: commits
      shell: bash
      working-directory: ${{ inputs.directory }}
      env:
        INPUT_BASE: ${{ inputs.base }}
        BEFORE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        AFTER: ${{ github.event.pull_request.head.sha || github.sha }}
      run: '"$GITHUB_ACTION_PATH/commits.sh"'

    - name: Name this build of plybench
      id: binary
      shell: bash
      run: '"$GITHUB_ACTION_PATH/cache-key.sh"'

    - id: cache
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.binary.outputs.key }}
        path: ${{ steps.binary.outputs.folder }}

    - name: Build plybench
      id: install
      if: ${{ steps.cache.outputs.cache-hit != 'true' }}
      shell: bash
      env:
        INPUT_TOOLCHAIN: ${{ inputs.toolchain }}
        FOLDER: ${{ steps.binary.outputs.folder }}
      run: '"$GITHUB_ACTION_PATH/install.sh"'

    # At once, since actions/cache itself saves nothing from a job that fails.
    - if: ${{ steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.binary.outputs.key }}
        path: ${{ steps.binary.outputs.folder }}

    - name: Check the engine against its base
      id: check
      shell: bash
      working-directory: ${{ inputs.directory }}
      env:
        INPUT_BUILD: ${{ inputs.build }}
        INPUT_EXE: ${{ inputs.exe }}
        INPUT_ENGINE: ${{ inputs.engine }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_BUDGET: ${{ inputs.budget }}
        INPUT_GAME_NODES: ${{ inputs.game-nodes }}
        INPUT_TC: ${{ inputs.tc }}
        INPUT_OPENINGS: ${{ inputs.openings }}
        INPUT_GAME: ${{ inputs.game }}
        INPUT_NAME: ${{ inputs.name }}
        PLYBENCH_BASE: ${{ steps.commits.outputs.base }}
        PLYBENCH_CANDIDATE: ${{ steps.commits.outputs.candidate }}
      run: '"$GITHUB_ACTION_PATH/check.sh"'

    # A branch lasts, while a cache is evicted after a quiet week.
    - name: Add to the history, and draw the trend
      if: >-
        ${{ !cancelled() && steps.check.outputs.results && inputs.history-branch && github.event_name == 'push'
        && github.ref_name == github.event.repository.default_branch }}
      shell: bash
      working-directory: ${{ inputs.directory }}
      env:
        BRANCH: ${{ inputs.history-branch }}
        ENTRY: ${{ steps.check.outputs.entry }}
        RESULTS: ${{ steps.check.outputs.results }}
      run: '"$GITHUB_ACTION_PATH/history.sh"'

    - id: artifact
      if: ${{ !cancelled() && steps.check.outputs.results }}
      uses: actions/upload-artifact@v7
      with:
        name: plybench-${{ inputs.name }}
        path: ${{ steps.check.outputs.results }}
        overwrite: true # for a job that is run again

    - name: Write the job summary
      if: ${{ !cancelled() && steps.check.outputs.results }}
      shell: bash
      env:
        SUMMARY: ${{ steps.check.outputs.summary }}
        ARTIFACT: ${{ steps.artifact.outputs.artifact-url }}
      run: |
        [ -z "$ARTIFACT" ] || printf '\n[Download the results](%s), and open report.html.\n' "$ARTIFACT" >>"$SUMMARY"
        cat "$SUMMARY" >>"$GITHUB_STEP_SUMMARY"

    # A fork's pull request gets a token that can only read.
    - name: Comment on the pull request
      if: >-
        ${{ !cancelled() && steps.check.outputs.results && inputs.comment == 'true'
        && github.event.pull_request.head.repo.full_name == github.repository }}
      continue-on-error: true # Dependabot's token cannot write either
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        NUMBER: ${{ github.event.pull_request.number }}
        MARK: <!-- plybench ${{ inputs.name }} -->
        SUMMARY: ${{ steps.check.outputs.summary }}
      run: '"$GITHUB_ACTION_PATH/comment.sh"'
