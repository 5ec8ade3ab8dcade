#!/usr/bin/env bash
# Installs the committed gainsay outside the checkout, from Git and from its packaged crates, and has
# each copy run fuzz, check, stress and data in an empty folder.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
dir=$(mktemp -d)
trap 'rm -rf "$dir"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target/install-trial}

cargo install --quiet --locked --git "file://$root" --root "$dir/from-git" gainsay

(cd "$root" && cargo package --quiet --locked --workspace --exclude gainsay-fuzz --no-verify)
mkdir "$dir/crates"
for crate in "$CARGO_TARGET_DIR"/package/*.crate; do tar -xzf "$crate" -C "$dir/crates"; done
# The libraries are in no registry yet, so each is taken from its own package.
patches=()
for library in "$dir"/crates/gainsay-[a-z]*; do
    name=$(basename "${library%-*}")
    patches+=(--config "patch.crates-io.$name.path='$library'")
done
cargo install --quiet --path "$dir"/crates/gainsay-[0-9]* --root "$dir/from-package" "${patches[@]}"

rejects() { "$@" && return 1 || [ $? -eq 1 ]; }
for copy in from-git from-package; do
    mkdir "$dir/$copy/empty"
    cd "$dir/$copy/empty"
    gainsay=../bin/gainsay
    $gainsay fuzz --cases 200
    $gainsay init mine
    $gainsay check mine --cases 200
    rejects $gainsay stress mine/solutions/wrong_answer/* --oracle mine/oracle.py --spec mine/input.spec
    $gainsay data pawns --out pawns
    echo "$copy works"
done
