#!/usr/bin/env bash
# Counts the instructions of each benchmark of a module, under callgrind. Unlike times, the counts repeat.
#
#   scripts/instructions.sh nav >before.txt     prints a count and a job on each line
#   scripts/instructions.sh nav before.txt      also prints how each has changed
set -euo pipefail
module=${1:?usage: scripts/instructions.sh MODULE [EARLIER-COUNTS]}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

callgrind="valgrind --quiet --tool=callgrind --callgrind-out-file=$work/dump"
callgrind+=" --toggle-collect=$module::common::counted --dump-after=$module::common::counted"
GABION_COUNT=1 cargo bench --quiet --manifest-path "$(dirname "$0")/../benches/Cargo.toml" --bench "$module" \
    --config "target.'cfg(all())'.runner='$callgrind'" | sed -n 's/^counted | //p' >"$work/jobs"

for ((job = 1; job <= $(wc -l <"$work/jobs"); job++)); do
    sed -n 's/^totals: //p' "$work/dump.$job"
done | paste - "$work/jobs" | awk -F '\t' -v earlier="${2:-/dev/null}" '
    BEGIN { while ((getline <earlier) > 0) before[$2] = $1 }
    { print $0 ($2 in before ? sprintf("\t%+.1f%%", 100 * ($1 / before[$2] - 1)) : "") }'
