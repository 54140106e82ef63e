#!/usr/bin/env bash
# The example game is played in a window and in a browser. Its recorded minute gives one hash on this machine, in the
# browser and on a Cortex-M4F, and costs there what docs/game.md says. It leaves the browser's screenshots in target/game.
source "$(dirname "$0")/../common.sh"
scripts/install-tools.sh cmake arm qemu emscripten
need_packages libsdl2-dev xvfb xdotool
command -v npm >/dev/null || need_packages nodejs npm
command -v chromium >/dev/null || need_packages chromium
[[ -d .ci/page/node_modules ]] || npm ci --silent --prefix .ci/page
export PATH=$PATH:$TOOLS/qemu/usr/bin

builds=${CARGO_TARGET_DIR:-$PWD/target}
# The game builds the command itself. In this folder, Cargo has done so already.
options=(-S examples/game -DGABION_CARGO_DIR="$builds")
strict='-Wall -Wextra -Wpedantic -Werror'

# The README's command runs until Esc is pressed.
quietly cmake "${options[@]}" -B "$WORK/desktop" -DCMAKE_C_FLAGS="$strict"
quietly cmake --build "$WORK/desktop"
exec {screen}< <(exec Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1280x720x24 2>/dev/null)
xvfb=$!
trap 'kill $xvfb; rm -rf "$WORK"' EXIT
read -r -u "$screen" display

play_in_a_window() {
    local -x DISPLAY=:$display SDL_VIDEODRIVER=x11
    timeout 120 bash -c "$1" &
    window=$(timeout 100 xdotool search --sync --onlyvisible --name 'Crystal Island') || return
    xdotool sleep 1 mousemove --window "$window" 400 300 windowfocus "$window" sleep 1 keydown w sleep 1 keyup w sleep 0.5 \
        click 1 sleep 1 key Escape
    wait $!
}

command=$(grep -m 1 '^cmake -S examples/game' README.md)
quietly play_in_a_window "${command//build\/game/$WORK/desktop}"
quietly play_in_a_window "$WORK/desktop/game --record $WORK/played.inc"
grep -q '^{1, {1, ' "$WORK/played.inc"
grep -q '^{1, {32, ' "$WORK/played.inc"
echo "ok: in a window, it takes keys and clicks"

"$WORK/desktop/game" --minute | tee "$WORK/desktop.txt" | xargs
if grep ' 0$' "$WORK/desktop.txt"; then echo "the recorded minute no longer plays all of the game" && exit 1; fi

quietly emcmake cmake "${options[@]}" -B "$WORK/web" -DCMAKE_C_FLAGS="${strict/-Wpedantic/}" \
    -DGABION_RUSTFLAGS="$(scripts/sysroot.sh wasm32-unknown-emscripten)"
quietly cmake --build "$WORK/web"
mkdir -p "$builds/game"
cp "$WORK/web/game.html" "$builds/game"
node .ci/page/game.mjs "$builds/game/game.html" >"$WORK/web.txt"
echo "ok: in a browser, it walks, shoots a wall, cuts the fence and replays"

CFLAGS=$strict quietly cmake "${options[@]}" -B "$WORK/board" --toolchain "$PWD/cmake/toolchains/cortex-m4f.cmake" \
    -DCMAKE_BUILD_TYPE=MinSizeRel -DGABION_RUSTFLAGS="$(scripts/sysroot.sh thumbv7em-none-eabihf)"
quietly cmake --build "$WORK/board"
timeout 600 qemu-system-arm -M mps2-an386 -nographic -nic none -semihosting -icount shift=0 -kernel "$WORK/board/game" \
    </dev/null &>"$WORK/board.txt"
arm-none-eabi-size -A "$WORK/board/game" |
    awk '{ size[$1] = $2 } END { print "flash", size[".text"] + size[".data"]; print "static", size[".data"] + size[".bss"] }' \
        >>"$WORK/board.txt"
grep -v qemu "$WORK/board.txt" | xargs

hash=$(grep '^hash ' "$WORK/desktop.txt")
grep -qx "$hash" "$WORK/web.txt"
grep -qx "$hash" "$WORK/board.txt"
grep -qx 'frames 3600' "$WORK/board.txt"
echo "ok: the minute has one hash on all three"

for name in flash static stack start mean worst; do
    measured=$(sed -n "s/^$name //p" "$WORK/board.txt")
    stated=$(grep -oP "^\| \`$name\` .*\| \K[\d,]+" docs/game.md | tr -d ,)
    if ((10 * measured > 11 * stated || 10 * measured < 9 * stated)); then
        echo "$name is $measured, but $stated in docs/game.md" && exit 1
    fi
done
