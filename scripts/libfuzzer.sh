#!/usr/bin/env bash
# usage: scripts/libfuzzer.sh SECONDS CORPUS_DIR [TARGET...]
# Runs each cargo-fuzz target (by default all) for SECONDS on stable Rust. Exits 1 if any finds something.
set -euo pipefail
seconds=$1
corpus=$(realpath -m "$2")
shift 2
cd "$(dirname "$0")/.."

# Link-time optimisation would take minutes for each target.
export CARGO_PROFILE_RELEASE_LTO=off
PATH=$PATH:$PWD/target/tools/bin
command -v cargo-fuzz >/dev/null || cargo install cargo-fuzz --locked --root target/tools

# A parser's fuzzer needs something valid to start from.
seed() {
    case $1 in
    pawns_reader) printf '2\n3 1\nB\n.\nW\n4 2\nB.\n.B\n..\nWW\n' >"$2/seed" ;;
    tetris_reader) printf '2\n4 3\n1 -1 -2 3\n1 20\n2\n' >"$2/seed" ;;
    rules_file) cp examples/rules/*.toml "$2" ;;
    spec) for spec in examples/*/input.spec; do cp "$spec" "$2/$(basename "$(dirname "$spec")")"; done ;;
    esac
}

targets=("$@")
[ $# -gt 0 ] || mapfile -t targets < <(cargo fuzz list)
status=0
for target in "${targets[@]}"; do
    mkdir -p "$corpus/$target" "$corpus/crashes"
    seed "$target" "$corpus/$target"
    # Sanitizers need a nightly compiler, and all that is fuzzed is safe Rust.
    cargo fuzz run --sanitizer none --codegen-units 16 "$target" "$corpus/$target" -- -max_total_time="$seconds" \
        -timeout=120 -artifact_prefix="$corpus/crashes/$target-" -verbosity=0 -print_final_stats=1 || status=1
done
exit $status
