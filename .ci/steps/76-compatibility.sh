#!/usr/bin/env bash
# The C and C++ tests of version 1.0.0 pass with today's library, under AddressSanitizer: built with the header of then
# and of now, and again once every struct that may grow has gained a field. The files that it stored still open.
source "$(dirname "$0")/../common.sh"
need_crate cbindgen 0.29.4
need_release

# The other tests read these files, so they must stay as that version wrote them.
git diff --exit-code --diff-filter=a "$RELEASE" -- '*-v1.*' '*/version-1.*' 'luanti/tests/*.box'

cd "$WORK"
sed -i -E '/CHECK\(.*(CRATE|GABION)_VERSION\)/d' old/c_tests/*.{c,cpp}
cp new/c_tests/stored.c old/c_tests
sizes=$(sed -nE 's/^struct (\w+) (gabion_default_\w+)\(void\);/CHECK(\2().size == sizeof(\1));/p' old/include/gabion.h)
printf '#include "check.h"\nint main(void) {\n%s\n}\n' "${sizes:?}" >old/c_tests/default_sizes.c
echo "#define SCENARIOS $(sed -nE 's/^SCENARIO\((\w+)\).*/X(\1)/p' old/c_tests/scenarios/*.c | xargs)" >scenario_list.h

host=$(rustc --print host-tuple)
library=$WORK/target/$host/debug

# A shared library, so that programs meet each new one without being built again. With unwinding it has Rust's standard
# library, which prints a broken invariant.
build_library() {
    CARGO_PROFILE_DEV_PANIC=unwind CARGO_PROFILE_DEV_OPT_LEVEL=0 RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=address \
        cargo rustc --quiet --locked --manifest-path new/ffi/lib/Cargo.toml --all-features --crate-type cdylib \
        --target "$host" --target-dir target
}

# build_programs FOLDER INCLUDE
build_programs() {
    local flags=(-fsanitize=address -Wall -Wextra -Werror -pedantic "-I$2" -I. -Iold/c_tests{,/scenarios}) test
    flags+=("-L$library" "-Wl,-rpath,$library" -lgabion -lm)
    mkdir "$1"
    {
        for test in old/c_tests/*.cpp; do echo c++ -std=c++17 "$test" "${flags[@]}" -o "$1/${test##*/}.run"; done
        for test in old/c_tests/*.c; do echo cc -std=c99 "$test" "${flags[@]}" -o "$1/${test##*/}.run"; done
        echo cc -std=c99 old/c_tests/{scenarios/*,runner/{runner,hosted}}.c "${flags[@]}" -o "$1/scenarios.run"
    } | xargs -P "$(nproc)" -L 1 env
}

# run_programs FOLDER WHAT
run_programs() {
    local program
    for program in "$1"/*.run; do
        (cd old && "../$program") >log 2>&1 || { cat log && echo "$program fails with $2" && return 1; }
    done
    echo "ok: $2"
}

build_library
build_programs released old/include
build_programs current new/include
run_programs released "the header of 1.0.0"
run_programs current "today's header"

# Every struct that starts with its size gains 64 bytes, fence options among them, which the library also fills.
# shellcheck disable=SC2016
find new/ffi/src -name '*.rs' -exec perl -0pi -e '
    s/(struct [\w<>]+ \{\n    (pub )?size: u32,\n.*?\n)\}/$1    $2gained: [u32; 16],\n}/gs;
    s/size: size_of::<Self>\(\) as u32,/$& gained: [7; 16],/g' {} +
new/scripts/header.sh
(($(grep -c 'uint32_t gained' new/include/gabion.h) == $(grep -c 'lp64): growable' new/c_tests/abi.txt)))
build_library
build_programs later new/include
run_programs released "the header of 1.0.0, and a library whose structs have grown"
run_programs current "today's header, and that library"
run_programs later "the header of that library"

# The check must be able to fail: this library fills a whole struct of its own, whatever the caller's size.
sed -i 's/let after_size = .* - /let after_size = size_of::<T>() - /' new/ffi/src/options.rs
build_library 2>/dev/null
if run_programs current "a planted fault" >/dev/null; then exit 1; fi
grep -q 'AddressSanitizer: stack-buffer-overflow' log
