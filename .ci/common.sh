# shellcheck shell=bash
# What the steps share. Each step sources this file, and runs from the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installed tools, kept between runs.
TOOLS=${GABION_TOOLS:-$HOME/.cache/gabion-tools}
# Optional checkers (check/) and real inputs (data/).
SHARED=${GABION_SHARED:-$PWD/../shared}
# Where Cargo builds for CMake, so that steps share one build of the library.
export CMAKE_CARGO_DIR=${CARGO_TARGET_DIR:-$PWD/target}/cmake
# Files of this step, removed when it ends.
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
mkdir -p "$TOOLS"
export PATH=$TOOLS/bin:$TOOLS/python/bin:$PATH
# Debian's Emscripten needs Debian's modules, which a Node.js from elsewhere does not look for.
export NODE_PATH=/usr/share/nodejs

# Installs the Debian packages that are missing.
need_packages() {
    local missing=() package
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    apt-get -qq -o DPkg::Lock::Timeout=300 update
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install -y --no-install-recommends \
        "${missing[@]}" >/dev/null
}

# Installs Python packages, given as to pip, into the environment that `python` then runs in.
need_python() {
    [[ -x $TOOLS/python/bin/python ]] || python3 -m venv "$TOOLS/python"
    hash -r
    python -m pip install --quiet --disable-pip-version-check "$@"
}

# Installs a program from a crate of the same name, at the given version.
need_crate() {
    "$1" --version 2>/dev/null | grep -qF "$2" || cargo install --quiet --locked --root "$TOOLS" "$1@$2"
    hash -r
}

# Builds the command, and puts it on the PATH.
need_gabion() {
    cargo build --quiet --release --locked -p gabion-cli
    export PATH=${CARGO_TARGET_DIR:-$PWD/target}/release:$PATH
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
    "$@" >"$WORK/log" 2>&1 || { cat "$WORK/log"; echo "failed: $*"; return 1; }
}

# Copies today's files to a folder, without what git ignores.
copy_checkout() {
    mkdir -p "$1"
    git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -xC "$1"
}

# Makes $WORK/project, which builds the README's C example by any route.
copy_linking_project() {
    cp -r c_tests/linking "$WORK/project"
    awk '/^```c$/ { inside = 1; next } inside && /^```$/ { exit } inside' README.md >"$WORK/project/main.c"
}

# Notes that something was not checked. `.ci/run` repeats it at its end.
skipped() {
    echo "skipped in $(basename "$0" .sh): $*" | tee -a "${GABION_SKIPPED:-/dev/null}"
}

# Ends the step if the checkers are not there; otherwise installs what they need.
need_checkers() {
    if [[ ! -d $SHARED/check ]]; then
        skipped "the independent checkers, which are not in $SHARED"
        exit 0
    fi
    need_python -r "$SHARED/check/requirements.txt"
    export PYTHONDONTWRITEBYTECODE=1
}

# Copies version 1.0.0 to $WORK/old and today's files to $WORK/new. Ends the step if this clone lacks that version;
# NEEDED_FOR may say what is then left out.
need_release() {
    RELEASE=e992ef5
    if ! git cat-file -e "$RELEASE^{commit}" 2>/dev/null; then
        skipped "${NEEDED_FOR:-all of it}, as this clone lacks commit $RELEASE"
        exit 0
    fi
    mkdir "$WORK/old"
    git archive $RELEASE | tar -xC "$WORK/old"
    copy_checkout "$WORK/new"
}
