#!/usr/bin/env bash
# Compresses the real recordings, and checks their errors and sizes with an independent checker.
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/../common.sh"
need_checkers
need_gabion
data=$SHARED/data/motion

check() {
    python "$SHARED/check/motion.py" "$data/$1.dmat" "$2" --position-error "$3" --rotation-error "$4"
}

# Name, position error, rotation error, the most bytes, then any further flags.
round_trip() {
    local name=$1 distance=$2 degrees=$3 most=$4 fixed size
    shift 4
    gabion motion compress "$data/$name.dmat" -o "$WORK/clip.gmot" \
        --position-error "$distance" --rotation-error "$degrees" "$@"
    size=$(wc -c <"$WORK/clip.gmot")
    ((size <= most)) || { echo "$name takes $size bytes, more than $most" && exit 1; }
    for fixed in "" --fixed; do
        gabion motion decompress "$WORK/clip.gmot" -o "$WORK/frames.dmat" --binary $fixed >/dev/null
        check "$name" "$WORK/frames.dmat" "$distance" "$degrees"
    done
}

for target in billiards:3900 sim:4600 pile:26700 dice:10100 projectiles:23500; do
    round_trip "${target%:*}" 0.001 0.1 "${target#*:}"
    round_trip "${target%:*}" 0.01 1 "${target#*:}"
done
round_trip billiards 0.0856 5.31 1370
round_trip sim 0.128 16.8 1275
round_trip billiards 0.001 0.1 3900 --contacts "$data/billiards.contact"
round_trip sim 0.001 0.1 4600 --contacts "$data/sim.contact"

# The keys that the paper's tool wrote decode to their known error; ours, by the same settings, come near it.
(cd "$data/reference-keys" && gabion motion decompress --config settings.json -o "$WORK/reference.dmat")
check billiards "$WORK/reference.dmat" 0.0574 4.70
mkdir "$WORK/keys"
cp "$data"/billiards.* "$WORK"
cd "$WORK/keys"
gabion motion compress --config "$data/reference-keys/settings.json"
gabion motion decompress --config "$data/reference-keys/settings.json"
check billiards decoded.dmat 0.09 6
