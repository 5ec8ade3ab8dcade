#!/usr/bin/env bash
# usage: cluster/slurm-submit.sh SHARDS DIR [ARGUMENT OF gainsay fuzz...]
# Submits a campaign as a Slurm job array, and a job that merges the shards once all have ended.
# DIR, the gainsay program and the current folder must be on a file system that the nodes share.
# sbatch reads further settings from the environment, such as SBATCH_PARTITION and SBATCH_TIMELIMIT.
set -euo pipefail
shards=$1
dir=$(realpath -m "$2")
shift 2
here=$(dirname "$(realpath "$0")")
gainsay=$(realpath "$(command -v "${GAINSAY:-gainsay}")")
mkdir -p "$dir"
logs=${dir//%/%%}

array=$(sbatch --parsable --array="1-$shards" --cpus-per-task="${CPUS:-1}" --output="$logs/shard-%a.log" \
    "$here/shard.sbatch" "$gainsay" "$shards" "$dir" "$@")
# After its job number, --parsable may print a cluster's name.
array=${array%%;*}
# afterany, because a shard with a finding exits 1, and a lost one must be named in the report.
merge=$(sbatch --parsable --dependency="afterany:$array" --output="$logs/merge.log" \
    "$here/merge.sbatch" "$gainsay" "$shards" "$dir")
echo "array $array merge ${merge%%;*}"
