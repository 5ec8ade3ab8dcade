#!/usr/bin/env bash
# usage: scripts/slurm-trial.sh GAINSAY [CASES]
# Runs a campaign as a job array on a local Slurm, cancels and requeues one task on the way, and
# compares the merged result with that of a single undisturbed process.
set -euo pipefail
GAINSAY=$(realpath "$1")
root=$(dirname "$(realpath "$0")")/..
dir=$(mktemp -d)
export GAINSAY SLURM_CONF=$dir/slurm/slurm.conf
trap '"$root/scripts/slurm-local.sh" stop "$dir/slurm"; rm -rf "$dir"' EXIT
cd "$dir"
campaign=(pawns --mistake nimbers-added --cases "${2:-12000000}")

wait_until() {
    for _ in $(seq 6000); do
        if "$@"; then return 0; fi
        sleep 0.1
    done
    echo "timed out: $*" >&2
    tail run/*.log >&2
    return 1
}
has_begun() { grep -qs '"cases":[1-9]' run/shard-2/state.json; }
is_idle() { [ -z "$(squeue --noheader)" ]; }
essence() { jq --sort-keys '[.cases, .undecided, [.disagreements[] | [.input, .count]]]' "$1"; }

"$root/scripts/slurm-local.sh" start "$dir/slurm"
read -r _ array _ < <("$root/cluster/slurm-submit.sh" 4 run "${campaign[@]}")
wait_until has_begun
scontrol requeue "${array}_2"
wait_until is_idle

grep 'stopped before its end' run/shard-2.log
"$GAINSAY" fuzz "${campaign[@]}" --state alone --json >alone.json || [ $? -eq 1 ]
diff <(essence alone.json) <(essence run/report.json)
jq --exit-status '[.campaigns[].gaps[]] == [] and (.disagreements | length) > 0' run/report.json >/dev/null
test -s run/report.html
echo "four shards, one of them requeued, match a single process: $(jq .cases run/report.json) cases"
