/* Checks for the C and C++ test programs. The first one that fails ends the program. */
#ifndef GABION_CHECK_H
#define GABION_CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gabion.h"

#define CHECK(condition) check_that((condition) ? 1 : 0, #condition, __FILE__, __LINE__)
#define CHECK_STATUS(call, expected) check_status((call), (expected), #call, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK_STATUS(call, GABION_OK)
#define CHECK_NEAR(value, expected, tolerance) \
    check_near((double)(value), (double)(expected), (double)(tolerance), #value, __FILE__, __LINE__)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline void check_that(int holds, const char *text, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
    exit(EXIT_FAILURE);
}

static inline void check_status(gabion_status status, gabion_status expected, const char *text, const char *file,
                                int line) {
    if (status == expected) return;
    fprintf(stderr, "%s:%d: %s\n  gave:     %s\n  expected: %s\n", file, line, text, gabion_status_message(status),
            gabion_status_message(expected));
    exit(EXIT_FAILURE);
}

static inline void check_near(double value, double expected, double tolerance, const char *text, const char *file,
                              int line) {
    if (value >= expected - tolerance && value <= expected + tolerance) return;
    fprintf(stderr, "%s:%d: %s is %.9g, not %.9g within %g\n", file, line, text, value, expected, tolerance);
    exit(EXIT_FAILURE);
}

/* The least that a caller may pass as scratch: misaligned, full of junk and exactly `size` bytes long. */
static inline void *check_scratch(size_t size) {
    unsigned char *block = (unsigned char *)malloc(size + 1);
    CHECK(block != NULL);
    memset(block, 0xA5, size + 1);
    return block + 1;
}

static inline void check_scratch_free(void *scratch) { free((unsigned char *)scratch - 1); }

#endif
