/* For the platforms with one thread that count neither instructions nor stack. */
#include "runner.h"

cost platform_measure(void (*call)(void *job), void *job) {
    call(job);
    return (cost){0, 0};
}

uint32_t platform_lap(void) { return 0; }

void bare_run(scenario *s) { s->run(s); }
