/* What joins the portable runner to a platform. */
#ifndef GABION_RUNNER_H
#define GABION_RUNNER_H

#include "scenario.h"

#define MAX_BLOCKS 64
#define MAX_PARTS 8
#define MAX_MEASURED 24

typedef struct block {
    unsigned char *start;
    size_t size;
} block;

/* What one call took. It is measured on Cortex-M only. */
typedef struct cost {
    uint32_t instructions, stack;
} cost;

/* The calls of one name. A name that is written in several places may have several of these. */
typedef struct measured {
    const char *name;
    uint32_t calls;
    uint64_t instructions;
    cost worst;
} measured;

struct scenario {
    const char *name;
    void (*run)(scenario *s);
    int threaded;
    uint64_t hash;
    block blocks[MAX_BLOCKS];
    unsigned block_count;
    size_t taken, peak_taken, largest_scratch;
    /* Measured on Cortex-M only. */
    size_t peak_stack;
    uint32_t kiloinstructions;
    measured measured[MAX_MEASURED];
};

/* The runner: prepares scenario number `index`, or returns 0 past the last. */
int runner_prepare(scenario *s, unsigned index);
void runner_release_all(scenario *s);
/* Prints one line of results, and one for each name of measured calls. */
void runner_report(const scenario *s);

/* The platform. Blocks are freed in the reverse of the order in which they were allocated. */
void *platform_allocate(size_t size);
void platform_free(void *start);
void platform_print(const char *text);
void platform_exit(int code);
cost platform_measure(void (*call)(void *job), void *job);

/* The library that scripts/boards builds calls this in place of a panic. */
void gabion_panic_is_reachable(void);

/* A platform without a C library: its entry point calls `bare_main`, which runs each scenario by `bare_run`. */
void bare_main(void);
void bare_run(scenario *s);

#endif
