#!/usr/bin/env bash
# Runs a plybench experiment on Slurm. Searches, and matches of a fixed length, become a job array with one shard a task,
# and a job that merges them. Games that one process must decide on become one job, whose tasks are its workers.
# sbatch is handed this same file, whose first argument then says which of these it is.
set -euo pipefail

usage() {
    cat <<'END'
Usage: slurm.sh --shards N --out DIR [SBATCH-OPTION...] -- COMMAND [ARGUMENT...]

  --shards N      the number of tasks. They are workers for match --sprt, tune, check --base, and any
                  command with --budget
  --workers N     the same, but always workers, for any command that takes --worker
  --out DIR       the result is DIR/merged. Shards need a folder that all nodes share
  --at-once N     run at most N tasks at a time
  SBATCH-OPTION   passed to sbatch, written as one word: --cpus-per-task=8, --time=2:00:00, --wait
  COMMAND         a plybench command, without --shard, --worker and --out

PLYBENCH names the binary (default: plybench on PATH). The same command again resumes what is unfinished.
END
}

fail() {
    echo "slurm.sh: $1" >&2
    exit 2
}

# A task that dies again and again without finishing a job must not be requeued for ever.
readonly FRUITLESS_TRIES=3

finished_jobs() {
    if [[ -d $1 ]]; then find "$1" -name journal.jsonl -exec cat {} + | wc -l; else echo 0; fi
}

# Runs a command in the folder NAME of OUT, and requeues Slurm's job JOB if it is killed or out of time.
persist() {
    local out=$1 name=$2 job=$3 status=0 before child
    shift 3
    local folder=$out/$name tries=$out/logs/$name.tries
    before=$(finished_jobs "$folder")
    "$@" --out "$folder" &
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
        echo "slurm.sh: $name ended with status $status; requeueing it" >&2
        scontrol requeue "$job"
    fi
    exit "$status"
}

task() {
    local out=$1 shards=$2 index=$SLURM_ARRAY_TASK_ID
    persist "$out" "shard-$index" "${SLURM_ARRAY_JOB_ID}_$index" "${@:3}" --shard "$index/$shards"
}

# Each worker is a step of its own, so that one that dies is started again alone.
lead() {
    local out=$1 cpus=${SLURM_CPUS_PER_TASK:-1} workers=() number
    for ((number = 0; number < SLURM_NTASKS; number++)); do
        workers+=(--worker "srun --exact --nodes=1 --ntasks=1 --cpus-per-task=$cpus --mem=0")
    done
    persist "$out" merged "$SLURM_JOB_ID" "${@:2}" "${workers[@]}"
}

# Whether one process must see each game's result before it knows what to play next.
needs_workers() {
    [[ $1 != tune ]] || return 0
    local word
    case "$1: $* " in check:* | *" --games"*) ;; *" --budget"[\ =]"0 "*) return 1 ;; esac
    for word; do
        case $1:${word%%=*} in
        match:--sprt | match:--elo[01] | match:--alpha | match:--beta | check:--base | *:--budget) return 0 ;;
        sweep:--games | ablate:--games | trend:--games) return 0 ;;
        esac
    done
    return 1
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
    local shards='' has_workers='' out='' at_once='' options=() merge_options=() program word array
    while (($# > 0)) && [[ $1 != -- ]]; do
        case $1 in
        --shards=* | --workers=* | --out=* | --at-once=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
        --shards | --workers | --out | --at-once)
            (($# > 1)) || fail "$1 needs a value"
            case $1 in --shards) shards=$2 ;; --workers) shards=$2 has_workers=yes ;; --out) out=$2 ;; *) at_once=$2 ;; esac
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
    [[ $shards =~ ^[1-9][0-9]*$ ]] || fail "--shards or --workers must be a positive whole number"
    [[ $at_once =~ ^([1-9][0-9]*)?$ ]] || fail "--at-once must be a positive whole number"
    [[ -n $out ]] || fail "--out is required"
    command -v sbatch >/dev/null || fail "sbatch is not on PATH"
    program=$(command -v "${PLYBENCH:-plybench}") || fail "cannot find plybench; set PLYBENCH to its path"
    [[ $program == /* ]] || program=$PWD/$program
    for word; do
        case $word in --shard | --shard=* | --worker | --worker=* | --out | --out=* | -o) fail "leave $word out of the command" ;; esac
    done
    # --help comes last, so a misspelt option is reported here and not in every task's log.
    word=$("$program" "$@" --help) || exit
    if needs_workers "$@"; then has_workers=yes; fi
    if [[ -n $has_workers ]]; then
        [[ $word == *--worker* ]] || fail "plybench $1 plays no games on workers"
        [[ " $* " != *" --log"[\ =]* ]] || fail "workers keep no --log"
    else
        [[ $word == *--shard* ]] || fail "plybench $1 cannot be split into shards"
    fi

    mkdir -p -- "$out/logs"
    out=$(cd -- "$out" && pwd)
    rm -f -- "$out"/logs/*.tries
    local logs=${out//%/%%}/logs
    options=(--parsable --open-mode=append ${options[@]+"${options[@]}"})
    if [[ -n $has_workers ]]; then
        ((${at_once:-$shards} >= shards)) || shards=$at_once
        echo "Submitting a job with $shards workers. The result will be in $out/merged."
        exec sbatch --job-name=plybench --ntasks="$shards" --no-kill --requeue --signal=B:USR1@60 \
            --output="$logs/merged.log" "${options[@]}" ${merge_options[@]+"${merge_options[@]}"} \
            "${BASH_SOURCE[0]}" --as-lead "$out" "$program" "$@"
    fi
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
--as-lead) lead "${@:2}" ;;
--as-merge) merge "${@:2}" ;;
*) submit "$@" ;;
esac
