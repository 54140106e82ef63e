#!/usr/bin/env bash
# Compresses, streams and trims the real recordings, and checks their errors and sizes with an independent checker.
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/../common.sh"
need_checkers
need_gabion
data=$SHARED/data/motion

check() {
    python "$SHARED/check/motion.py" "$1" "$2" --position-error "$3" --rotation-error "$4"
}

# Plays a clip or a stream in both number types, against a recording and two bounds.
check_playing() {
    local fixed
    for fixed in "" --fixed; do
        gabion motion decompress "$1" -o "$WORK/frames.dmat" --binary $fixed >/dev/null
        check "$2" "$WORK/frames.dmat" "$3" "$4"
    done
}

check_size() {
    local size
    size=$(wc -c <"$1")
    ((size <= $2)) || { echo "$1 takes $size bytes, more than $2" && exit 1; }
}

# Name, position error, rotation error, the most bytes, then any further flags.
round_trip() {
    local name=$1 distance=$2 degrees=$3 most=$4
    shift 4
    gabion motion compress "$data/$name.dmat" -o "$WORK/$name.gmot" \
        --position-error "$distance" --rotation-error "$degrees" "$@"
    check_size "$WORK/$name.gmot" "$most"
    check_playing "$WORK/$name.gmot" "$data/$name.dmat" "$distance" "$degrees"
}

# A recording, the frames of a packet, and the most bytes. Also checks the stream's ring, and parts of it and of a clip.
stream() {
    local recording=$1 stored
    gabion motion compress "$recording" -o "$WORK/whole.gmos" --packet-frames "$2"
    check_size "$WORK/whole.gmos" "$3"
    check_playing "$WORK/whole.gmos" "$recording" 0.001 0.1

    gabion motion trim "$WORK/whole.gmos" -o "$WORK/ring.gmot" --last 1.234
    python scripts/cut_recording.py "$SHARED/check" "$recording" "$WORK/part.dmat" --last 1.234
    check_playing "$WORK/ring.gmot" "$WORK/part.dmat" 0.001 0.1

    gabion motion compress "$recording" -o "$WORK/whole.gmot" >/dev/null
    python scripts/cut_recording.py "$SHARED/check" "$recording" "$WORK/part.dmat" --between 0.611 2.345
    for stored in whole.gmos whole.gmot; do
        gabion motion trim "$WORK/$stored" -o "$WORK/part.gmot" --from 0.611 --to 2.345
        check_playing "$WORK/part.gmot" "$WORK/part.dmat" 0.001 0.1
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

stream "$data/billiards.dmat" 5 22000
stream "$data/pile.dmat" 12 40000
stream "$data/dice.dmat" 12 10000
stream "$data/projectiles.dmat" 12 40000
python "$SHARED/make/debris.py" "$WORK/debris.dmat"
stream "$WORK/debris.dmat" 3 230000

# The keys that the paper's tool wrote decode to their known error; ours, by the same settings, come near it.
(cd "$data/reference-keys" && gabion motion decompress --config settings.json -o "$WORK/reference.dmat")
check "$data/billiards.dmat" "$WORK/reference.dmat" 0.0574 4.70
mkdir "$WORK/keys"
cp "$data"/billiards.* "$WORK"
cd "$WORK/keys"
gabion motion compress --config "$data/reference-keys/settings.json"
gabion motion decompress --config "$data/reference-keys/settings.json"
check "$data/billiards.dmat" decoded.dmat 0.09 6
