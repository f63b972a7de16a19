#!/usr/bin/env bash
# Runs the commands of the README's `sh` blocks, in order, in a new FOLDER under the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
mkdir "$1"
cd "$1"
ln -s "$checkout/examples" examples
export PATH=$PWD/installed/bin:$PATH

# The install takes the optimised build that the tests made, since a second build of burn would take ten minutes.
cargo() {
    if [[ $1 == install ]]; then
        (root=$PWD/installed && cd "$checkout" && command cargo "$@" --debug --root "$root")
    else
        command cargo "$@"
    fi
}

mapfile -t lines < <(awk '/^```/ { inside = $0 == "```sh"; next } inside' "$checkout/README.md")
for line in "${lines[@]}"; do
    printf '\n$ %s\n' "$line"
    eval "$line"
done
