#!/usr/bin/env bash
# Installs the command as a user would, outside the checkout: from the packaged crates, and from the checkout's git URL.
# Each then runs a study. These are release builds of what is committed, which is why `.ci/run` leaves them out.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Both builds share their libraries.
export CARGO_TARGET_DIR=$scratch/target

git clone --quiet "$checkout" "$scratch/clone"
(cd "$scratch/clone" && cargo package --workspace --exclude effort-python --no-verify --quiet)
cd "$scratch"
# No crate is published, so each package stands in for its place in the registry.
echo "[patch.crates-io]" >packages.toml
for package in target/package/*.crate; do
    tar -xzf "$package"
    folder=$(basename "$package" .crate)
    if [[ $folder == effort-[0-9]* ]]; then
        command=$folder
    else
        echo "${folder%-*} = { path = \"$scratch/$folder\" }" >>packages.toml
    fi
done

cargo install --quiet --config packages.toml --path "$command" --root from-packages
cargo install --quiet --locked --git "file://$checkout" effort --root from-git
for root in from-packages from-git; do
    echo "-- $root"
    "$root/bin/effort" study --offline --data synthetic-cosmic --models median,auto,mlp,kelm --out "$root/study"
    test -s "$root/study/report.html"
done
