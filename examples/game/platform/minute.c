#include "minute.h"

/* `game --record FILE` writes such lines. */
static const struct run {
    uint16_t frames;
    input in;
} RUNS[] = {
#include "minute.inc"
};

uint64_t play_the_minute(game *g, void (*step)(game *g, input in)) {
    uint64_t hash = 0;
    for (size_t run = 0; run < sizeof RUNS / sizeof *RUNS; run++) {
        for (int frame = 0; frame < RUNS[run].frames; frame++) {
            step(g, RUNS[run].in);
            hash = game_hash(g, hash);
        }
    }
    return hash;
}
