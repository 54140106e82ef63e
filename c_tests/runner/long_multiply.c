/* Tests the library's private 64-bit multiply, which the build gives this name, against the C compiler's. */
#include "scenario.h"

uint64_t library_multiply(uint64_t a, uint64_t b);

enum { EDGES = 5 * 5 * 5 * 5, RANDOM_PAIRS = 100000 };

/* Each of its four halves of a word is at an edge. */
static uint64_t edge(unsigned number) {
    static const uint16_t halves[5] = {0, 1, 0x7FFF, 0x8000, 0xFFFF};
    uint64_t value = 0;
    for (int i = 0; i < 4; i++, number /= 5) value = value << 16 | halves[number % 5];
    return value;
}

/* Of any length and either sign. */
static uint64_t random_number(uint64_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    return (uint64_t)((int64_t)*state >> (*state & 63));
}

SCENARIO(long_multiply) {
    uint64_t *edges = TAKE(uint64_t, EDGES), state = UINT64_C(0x9E3779B97F4A7C15);
    for (unsigned i = 0; i < EDGES; i++) edges[i] = edge(i);
    for (const uint64_t *a = edges; a < edges + EDGES; a++) {
        for (const uint64_t *b = edges; b < edges + EDGES; b++) EXPECT(library_multiply(*a, *b) == *a * *b);
    }
    for (unsigned i = 0; i < RANDOM_PAIRS; i++) {
        const uint64_t a = random_number(&state), b = random_number(&state);
        EXPECT(library_multiply(a, b) == a * b);
    }
    scenario_hash(s, &state, sizeof state);
}
