#!/usr/bin/env bash
# Writes include/gabion.h: ffi/gabion.h.in, with cbindgen's output in place of each line `@cbindgen FILE`.
# With --verify it fails if the file would change.
set -euo pipefail
cd "$(dirname "$0")/../ffi"
header=../include/gabion.h
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

declarations_of() {
    # Left to itself, cbindgen drops a type that no function of the same file names.
    local types
    types=$(sed -nE 's/^pub (struct|enum|type) (\w+).*/"\2",/p' "$1")
    echo "include = [$types]" | cat cbindgen.toml - >"$work/config.toml"
    # The template has one `extern "C"` around everything. The rest is tidying: short comments, and no needless tags.
    cbindgen --quiet --config "$work/config.toml" "$1" | perl -0pe '
        s/#ifdef __cplusplus\n.*extern "C".*\n#endif.*\n*//g;
        s{/\*\*\n *\* (.{1,109})\n *\*/}{/** $1 */}g;
        s/(?<!typedef )struct (?=gabion_)//g;
        s/\A\n+|(?<=\n)\n+\z//g'
}

while IFS= read -r line; do
    if [[ $line == '@cbindgen '* ]]; then declarations_of "src/${line#* }"; else printf '%s\n' "$line"; fi
done <gabion.h.in >"$work/gabion.h"

while read -r file; do
    grep -qx "@cbindgen ${file#src/}" gabion.h.in || { echo "ffi/gabion.h.in has no line for $file" && exit 1; }
done < <(grep -rl no_mangle src)

if [[ ${1:-} != --verify ]]; then
    cp "$work/gabion.h" $header
elif ! diff $header "$work/gabion.h"; then
    echo "include/gabion.h is stale: run scripts/header.sh"
    exit 1
fi
