/* The calls that belong to no module. */
#include "scenario.h"

SCENARIO(common_q16) {
    for (int32_t status = GABION_OK; status <= GABION_EMPTY; status++) {
        for (const char *letter = gabion_status_message(status); *letter; letter++) scenario_hash(s, letter, 1);
    }
}

SCENARIO(common_arithmetic_q16) {
    uint32_t state = 1;
    for (int trial = 0; trial < 64; trial++) {
        state = state * 1664525u + 1013904223u;
        const gabion_q16 a = (gabion_q16)state >> (trial % 16), b = gabion_q16_sin(a), c = gabion_q16_cos(a);
        scenario_hash_int(s, gabion_q16_mul(a, b));
        scenario_hash_int(s, gabion_q16_div(a, c));
        scenario_hash_int(s, gabion_q16_length(a, b, c));
    }
}
