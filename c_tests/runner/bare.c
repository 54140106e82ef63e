/* Runs the scenarios where there is no C library, no heap and one thread. */
#include "runner.h"

/* Room for the large scenarios. What the small ones take of it is measured. */
#ifndef ARENA_KIB
#define ARENA_KIB 2048
#endif
static uint64_t arena[ARENA_KIB * 1024 / sizeof(uint64_t)];
static uint64_t *next_free = arena;

void *platform_allocate(size_t size) {
    uint64_t *start = next_free;
    EXPECT(size <= sizeof(uint64_t) * (size_t)(arena + COUNT_OF(arena) - start));
    next_free += (size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    return start;
}

void platform_free(void *start) { next_free = start; }

/* The arena's address seeds the junk, so that it differs between targets. */
static void fill_with_junk(void) {
    uint32_t state = (uint32_t)(uintptr_t)arena | 1;
    for (size_t i = 0; i < COUNT_OF(arena); i++) {
        state = state * 1664525u + 1013904223u;
        arena[i] = (uint64_t)state << 32 | ~state;
    }
}

void scenario_split(scenario *s, unsigned count, void (*part)(void *job, unsigned index), void *job) {
    (void)s;
    for (unsigned i = 0; i < count; i++) part(job, i);
}

void bare_main(void) {
    static scenario s;
    fill_with_junk();
    for (unsigned index = 0; runner_prepare(&s, index); index++) {
        bare_run(&s);
        runner_release_all(&s);
        runner_report(&s);
    }
    platform_exit(0);
}
