/* The Q16.16 helpers, beside the same arithmetic in floating point. */
#include <math.h>

#include "check.h"

static const gabion_q16 CONSTANTS[] = {GABION_Q16(-0.25), GABION_Q16(0.1), GABION_Q16(-0.1), GABION_Q16(3 - 1),
                                       GABION_Q16(3.14159265358979), GABION_Q16(-32768)};

static const gabion_q16 EDGES[] = {0,     1,      -1,    2,      3,          -3,           32767,          32768,
                                   -32768, 65535, 65536, -65536, 0x00800001, INT32_MAX - 1, GABION_Q16_MAX, GABION_Q16_MIN};

/* Numbers of every size. */
static gabion_q16 any_number(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (gabion_q16)(state >> 32) >> (state >> 27 & 31);
}

/* A double holds every product and quotient finely enough, as long as it is in range. */
static double clamped(double steps) { return fmin(fmax(steps, GABION_Q16_MIN), GABION_Q16_MAX); }

static void check_pair(gabion_q16 a, gabion_q16 b) {
    CHECK(gabion_q16_mul(a, b) == clamped(floor((double)a * b / 65536 + 0.5)));
    if (b != 0) CHECK(gabion_q16_div(a, b) == clamped(round(a * 65536.0 / b)));
    CHECK_NEAR(gabion_q16_length(a, b, a) + 0.5, clamped(sqrt(2.0 * a * a + (double)b * b)), 0.500001);
}

static void check_number(gabion_q16 value) {
    const double exact = value / 65536.0, radians = fmod(exact, 360) * acos(-1) / 180;
    CHECK(gabion_q16_to_int(value) == floor(exact));
    CHECK(gabion_q16_from_int(value) == clamped(value * 65536.0));
    CHECK(gabion_q16_to_f32(value) == (float)exact);
    for (float scaled = (float)value; fabsf(scaled) > 1e-7f; scaled /= 8) {
        CHECK(gabion_q16_from_f32(scaled) == clamped(round(scaled * 65536.0)));
    }
    CHECK_NEAR(gabion_q16_sin(value), sin(radians) * 65536, 1);
    CHECK_NEAR(gabion_q16_cos(value), cos(radians) * 65536, 1);
}

int main(void) {
    const gabion_q16 expected[] = {-GABION_Q16_HALF / 2, 6554, -6554, 2 * GABION_Q16_ONE, GABION_Q16_PI, GABION_Q16_MIN};
    CHECK(memcmp(CONSTANTS, expected, sizeof expected) == 0);

    for (size_t i = 0; i < COUNT_OF(EDGES); i++) {
        check_number(EDGES[i]);
        for (size_t j = 0; j < COUNT_OF(EDGES); j++) check_pair(EDGES[i], EDGES[j]);
    }
    for (int trial = 0; trial < 200000; trial++) {
        const gabion_q16 a = any_number(), b = any_number();
        check_number(a);
        check_pair(a, b);
    }
    for (int quarter = -8; quarter <= 8; quarter++) {
        const gabion_q16 degrees = gabion_q16_from_int(90 * quarter);
        CHECK(gabion_q16_sin(degrees) == 65536 * round(sin(quarter * acos(0))));
        CHECK(gabion_q16_cos(degrees) == 65536 * round(cos(quarter * acos(0))));
    }

    CHECK(gabion_q16_div(1, 0) == GABION_Q16_MAX && gabion_q16_div(-1, 0) == GABION_Q16_MIN);
    CHECK(gabion_q16_from_f32(NAN) == 0);
    CHECK(gabion_q16_from_f32(INFINITY) == GABION_Q16_MAX && gabion_q16_from_f32(-INFINITY) == GABION_Q16_MIN);
    CHECK(gabion_q16_from_f32(nextafterf(0.5f, 0) / 65536) == 0);
    return 0;
}
