#!/bin/sh
# Has gainsay write a package, and Kattis's problemtools verify it.
#
# Usage: scripts/verify-package.sh [PROBLEM [ARGUMENTS OF `gainsay data`...]]
# PROBLEM is pawns, the default, tetris, or a folder such as examples/first-bad. The statement is
# left out, since it needs LaTeX. GAINSAY names the binary, which is otherwise built here.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
version=1.20260907
venv=${CARGO_TARGET_DIR:-$root/target}/problemtools-$version

if [ ! -x "$venv/bin/verifyproblem" ]; then
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check "problemtools==$version"
fi

gainsay() {
    if [ -n "${GAINSAY:-}" ]; then
        "$GAINSAY" "$@"
    else
        cargo run --quiet --manifest-path "$root/Cargo.toml" -- "$@"
    fi
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
[ $# -gt 0 ] || set -- pawns
gainsay data "$@" --out "$scratch/package"
"$venv/bin/verifyproblem" "$scratch/package" -p config data validators graders submissions
