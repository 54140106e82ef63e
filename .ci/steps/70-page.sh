#!/usr/bin/env bash
# The page's scripts pass the linter and the type checker, and each page that the manual makes draws in Chromium.
# That of a replay also steps, and that of a motion plays.
source "$(dirname "$0")/../common.sh"

command -v npm >/dev/null || need_packages nodejs npm
command -v chromium >/dev/null || need_packages chromium
npm ci --silent --prefix .ci/page
npm run --silent --prefix .ci/page lint

cargo test --quiet --locked -p gabion-cli --test manual every_shell_block_runs
manual=${CARGO_TARGET_DIR:-target}/tmp/manual
for module in voxel boxes shapes collide nav tess fence motion; do
    if [[ -z $(find "$manual" -path "*/docs/$module*" -name '*.html') ]]; then
        echo "the manual's page on $module has no command with --view"
        exit 1
    fi
done
mapfile -t pages < <(find "$manual" -name '*.html' | sort)
.ci/page/check "${pages[@]}"
cargo run --quiet --locked -p gabion-cli -- motion compress .ci/page/story.csv -o "$WORK/story.gmot" --view "$WORK/story.html"
.ci/page/check --story "$WORK/story.html"

# The check must be able to fail.
sed 's/gl.drawArrays(/void (/' "${pages[0]}" >"$WORK/blank.html"
sed 's/^start(/console.error("planted"); start(/' "${pages[0]}" >"$WORK/noisy.html"
.ci/page/check --quick "$WORK"/{blank,noisy}.html >"$WORK/faults" || true
grep -q 'the scene is blank' "$WORK/faults"
grep -q planted "$WORK/faults"
sed 's/camera.fit();//' "$manual/docs/tess.md/out/island.html" >"$WORK/cropped.html"
.ci/page/check "$WORK/cropped.html" >"$WORK/faults" || true
grep -q 'crops the scene' "$WORK/faults"
sed 's/this.stepper.isAt(steps)/true/' "$manual/docs/formats/nav-script.md/out/siege.html" >"$WORK/stuck.html"
.ci/page/check "$WORK/stuck.html" >"$WORK/faults" || true
grep -q 'the next step changes nothing' "$WORK/faults"
sed 's/this.waits\[last\]/false/; s/if (player.advance()) redraw();//' "$WORK/story.html" >"$WORK/gliding.html"
.ci/page/check --story "$WORK/gliding.html" >"$WORK/faults" || true
grep -q 'a body glides over a teleport' "$WORK/faults"
grep -q 'playing changes nothing' "$WORK/faults"
