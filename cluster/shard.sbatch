#!/usr/bin/env bash
#SBATCH --job-name=gainsay-shard
#SBATCH --requeue
#SBATCH --open-mode=append
# One task of the array. A requeued task goes on from its state folder.
gainsay=$1 shards=$2 dir=$3
shift 3
exec "$gainsay" fuzz --shard "$SLURM_ARRAY_TASK_ID/$shards" --state "$dir/shard-$SLURM_ARRAY_TASK_ID" \
    --fixtures "$dir/fixtures" --jobs "$SLURM_CPUS_PER_TASK" "$@"
