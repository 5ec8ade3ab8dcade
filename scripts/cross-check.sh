#!/usr/bin/env bash
# Checks that gainsay compiles for macOS and for Linux on ARM. It needs no linker for them.
set -euo pipefail
cd "$(dirname "$0")/.."
# Nothing is linked, so the C parts of dependencies may as well be compiled for this machine.
export TARGET_CC=cc TARGET_AR=ar CRATE_CC_NO_DEFAULTS=1

for target in aarch64-apple-darwin aarch64-unknown-linux-gnu; do
    if rustup target add "$target"; then
        cargo check --locked --target "$target"
    else
        echo "skipped: the target $target can't be installed" >&2
    fi
done
