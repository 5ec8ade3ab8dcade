#!/usr/bin/env bash
# usage: cluster/slurm-submit.sh SHARDS DIR [ARGUMENT OF gainsay fuzz...]
# Submits a campaign as a Slurm job array, and a job that merges the shards once all have ended.
# DIR, the gainsay program and the current folder must be on a file system that the nodes share.
# sbatch reads further settings from the environment, such as SBATCH_PARTITION.
# A shard's time limit follows from --time, unless SBATCH_TIMELIMIT is set.
set -euo pipefail
shards=$1
dir=$(realpath -m "$2")
shift 2
here=$(dirname "$(realpath "$0")")
gainsay=$(realpath "$(command -v "${GAINSAY:-gainsay}")")
mkdir -p "$dir"
logs=${dir//%/%%}

# The minutes to ask for, given a duration as gainsay reads it. The tenth and the quarter of an hour
# on top are for building, and for shrinking a finding that comes at the very end.
minutes() {
    awk -v time="${1// /}" 'BEGIN {
        n = split("ms 0.001 s 1 m 60 min 60 h 3600 d 86400", units)
        scale[""] = 1
        for (i = 1; i < n; i += 2) scale[units[i]] = units[i + 1]
        unit = tolower(time)
        if (!sub(/^[0-9.]+/, "", unit) || !(unit in scale)) exit 1
        print int(time * scale[unit] * 1.1 / 60) + 15
    }' || { echo "--time $1: write it as 30 (seconds), 10m or 8h" >&2 && return 2; }
}

# Without a limit of its own a job gets its partition's default, which is often an hour or less.
limit=${SBATCH_TIMELIMIT:-}
previous=
for argument in "$@"; do
    if [ -z "${SBATCH_TIMELIMIT:-}" ] && [[ $previous == --time || $argument == --time=* ]]; then
        limit=$(minutes "${argument#--time=}")
    fi
    previous=$argument
done
[ -n "$limit" ] || echo "no --time and no SBATCH_TIMELIMIT: the partition's default limit applies" >&2

array=$(sbatch --parsable --array="1-$shards" --cpus-per-task="${CPUS:-1}" --output="$logs/shard-%a.log" \
    ${limit:+"--time=$limit"} "$here/shard.sbatch" "$gainsay" "$shards" "$dir" "$@")
# After its job number, --parsable may print a cluster's name.
array=${array%%;*}
# afterany, because a shard with a finding exits 1, and a lost one must be named in the report.
merge=$(sbatch --parsable --time=15 --dependency="afterany:$array" --output="$logs/merge.log" \
    "$here/merge.sbatch" "$gainsay" "$shards" "$dir")
echo "array $array merge ${merge%%;*}"
