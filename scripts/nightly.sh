#!/usr/bin/env bash
# usage: scripts/nightly.sh STATE_DIR DURATION LIBFUZZER_SECONDS [I/N]
# One night on one machine: the fixtures, a random and an exhaustive campaign of DURATION each, every
# libFuzzer target, and a report. Each step runs whatever the last one found.
set -uo pipefail
state=$1 duration=$2 libfuzzer_seconds=$3 shard=${4:-1/1}
gainsay=${GAINSAY:-target/release/gainsay}

status=0
step() {
    "$@"
    local code=$?
    # A disagreement outranks every other outcome.
    if [ $code -ne 0 ] && [ $status -ne 1 ]; then status=$code; fi
}

step "$gainsay" replay
step "$gainsay" fuzz --state "$state" --shard "$shard" --time "$duration"
step "$gainsay" fuzz --state "$state" --shard "$shard" --time "$duration" --exhaustive
step "$(dirname "$0")/libfuzzer.sh" "$libfuzzer_seconds" "$state/libfuzzer"
# A shard's report would only miss the other shards: whoever merges them writes it.
if [ "$shard" = 1/1 ]; then
    step "$gainsay" report "$state" --html "$state/report.html" --junit "$state/junit.xml" >/dev/null
    echo "report: $state/report.html"
fi
exit $status
