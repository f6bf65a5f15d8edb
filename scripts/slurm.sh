#!/usr/bin/env bash
# Runs a plybench experiment on Slurm: a job array with one shard a task, then a job that merges them.
# sbatch is handed this same file, whose first argument then says which of the two it is.
set -euo pipefail

usage() {
    cat <<'END'
Usage: slurm.sh --shards N --out DIR [SBATCH-OPTION...] -- COMMAND [ARGUMENT...]

  --shards N      the number of array tasks
  --out DIR       a folder that all nodes share; the result is DIR/merged
  --at-once N     run at most N tasks at a time
  SBATCH-OPTION   passed to sbatch, written as one word: --cpus-per-task=8, --time=2:00:00, --wait
  COMMAND         a plybench command that takes --shard, without --shard and --out

PLYBENCH names the binary (default: plybench on PATH). The same command again resumes unfinished shards.
END
}

fail() {
    echo "slurm.sh: $1" >&2
    exit 2
}

# A task that dies again and again without finishing a job must not be requeued for ever.
readonly FRUITLESS_TRIES=3

finished_jobs() {
    if [[ -f $1/journal.jsonl ]]; then wc -l <"$1/journal.jsonl"; else echo 0; fi
}

task() {
    local out=$1 shards=$2 index=$SLURM_ARRAY_TASK_ID status=0 before child
    shift 2
    local folder=$out/shard-$index tries=$out/logs/shard-$index.tries
    before=$(finished_jobs "$folder")
    # Not every cluster confines a task to its CPUs, and plybench would use all that it can see.
    local word jobs=(--jobs "$SLURM_CPUS_ON_NODE")
    for word; do
        case $word in --jobs | --jobs=* | -j*) jobs=() ;; esac
    done
    "$@" ${jobs[@]+"${jobs[@]}"} --shard "$index/$shards" --out "$folder" &
    child=$!
    # USR1 warns that the time limit is near.
    trap 'kill -TERM "$child" 2>/dev/null || true' USR1
    wait "$child" || status=$?
    if kill -0 "$child" 2>/dev/null; then
        status=0
        wait "$child" || status=$?
    fi
    ((status > 128)) || exit "$status"

    if (($(finished_jobs "$folder") > before)); then : >"$tries"; else echo "$status" >>"$tries"; fi
    if (($(wc -l <"$tries") < FRUITLESS_TRIES)); then
        echo "slurm.sh: shard $index/$shards ended with status $status; requeueing it" >&2
        scontrol requeue "${SLURM_ARRAY_JOB_ID}_$index"
    fi
    exit "$status"
}

merge() {
    local out=$1 program=$2 folder started=()
    for folder in "$out"/shard-*; do
        [[ ! -f $folder/run.json ]] || started+=("$folder")
    done
    ((${#started[@]} > 0)) || fail "no shard has started; see $out/logs"
    exec "$program" merge "${started[@]}" --out "$out/merged"
}

submit() {
    local shards='' out='' at_once='' options=() merge_options=() program word array
    while (($# > 0)) && [[ $1 != -- ]]; do
        case $1 in
        --shards=* | --out=* | --at-once=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
        --shards | --out | --at-once)
            (($# > 1)) || fail "$1 needs a value"
            case $1 in --shards) shards=$2 ;; --out) out=$2 ;; *) at_once=$2 ;; esac
            shift
            ;;
        -h | --help) usage && exit ;;
        -W | --wait) merge_options+=(--wait) ;;
        -*) options+=("$1") ;;
        *) fail "unexpected '$1': write sbatch's options as --name=value, and put -- before the command" ;;
        esac
        shift
    done
    (($# > 1)) || { usage >&2 && exit 2; }
    shift
    [[ $shards =~ ^[1-9][0-9]*$ ]] || fail "--shards must be a positive whole number"
    [[ $at_once =~ ^([1-9][0-9]*)?$ ]] || fail "--at-once must be a positive whole number"
    [[ -n $out ]] || fail "--out is required"
    command -v sbatch >/dev/null || fail "sbatch is not on PATH"
    program=$(command -v "${PLYBENCH:-plybench}") || fail "cannot find plybench; set PLYBENCH to its path"
    [[ $program == /* ]] || program=$PWD/$program
    for word; do
        case $word in --shard | --shard=* | --out | --out=* | -o) fail "leave $word out of the command" ;; esac
    done
    # --help comes last, so a misspelt option is reported here and not in every task's log.
    word=$("$program" "$@" --help) || exit
    [[ $word == *--shard* ]] || fail "plybench $1 cannot be split into shards"

    mkdir -p -- "$out/logs"
    out=$(cd -- "$out" && pwd)
    rm -f -- "$out"/logs/shard-*.tries
    local logs=${out//%/%%}/logs
    options=(--parsable --open-mode=append ${options[@]+"${options[@]}"})
    array=$(sbatch --job-name=plybench --array="1-$shards${at_once:+%$at_once}" --requeue --signal=B:USR1@60 \
        --output="$logs/shard-%a.log" "${options[@]}" "${BASH_SOURCE[0]}" --as-task "$out" "$shards" "$program" "$@")
    echo "Submitted $shards shards as job ${array%%;*}. The result will be in $out/merged."
    # After any ending, not only success: failed searches are results, and merge names the unfinished shards.
    sbatch --job-name=plybench-merge --output="$logs/merge.log" "${options[@]}" --dependency="afterany:${array%%;*}" \
        --cpus-per-task=1 ${merge_options[@]+"${merge_options[@]}"} \
        "${BASH_SOURCE[0]}" --as-merge "$out" "$program" >/dev/null
}

case ${1-} in
--as-task) task "${@:2}" ;;
--as-merge) merge "${@:2}" ;;
*) submit "$@" ;;
esac
