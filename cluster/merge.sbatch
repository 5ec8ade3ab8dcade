#!/usr/bin/env bash
#SBATCH --job-name=gainsay-merge
gainsay=$1 shards=$2 dir=$3
states=()
for shard in $(seq "$shards"); do states+=("$dir/shard-$shard"); done
"$gainsay" report "${states[@]}" --json >"$dir/report.json"
exec "$gainsay" report "${states[@]}" --html "$dir/report.html" --junit "$dir/junit.xml"
